#pragma once

#include "fracture/diagram.h"
#include "fracture/solid_data.h"
#include "sunder/core/tasks.h"
#include "sunder/fracture/sites.h"

namespace sunder {

/// All but its own sites, which place_sites() checks.
Status validate(const PatternDef& def);

Result<Sites> place_sites(const SolidData& solid, const PatternDef& def, Executor* executor);

/// The patterns whose sites are drawn at random inside the solid. `def` has been checked.
std::vector<DVec3> scatter_sites(const SolidData& solid, const PatternDef& def, Executor* executor);

/// The patterns whose sites are laid out in order. `axis` is a unit vector, and `impact` is in the surface's space.
std::vector<DVec3> radial_sites(const SolidData& solid, const PatternDef& def, const DVec3& impact, const DVec3& axis);
std::vector<DVec3> slab_sites(const SolidData& solid, const PatternDef& def, const DVec3& axis);
Result<Sites> lattice_sites(const SolidData& solid, const PatternDef& def);

}  // namespace sunder
