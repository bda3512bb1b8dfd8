// Rules and presets as scenes and the command give them: by name, before the model is read.
#pragma once

#include "asset/model_cut.h"
#include "scene/kind.h"
#include "sunder/fracture/presets.h"
#include "sunder/io/model.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder {

/// As a MaterialRule, a PartRule or both. An empty name fits everything.
struct NamedRule {
    std::string node;
    std::string render_material;
    std::optional<Material> material;
    std::optional<PartRule> part;
};

NamedRule read_rule(const JsonField& keys, const SceneNames& terms);

/// The places of the model's nodes whose names match. It is an error if there are none.
Result<std::vector<std::uint16_t>> find_nodes(const Model& model, const std::string& pattern);

/// Adds to the def's rules, and to the model's palette the looks of their cut faces. For each PartRule that it adds, it
/// gives the place of the rule that it came from.
Result<std::vector<std::size_t>> add_rules(std::span<const NamedRule> rules, Model& model, AssetDef& def);

/// A sentence for each setting that had no effect on the model. `sources` is what add_rules() gave.
std::vector<std::string> idle_settings(const PreparedModel& model, std::span<const NamedRule> rules,
                                       std::span<const std::size_t> sources);

/// What a preset can choose only once the model is known.
struct PresetKeys {
    Preset preset = Preset::masonry;
    bool has_hollow = false;  ///< The user gave it, so the preset does not.
    bool has_floors = false;
};

/// Sets its walls and floors. For a building it also makes panes of the render materials that are glass.
Status fit_preset(const PresetKeys& keys, const Model& model, AssetDef& def);

}  // namespace sunder
