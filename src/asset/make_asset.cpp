// The ways from a model to an asset's data.
#include "asset/model_cut.h"
#include "asset/piece_materials.h"
#include "core/errors.h"
#include "core/parallel.h"
#include "fracture/lumps.h"
#include "sunder/asset/asset.h"
#include "sunder/core/limits.h"
#include "sunder/mesh/mass.h"

#include <algorithm>

namespace sunder {
namespace {

Status check_materials(const AssetDef& def) {
    for (const MaterialRule& rule : def.material_rules) SUNDER_TRY(validate(rule.material));
    return validate(def.material);
}

Status check_already_cut(const AssetDef& def) {
    if (def.split != Split::none || !def.part_rules.empty())
        return invalid("pieces that are already cut take no split and no part rules: those are for Asset::shatter()");
    return check_materials(def);
}

std::uint32_t number_in(std::vector<Material>& materials, const Material& material) {
    const auto number = static_cast<std::uint32_t>(std::ranges::find(materials, material) - materials.begin());
    if (number == materials.size()) materials.push_back(material);
    return number;
}

Result<Piece> to_piece(const Mesh& mesh, const RepairDef& def) {
    auto repaired = repair(mesh, def);
    SUNDER_TRY(repaired);
    const VolumeProperties solid = volume_properties(repaired->closed.mesh);
    Piece piece{.center = solid.center,
                .volume = solid.volume,
                .mass = solid.volume,
                .inertia = Mat3(solid.inertia),
                .mesh = std::move(repaired->closed.mesh),
                .detail = std::move(repaired->closed.detail)};
    for (Mesh* part : {&piece.mesh, &piece.detail}) {
        for (Vec3& position : part->positions) position = DVec3(position) - solid.center;
    }
    return piece;
}

/// `precut` is empty, or has an entry for each piece.
Result<AssetPtr> assemble(Mesh whole, CutModel cut, std::span<const PrecutPiece> precut, const AssetDef& def,
                          Executor* executor) {
    Fragments& fragments = cut.fragments;
    SUNDER_TRY(add_missing_colliders(fragments.pieces, def.colliders, executor));
    // One piece may be a whole frame of girders, whose hulls must not close the bays.
    const ColliderDef fine{def.colliders.max_points, std::max(def.colliders.max_hulls, 64U),
                           def.colliders.tolerance / 4};
    for (const std::uint32_t piece : cut.unbreakable) SUNDER_TRY(add_colliders({&fragments.pieces[piece], 1}, fine));

    AssetData data{.cut = def.cut,
                   .colliders = def.colliders,
                   .palette = def.palette,
                   .panes = std::move(cut.panes),
                   .unbreakable = std::move(cut.unbreakable),
                   .gap = cut.gap};
    data.cut.inner_material = def.cut.inner_material.value_or(inner_material_of(whole));
    data.graph.materials = {def.material};

    const std::vector<const Material*> materials = apply_materials(fragments, def, precut);
    for (std::uint32_t i = 0; i < fragments.pieces.size(); ++i) {
        const Piece& piece = fragments.pieces[i];
        data.graph.pieces.push_back({piece.center, static_cast<float>(piece.volume), static_cast<float>(piece.mass),
                                     number_in(data.graph.materials, *materials[i])});
        if (!precut.empty() && precut[i].anchored) data.anchors.push_back(i);
    }

    data.whole = std::move(whole);
    data.pieces = std::move(fragments.pieces);
    data.graph.bonds = std::move(fragments.bonds);
    SUNDER_TRY(filter_bonds(data.graph, def.bond_filter));
    auto clusters = add_clusters(data.graph, def.clusters);
    SUNDER_TRY(clusters);
    data.clusters = *std::move(clusters);
    return Asset::from_data(std::move(data));
}

}  // namespace

Result<AssetPtr> assemble_asset(Mesh whole, CutModel cut, const AssetDef& def, Executor* executor) {
    SUNDER_TRY(check_materials(def));
    return assemble(std::move(whole), std::move(cut), {}, def, executor);
}

Result<AssetPtr> shatter_prepared(const Mesh& mesh, const PreparedModel& model, AssetDef def, Executor* executor) {
    SUNDER_TRY(check_materials(def));
    Result<CutModel> cut = cut_model(model, executor);
    SUNDER_TRY(cut);
    def.cut.inner_material = model.kit.groups[0].cut.inner_material;
    return assemble(model.unglazed.value_or(mesh), *std::move(cut), {}, def, executor);
}

Result<AssetPtr> Asset::shatter(const Mesh& mesh, const PatternDef& pattern, const AssetDef& def, Executor* executor) {
    const Result<PreparedModel> model = prepare_model(mesh, pattern, def, executor);
    SUNDER_TRY(model);
    return shatter_prepared(mesh, *model, def, executor);
}

Result<AssetPtr> Asset::from_fragments(Mesh whole, Fragments fragments, const AssetDef& def, Executor* executor) {
    SUNDER_TRY(check_already_cut(def));
    SUNDER_TRY(validate(whole));
    for (const Piece& piece : fragments.pieces) {
        SUNDER_TRY(validate(piece.mesh));
        SUNDER_TRY(require_positive("the mass of a piece", piece.mass));
    }
    for (const Bond& bond : fragments.bonds) {
        if (std::max(bond.a, bond.b) < fragments.pieces.size()) continue;
        return invalid("a bond names piece ", std::max(bond.a, bond.b), ", but there are ", fragments.pieces.size());
    }
    return assemble(std::move(whole), {std::move(fragments)}, {}, def, executor);
}

Result<AssetPtr> Asset::from_pieces(std::span<const PrecutPiece> pieces, const AssetDef& def, Executor* executor) {
    SUNDER_TRY(check_already_cut(def));
    if (pieces.empty()) return invalid("an asset needs at least one piece");
    if (pieces.size() > limits::pieces) {
        return fail(ErrorCode::limit_exceeded, "an asset can have ", limits::pieces, " pieces, not ", pieces.size());
    }
    std::vector<Result<Piece>> made(pieces.size(), Piece{});
    parallel_for(executor, static_cast<std::uint32_t>(pieces.size()),
                 [&](std::uint32_t i, std::uint32_t) { made[i] = to_piece(pieces[i].mesh, def.repair); });

    Mesh whole;
    Fragments fragments;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (!made[i]) return within(text("piece ", i), made[i].error());
        if (pieces[i].material) SUNDER_TRY(validate(*pieces[i].material));
        fragments.pieces.push_back(*std::move(made[i]));
        append(whole, pieces[i].mesh);
    }
    auto bonds = find_bonds(fragments.pieces, def.bond_search, executor);
    SUNDER_TRY(bonds);
    fragments.bonds = *std::move(bonds);
    return assemble(std::move(whole), {std::move(fragments)}, pieces, def, executor);
}

}  // namespace sunder
