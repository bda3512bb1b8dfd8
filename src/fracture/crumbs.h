// Crumbs, and pieces beyond the number that was asked for, ride on their neighbours.
#pragma once

#include "sunder/mesh/piece.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// Where a piece came from, and what may become of it.
struct PieceOrigin {
    std::uint32_t part = 0;  ///< The solid that it was cut from.
    bool stays = false;      ///< It was asked for, however small it is.
    double spare_below = 0;  ///< With less volume than this, it rides if there are too many pieces.
};

/// `near` has the bonds that are no cut faces, and is added to those of `fragments`. `asked` is the number of cells
/// that hold any solid. If no piece rides, every piece keeps its bits.
void merge_crumbs(Fragments& fragments, std::vector<PieceOrigin>& piece_origins, const std::vector<Bond>& near,
                  std::size_t asked);

}  // namespace sunder
