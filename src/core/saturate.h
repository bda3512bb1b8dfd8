#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

namespace sunder {

/// Drops the fraction, and keeps the result from `least` to `most`. NaN gives `least`. A plain cast is undefined for
/// what does not fit, and processors differ in what they make of it.
template <std::integral Integer>
constexpr Integer saturate_to_int(double value,
                                  std::type_identity_t<Integer> least = std::numeric_limits<Integer>::min(),
                                  std::type_identity_t<Integer> most = std::numeric_limits<Integer>::max()) {
    if (value >= static_cast<double>(most)) return most;
    return value > static_cast<double>(least) ? static_cast<Integer>(value) : least;
}

}  // namespace sunder
