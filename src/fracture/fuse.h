// Making one piece of two.
#pragma once

#include "sunder/mesh/piece.h"

namespace sunder {

/// Adds the mesh of `rider` to that of `host`, less the cut faces between them. Points within `tolerance` of each other
/// become one. The host is not weighed again.
void fuse(Piece& host, const Piece& rider, float tolerance);

/// Adds a mesh, whose origin is at `origin` in the source's space, to a piece's detail.
void carry(Piece& host, Mesh mesh, const DVec3& origin);

}  // namespace sunder
