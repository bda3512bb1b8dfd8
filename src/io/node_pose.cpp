#include "io/node_pose.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>

namespace sunder {
namespace {

/// For each vertex, the blend of its joints' matrices; `own` if it has none.
std::vector<DMat4> vertex_matrices(const Submesh& submesh, const DMat4& own, std::span<const DMat4> worlds) {
    std::vector<DMat4> matrices(submesh.mesh.positions.size(), DMat4(0));
    std::vector<double> sums(matrices.size());
    for (const FileJoint& joint : submesh.joints) {
        if (joint.node == no_index) continue;
        const DMat4 matrix = worlds[joint.node] * DMat4(joint.inverse_bind);
        for (const VertexWeight& entry : joint.weights) {
            matrices[entry.vertex] += matrix * double{entry.weight};
            sums[entry.vertex] += entry.weight;
        }
    }
    for (std::size_t v = 0; v < sums.size(); ++v) matrices[v] = sums[v] > 0 ? matrices[v] / sums[v] : own;
    return matrices;
}

void move_vertex(Mesh& mesh, std::size_t v, const DMat4& matrix) {
    const DMat3 axes(matrix);
    const DMat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    mesh.positions[v] = Vec3(matrix * glm::dvec4(mesh.positions[v], 1));
    if (!mesh.normals.empty()) mesh.normals[v] = Vec3(normalize_or(cofactors * DVec3(mesh.normals[v]), DVec3(0)));
    if (mesh.tangents.empty()) return;
    const DVec3 along(mesh.tangents[v]);
    mesh.tangents[v] = Vec4(normalize_or(axes * along, along), mesh.tangents[v].w);
}

}  // namespace

DMat4 pose_skinned_submeshes(std::span<Submesh> submeshes, const DMat4& own, std::span<const DMat4> worlds) {
    constexpr double tolerance = 1e-4;  // Of the size. Inverse bind matrices are only floats.
    std::optional<DMat4> base;
    double size = 0;
    double furthest = 0;
    for (const Submesh& submesh : submeshes) {
        const std::vector<DMat4> matrices = vertex_matrices(submesh, own, worlds);
        for (std::size_t v = 0; v < matrices.size(); ++v) {
            const Vec3& position = submesh.mesh.positions[v];
            size = std::max(size, glm::length(DMat3(matrices[v]) * DVec3(position - submesh.mesh.positions[0])));
            furthest = std::max(furthest, glm::length((matrices[v] - own) * glm::dvec4(position, 1)));
            if (!base && glm::determinant(matrices[v]) != 0) base = matrices[v];
        }
    }
    if (!base || furthest <= tolerance * size) return own;

    // In the space of one vertex, floats hold a model that is far out, and a mirror is the placing's to deal with.
    const DMat4 to_base = glm::inverse(*base);
    for (Submesh& submesh : submeshes) {
        const std::vector<DMat4> matrices = vertex_matrices(submesh, own, worlds);
        for (std::size_t v = 0; v < matrices.size(); ++v) move_vertex(submesh.mesh, v, to_base * matrices[v]);
    }
    return *base;
}

}  // namespace sunder
