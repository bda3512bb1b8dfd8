// Finding the bonds of pieces that were cut elsewhere, and thinning bonds out.
#pragma once

#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/piece.h"
#include "sunder/structure/bond_graph.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

enum class BondsBy : std::uint8_t {
    shared_area,   ///< Where faces lie against each other.
    bounding_box,  ///< Where boxes touch or overlap: quick, and right for pieces that are sunk into each other.
};

struct BondSearch {
    BondsBy by = BondsBy::shared_area;  ///< For pre-cut pieces.
    /// The widest that is bridged, in metres. Zero is a fiftieth of the smaller piece's size between pre-cut pieces,
    /// and up to a hundredth of the model's diagonal between the parts of one that is shattered.
    float gap = 0;
};

/// Sorted as those of a fracture.
Result<std::vector<Bond>> find_bonds(std::span<const Piece> pieces, const BondSearch& search = {},
                                     Executor* executor = nullptr);

struct BondFilter {
    float least_area = 0;      ///< m².
    float least_size = 0;      ///< Of both pieces: the side of a cube of the same volume.
    float keep_percent = 100;  ///< Of the rest, chosen by the seed.
    std::uint64_t seed = 0;
};

/// Sets the grip of the bonds that do not pass to `none`.
Status filter_bonds(BondGraphDef& graph, const BondFilter& filter);

}  // namespace sunder
