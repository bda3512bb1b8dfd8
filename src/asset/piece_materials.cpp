#include "asset/piece_materials.h"

#include "sunder/core/id.h"

#include <algorithm>

namespace sunder {
namespace {

/// no_index for a mesh with no outside.
std::uint32_t commonest_material(const Mesh& mesh, std::span<const MaterialRule> rules) {
    std::vector<float> areas(rules.size() + 1);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const std::uint16_t group = mesh.group_of(i);
        const std::uint16_t look = mesh.material_of(i);
        if (group == cut_group) continue;
        const auto rule = std::ranges::find_if(rules, [&](const MaterialRule& candidate) {
            return candidate.group.value_or(group) == group && candidate.render_material.value_or(look) == look;
        });
        const auto [a, b, c] = mesh.triangles[i];
        const Vec3 twice = glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        areas[rule == rules.end() ? 0 : rule - rules.begin() + 1] += glm::length(twice);
    }
    const auto most = std::ranges::max_element(areas);
    return *most > 0 ? static_cast<std::uint32_t>(most - areas.begin()) : no_index;
}

}  // namespace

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

}  // namespace sunder
