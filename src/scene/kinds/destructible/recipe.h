// The keys of a destructible that say how its asset is made.
#pragma once

#include "scene/geometry.h"
#include "scene/kind.h"
#include "scene/kinds/destructible/rules.h"
#include "sunder/asset/asset.h"

#include <string>
#include <vector>

namespace sunder {

struct CookedKeys {
    bool has_material = false;  ///< The scene's then takes the place of those that were cooked.
    std::string unused;         ///< The names of the keys that say how to cut it.
};

struct AssetRecipe {
    CommonKeys common;
    GeometryKeys form;
    PatternDef pattern;
    AssetDef def;
    std::optional<float> uv_scale;
    std::vector<NamedRule> rules;
    std::optional<PresetKeys> preset;
    bool precut = false;
    std::vector<std::string> anchored_nodes;
    std::optional<CookedKeys> cooked;  ///< If the model is a cooked asset.
};

AssetRecipe read_recipe(const JsonField& keys, const CommonKeys& common, const SceneNames& terms);
Result<AssetPtr> make_asset(SceneContext& context, const AssetRecipe& recipe);

}  // namespace sunder
