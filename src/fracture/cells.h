// A fracture as the cells of its pattern give it, before its parts are bonded and its crumbs ride.
#pragma once

#include "fracture/diagram.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/colliders.h"

#include <cstdint>
#include <vector>

namespace sunder {

struct CutCells {
    Fragments fragments;
    std::vector<std::uint32_t> first_piece;  ///< For each cell, and one more.
};

Result<CutCells> cut_into_cells(const Solid& solid, const Sites& sites, const CutDef& cut, Executor* executor,
                                const ColliderDef* colliders = nullptr);

/// With `colliders`, jagged pieces get the hulls that fit them before their flakes are moved. Those are as few as they
/// would be for straight cracks, and do not overlap.
Result<CutCells> cut_into_cells(const Solid& solid, const PatternDef& pattern, const CutDef& cut, Executor* executor,
                                const ColliderDef* colliders = nullptr);

}  // namespace sunder
