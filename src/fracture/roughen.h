#pragma once

#include "fracture/cap_pairs.h"
#include "sunder/fracture/fracture.h"

#include <span>

namespace sunder {

/// Gives both sides of each cut face one bumpy surface, and weighs the pieces again. Outlines stay where they are.
void roughen(std::span<CellContents> cells, std::span<const CapPair> pairs, const SolidData& solid, const CutDef& cut,
             Executor* executor);

}  // namespace sunder
