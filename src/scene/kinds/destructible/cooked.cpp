#include "scene/kinds/destructible/cooked.h"

#include "core/errors.h"
#include "sunder/io/cooked_file.h"

namespace sunder {
namespace {

void remake_of(const Material& material, AssetData& data) {
    data.graph.materials = {material};
    for (std::size_t i = 0; i < data.pieces.size(); ++i) {
        Piece& piece = data.pieces[i];
        const double mass = piece.volume * material.density;
        piece.inertia *= static_cast<float>(mass / piece.mass);
        piece.mass = mass;
        data.graph.pieces[i].mass = static_cast<float>(mass);
        data.graph.pieces[i].material = 0;
    }
}

}  // namespace

CookedKeys read_cooked_keys(const JsonField& keys, const CommonKeys& common) {
    if (common.scale != Vec3(1)) keys["scale"].refuse(invalid("a cooked asset keeps its size; cook it with --scale"));
    CookedKeys cooked{.has_material = static_cast<bool>(keys["material"])};
    for (const char* key :
         {"nodes",          "pieces",    "pattern",    "impact", "radius",     "axis",           "stretch",
          "clusters",       "sites",     "thickness",  "hollow", "floors",     "strict",         "roughness",
          "uv_scale",       "max_hulls", "max_points", "bonds",  "clustering", "material_rules", "precut",
          "anchored_nodes", "preset",    "split",      "jagged"}) {
        if (keys[key]) cooked.unused += text(cooked.unused.empty() ? "\"" : ", \"", key, '"');
    }
    return cooked;
}

Result<AssetPtr> load_cooked_asset(SceneContext& context, const AssetRecipe& recipe) {
    const std::string& path = recipe.form.model_path;
    const CommonKeys& common = recipe.common;
    Result<AssetPtr> asset = load_cooked_file(path, context.draws());
    SUNDER_TRY(asset);
    if (!recipe.cooked->unused.empty()) {
        context.warn(text(path, " is already cut, so these keys do nothing: ", recipe.cooked->unused));
    }
    const bool remade = recipe.cooked->has_material && (*asset)->data().graph.materials != std::vector{common.material};
    if (!remade && !common.color) return asset;

    AssetData data = (*asset)->data();
    if (remade) remake_of(common.material, data);
    if (common.color && data.palette) {
        Palette palette = *data.palette;
        for (std::size_t i = 0; i < palette.size(); ++i) {
            if (i != data.cut.inner_material) tint(palette[i], *common.color);
        }
        data.palette = std::make_shared<const Palette>(std::move(palette));
    }
    return Asset::from_data(std::move(data));
}

}  // namespace sunder
