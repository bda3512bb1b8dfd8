// The cables that every row swings, in Sunder and in Jolt alike.
#pragma once

#include "harness.h"
#include "sunder/core/math.h"

#include <cstdint>

namespace sunder::bench {

inline constexpr std::uint32_t swing_segments = 32;
inline constexpr float swing_length = 4;
inline constexpr float swing_step = 1.0F / 60;
inline constexpr int swing_steps = 240;  ///< A little over one swing there and back.

struct Swing {
    Vec3 start{0};
    Vec3 end{0};
};

/// Held out straight at 30 to 60 degrees, too far from the others to meet them.
inline Swing swing(std::uint32_t index) {
    const std::uint32_t row = index / 100;
    const Vec3 start(10 * (index % 100), 10, 10 * row);
    const Quat tilt = from_euler({radians(30 + static_cast<float>(index * 7 % 31)), static_cast<float>(index), 0});
    return {start, start + tilt * Vec3(0, -swing_length, 0)};
}

struct SwingCost {
    Seconds step = 0;    ///< The median.
    double stretch = 0;  ///< The mean over all cables and steps, as a share of the length.
};

/// As soft bodies of Jolt, with `iterations` passes in a step.
SwingCost swing_soft_bodies(std::uint32_t count, std::uint32_t iterations, int steps = swing_steps);

}  // namespace sunder::bench
