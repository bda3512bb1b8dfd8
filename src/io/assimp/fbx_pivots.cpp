#include "io/assimp/fbx_pivots.h"

#include "io/assimp/assimp_readers.h"
#include "io/key_times.h"

#include <algorithm>
#include <string_view>

namespace sunder {
namespace {

constexpr std::string_view factor_mark = "_$AssimpFbx$_";

void add_factor(std::string_view factor, const DMat4& matrix, FbxPivots& pivots) {
    // The inverses of the geometric factors lie between a node and its children, and belong to neither.
    if (factor.starts_with("Geometric")) {
        if (!factor.ends_with("Inverse")) pivots.geometric *= matrix;
        return;
    }
    pivots.local *= matrix;
    if (factor == "PostRotation") pivots.post_rotation = to_transform(Mat4(matrix)).rotation;
    if (factor == "RotationOffset") pivots.rotation_offset = matrix[3];
    if (factor == "RotationPivot") pivots.rotation_pivot = matrix[3];
    if (factor == "ScalingOffset") pivots.scaling_offset = matrix[3];
    if (factor == "ScalingPivot") pivots.scaling_pivot = matrix[3];
}

}  // namespace

std::vector<FbxPivots> list_pivots(const aiScene& split) {
    std::vector<FbxPivots> all;
    bool has_factors = false;
    // The factors of a node come just before it, each the only child of the last.
    FbxPivots next;
    for (std::vector<const aiNode*> pending{split.mRootNode}; !pending.empty();) {
        const aiNode& node = *pending.back();
        pending.pop_back();
        for (std::uint32_t k = node.mNumChildren; k-- > 0;) pending.push_back(node.mChildren[k]);
        const std::string_view name = node.mName.C_Str();
        if (const std::size_t mark = name.rfind(factor_mark); mark != std::string_view::npos) {
            add_factor(name.substr(mark + factor_mark.size()), to_matrix(node.mTransformation), next);
            has_factors = true;
        } else {
            next.local *= to_matrix(node.mTransformation);
            all.push_back(std::exchange(next, {}));
        }
    }
    return has_factors ? all : std::vector<FbxPivots>();
}

void correct_track(const FbxPivots& pivots, BoneTrack& track) {
    if (pivots.post_rotation != no_rotation) {
        for (Quat& turn : track.rotation.values)
            turn = glm::normalize(turn * pivots.post_rotation * pivots.post_rotation);
    }
    const Vec3 before_turn = pivots.rotation_offset + pivots.rotation_pivot;
    const Vec3 after_turn = pivots.scaling_offset + pivots.scaling_pivot - pivots.rotation_pivot;
    if (before_turn == Vec3(0) && after_turn == Vec3(0) && pivots.scaling_pivot == Vec3(0)) return;

    // About a pivot the origin moves on an arc, which needs more keys than the turn does.
    AnimationClip alone{.tracks = {track}};
    alone.tracks[0].bone = 0;
    track.position = {subdivided_times(track.position.times)};
    for (const float time : track.position.times) {
        Transform pose;
        sample(alone, time, {&pose, 1});
        track.position.values.push_back(pose.position + before_turn +
                                        pose.rotation * (after_turn - pose.scale * pivots.scaling_pivot));
    }
}

}  // namespace sunder
