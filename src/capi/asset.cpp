#include "capi/structure.h"

#include "asset/model_cut.h"
#include "capi/glass.h"
#include "core/errors.h"
#include "sunder/asset/cooked.h"

namespace sunder::capi {

SUNDER_ENUM(BondsBy::bounding_box, SUNDER_BONDS_BY_BOUNDING_BOX);
SUNDER_ENUM(PartRole::glass, SUNDER_ROLE_GLASS);
SUNDER_ENUM(ClusterBy::proximity, SUNDER_CLUSTER_BY_PROXIMITY);

SUNDER_MIRROR(MaterialRule, render_material, group, material, inner_material);
SUNDER_MIRROR(PartRule, render_material, group, role, pattern, piece_size, split, jagged, kind, thickness);
SUNDER_MIRROR(BondSearch, by, gap);
SUNDER_MIRROR(BondFilter, seed, least_area, least_size, keep_percent);
SUNDER_MIRROR(ClusterLevel, count, demolishable);
SUNDER_MIRROR(ClusterDef, by, levels);
SUNDER_MIRROR(AssetDef, material, material_rules, bond_search, bond_filter, repair, cut, colliders, clusters,
              stiffnesses, split, part_rules);
SUNDER_MIRROR(PrecutPiece, mesh, material, anchored);

namespace {

/// In C, a rule that is all zeros must have the usual glass.
struct FlatPartRule : PartRule {
    std::optional<GlassKind> kind;
    float thickness = 0;
};

struct AssetArrays : AssetDef {
    std::vector<Stiffness> stiffnesses;
    std::vector<FlatPartRule> part_rules;

    Status complete(std::span<PrecutPiece> pieces = {}) {
        for (const FlatPartRule& rule : part_rules)
            AssetDef::part_rules.emplace_back(rule).glazing = {rule.kind.value_or(rule.glazing.kind), rule.thickness};
        std::vector<Material*> materials{&material};
        for (MaterialRule& rule : material_rules) materials.push_back(&rule.material);
        for (PrecutPiece& piece : pieces) {
            if (piece.material) materials.push_back(&*piece.material);
        }
        return set_stiffnesses(stiffnesses, materials);
    }
};

Result<AssetPtr> shatter_asset(const Mesh& mesh, const PatternDef& pattern, AssetArrays def, Context* context) {
    SUNDER_TRY(def.complete());
    const Result<PreparedModel> model = prepare_model(mesh, pattern, def, context);
    SUNDER_TRY(model);
    for (const std::string& warning : model->kit.repairs.warnings) context->log(SUNDER_LOG_WARNING, warning.c_str());
    for (std::size_t i = 0; i < model->rules_used.size(); ++i) {
        if (!model->rules_used[i]) context->log(SUNDER_LOG_WARNING, text("part rule ", i, " fits no part").c_str());
    }
    return shatter_prepared(mesh, *model, def, context);
}

Result<AssetPtr> asset_from_pieces(std::vector<PrecutPiece> pieces, AssetArrays def, Executor* executor) {
    SUNDER_TRY(def.complete(pieces));
    return Asset::from_pieces(pieces, def, executor);
}

Result<AssetPtr> asset_from_fragments(Mesh whole, Fragments fragments, AssetArrays def, Executor* executor) {
    SUNDER_TRY(def.complete());
    return Asset::from_fragments(std::move(whole), std::move(fragments), def, executor);
}

}  // namespace

}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(cluster_def, ClusterDef)
SUNDER_DESTROY(asset, Asset)

SunderStatus sunder_asset_def_init(SunderAssetDef* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, given<SunderAssetDef>(AssetArrays{}));
}

SunderStatus sunder_apply_preset(SunderPreset preset, float size, SunderPatternDef* pattern, SunderRepairDef* repair,
                                 SunderCutDef* cut, SunderAssetDef* asset) {
    Frame frame(__func__);
    Preset chosen{};
    take(frame, preset, chosen);
    if (pattern == nullptr || repair == nullptr || cut == nullptr || asset == nullptr) frame.fail_null();
    if (!frame.ok()) return frame.finish();
    const Result<PresetSettings> settings = preset_settings(chosen, size);
    if (!settings) frame.fail(settings.error());
    if (pattern->struct_size < offsetof(SunderPatternDef, counts) ||
        repair->struct_size <= offsetof(SunderRepairDef, floors) ||
        cut->struct_size <= offsetof(SunderCutDef, jagged) || asset->struct_size <= offsetof(SunderAssetDef, split)) {
        frame.fail(invalid("a def's struct_size is too small: call its init function first"));
    }
    if (!frame.ok()) return frame.finish();

    const auto c = given<SunderPresetSettings>(*settings);
    pattern->kind = c.kind;
    pattern->pieces = c.pieces;
    pattern->stretch = c.stretch;
    repair->hollow = c.hollow;
    repair->floors = c.floors;
    cut->jagged = c.jagged;
    cut->roughness = c.roughness;
    asset->material = c.material;
    asset->split = c.split;
    asset->repair = repair;
    asset->cut = cut;
    return frame.finish();
}

SunderStatus sunder_asset_shatter(SunderContext context, const SunderMesh* mesh, const SunderPatternDef* pattern,
                                  const SunderAssetDef* def, SunderAsset* asset) {
    return SUNDER_CALL(context, &shatter_asset, Made(asset), mesh, pattern, def, own_context);
}

SunderStatus sunder_asset_from_pieces(SunderContext context, const SunderPrecutPiece* pieces, uint32_t pieces_count,
                                      const SunderAssetDef* def, SunderAsset* asset) {
    return SUNDER_CALL(context, &asset_from_pieces, Made(asset), Items(pieces, pieces_count), def, own_context);
}

SunderStatus sunder_asset_from_fragments(SunderContext context, const SunderMesh* whole, SunderFragments fragments,
                                         const SunderAssetDef* def, SunderAsset* asset) {
    return SUNDER_CALL(context, &asset_from_fragments, Made(asset), whole, fragments, def, own_context);
}

SunderStatus sunder_asset_piece_count(SunderAsset asset, uint32_t* pieces) {
    return SUNDER_CALL(asset, &Asset::piece_count, Into(pieces));
}

SunderStatus sunder_asset_bounds(SunderAsset asset, SunderAabb* bounds) {
    return SUNDER_CALL(asset, &Asset::bounds, Into(bounds));
}

SunderStatus sunder_asset_fingerprint(SunderAsset asset, uint64_t* fingerprint) {
    return SUNDER_CALL(asset, &Asset::fingerprint, Into(fingerprint));
}

SunderStatus sunder_asset_whole(SunderAsset asset, SunderMeshBuffer* buffer) {
    const auto work = [](const Asset& of) { return &of.data().whole; };
    return SUNDER_CALL(asset, work, Buffer(buffer));
}

SunderStatus sunder_asset_fragments(SunderAsset asset, SunderFragments* fragments) {
    const auto work = [](const Asset& of) { return Fragments{of.data().pieces, of.graph()->def().bonds}; };
    return SUNDER_CALL(asset, work, Made(fragments));
}

SunderStatus sunder_cook(SunderAsset asset, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(asset, &cook, List(bytes, capacity, count));
}

SunderStatus sunder_load_cooked(SunderContext context, const uint8_t* bytes, uint32_t bytes_count, SunderAsset* asset) {
    return SUNDER_CALL(context, &load_cooked, Made(asset), Items(bytes, bytes_count));
}
