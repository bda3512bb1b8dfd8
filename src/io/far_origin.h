#pragma once

#include "sunder/core/math.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sunder {

/// Finds the origin from which a set of points can be held as floats with no loss that matters.
class FarOrigin {
public:
    void include(const DVec3& point) {
        low_ = glm::min(low_, point);
        high_ = glm::max(high_, point);
    }

    /// Zero for points that are near zero for their spread. Otherwise a round number close to them, so that taking
    /// it off a coordinate is exact.
    DVec3 origin() const {
        constexpr double sizes_away = 4;
        const DVec3 sides = high_ - low_;
        const double size = std::max({sides.x, sides.y, sides.z});
        const DVec3 middle = 0.5 * (low_ + high_);
        if (!(size > 0) || !is_finite(middle) || glm::length(middle) <= sizes_away * size) return DVec3(0);
        const double unit = std::ldexp(1.0, std::ilogb(size));
        return glm::round(middle / unit) * unit;
    }

private:
    DVec3 low_{std::numeric_limits<double>::infinity()};
    DVec3 high_{-std::numeric_limits<double>::infinity()};
};

}  // namespace sunder
