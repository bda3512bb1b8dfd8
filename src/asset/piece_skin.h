// Pieces as one skinned mesh, in the asset's space, with a joint for each piece.
#pragma once

#include "sunder/asset/wreck.h"
#include "sunder/rig/skin.h"

namespace sunder {

/// As many joints as BoneWeights can name.
inline constexpr std::uint32_t most_pieces_in_a_skin = 65536;

/// Appends `count` pieces, from `first` on, and leaves what was there as it is. Their triangles go by material.
void append_pieces(Rig& rig, const Wreck& wreck, std::uint32_t first, std::uint32_t count);

}  // namespace sunder
