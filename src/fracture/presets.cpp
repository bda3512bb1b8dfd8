#include "sunder/fracture/presets.h"

#include "core/errors.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

struct PresetRow {
    std::string_view name;
    std::string_view material;
    Pattern kind;
    std::uint32_t pieces;
    double stretch;
    Split split;
    float jagged;
    float roughness;
    float wall_share;  ///< Of the model's diagonal.
    float most_wall;   ///< In metres, like `floors`.
    float floors;
};

constexpr std::array<PresetRow, 7> preset_rows{{
    {"masonry", "brick", Pattern::bricks, 200, 6, Split::none, 0.3F, 0, 0, 0, 0},
    {"concrete", "concrete", Pattern::uniform, 80, 6, Split::none, 0.8F, 0.5F, 0, 0, 0},
    {"timber", "wood", Pattern::splinters, 50, 8, Split::parts, 0.5F, 0, 0, 0, 0},
    {"crate", "wood", Pattern::splinters, 60, 12, Split::parts, 0.3F, 0, 0.005F, 0.03F, 0},
    {"pottery", "ceramic", Pattern::uniform, 40, 6, Split::none, 0.4F, 0, 0.012F, 0.03F, 0},
    {"bottle", "glass", Pattern::splinters, 50, 2.5, Split::none, 0, 0, 0.008F, 0.008F, 0},
    {"building", "brick", Pattern::uniform, 500, 6, Split::none, 0.5F, 0, 0.018F, 0.3F, 3},
}};

}  // namespace

std::vector<std::string> preset_names() {
    std::vector<std::string> names(preset_rows.size());
    std::ranges::transform(preset_rows, names.begin(), &PresetRow::name);
    return names;
}

Result<Preset> preset_named(std::string_view name) {
    const auto found = std::ranges::find(preset_rows, name, &PresetRow::name);
    if (found == preset_rows.end()) return unknown_name("preset", name, preset_names());
    return static_cast<Preset>(found - preset_rows.begin());
}

Result<PresetSettings> preset_settings(Preset preset, float size) {
    if (static_cast<std::size_t>(preset) >= preset_rows.size()) return invalid("there is no such preset");
    SUNDER_TRY(require_positive("the size of the model", size));
    const PresetRow& row = preset_rows[static_cast<std::size_t>(preset)];
    return PresetSettings{.material = *built_in_material(row.material),
                          .kind = row.kind,
                          .pieces = row.pieces,
                          .stretch = row.stretch,
                          .split = row.split,
                          .jagged = row.jagged,
                          .roughness = row.roughness,
                          .hollow = std::min(row.wall_share * size, row.most_wall),
                          .floors = row.floors};
}

}  // namespace sunder
