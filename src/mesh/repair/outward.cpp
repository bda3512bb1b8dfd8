#include "mesh/mesh_edits.h"
#include "mesh/repair/perturbed_surface.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

std::vector<std::uint32_t> sample_faces(const Shell& shell) {
    std::vector<std::uint32_t> faces(std::min<std::size_t>(shell.triangles.size(), 64));
    for (std::size_t i = 0; i < faces.size(); ++i)
        faces[i] = shell.triangles[i * shell.triangles.size() / faces.size()];
    return faces;
}

/// True if every sampled face lies in solid that other shells make, though perhaps no one shell holds them all.
bool is_embedded(const Shell& shell, const Components& components, const PerturbedSurface& perturbed) {
    return std::ranges::all_of(sample_faces(shell), [&](std::uint32_t t) {
        int winding = 0;
        for (const auto [passed, sign] : perturbed.passages(t, perturbed.middle(t))) {
            if (components.of_triangle[passed] != components.of_triangle[t]) winding += sign;
        }
        return winding > 0;
    });
}

/// The smallest shell that holds every sampled face of a shell, or `no_index`.
std::uint32_t container_of(const Shell& shell, const std::vector<Shell>& shells, const Components& components,
                           const PerturbedSurface& perturbed) {
    const std::vector<std::uint32_t> samples = sample_faces(shell);
    std::vector<std::uint32_t> holders;
    for (std::size_t i = 0; i < samples.size() && (i == 0 || !holders.empty()); ++i) {
        const std::uint32_t t = samples[i];
        std::map<std::uint32_t, int> windings;
        for (const auto [passed, sign] : perturbed.passages(t, perturbed.middle(t)))
            windings[components.of_triangle[passed]] += sign;
        if (i == 0) {
            for (const auto [s, winding] : windings) holders.push_back(s);
        }
        std::erase_if(holders, [&](std::uint32_t s) { return windings[s] == 0; });
    }
    std::erase_if(holders, [&](std::uint32_t s) {
        const Aabb& box = shells[s].box;
        return std::abs(shells[s].volume) <= std::abs(shell.volume) || !box.contains(shell.box.min) ||
               !box.contains(shell.box.max);
    });
    if (holders.empty()) return no_index;
    return std::ranges::min(holders, {}, [&](std::uint32_t s) { return std::abs(shells[s].volume); });
}

/// A shell is a cavity if it lies in a solid and faces the other way from it, even when both are inside out.
std::vector<bool> find_cavities(const Surface& surface, const std::vector<Shell>& shells, const Components& components,
                                const Scale& scale) {
    std::vector<bool> cavities(shells.size());
    if (shells.size() == 1 || std::ranges::all_of(shells, [](const Shell& shell) { return shell.volume > 0; })) {
        return cavities;
    }
    std::vector<std::pair<double, std::uint32_t>> largest_first;
    largest_first.reserve(shells.size());
    for (std::uint32_t s = 0; s < shells.size(); ++s) largest_first.emplace_back(-std::abs(shells[s].volume), s);
    std::ranges::sort(largest_first);

    const PerturbedSurface perturbed(surface, components, scale, 0);
    for (const auto& [minus_volume, s] : largest_first) {
        const std::uint32_t outer = container_of(shells[s], shells, components, perturbed);
        const bool inward = shells[s].volume < 0;
        cavities[s] = outer == no_index ? inward && is_embedded(shells[s], components, perturbed)
                                        : !cavities[outer] && inward != (shells[outer].volume < 0);
    }
    return cavities;
}

/// A face that was turned may have had the right normals all along, so only those that disagree with it change.
void turn_normals(Surface& surface) {
    Mesh& mesh = surface.mesh;
    if (mesh.normals.empty()) return;
    std::vector<std::uint32_t> reversed(mesh.positions.size(), no_index);
    for (std::uint32_t t = 0; t < surface.triangle_count(); ++t) {
        if (surface.origins[t] == FaceOrigin::given) continue;
        const DVec3 facing = area_normal(mesh.positions, mesh.triangles[t]);
        for (std::uint32_t& vertex : mesh.triangles[t]) {
            if (glm::dot(DVec3(mesh.normals[vertex]), facing) >= 0) continue;
            if (reversed[vertex] == no_index) {
                reversed[vertex] = add_vertex_copy(mesh, vertex);
                reverse_normal(mesh, reversed[vertex]);
            }
            vertex = reversed[vertex];
        }
    }
}

}  // namespace

void face_outward(Surface& surface, const TwoSided& two_sided, const Scale& scale, RepairReport& report) {
    const Components components = connected_components(surface.twins);
    const std::vector<Shell> shells = measure_shells(surface, components);
    const std::vector<bool> cavities = find_cavities(surface, shells, components, scale);
    for (std::size_t s = 0; s < shells.size(); ++s) {
        // With no volume it is a solid and a cavity in one, and neither way round is the better.
        if (std::abs(shells[s].volume) <= shells[s].area * scale.noise) continue;
        if ((shells[s].volume < 0) != cavities[s]) surface.flip(shells[s].triangles);
    }
    std::vector<std::uint32_t> flipped = numbers_below(surface.triangle_count());
    std::erase_if(flipped, [&](std::uint32_t t) { return surface.origins[t] != FaceOrigin::flipped; });
    report.faces_flipped += static_cast<std::uint32_t>(flipped.size());
    two_sided.apply_materials(surface.mesh, flipped);
    turn_normals(surface);
}

}  // namespace sunder
