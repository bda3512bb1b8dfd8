#include "asset/piece_materials.h"

#include "sunder/core/id.h"

#include <algorithm>

namespace sunder {
namespace {

/// no_index for a mesh with no outside.
std::uint32_t commonest_material(const Mesh& mesh, std::span<const MaterialRule> rules) {
    std::vector<float> areas(rules.size() + 1);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (mesh.group_of(i) == cut_group) continue;
        const auto rule = std::ranges::find_if(rules, [&](const MaterialRule& one) { return fits(one, mesh, i); });
        const auto [a, b, c] = mesh.triangles[i];
        const Vec3 twice = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        areas[rule == rules.end() ? 0 : rule - rules.begin() + 1] += glm::length(twice);
    }
    const auto most = std::ranges::max_element(areas);
    return *most > 0 ? static_cast<std::uint32_t>(most - areas.begin()) : no_index;
}

/// For each piece: zero for the default material, or one more than the number of the rule that decides it.
std::vector<std::uint32_t> choose_materials(const Fragments& fragments, std::span<const MaterialRule> rules) {
    std::vector<std::uint32_t> chosen(fragments.pieces.size());
    if (rules.empty()) return chosen;
    std::ranges::transform(fragments.pieces, chosen.begin(),
                           [&](const Piece& piece) { return commonest_material(piece.mesh, rules); });

    // Inward, a layer of pieces at a time.
    for (std::vector<std::uint32_t> before; before != chosen;) {
        before = chosen;
        for (const Bond& bond : fragments.bonds) {
            if (chosen[bond.a] == no_index) chosen[bond.a] = before[bond.b];
            if (chosen[bond.b] == no_index) chosen[bond.b] = before[bond.a];
        }
    }
    std::ranges::replace(chosen, no_index, 0U);
    return chosen;
}

void paint_cut_faces(Mesh& mesh, std::optional<std::uint16_t> material) {
    for (std::size_t i = 0; material && i < mesh.materials.size(); ++i) {
        if (mesh.group_of(i) == cut_group) mesh.materials[i] = *material;
    }
}

}  // namespace

std::vector<const Material*> apply_materials(Fragments& fragments, const AssetDef& def,
                                             std::span<const PrecutPiece> precut) {
    const std::vector<std::uint32_t> rules = choose_materials(fragments, def.material_rules);
    std::vector<const Material*> materials(rules.size());
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const Material& by_rule = rules[i] == 0 ? def.material : def.material_rules[rules[i] - 1].material;
        materials[i] = !precut.empty() && precut[i].material ? &*precut[i].material : &by_rule;
        Piece& piece = fragments.pieces[i];
        if (rules[i] != 0) paint_cut_faces(piece.mesh, def.material_rules[rules[i] - 1].inner_material);
        const double mass = piece.volume * materials[i]->density;
        piece.inertia *= static_cast<float>(mass / piece.mass);
        piece.mass = mass;
    }
    return materials;
}

}  // namespace sunder
