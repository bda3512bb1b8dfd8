#include "orbit.h"

#include <algorithm>

namespace sunder::viewer {

void Orbit::turn(const Vec2& move) {
    constexpr float steepest = radians(89.0F);
    const Vec2 angles = 4.0F * move / window.y;
    const Vec3 back = -forward();
    const float yaw = std::atan2(back.x, back.z) - angles.x;
    const float pitch = std::clamp(std::asin(std::clamp(back.y, -1.0F, 1.0F)) + angles.y, -steepest, steepest);
    const Vec3 turned(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
    camera.eye = camera.target + distance() * turned;
}

void Orbit::pan(const Vec2& move) {
    const Vec3 way = ray(0.5F * window - move).direction;
    const Vec3 shift = distance() * (way / glm::dot(way, forward()) - forward());
    camera.eye += shift;
    camera.target += shift;
}

void Orbit::zoom(float notches) {
    const float nearest = 0.02F + 1e-3F * glm::length(camera.target);
    camera.eye =
        camera.target - std::max(nearest, std::min(distance() * std::pow(0.88F, notches), 5000.0F)) * forward();
}

Ray Orbit::ray(const Vec2& place) const {
    return {camera.eye, ray_direction(camera, window.x / window.y, place / window), 1000 + 2 * distance()};
}

}  // namespace sunder::viewer
