// Models that are put together from boxes, and what their pieces should be like.
#pragma once

#include "core/disjoint_sets.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/primitives.h"

#include <span>

namespace sunder::test {

/// Adds a box whose triangles have `label` as their group and their material.
inline void add_box(Mesh& mesh, const Vec3& size, const Pose& pose, std::uint16_t label = 0) {
    Mesh box = box_mesh(size);
    transform(box, to_matrix(pose));
    box.groups.assign(box.triangles.size(), label);
    box.materials = box.groups;
    append(mesh, box);
}

/// How many sets of pieces the bonds leave apart.
inline std::size_t count_islands(std::size_t pieces, std::span<const Bond> bonds) {
    DisjointSets sets(pieces);
    for (const Bond& bond : bonds) pieces -= sets.join(bond.a, bond.b) ? 1 : 0;
    return pieces;
}

inline std::size_t count_islands(const Fragments& fragments) {
    return count_islands(fragments.pieces.size(), fragments.bonds);
}

inline double total_volume(std::span<const Piece> pieces) {
    double volume = 0;
    for (const Piece& piece : pieces) volume += piece.volume;
    return volume;
}

}  // namespace sunder::test
