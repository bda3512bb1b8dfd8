// Seeded random numbers that are the same on every platform: SplitMix64 (Steele, Lea and Flood, 2014).
#pragma once

#include "sunder/core/math.h"

#include <cstdint>

namespace sunder {

/// Stirs the bits of `x`, one to one.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
}

/// Never draw twice in the arguments of one call: C++ leaves their order to the compiler. Braces fix it.
class Random {
public:
    /// Each `stream` of one seed is independent of the others.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(scramble(scramble(seed + 1) + stream)) {}

    std::uint64_t bits() { return scramble(state_ += 0x9E3779B97F4A7C15); }

    /// From 0 to `count` - 1.
    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(((bits() >> 32) * count) >> 32); }

    /// From 0 up to, but never, 1.
    double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

    double between(double low, double high) { return low + (high - low) * unit(); }
    float between(float low, float high) { return static_cast<float>(between(double{low}, double{high})); }

    /// Evenly through the ball of radius one.
    DVec3 in_ball() {
        for (;;) {
            const DVec3 point{between(-1.0, 1.0), between(-1.0, 1.0), between(-1.0, 1.0)};
            if (length_squared(point) <= 1) return point;
        }
    }

    DVec3 direction() { return normalize_or(in_ball(), DVec3(0, 1, 0)); }

private:
    std::uint64_t state_;
};

}  // namespace sunder
