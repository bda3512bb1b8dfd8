#pragma once

#include "capi/mesh.h"
#include "sunder/capi/fracture.h"
#include "sunder/fracture/presets.h"

namespace sunder::capi {

SUNDER_HELD(Solid, Solid);

SUNDER_ENUM(Pattern::bricks, SUNDER_PATTERN_BRICKS);
SUNDER_ENUM(Split::parts, SUNDER_SPLIT_PARTS);
SUNDER_ENUM(Preset::building, SUNDER_PRESET_BUILDING);

SUNDER_MIRROR(RepairDef, thickness, strict, hollow, floors, double_sided, see_through);
SUNDER_MIRROR(PatternDef, kind, pieces, clusters, seed, impact, axis, radius, stretch, counts, sites);
SUNDER_MIRROR(CutDef, uv_scale, density, seed, inner_material, roughness, jagged, grain);
SUNDER_MIRROR(PresetSettings, stretch, material, kind, pieces, split, jagged, roughness, hollow, floors);

}  // namespace sunder::capi
