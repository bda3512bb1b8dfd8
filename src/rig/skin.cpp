#include "sunder/rig/skin.h"

#include "core/errors.h"
#include "rig/skin_patches.h"

namespace sunder {
namespace {

bool are_sound(const BoneWeights& vertex, std::size_t bone_count) {
    float sum = 0;
    for (int k = 0; k < 4; ++k) {
        if (vertex.bones[k] >= bone_count || vertex.weights[k] < 0) return false;
        sum += vertex.weights[k];
    }
    return std::abs(sum - 1) < 0.02F;
}

/// The cofactors: they keep normals at right angles to the surface under any scale.
Mat3 normal_matrix(const Mat3& m) {
    const Mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    return glm::dot(cofactors[0], m[0]) < 0 ? -cofactors : cofactors;
}

}  // namespace

Status validate(const Skin& skin, const Skeleton& skeleton) {
    SUNDER_TRY(validate(skin.mesh));
    if (skin.weights.size() != skin.mesh.positions.size()) {
        return invalid("the skin has ", skin.weights.size(), " weights for ", skin.mesh.positions.size(), " vertices");
    }
    if (skin.inverse_binds.size() != skeleton.bones.size()) {
        return invalid("the skin has ", skin.inverse_binds.size(), " inverse bind matrices for ", skeleton.bones.size(),
                       " bones");
    }
    for (std::size_t bone = 0; bone < skeleton.bones.size(); ++bone) {
        const Mat4& m = skin.inverse_binds[bone];
        if (!is_finite(m[0]) || !is_finite(m[1]) || !is_finite(m[2]) || !is_finite(m[3])) {
            return invalid("the inverse bind matrix of bone \"", skeleton.bones[bone].name, "\" is not finite");
        }
    }
    for (std::size_t vertex = 0; vertex < skin.weights.size(); ++vertex) {
        if (!are_sound(skin.weights[vertex], skeleton.bones.size())) {
            return invalid("the weights of vertex ", vertex, " must name bones of the skeleton and add up to one");
        }
    }
    return {};
}

Status validate(const Rig& rig) {
    SUNDER_TRY(validate(rig.skeleton));
    if (!rig.skin.mesh.positions.empty() || !rig.skin.mesh.empty()) SUNDER_TRY(validate(rig.skin, rig.skeleton));
    for (const AnimationClip& clip : rig.animations) SUNDER_TRY(validate(clip, rig.skeleton));
    return {};
}

Result<std::vector<Mat4>> skinning_matrices(const Skeleton& skeleton, const Skin& skin,
                                            std::span<const Transform> pose) {
    SUNDER_TRY(validate(skeleton, pose));
    if (skin.inverse_binds.size() != pose.size()) return invalid("the skin is not bound to this skeleton");
    std::vector<Mat4> matrices(pose.size());
    find_skinning_matrices(skeleton, skin, pose, matrices);
    return matrices;
}

Result<Mesh> skinned_mesh(const Skeleton& skeleton, const Skin& skin, std::span<const Transform> pose) {
    SUNDER_TRY(validate(skin, skeleton));
    const Result<std::vector<Mat4>> matrices = skinning_matrices(skeleton, skin, pose);
    SUNDER_TRY(matrices);
    Mesh mesh = skin.mesh;
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
        Mat4 matrix(0);
        for (int k = 0; k < 4; ++k) matrix += (*matrices)[skin.weights[v].bones[k]] * skin.weights[v].weights[k];
        mesh.positions[v] = Vec3(matrix * Vec4(mesh.positions[v], 1));
        if (!mesh.normals.empty()) {
            mesh.normals[v] = normalize_or(normal_matrix(Mat3(matrix)) * mesh.normals[v], mesh.normals[v]);
        }
        if (!mesh.tangents.empty()) {
            const Vec3 tangent(mesh.tangents[v]);
            mesh.tangents[v] = Vec4(normalize_or(Mat3(matrix) * tangent, tangent), mesh.tangents[v].w);
        }
    }
    return mesh;
}

}  // namespace sunder
