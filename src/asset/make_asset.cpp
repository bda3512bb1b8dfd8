// The ways from a model to an asset's data.
#include "asset/piece_materials.h"
#include "core/errors.h"
#include "core/parallel.h"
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

std::uint32_t number_in(std::vector<Material>& materials, const Material& material) {
    const auto number = static_cast<std::uint32_t>(std::ranges::find(materials, material) - materials.begin());
    if (number == materials.size()) materials.push_back(material);
    return number;
}

/// That of the cut faces that the mesh has, or else one past its last.
std::uint16_t inner_material_of(const Mesh& mesh) {
    std::uint16_t highest = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (mesh.group_of(i) == cut_group) return mesh.material_of(i);
        highest = std::max(highest, mesh.material_of(i));
    }
    return highest + 1;
}

void paint_cut_faces(Mesh& mesh, std::optional<std::uint16_t> material) {
    for (std::size_t i = 0; material && i < mesh.materials.size(); ++i) {
        if (mesh.group_of(i) == cut_group) mesh.materials[i] = *material;
    }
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
Result<AssetPtr> assemble(Mesh whole, Fragments fragments, std::span<const PrecutPiece> precut, const AssetDef& def,
                          Executor* executor) {
    if (std::ranges::any_of(fragments.pieces, [](const Piece& piece) { return piece.hulls.empty(); })) {
        SUNDER_TRY(add_colliders(fragments.pieces, def.colliders, executor));
    }
    AssetData data{.cut = def.cut, .colliders = def.colliders, .palette = def.palette};
    data.cut.inner_material = def.cut.inner_material.value_or(inner_material_of(whole));
    data.graph.materials = {def.material};

    const std::vector<std::uint32_t> rules = choose_materials(fragments, def.material_rules);
    for (std::uint32_t i = 0; i < fragments.pieces.size(); ++i) {
        const Material& by_rule = rules[i] == 0 ? def.material : def.material_rules[rules[i] - 1].material;
        const Material& material = !precut.empty() && precut[i].material ? *precut[i].material : by_rule;
        Piece& piece = fragments.pieces[i];
        if (rules[i] != 0) paint_cut_faces(piece.mesh, def.material_rules[rules[i] - 1].inner_material);
        const double mass = piece.volume * material.density;
        piece.inertia *= static_cast<float>(mass / piece.mass);
        piece.mass = mass;
        data.graph.pieces.push_back({piece.center, static_cast<float>(piece.volume), static_cast<float>(mass),
                                     number_in(data.graph.materials, material)});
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

Result<AssetPtr> Asset::shatter(const Mesh& mesh, const PatternDef& pattern, const AssetDef& def, Executor* executor) {
    SUNDER_TRY(check_materials(def));
    const auto solid = Solid::prepare(mesh, def.repair);
    SUNDER_TRY(solid);
    CutDef cut = def.cut;
    cut.density = def.material.density;
    cut.inner_material = cut.inner_material.value_or(inner_material_of(mesh));
    auto fragments = sunder::shatter(*solid, pattern, cut, executor);
    SUNDER_TRY(fragments);
    return assemble(mesh, *std::move(fragments), {}, def, executor);
}

Result<AssetPtr> Asset::from_fragments(Mesh whole, Fragments fragments, const AssetDef& def, Executor* executor) {
    SUNDER_TRY(check_materials(def));
    SUNDER_TRY(validate(whole));
    for (const Piece& piece : fragments.pieces) {
        SUNDER_TRY(validate(piece.mesh));
        SUNDER_TRY(require_positive("the mass of a piece", piece.mass));
    }
    for (const Bond& bond : fragments.bonds) {
        if (std::max(bond.a, bond.b) < fragments.pieces.size()) continue;
        return invalid("a bond names piece ", std::max(bond.a, bond.b), ", but there are ", fragments.pieces.size());
    }
    return assemble(std::move(whole), std::move(fragments), {}, def, executor);
}

Result<AssetPtr> Asset::from_pieces(std::span<const PrecutPiece> pieces, const AssetDef& def, Executor* executor) {
    SUNDER_TRY(check_materials(def));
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
    return assemble(std::move(whole), std::move(fragments), pieces, def, executor);
}

}  // namespace sunder
