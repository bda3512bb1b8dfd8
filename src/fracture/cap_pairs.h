// Pairs up the caps of neighbouring cells, and makes bonds of the pairs.
#pragma once

#include "fracture/cell_cutter.h"

#include <span>
#include <vector>

namespace sunder {

/// The two sides of one cut face.
struct CapPair {
    std::uint32_t cell;  ///< The lower of the two. The other is `lower->neighbour`.
    const Cap* lower;
    const Cap* upper;
};

/// Adds a second face between the same two pieces. The normal stays as it is.
void add_face_to(Bond& bond, const Bond& more);

/// In order of cells.
std::vector<CapPair> pair_caps(std::span<const CellContents> cells);

/// `first_piece` has each cell's first piece number, and `origin` is that of the caps' space in the source's.
std::vector<Bond> make_bonds(std::span<const CapPair> pairs, std::span<const std::uint32_t> first_piece,
                             const DVec3& origin);

}  // namespace sunder
