#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

namespace sunder {

/// Drops the fraction, and keeps the result from `least` to `most`. NaN gives `least`. A plain cast is undefined for
/// what does not fit, and processors differ in what they make of it.
template <std::integral Whole>
constexpr Whole to_whole(double value, std::type_identity_t<Whole> least = std::numeric_limits<Whole>::min(),
                         std::type_identity_t<Whole> most = std::numeric_limits<Whole>::max()) {
    if (value >= static_cast<double>(most)) return most;
    return value > static_cast<double>(least) ? static_cast<Whole>(value) : least;
}

}  // namespace sunder
