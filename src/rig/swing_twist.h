// A rotation as a twist about X followed by a swing of X, and frames to measure it in.
#pragma once

#include "core/portable_math.h"
#include "sunder/core/math.h"

namespace sunder {

struct SwingTwist {
    Vec2 swing{0};    ///< The swing quaternion's Y and Z: sines of half angles.
    float twist = 0;  ///< Radians, from -pi to pi.

    explicit SwingTwist(Quat q) {
        if (q.w < 0) q = -q;
        const float size = std::sqrt(q.w * q.w + q.x * q.x);
        swing = size > 0 ? Vec2(q.w * q.y - q.x * q.z, q.w * q.z + q.x * q.y) / size : Vec2(q.y, q.z);
        twist = 2 * portable::atan2(q.x, q.w);
    }
};

/// The rotation whose X is the unit vector `x`, and whose Z is as near to `z` as it can be.
inline Quat frame_along(const Vec3& x, const Vec3& z) {
    const Vec3 across = z - x * glm::dot(x, z);
    const Vec3 side = length_squared(across) > 1e-6F * length_squared(z) ? glm::normalize(across) : perpendicular(x);
    return to_rotation(Mat3(x, glm::cross(side, x), side));
}

}  // namespace sunder
