#pragma once

#include "mesh/repair/surface.h"
#include "sunder/mesh/repair.h"

namespace sunder {

/// Leaves of a closed solid, whose shells do not cross, only the wall and floors that `def` asks for. No face that can
/// be seen changes. Where there is no room for a hollow or for floors, the report gets a warning.
Status hollow_out(Surface& surface, const RepairDef& def, RepairReport& report);

}  // namespace sunder
