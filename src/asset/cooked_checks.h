#pragma once

#include "sunder/asset/asset.h"

namespace sunder {

/// What Asset::from_data() takes on trust from a program, but a file must prove: that every number is finite and in
/// range, and that the graph describes these pieces. It accepts lists of any length, and leaves the
/// positions and triangles of meshes to from_data().
Status check_cooked(const AssetData& data);

/// The same for what is inside one piece, which the above leaves out.
Status check_cooked(const Piece& piece);

}  // namespace sunder
