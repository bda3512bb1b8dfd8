#pragma once

#include "sunder/mesh/piece.h"
#include "sunder/structure/structure.h"

namespace sunder {

/// The face by which a piece that reaches into `box` is bonded to the ground: its section where it enters the box.
Footing footing_in(const Piece& piece, std::uint32_t number, const Aabb& box);

}  // namespace sunder
