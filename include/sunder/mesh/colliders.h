// Convex colliders that fit a mesh.
#pragma once

#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/shape.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

struct ColliderDef {
    std::uint32_t max_points = 32;  ///< In each hull: from 8 to 255.
    std::uint32_t max_hulls = 8;    ///< For each mesh or piece: from 1 to 256.
    float tolerance = 0.05F;        ///< How far a hull may stand off the solid, as a share of the mesh's diagonal.
};

/// The convex hull of finite points, on the `max_points` of them that matter most. Points that are flat, in a line
/// or all alike give a thin hull that still has a volume.
Result<Hull> convex_hull(std::span<const Vec3> points, std::uint32_t max_points = 32);

/// One hull for a closed mesh that is nearly convex, and several for one that is not. If `max_hulls` are too few
/// to keep within the tolerance, they are the best that were found.
Result<std::vector<Hull>> fit_hulls(const Mesh& mesh, const ColliderDef& def = {});

/// Fills in the hulls of every piece. To be quick enough for a hit, it also stops at hulls that exceed the piece's
/// `volume` by no more than four times the tolerance: a fifth, by default.
Status add_colliders(std::span<Piece> pieces, const ColliderDef& def = {}, Executor* executor = nullptr);

}  // namespace sunder
