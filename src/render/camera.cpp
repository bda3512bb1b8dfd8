#include "sunder/render/camera.h"

#include "core/portable_math.h"
#include "render/projection.h"

#include <algorithm>

namespace sunder {

Mat3 axes_looking(const Vec3& forward, const Vec3& up) {
    const Vec3 back = -normalize_or(forward, Vec3(0, 0, -1));
    const Vec3 right = normalize_or(glm::cross(up, back), perpendicular(back));
    return {right, glm::cross(back, right), back};
}

Vec3 corner(const Aabb& box, int index) {
    return glm::mix(box.min, box.max, glm::bvec3((index & 1) != 0, (index & 2) != 0, (index & 4) != 0));
}

Aabb moved_box(const Aabb& box, const Mat4& matrix) {
    if (box.empty()) return box;
    const Vec3 center(matrix * Vec4(box.center(), 1));
    Vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(Vec3(matrix[axis])) * (0.5F * box.size()[axis]);
    return {center - reach, center + reach};
}

Projection::Projection(const Camera& camera, float aspect)
    : axes(axes_looking(camera.target - camera.eye, camera.up)),
      slopes(Vec2(aspect, 1) * portable::sin(camera.field_of_view / 2) / portable::cos(camera.field_of_view / 2)),
      distance(glm::distance(camera.eye, camera.target)),
      near_plane(0.02F * distance) {}

Mat4 Projection::matrix() const {
    Mat4 lens(0);
    lens[0][0] = 1 / slopes.x;
    lens[1][1] = 1 / slopes.y;
    lens[2][2] = lens[2][3] = -1;
    lens[3][2] = -2 * near_plane;
    return lens * Mat4(glm::transpose(axes));
}

bool Projection::sees(const Aabb& box) const {
    for (int axis = 0; axis < 2; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            const Vec3 outward = side * axes[axis] + slopes[axis] * axes[2];
            if (glm::dot(outward, box.center()) > 0.5F * glm::dot(glm::abs(outward), box.size())) return false;
        }
    }
    return true;
}

Camera frame_bounds(const Aabb& bounds, float aspect, const Vec3& direction) {
    if (bounds.empty() || !is_finite(bounds.size())) return {};
    constexpr float margin = 1.06F;
    Camera camera{.eye = direction, .target = Vec3(0)};
    const Projection projection(camera, aspect);
    float distance = 0;
    for (int i = 0; i < 8; ++i) {
        const Vec3 seen = (corner(bounds, i) - bounds.center()) * projection.axes;
        const Vec2 needed = margin * glm::abs(Vec2(seen)) / projection.slopes;
        distance = std::max(distance, 1.05F * seen.z + std::max(needed.x, needed.y));
    }
    camera.target = bounds.center();
    camera.eye = camera.target + projection.axes[2] * (distance > 0 ? distance : 1);
    return camera;
}

Vec3 ray_direction(const Camera& camera, float aspect, const Vec2& place) {
    const Projection projection(camera, aspect);
    return glm::normalize(projection.axes * Vec3(Vec2(2 * place.x - 1, 1 - 2 * place.y) * projection.slopes, -1));
}

}  // namespace sunder
