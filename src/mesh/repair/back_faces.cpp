#include "mesh/repair/back_faces.h"

#include "mesh/half_edges.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

/// Pairs the half-edges at which a face folds back on another, and then those at which it runs on in its plane.
std::vector<std::uint32_t> find_flat_twins(std::span<const Triangle> welded, std::span<const DVec3> normals,
                                           std::size_t vertex_count) {
    std::vector<std::uint32_t> twins(3 * welded.size(), no_index);
    EdgeTable(welded, vertex_count).for_each([&](std::span<const std::uint32_t> edges) {
        constexpr std::size_t most_faces = 16;
        if (edges.size() > most_faces) return;
        for (const double way : {-1, 1}) {
            for (const std::uint32_t a : edges) {
                for (const std::uint32_t b : edges) {
                    if (twins[a] != no_index || twins[b] != no_index || tail_of(welded, a) == tail_of(welded, b) ||
                        way * glm::dot(normals[a / 3], normals[b / 3]) < 0.98)
                        continue;
                    twins[a] = b;
                    twins[b] = a;
                }
            }
        }
    });
    return twins;
}

/// By welded name, a vertex that the faces have there.
std::map<std::uint32_t, std::uint32_t> vertices_of(const Mesh& mesh, std::span<const std::uint32_t> faces,
                                                   std::span<const std::uint32_t> names) {
    std::map<std::uint32_t, std::uint32_t> vertices;
    for (const std::uint32_t t : faces) {
        for (const std::uint32_t vertex : mesh.triangles[t]) vertices.try_emplace(names[vertex], vertex);
    }
    return vertices;
}

}  // namespace

std::vector<Triangle> with_matching_backs(const Mesh& mesh, std::span<const std::uint32_t> names) {
    std::vector<DVec3> normals;
    normals.reserve(mesh.triangles.size());
    for (const Triangle& t : mesh.triangles) normals.push_back(normalize_or(area_normal(mesh.positions, t), DVec3(0)));
    const std::vector<std::uint32_t> twins = find_flat_twins(renamed(mesh.triangles, names), normals, names.size());

    std::vector<Triangle> matched = mesh.triangles;
    for (std::vector<std::uint32_t>& faces : connected_components(twins).members()) {
        const auto is_open = [&](std::size_t t) {
            return std::ranges::count(std::span(twins).subspan(3 * t, 3), no_index) > 0;
        };
        if (faces.size() < 4 || std::ranges::any_of(faces, is_open)) continue;
        const DVec3 facing = normals[faces[0]];
        if (std::ranges::any_of(faces, [&](auto t) { return std::abs(glm::dot(normals[t], facing)) < 0.9; })) continue;
        const auto backs =
            std::ranges::stable_partition(faces, [&](auto t) { return glm::dot(normals[t], facing) > 0; });
        const std::span fronts(faces.begin(), backs.begin());
        const auto differs = [&](std::uint32_t t) { return mesh.material_of(t) != mesh.material_of(backs[0]); };
        if (fronts.size() != backs.size() || std::ranges::any_of(backs, differs)) continue;
        const auto behind = vertices_of(mesh, backs, names);
        const auto same_name = [](const auto& a, const auto& b) { return a.first == b.first; };
        if (!std::ranges::equal(vertices_of(mesh, fronts, names), behind, same_name)) continue;
        for (std::size_t i = 0; i < fronts.size(); ++i) {
            for (std::size_t k = 0; k < 3; ++k)
                matched[faces[fronts.size() + i]][k] = behind.find(names[mesh.triangles[fronts[i]][2 - k]])->second;
        }
    }
    return matched;
}

}  // namespace sunder
