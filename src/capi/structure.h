#pragma once

#include "capi/fracture.h"
#include "sunder/asset/wreck.h"
#include "sunder/capi/structure.h"

namespace sunder::capi {

SUNDER_HELD(Asset, Asset);
SUNDER_HELD(Wreck, Wreck);

SUNDER_ENUM(CollapseOrder::random, SUNDER_COLLAPSE_RANDOM);

SUNDER_MIRROR(CollapseDef, order, duration, share, seed);
SUNDER_MIRROR(Refracture, depth, pieces, least_size);
SUNDER_MIRROR(PieceCut, piece, point, normal, parts, seed);
SUNDER_MIRROR(Blade, point, normal, outline);

inline Fragments fragments_of(const Wreck& wreck, std::uint32_t first) {
    Fragments fragments;
    for (std::uint32_t piece = first; piece < wreck.piece_count(); ++piece)
        fragments.pieces.push_back(wreck.piece(piece));
    return fragments;
}

}  // namespace sunder::capi
