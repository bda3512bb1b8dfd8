// The surface that two pieces have in common.
#pragma once

#include "fracture/faces.h"
#include "sunder/asset/wreck.h"

#include <optional>

namespace sunder {

/// Where faces of `a` and `b` lie against each other, no more than `gap` apart. Its piece numbers are left at zero.
std::optional<Bond> shared_face(const Piece& a, const Piece& b, float gap);

}  // namespace sunder
