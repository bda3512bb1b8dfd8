#include "mesh/mesh_edits.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

/// How the triangles meet, whichever way they run. A patch is a set that is joined by edges with just two faces.
struct Patches {
    std::vector<std::uint32_t> partners;  ///< For each half-edge, the only other one along it, or `no_index`.
    std::vector<std::uint32_t> forks;     ///< For each half-edge, the number of its edge if that has over two faces.
    std::vector<std::uint32_t> faces_at_fork;
    std::vector<std::vector<std::uint32_t>> members;
};

/// Faces that leave an edge in one direction and run the same way belong to two parts that overlap.
bool overlap(const Surface& surface, std::uint32_t a, std::uint32_t b) {
    if (surface.tail(a) != surface.tail(b)) return false;
    const auto normal = [&](std::uint32_t edge) {
        return normalize_or(area_normal(surface.mesh.positions, surface.mesh.triangles[edge / 3]), DVec3(0));
    };
    return glm::dot(normal(a), normal(b)) > 0.9999;
}

Patches find_patches(const Surface& surface, const std::vector<Triangle>& welded) {
    Patches patches{.partners = surface.twins, .forks = surface.twins};
    EdgeTable(welded, surface.mesh.positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
        if (edges.size() > 2) {
            for (const std::uint32_t edge : edges)
                patches.forks[edge] = static_cast<std::uint32_t>(patches.faces_at_fork.size());
            patches.faces_at_fork.push_back(static_cast<std::uint32_t>(edges.size()));
        } else if (edges.size() == 2 && !overlap(surface, edges[0], edges[1])) {
            patches.partners[edges[0]] = edges[1];
            patches.partners[edges[1]] = edges[0];
        }
    });
    patches.members = connected_components(patches.partners).members();
    return patches;
}

double area_of(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
    double twice = 0;
    for (const std::uint32_t t : triangles) twice += glm::length(area_normal(mesh.positions, mesh.triangles[t]));
    return twice / 2;
}

/// In each patch, the triangles that run against the greater part of its area.
std::vector<std::uint32_t> find_minorities(const Surface& surface, const Patches& patches) {
    constexpr std::uint8_t unseen = 2;
    std::vector<std::uint8_t> camp_of(surface.triangle_count(), unseen);
    std::vector<std::uint32_t> minorities;
    for (const std::vector<std::uint32_t>& patch : patches.members) {
        std::array<std::vector<std::uint32_t>, 2> camps;
        std::vector<std::uint32_t> reached{patch[0]};
        camp_of[patch[0]] = 0;
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const std::uint32_t t = reached[i];
            camps[camp_of[t]].push_back(t);
            for (std::uint32_t edge = 3 * t; edge < 3 * t + 3; ++edge) {
                const std::uint32_t other = patches.partners[edge];
                if (other == no_index || camp_of[other / 3] != unseen) continue;
                camp_of[other / 3] = surface.tail(edge) == surface.tail(other) ? 1 - camp_of[t] : camp_of[t];
                reached.push_back(other / 3);
            }
        }
        const auto& minority = camps[area_of(surface.mesh, camps[1]) <= area_of(surface.mesh, camps[0]) ? 1 : 0];
        minorities.insert(minorities.end(), minority.begin(), minority.end());
    }
    return minorities;
}

enum class Role : std::uint8_t { skin, fin, inner_wall };

/// A patch is surplus if the forks along it are better paired without it. It is then taken out of their counts.
Role judge(Patches& patches, const std::vector<std::uint32_t>& patch) {
    std::vector<std::uint32_t> forks;
    bool has_free_edge = false;
    for (const std::uint32_t t : patch) {
        for (std::uint32_t edge = 3 * t; edge < 3 * t + 3; ++edge) {
            if (patches.forks[edge] != no_index) forks.push_back(patches.forks[edge]);
            has_free_edge = has_free_edge || (patches.forks[edge] == no_index && patches.partners[edge] == no_index);
        }
    }
    int mended = 0;
    bool spoils = false;
    for (const std::uint32_t fork : forks) {
        const std::uint32_t faces = patches.faces_at_fork[fork]--;
        mended += faces % 2 == 1 && faces > 1 ? 1 : -1;
    }
    for (const std::uint32_t fork : forks) spoils = spoils || patches.faces_at_fork[fork] % 2 == 1;
    if (mended > 0) return has_free_edge || spoils ? Role::fin : Role::inner_wall;
    for (const std::uint32_t fork : forks) ++patches.faces_at_fork[fork];
    return Role::skin;
}

/// For each triangle. Small patches are judged first, so that they are the ones to go.
std::vector<Role> find_roles(const Mesh& mesh, Patches& patches) {
    std::vector<std::pair<double, std::size_t>> by_area;
    by_area.reserve(patches.members.size());
    for (const auto& patch : patches.members) by_area.emplace_back(area_of(mesh, patch), by_area.size());
    std::ranges::sort(by_area);
    std::vector<Role> roles(mesh.triangles.size());
    for (const auto& [area, patch] : by_area) {
        const Role role = judge(patches, patches.members[patch]);
        for (const std::uint32_t t : patches.members[patch]) roles[t] = role;
    }
    return roles;
}

void pair_among(Surface& surface, const std::vector<Triangle>& welded, const std::vector<Role>& roles, Role role) {
    std::vector<std::uint32_t> places;
    std::vector<Triangle> triangles;
    for (std::uint32_t t = 0; t < roles.size(); ++t) {
        if (roles[t] != role) continue;
        places.push_back(t);
        triangles.push_back(welded[t]);
    }
    const std::vector<std::uint32_t> twins = find_twins(triangles, surface.mesh.positions);
    const auto in_surface = [&](std::uint32_t edge) { return 3 * places[edge / 3] + edge % 3; };
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
        if (twins[edge] != no_index) surface.twins[in_surface(edge)] = in_surface(twins[edge]);
    }
}

}  // namespace

Surface wind_consistently(Mesh mesh, SpareFaces& spare, RepairReport& report) {
    const std::size_t count = mesh.triangles.size();
    const std::vector<std::uint32_t> names = first_equal(mesh.positions);
    Surface surface{std::move(mesh), std::vector(3 * count, no_index), std::vector(count, FaceOrigin::given)};
    Patches patches = find_patches(surface, renamed(surface.mesh.triangles, names));
    const std::vector<Role> roles = find_roles(surface.mesh, patches);
    std::vector<std::uint32_t> partitions = numbers_below(surface.triangle_count());
    std::erase_if(partitions, [&](std::uint32_t t) { return roles[t] != Role::inner_wall; });
    if (!partitions.empty()) append(spare.partitions, submesh(surface.mesh, partitions));
    surface.flip(find_minorities(surface, patches));

    const std::vector<Triangle> welded = renamed(surface.mesh.triangles, names);
    pair_among(surface, welded, roles, Role::skin);
    pair_among(surface, welded, roles, Role::fin);

    std::vector<bool> walls(count);
    for (std::size_t t = 0; t < count; ++t) walls[t] = roles[t] == Role::inner_wall;
    surface.remove(walls);
    report.doubled_faces += static_cast<std::uint32_t>(count - surface.triangle_count());
    return surface;
}

}  // namespace sunder
