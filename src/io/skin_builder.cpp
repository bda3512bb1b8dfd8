#include "io/skin_builder.h"

#include "sunder/mesh/attributes.h"

#include <glm/matrix.hpp>

namespace sunder {
namespace {

BoneWeights only(std::uint32_t bone) {
    return {{static_cast<std::uint16_t>(bone)}};
}

}  // namespace

SkinBuilder::SkinBuilder(const Skeleton& skeleton) : skeleton_(skeleton), bound_(skeleton.bones.size()) {
    for (const Bone& bone : skeleton.bones) {
        const Mat4 above = bone.parent == no_index ? Mat4(1) : skin_.inverse_binds[bone.parent];
        skin_.inverse_binds.push_back(glm::inverse(to_matrix(bone.rest)) * above);
    }
}

Mat4 SkinBuilder::bind(std::uint32_t bone) const {
    return glm::inverse(skin_.inverse_binds[bone]);
}

void SkinBuilder::add_weight(BoneWeights& vertex, std::uint32_t bone, float weight) {
    int lightest = 0;
    for (int k = 1; k < 4; ++k) lightest = vertex.weights[k] < vertex.weights[lightest] ? k : lightest;
    lost_weights_ = lost_weights_ || (weight > 0 && vertex.weights[lightest] > 0);
    if (!(weight > vertex.weights[lightest]) || !std::isfinite(weight)) return;
    vertex.bones[lightest] = static_cast<std::uint16_t>(bone);
    vertex.weights[lightest] = weight;
}

void SkinBuilder::add_skinned(Submesh submesh, std::span<const std::uint32_t> bones) {
    Mesh& mesh = submesh.mesh;
    std::vector<BoneWeights> weights(mesh.positions.size(), {.weights = Vec4(0)});
    const auto moves_much = [&](std::size_t i) { return submesh.joints[i].weights.size() > 1; };
    std::size_t anchor = 0;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        for (const VertexWeight& entry : submesh.joints[i].weights)
            add_weight(weights[entry.vertex], bones[i], entry.weight);
        if (moves_much(i) && (!moves_much(anchor) || bones[i] < bones[anchor])) anchor = i;
    }
    const auto offset = [&](std::size_t i) { return submesh.joints[i].inverse_bind; };
    const Mat4 to_shared = bind(bones[anchor]) * offset(anchor);
    const Mat4 from_shared = glm::inverse(to_shared);
    std::vector<Mat4> rebinds(bound_.size(), Mat4(1));
    for (std::size_t i = 0; i < bones.size(); ++i) {
        if (bound_[bones[i]]) rebinds[bones[i]] = bind(bones[i]) * offset(i) * from_shared;
        if (!bound_[bones[i]]) skin_.inverse_binds[bones[i]] = offset(i) * from_shared;
        bound_[bones[i]] = true;
    }
    transform(mesh, to_shared);
    for (std::size_t v = 0; v < weights.size(); ++v) {
        const float sum = glm::dot(weights[v].weights, Vec4(1));
        weights[v] = sum > 0 ? BoneWeights{weights[v].bones, weights[v].weights / sum} : only(bones[anchor]);
        Vec4 moved(0);
        for (int k = 0; k < 4; ++k)
            moved += rebinds[weights[v].bones[k]] * Vec4(mesh.positions[v], 1) * weights[v].weights[k];
        mesh.positions[v] = Vec3(moved);
    }
    add(std::move(mesh), weights);
}

void SkinBuilder::bind_other_bones() {
    for (std::size_t i = 0; i < bound_.size(); ++i) {
        const Bone& bone = skeleton_.bones[i];
        Mat4& inverse = skin_.inverse_binds[i];
        if (!bound_[i] && bone.parent != no_index)
            inverse = glm::inverse(to_matrix(bone.rest)) * skin_.inverse_binds[bone.parent];
        if (!bound_[i] && !is_finite(inverse[0] + inverse[1] + inverse[2] + inverse[3])) inverse = Mat4(1);
    }
}

void SkinBuilder::add_carried(Mesh mesh, std::uint32_t bone, const Mat4& in_bone) {
    transform(mesh, bind(bone) * in_bone);
    mesh.groups.assign(mesh.triangles.size(), carried_group);
    const std::vector<BoneWeights> weights(mesh.positions.size(), only(bone));
    add(std::move(mesh), weights);
}

void SkinBuilder::add(Mesh mesh, std::span<const BoneWeights> weights) {
    // New normals split vertices, but leave the triangles in order.
    const std::vector<Triangle> triangles = mesh.triangles;
    if (mesh.normals.empty() && validate(mesh)) recompute_normals(mesh);
    const std::size_t first = skin_.weights.size();
    skin_.weights.resize(first + mesh.positions.size());
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        for (int k = 0; k < 3; ++k) skin_.weights[first + mesh.triangles[t][k]] = weights[triangles[t][k]];
    }
    append(skin_.mesh, mesh);
}

}  // namespace sunder
