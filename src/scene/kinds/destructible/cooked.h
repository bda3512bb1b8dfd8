// A destructible whose `model` is a cooked asset.
#pragma once

#include "scene/kinds/destructible/recipe.h"

namespace sunder {

/// Notes which keys change the asset, and which come too late to.
CookedKeys read_cooked_keys(const JsonField& keys, const CommonKeys& common);

Result<AssetPtr> load_cooked_asset(SceneContext& context, const AssetRecipe& recipe);

}  // namespace sunder
