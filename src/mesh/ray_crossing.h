#pragma once

#include "sunder/core/math.h"

#include <optional>

namespace sunder {

struct RayCrossing {
    double distance = 0;   ///< In lengths of the ray's direction.
    bool leaving = false;  ///< It goes from the triangle's back to its front.
};

/// Of a ray from the origin with a triangle. An edge gives both its triangles one number, so no ray slips between them.
inline std::optional<RayCrossing> ray_crossing(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& direction) {
    const DVec3 sides{glm::dot(glm::cross(b, c), direction), glm::dot(glm::cross(c, a), direction),
                      glm::dot(glm::cross(a, b), direction)};
    const bool leaving = sides.x > 0;
    const double facing = sides.x + sides.y + sides.z;
    if ((sides.y > 0) != leaving || (sides.z > 0) != leaving || facing == 0) return {};
    const double distance = glm::dot(glm::cross(a, b), c) / facing;
    if (!(distance > 0)) return {};
    return RayCrossing{distance, leaving};
}

}  // namespace sunder
