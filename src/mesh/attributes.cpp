#include "sunder/mesh/attributes.h"

#include "core/disjoint_sets.h"
#include "core/portable_math.h"
#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"

namespace sunder {
namespace {

/// Gives every corner its value, copying a vertex whose corners disagree. `list` is one of the mesh's own.
template <class T>
void assign_corners(Mesh& mesh, std::vector<T>& list, const std::vector<T>& values, const T& unused) {
    list.assign(mesh.positions.size(), unused);
    std::vector<bool> taken(mesh.positions.size());
    std::vector<std::uint32_t> next_copy(mesh.positions.size(), no_index);
    for (std::size_t corner = 0; corner < values.size(); ++corner) {
        std::uint32_t& vertex = mesh.triangles[corner / 3][corner % 3];
        while (taken[vertex] && list[vertex] != values[corner]) {
            if (next_copy[vertex] == no_index) {
                next_copy[vertex] = add_vertex_copy(mesh, vertex);
                next_copy.push_back(no_index);
                taken.push_back(false);
            }
            vertex = next_copy[vertex];
        }
        taken[vertex] = true;
        list[vertex] = values[corner];
    }
}

/// As seen from outside, U runs right and V down.
Vec2 project(const Vec3& point, const DVec3& normal) {
    const DVec3 size = glm::abs(normal);
    if (size.y > size.x && size.y > size.z) return {point.x, normal.y > 0 ? point.z : -point.z};
    if (size.x > size.z) return {normal.x > 0 ? -point.z : point.z, -point.y};
    return {normal.z > 0 ? point.x : -point.x, -point.y};
}

}  // namespace

void recompute_normals(Mesh& mesh, float crease_angle) {
    std::vector<DVec3> facing;
    facing.reserve(mesh.triangles.size());
    for (const Triangle& t : mesh.triangles) facing.push_back(normalize_or(area_normal(mesh.positions, t), DVec3(0)));

    const auto twins = find_twins(renamed(mesh.triangles, first_equal(mesh.positions)), mesh.positions);
    const double least_cosine = portable::cos(double{crease_angle}) - 1e-9;
    DisjointSets fans(twins.size());
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
        if (twins[edge] != no_index && glm::dot(facing[edge / 3], facing[twins[edge] / 3]) >= least_cosine) {
            fans.join(edge, next_half_edge(twins[edge]));
        }
    }

    std::vector<DVec3> sums(twins.size(), DVec3(0));
    for (std::uint32_t c = 0; c < twins.size(); ++c)
        sums[fans.find(c)] += corner_angle(mesh.positions, mesh.triangles, c) * facing[c / 3];
    const Vec3 up(0, 1, 0);
    std::vector<Vec3> normals(twins.size());
    for (std::uint32_t c = 0; c < twins.size(); ++c) normals[c] = Vec3(normalize_or(sums[fans.find(c)], DVec3(up)));
    assign_corners(mesh, mesh.normals, normals, up);
}

void recompute_tangents(Mesh& mesh, std::uint8_t uv_set) {
    if (mesh.normals.empty()) recompute_normals(mesh);
    if (uv_set >= mesh.uv_sets.size()) recompute_uvs(mesh, 1, uv_set);
    const std::vector<Vec2>& uvs = mesh.uv_sets[uv_set];

    // Each vertex has one sum for plain triangles and one for those whose UVs are mirrored.
    std::vector<DVec3> sums(2 * mesh.positions.size(), DVec3(0));
    std::vector<std::uint32_t> sum_of_corner;
    for (const Triangle& t : mesh.triangles) {
        const DVec2 s(uvs[t[1]] - uvs[t[0]]);
        const DVec2 r(uvs[t[2]] - uvs[t[0]]);
        const DVec3 along = r.y * DVec3(mesh.positions[t[1]] - mesh.positions[t[0]]) -
                            s.y * DVec3(mesh.positions[t[2]] - mesh.positions[t[0]]);
        // V runs down, so a plain triangle is clockwise in UV space.
        const bool mirrored = s.x * r.y > s.y * r.x;
        for (const std::uint32_t vertex : t) {
            sum_of_corner.push_back(2 * vertex + (mirrored ? 1 : 0));
            sums[sum_of_corner.back()] += normalize_or(mirrored ? along : -along, DVec3(0));
        }
    }

    std::vector<Vec4> tangents;
    for (const std::uint32_t sum : sum_of_corner) {
        const DVec3 normal = normalize_or(DVec3(mesh.normals[sum / 2]), DVec3(0, 1, 0));
        const DVec3 across = sums[sum] - normal * glm::dot(normal, sums[sum]);
        tangents.emplace_back(Vec3(normalize_or(across, perpendicular(normal))), sum % 2 == 0 ? 1.0F : -1.0F);
    }
    assign_corners(mesh, mesh.tangents, tangents, Vec4(1, 0, 0, 1));
}

void recompute_uvs(Mesh& mesh, float repeats_per_metre, std::uint8_t uv_set) {
    std::vector<Vec2> uvs;
    for (const Triangle& t : mesh.triangles) {
        const DVec3 normal = area_normal(mesh.positions, t);
        for (const std::uint32_t vertex : t) uvs.push_back(repeats_per_metre * project(mesh.positions[vertex], normal));
    }
    while (mesh.uv_sets.size() <= uv_set) mesh.uv_sets.emplace_back(mesh.positions.size(), Vec2(0));
    assign_corners(mesh, mesh.uv_sets[uv_set], uvs, Vec2(0));
}

}  // namespace sunder
