#include "mesh/mesh_edits.h"

#include "mesh/half_edges.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

template <class T>
void gather(std::vector<T>& list, std::span<const std::uint32_t> indices) {
    if (list.empty()) return;
    std::vector<T> gathered(indices.size());
    std::ranges::transform(indices, gathered.begin(), [&](std::uint32_t i) { return list[i]; });
    list = std::move(gathered);
}

Vec3 corner_weights(const Mesh& mesh, const Triangle& triangle, const Vec3& position) {
    const DVec3 normal = area_normal(mesh.positions, triangle);
    const auto to_corner = [&](int k) { return DVec3(mesh.positions[triangle[k % 3]]) - DVec3(position); };
    DVec3 weights;
    for (int k = 0; k < 3; ++k) {
        weights[k] = std::max(glm::dot(normal, glm::cross(to_corner(k + 1), to_corner(k + 2))), 0.0);
    }
    const double sum = weights.x + weights.y + weights.z;
    return sum > 0 ? Vec3(weights / sum) : Vec3(1, 0, 0);
}

}  // namespace

std::uint32_t add_vertex_copy(Mesh& mesh, std::uint32_t vertex) {
    for_each_vertex_list(mesh, [&](auto& list) { list.push_back(list[vertex]); });
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

std::uint32_t add_vertex_within(Mesh& mesh, const Triangle& triangle, const Vec3& position) {
    const auto [a, b, c] = triangle;
    const Vec3 weights = corner_weights(mesh, triangle, position);
    for_each_vertex_list(
        mesh, [&](auto& list) { list.push_back(weights.x * list[a] + weights.y * list[b] + weights.z * list[c]); });
    mesh.positions.back() = position;
    if (!mesh.normals.empty()) mesh.normals.back() = normalize_or(mesh.normals.back(), mesh.normals[a]);
    if (!mesh.tangents.empty()) {
        mesh.tangents.back() =
            Vec4(normalize_or(Vec3(mesh.tangents.back()), Vec3(mesh.tangents[a])), mesh.tangents[a].w);
    }
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

std::uint32_t add_triangle_like(Mesh& mesh, const Triangle& triangle, std::uint32_t like) {
    mesh.triangles.push_back(triangle);
    if (!mesh.materials.empty()) mesh.materials.push_back(mesh.materials[like]);
    if (!mesh.groups.empty()) mesh.groups.push_back(mesh.groups[like]);
    return static_cast<std::uint32_t>(mesh.triangles.size() - 1);
}

void set_normal(Mesh& mesh, std::uint32_t vertex, Vec3 normal) {
    if (mesh.normals.empty()) return;
    mesh.normals[vertex] = normal;
    if (mesh.tangents.empty()) return;
    const Vec3 along(mesh.tangents[vertex]);
    const Vec3 square = along - normal * glm::dot(normal, along);
    const Vec3 tangent = length_squared(square) > 1e-6F ? glm::normalize(square) : perpendicular(normal);
    mesh.tangents[vertex] = Vec4(tangent, mesh.tangents[vertex].w);
}

void reverse_normal(Mesh& mesh, std::uint32_t vertex) {
    if (mesh.normals.empty()) return;
    mesh.normals[vertex] = -mesh.normals[vertex];
    if (!mesh.tangents.empty()) mesh.tangents[vertex].w = -mesh.tangents[vertex].w;
}

std::vector<std::uint32_t> numbers_below(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

void keep_triangles(Mesh& mesh, std::span<const std::uint32_t> kept) {
    gather(mesh.triangles, kept);
    gather(mesh.materials, kept);
    gather(mesh.groups, kept);
}

void drop_unused_vertices(Mesh& mesh) {
    std::vector<std::uint32_t> names(mesh.positions.size(), no_index);
    for (const Triangle& t : mesh.triangles) names[t[0]] = names[t[1]] = names[t[2]] = 0;
    std::vector<std::uint32_t> used;
    for (std::uint32_t v = 0; v < names.size(); ++v) {
        if (names[v] == no_index) continue;
        names[v] = static_cast<std::uint32_t>(used.size());
        used.push_back(v);
    }
    if (used.size() == names.size()) return;
    for_each_vertex_list(mesh, [&](auto& list) { gather(list, used); });
    mesh.triangles = renamed(mesh.triangles, names);
}

Mesh submesh(Mesh mesh, std::span<const std::uint32_t> triangles) {
    if (triangles.empty()) return {};
    keep_triangles(mesh, triangles);
    drop_unused_vertices(mesh);
    return mesh;
}

}  // namespace sunder
