// For a closed surface that passes through itself.
#pragma once

#include "mesh/repair/surface.h"
#include "sunder/mesh/repair.h"

namespace sunder {

/// Is over a thousandth of the volume counted twice, or taken away? It is an estimate, in linear time.
bool counts_twice(const Mesh& mesh);

/// For shells that were too tangled for one union. They are united a few at a time. If even that fails, a new surface
/// is fitted round what they hold, and the old faces are given back, to be drawn over it.
Mesh untangle(Surface& surface, const Scale& scale, RepairReport& report);

}  // namespace sunder
