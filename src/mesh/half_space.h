#pragma once

#include "sunder/core/math.h"

namespace sunder {

/// Holds the points with `dot(normal, p) <= offset`.
struct HalfSpace {
    DVec3 normal{0};  ///< Of unit length.
    double offset = 0;

    double height_of(const DVec3& point) const { return glm::dot(normal, point) - offset; }
};

}  // namespace sunder
