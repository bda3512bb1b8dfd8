#pragma once

#include "fracture/cell_cutter.h"

#include <span>

namespace sunder {

/// Gives each cell's flat details to the pieces that they lie on, or to the nearest piece if the cell has none.
/// `origin` is that of the details' space, in the source's.
void hand_out_details(std::span<CellContents> cells, const DVec3& origin);

}  // namespace sunder
