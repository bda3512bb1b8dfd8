#include "io/file_mesh.h"

#include "core/portable_math.h"
#include "sunder/mesh/polygon.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace sunder {
namespace {

template <class Vector>
Vector finite_or_zero(const Vector& v) {
    return is_finite(v) ? v : Vector(0);
}

float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : portable::pow((value + 0.055F) / 1.055F, 2.4F);
}

}  // namespace

void add_polygon(std::span<const std::uint32_t> ring, Mesh& mesh) {
    if (ring.size() == 3) return mesh.triangles.push_back({ring[0], ring[1], ring[2]});
    const auto corner = [&](std::size_t k) { return DVec3(mesh.positions[ring[k]]) - DVec3(mesh.positions[ring[0]]); };
    const auto blade = [&](std::size_t k) { return glm::cross(corner(k), corner(k + 1)); };
    DVec3 normal(0);
    for (std::size_t k = 1; k + 1 < ring.size(); ++k) normal += blade(k);
    bool folds = false;
    for (std::size_t k = 1; k + 1 < ring.size(); ++k) folds = folds || glm::dot(blade(k), normal) <= 0;

    if (folds && normal != DVec3(0)) {
        const DVec3 across = perpendicular(normal);
        const DVec3 up = glm::cross(glm::normalize(normal), across);
        Polygon flat;
        for (std::size_t k = 0; k < ring.size(); ++k) {
            flat.outline.emplace_back(glm::dot(corner(k), across), glm::dot(corner(k), up));
        }
        if (const Result<std::vector<Triangle>> triangles = triangulate(flat)) {
            for (const Triangle& t : *triangles) mesh.triangles.push_back({ring[t[0]], ring[t[1]], ring[t[2]]});
            return;
        }
    }
    for (std::size_t k = 1; k + 1 < ring.size(); ++k) mesh.triangles.push_back({ring[0], ring[k], ring[k + 1]});
}

void tidy_attributes(Mesh& mesh) {
    for (Vec3& normal : mesh.normals) normal = normalize_or(normal, Vec3(0));
    for (Vec4& tangent : mesh.tangents)
        tangent = Vec4(normalize_or(Vec3(tangent), Vec3(1, 0, 0)), tangent.w < 0 ? -1 : 1);
    for (std::vector<Vec2>& uvs : mesh.uv_sets) std::ranges::transform(uvs, uvs.begin(), finite_or_zero<Vec2>);
    for (Vec4& color : mesh.colors) color = glm::clamp(finite_or_zero(color), 0.0F, 1.0F);
    // An alpha of zero throughout means that there is none.
    if (std::ranges::all_of(mesh.colors, [](const Vec4& color) { return color.a == 0; })) {
        for (Vec4& color : mesh.colors) color.a = 1;
    }
}

void linearize_colors(Mesh& mesh) {
    for (Vec4& color : mesh.colors) {
        for (int i = 0; i < 3; ++i) color[i] = srgb_to_linear(color[i]);
    }
}

void share_vertices(Mesh& mesh) {
    const auto for_each_list = [&](auto visit) {
        visit(mesh.positions);
        if (!mesh.normals.empty()) visit(mesh.normals);
        if (!mesh.tangents.empty()) visit(mesh.tangents);
        if (!mesh.colors.empty()) visit(mesh.colors);
        for (std::vector<Vec2>& uvs : mesh.uv_sets) visit(uvs);
    };
    std::vector<meshopt_Stream> streams;
    for_each_list([&](const auto& list) { streams.push_back({list.data(), sizeof list[0], sizeof list[0]}); });
    std::vector<std::uint32_t> remap(mesh.positions.size());
    std::uint32_t* indices = mesh.triangles.front().data();
    const std::size_t corners = 3 * mesh.triangles.size();
    const std::size_t kept =
        meshopt_generateVertexRemapMulti(remap.data(), indices, corners, remap.size(), streams.data(), streams.size());
    meshopt_remapIndexBuffer(indices, indices, corners, remap.data());
    for_each_list([&](auto& list) {
        meshopt_remapVertexBuffer(list.data(), list.data(), list.size(), sizeof list[0], remap.data());
        list.resize(kept);
    });
}

}  // namespace sunder
