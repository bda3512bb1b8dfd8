#pragma once

#include "sunder/asset/wreck.h"
#include "sunder/mesh/drawable.h"

namespace sunder {

/// Appends a line for each bond that holds among some pieces, which `pose` places. It is coloured by stress if
/// `by_stress`, which needs a solver, and otherwise by damage.
void add_bond_lines(const Structure& structure, std::span<const std::uint32_t> pieces, const Pose& pose, bool by_stress,
                    std::vector<Line>& lines);

}  // namespace sunder
