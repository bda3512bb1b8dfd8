#pragma once

#include "sunder/core/math.h"

namespace sunder {

/// Of one kilogram at the end of `arm`: the term of the parallel axis theorem.
inline DMat3 point_inertia(const DVec3& arm) {
    return DMat3(length_squared(arm)) - DMat3(arm * arm.x, arm * arm.y, arm * arm.z);
}

}  // namespace sunder
