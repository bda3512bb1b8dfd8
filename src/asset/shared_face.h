// The surface that two pieces have in common.
#pragma once

#include "fracture/faces.h"
#include "sunder/asset/wreck.h"

#include <optional>

namespace sunder {

/// Where faces of `a` and `b` lie against each other, no more than `gap` apart. Its piece numbers are left at zero.
std::optional<Bond> shared_face(const Piece& a, const Piece& b, float gap);

/// The same for `a` and each of `others`, whose meshes lie in `boxes`.
std::vector<std::optional<Bond>> shared_faces(const Piece& a, std::span<const Piece> others,
                                              std::span<const Aabb> boxes, float gap);

}  // namespace sunder
