// Small changes to a Mesh that keep all its lists in step.
#pragma once

#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>

namespace sunder {

/// Calls `visit(list)` for each list of the mesh that has an entry for every vertex.
template <class Visit>
void for_each_vertex_list(Mesh& mesh, Visit visit) {
    visit(mesh.positions);
    if (!mesh.normals.empty()) visit(mesh.normals);
    if (!mesh.tangents.empty()) visit(mesh.tangents);
    if (!mesh.colors.empty()) visit(mesh.colors);
    for (std::vector<Vec2>& uvs : mesh.uv_sets) visit(uvs);
}

/// Each of these three adds one vertex or triangle, and gives its index.
std::uint32_t add_vertex_copy(Mesh& mesh, std::uint32_t vertex);

/// The attributes are those of the triangle at the point of it that is nearest to `position`, or close to that.
std::uint32_t add_vertex_within(Mesh& mesh, const Triangle& triangle, const Vec3& position);

/// It takes the material and group of the triangle `like`.
std::uint32_t add_triangle_like(Mesh& mesh, const Triangle& triangle, std::uint32_t like);

/// Sets a vertex's normal and keeps its tangent square to it. Neither does anything to a mesh with no normals.
void set_normal(Mesh& mesh, std::uint32_t vertex, Vec3 normal);
void reverse_normal(Mesh& mesh, std::uint32_t vertex);

/// 0, 1, 2 and so on.
std::vector<std::uint32_t> numbers_below(std::size_t count);

/// Leaves only the listed triangles, in that order.
void keep_triangles(Mesh& mesh, std::span<const std::uint32_t> kept);

void drop_unused_vertices(Mesh& mesh);

/// A mesh of the listed triangles and the vertices that they use.
Mesh submesh(Mesh mesh, std::span<const std::uint32_t> triangles);

}  // namespace sunder
