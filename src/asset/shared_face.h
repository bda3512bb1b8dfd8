// The surface that two pieces have in common.
#pragma once

#include "sunder/asset/wreck.h"

#include <optional>

namespace sunder {

/// The box round a piece, in its source's space.
Aabb bounds_in_source(const Piece& piece);

/// Where faces of `a` and `b` lie against each other, no more than `gap` apart. Its piece numbers are left at zero.
std::optional<Bond> shared_face(const Piece& a, const Piece& b, float gap);

}  // namespace sunder
