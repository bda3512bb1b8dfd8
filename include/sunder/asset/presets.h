// The defs of an asset, from one word.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/fracture/presets.h"

namespace sunder {

/// Writes the PresetSettings for a model with these bounds into the defs. Set what should differ afterwards.
Status apply_preset(Preset preset, const Aabb& bounds, PatternDef& pattern, AssetDef& def);

}  // namespace sunder
