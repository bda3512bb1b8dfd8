#pragma once

#include "mesh/repair/surface.h"
#include "sunder/mesh/repair.h"

namespace sunder {

/// The usual budget of hulls for a piece of a hollow model, which may hold several walls and floors.
inline constexpr std::uint32_t hollow_max_hulls = 32;

/// Leaves of a closed solid, whose shells do not cross, only the wall and floors that `def` asks for. No face that can
/// be seen changes. Where there is no room for a hollow or for floors, the report gets a warning.
Status hollow_out(Surface& surface, const RepairDef& def, RepairReport& report);

}  // namespace sunder
