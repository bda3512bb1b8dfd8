#pragma once

#include "core/archive.h"
#include "sunder/asset/wreck.h"

namespace sunder {

inline constexpr std::uint32_t most_subpieces = 1000;

template <>
inline constexpr bool is_plain<PieceCut> = true;

/// A piece that a cut made.
struct Wreck::Subpiece {
    Piece piece;
    Aabb bounds;
    std::uint32_t number = 0;
    std::uint32_t parent = 0;
    std::uint32_t depth = 0;
};

}  // namespace sunder
