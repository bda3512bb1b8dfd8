#pragma once

#include <compare>
#include <cstdint>

namespace sunder {

/// Names one thing of one kind. Once that thing is gone the id is stale: it never names another.
template <class Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< Zero in an id that names nothing.

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Id&) const = default;
};

/// Stands for "none" where an index is expected.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

}  // namespace sunder
