// The test that every position, velocity and force from outside must pass.
#pragma once

#include "sunder/core/limits.h"
#include "sunder/core/math.h"

#include <cmath>

namespace sunder {

/// Finite, and within limits::coordinate on every axis.
template <glm::length_t N, class T>
bool in_range(const glm::vec<N, T>& v) {
    for (glm::length_t i = 0; i < N; ++i) {
        if (!(std::abs(v[i]) <= limits::coordinate)) return false;
    }
    return true;
}

}  // namespace sunder
