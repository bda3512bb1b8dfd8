// Jagged cracks. Along the rim of each cut face, the two pieces take flakes off each other in turn. A flake is a cone
// from a patch of the outside down to a point of the cut face, so the outside keeps its shape and the pieces still fit.
#pragma once

#include "fracture/cap_pairs.h"
#include "sunder/fracture/fracture.h"

#include <span>

namespace sunder {

/// Weighs the pieces again. Each cap is then what is still flat of its face, and keeps its area and section.
void make_jagged(std::span<CellContents> cells, std::span<const CapPair> pairs, const SolidData& solid,
                 const CutDef& cut, Executor* executor);

}  // namespace sunder
