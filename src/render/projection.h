// The renderer works in eye space: the world's axes, with the origin at the eye, which keeps far places precise.
#pragma once

#include "sunder/core/math.h"
#include "sunder/render/camera.h"

namespace sunder {

/// Columns that point right, up and backwards.
Mat3 axes_looking(const Vec3& forward, const Vec3& up);

/// `index` is from 0 to 7.
Vec3 corner(const Aabb& box, int index);
Aabb moved_box(const Aabb& box, const Mat4& matrix);

struct Projection {
    Projection(const Camera& camera, float aspect);

    /// From eye space to clip space, with no far plane.
    Mat4 matrix() const;
    /// False only if a box in eye space is out of sight.
    bool sees(const Aabb& box) const;

    Mat3 axes;
    Vec2 slopes;     ///< Half the picture's width and height, a metre from the eye.
    float distance;  ///< To the target.
    float near_plane;
};

}  // namespace sunder
