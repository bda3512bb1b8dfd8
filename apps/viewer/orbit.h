#pragma once

#include "sunder/physics/query.h"
#include "sunder/render/camera.h"

namespace sunder::viewer {

/// A camera that turns round its target. Places and moves are in the window's own units, from its top left.
struct Orbit {
    Camera camera;
    Vec2 window{1};

    void turn(const Vec2& move);
    void pan(const Vec2& move);
    void zoom(float notches);

    Vec3 forward() const { return glm::normalize(camera.target - camera.eye); }
    float distance() const { return glm::distance(camera.eye, camera.target); }
    Ray ray(const Vec2& place) const;
};

}  // namespace sunder::viewer
