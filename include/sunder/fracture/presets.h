// How common things break, in one word. For an asset, see sunder/asset/presets.h.
#pragma once

#include "sunder/fracture/parts.h"
#include "sunder/mesh/material.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

enum class Preset : std::uint8_t {
    masonry,   ///< Brick, in courses.
    concrete,  ///< Rough lumps with wandering cracks.
    timber,    ///< Each beam or board splinters along its length.
    crate,     ///< As timber, and what is modelled as a block is a box of boards.
    pottery,   ///< A ceramic wall.
    bottle,    ///< A thin wall of glass, in long shards.
    building,  ///< Brick walls and floors.
};

/// In the order of the values.
std::vector<std::string> preset_names();
Result<Preset> preset_named(std::string_view name);

/// Each is the field of that name in a PatternDef, CutDef, RepairDef or AssetDef.
struct PresetSettings {
    Material material;
    Pattern kind = Pattern::uniform;
    std::uint32_t pieces = 50;
    double stretch = 6;
    Split split = Split::none;
    float jagged = 0;
    float roughness = 0;
    float hollow = 0;
    float floors = 0;
};

/// `size` is the diagonal of the model's box in metres, which the thickness of walls follows.
Result<PresetSettings> preset_settings(Preset preset, float size);

}  // namespace sunder
