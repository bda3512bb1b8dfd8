#pragma once

#include "capi/mesh.h"
#include "sunder/capi/fracture.h"
#include "sunder/fracture/fracture.h"

namespace sunder::capi {

SUNDER_HELD(Solid, Solid);

SUNDER_ENUM(Pattern::bricks, SUNDER_PATTERN_BRICKS);

SUNDER_MIRROR(RepairDef, thickness, strict, hollow, floors, double_sided, see_through);
SUNDER_MIRROR(PatternDef, kind, pieces, clusters, seed, impact, axis, radius, stretch, counts, sites);
SUNDER_MIRROR(CutDef, uv_scale, density, seed, inner_material, roughness);

}  // namespace sunder::capi
