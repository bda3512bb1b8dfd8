#include "capi/structure.h"

#include "core/errors.h"
#include "sunder/asset/cooked.h"

namespace sunder::capi {

SUNDER_ENUM(BondsBy::bounding_box, SUNDER_BONDS_BY_BOUNDING_BOX);
SUNDER_ENUM(ClusterBy::proximity, SUNDER_CLUSTER_BY_PROXIMITY);

SUNDER_MIRROR(MaterialRule, render_material, group, material, inner_material);
SUNDER_MIRROR(BondSearch, by, gap);
SUNDER_MIRROR(BondFilter, seed, least_area, least_size, keep_percent);
SUNDER_MIRROR(ClusterLevel, count, demolishable);
SUNDER_MIRROR(ClusterDef, by, levels);
SUNDER_MIRROR(AssetDef, material, material_rules, bond_search, bond_filter, repair, cut, colliders, clusters,
              stiffnesses);
SUNDER_MIRROR(PrecutPiece, mesh, material, anchored);

namespace {

struct AssetParts : AssetDef {
    std::vector<Stiffness> stiffnesses;

    Status stiffen(std::span<PrecutPiece> pieces = {}) {
        std::vector<Material*> materials{&material};
        for (MaterialRule& rule : material_rules) materials.push_back(&rule.material);
        for (PrecutPiece& piece : pieces) {
            if (piece.material) materials.push_back(&*piece.material);
        }
        return set_stiffnesses(stiffnesses, materials);
    }
};

Result<AssetPtr> shatter_asset(const Mesh& mesh, const PatternDef& pattern, AssetParts def, Executor* executor) {
    SUNDER_TRY(def.stiffen());
    return Asset::shatter(mesh, pattern, def, executor);
}

Result<AssetPtr> asset_from_pieces(std::vector<PrecutPiece> pieces, AssetParts def, Executor* executor) {
    SUNDER_TRY(def.stiffen(pieces));
    return Asset::from_pieces(pieces, def, executor);
}

Result<AssetPtr> asset_from_fragments(Mesh whole, Fragments fragments, AssetParts def, Executor* executor) {
    SUNDER_TRY(def.stiffen());
    return Asset::from_fragments(std::move(whole), std::move(fragments), def, executor);
}

}  // namespace

}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(cluster_def, ClusterDef)
SUNDER_DESTROY(asset, Asset)

SunderStatus sunder_asset_def_init(SunderAssetDef* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, given<SunderAssetDef>(AssetParts{}));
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
