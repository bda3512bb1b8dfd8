#include "rig/skin_patches.h"

#include "core/stack_vector.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::size_t triangles_in_a_patch = 96;

std::uint32_t leading_bone(const Skin& skin, const Triangle& triangle) {
    std::pair<float, std::uint32_t> best{};
    for (const std::uint32_t vertex : triangle) {
        for (int k = 0; k < 4; ++k) {
            const std::uint32_t bone = skin.weights[vertex].bones[k];
            float weight = 0;
            for (const std::uint32_t other : triangle) {
                for (int j = 0; j < 4; ++j)
                    weight += skin.weights[other].bones[j] == bone ? skin.weights[other].weights[j] : 0;
            }
            best = std::max(best, {weight, bone});
        }
    }
    return best.second;
}

}  // namespace

Aabb SkinPatch::bounds(std::span<const Mat4> matrices) const {
    Aabb all;
    for (const auto& [moved_by, box] : boxes) {
        const Mat4& matrix = matrices[moved_by];
        const Vec3 center(matrix * Vec4(box.center(), 1));
        Vec3 half(0);
        for (int axis = 0; axis < 3; ++axis) half += glm::abs(Vec3(matrix[axis])) * (0.5F * box.size()[axis]);
        all.include(Aabb{center - half, center + half});
    }
    return all.grown(unweighed * glm::length(glm::max(-all.min, all.max)));
}

PatchedSkin::PatchedSkin(const Rig& rig) : extents(rig.skeleton.bones.size()) {
    const Skin& skin = rig.skin;
    std::vector<std::uint32_t> open(extents.size(), no_index);
    for (std::uint32_t t = 0; t < skin.mesh.triangles.size(); ++t) {
        const std::uint32_t leader = leading_bone(skin, skin.mesh.triangles[t]);
        if (open[leader] == no_index || patches[open[leader]].triangles.size() == triangles_in_a_patch) {
            open[leader] = static_cast<std::uint32_t>(patches.size());
            patches.push_back({leader});
        }
        SkinPatch& patch = patches[open[leader]];
        patch.triangles.push_back(t);
        for (const std::uint32_t vertex : skin.mesh.triangles[t]) {
            const Vec3& position = skin.mesh.positions[vertex];
            float sum = 0;
            for (int k = 0; k < 4; ++k) {
                const std::uint32_t bone = skin.weights[vertex].bones[k];
                if (skin.weights[vertex].weights[k] == 0) continue;
                sum += skin.weights[vertex].weights[k];
                auto box = std::ranges::find(patch.boxes, bone, &std::pair<std::uint32_t, Aabb>::first);
                if (box == patch.boxes.end()) box = patch.boxes.insert(box, {bone, {}});
                box->second.include(position);
                extents[bone] =
                    std::max(extents[bone], glm::length(Vec3(skin.inverse_binds[bone] * Vec4(position, 1))));
            }
            patch.unweighed = std::max(patch.unweighed, std::abs(sum - 1));
        }
    }
}

float PatchedSkin::radius(const Skeleton& skeleton, std::span<const Transform> pose) const {
    struct Reach {
        float distance = 0;
        float scale = 1;
    };
    StackVector<Reach, 256> reaches;
    float most = 0;
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
        const std::uint32_t parent = skeleton.bones[bone].parent;
        const Reach above = parent == no_index ? Reach() : reaches[parent];
        const Vec3 scale = glm::abs(pose[bone].scale);
        reaches.push_back({above.distance + above.scale * glm::length(pose[bone].position),
                           above.scale * std::max({scale.x, scale.y, scale.z})});
        most = std::max(most, reaches.back().distance + reaches.back().scale * extents[bone]);
    }
    return 1.02F * most;
}

void find_skinning_matrices(const Skeleton& skeleton, const Skin& skin, std::span<const Transform> pose,
                            std::span<Mat4> matrices) {
    for (std::size_t i = 0; i < pose.size(); ++i) {
        const std::uint32_t parent = skeleton.bones[i].parent;
        matrices[i] = parent < i ? matrices[parent] * to_matrix(pose[i]) : to_matrix(pose[i]);
    }
    for (std::size_t i = 0; i < pose.size(); ++i) matrices[i] *= skin.inverse_binds[i];
}

Vec3 skinned_position(const Skin& skin, std::span<const Mat4> matrices, std::uint32_t vertex) {
    const BoneWeights& blend = skin.weights[vertex];
    Vec4 sum(0);
    for (int k = 0; k < 4; ++k) {
        if (blend.weights[k] != 0)
            sum += matrices[blend.bones[k]] * Vec4(skin.mesh.positions[vertex], 1) * blend.weights[k];
    }
    return sum;
}

}  // namespace sunder
