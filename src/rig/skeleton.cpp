#include "sunder/rig/skeleton.h"

#include "core/errors.h"
#include "rig/checks.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

/// Exporters leave a scale of one a few bits off.
bool is_even(const Vec3& scale) {
    return std::abs(scale.y - scale.x) + std::abs(scale.z - scale.x) <= 1e-4F * scale.x;
}

Vec3 signs_of(const Vec3& v) {
    return {v.x < 0 ? -1 : 1, v.y < 0 ? -1 : 1, v.z < 0 ? -1 : 1};
}

/// `rotation` as it looks in the mirrors that `scale` has.
Quat reflected(const Quat& rotation, const Vec3& scale) {
    const Vec3 s = signs_of(scale);
    return Quat::wxyz(rotation.w, rotation.x * s.y * s.z, rotation.y * s.x * s.z, rotation.z * s.x * s.y);
}

/// What `scale` does to the length of each axis of `rotation`.
Vec3 stretch_of_axes(const Vec3& scale, const Quat& rotation) {
    const Mat3 axes = to_matrix(rotation);
    return signs_of(scale) *
           Vec3(glm::length(scale * axes[0]), glm::length(scale * axes[1]), glm::length(scale * axes[2]));
}

Transform combine_uneven(const Transform& outer, const Transform& inner) {
    return {outer.apply(inner.position), outer.rotation * reflected(inner.rotation, outer.scale),
            stretch_of_axes(outer.scale, inner.rotation) * inner.scale};
}

/// A bone that is scaled to nothing hides what is under it, whatever that is.
Vec3 divided(const Vec3& v, const Vec3& by) {
    return {by.x != 0 ? v.x / by.x : 0, by.y != 0 ? v.y / by.y : 0, by.z != 0 ? v.z / by.z : 0};
}

}  // namespace

Status validate(const Skeleton& skeleton) {
    const std::size_t count = skeleton.bones.size();
    if (count == 0) return invalid("the skeleton has no bones");
    if (count > limits::bones) {
        return fail(ErrorCode::limit_exceeded, "the skeleton has ", count, " bones; the limit is ", limits::bones);
    }
    std::vector<std::string_view> names;
    for (const Bone& bone : skeleton.bones) {
        if (bone.parent != no_index && bone.parent >= names.size()) {
            return invalid("bone \"", bone.name, "\" must come after its parent");
        }
        names.emplace_back(bone.name);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        return invalid("two bones are named \"", *twice, "\"");
    }
    return validate(skeleton, rest_pose(skeleton));
}

Status validate(const Skeleton& skeleton, std::span<const Transform> pose) {
    if (pose.size() != skeleton.bones.size()) {
        return invalid("the pose has ", pose.size(), " transforms, but the skeleton has ", skeleton.bones.size(),
                       " bones");
    }
    for (std::size_t i = 0; i < pose.size(); ++i) {
        if (!is_sound(pose[i])) return unsound(text("the transform of bone \"", skeleton.bones[i].name, "\""));
    }
    return {};
}

Result<std::uint32_t> find_bone(const Skeleton& skeleton, std::string_view name) {
    return find_named<Bone>("bone", skeleton.bones, name);
}

bool is_below(const Skeleton& skeleton, std::uint32_t bone, std::uint32_t top) {
    while (bone < skeleton.bones.size() && bone > top) bone = skeleton.bones[bone].parent;
    return bone == top;
}

Result<std::vector<std::uint32_t>> bone_range(const Skeleton& skeleton, std::string_view first, std::string_view last) {
    SUNDER_TRY(validate(skeleton));
    const Result<std::uint32_t> top = find_bone(skeleton, first);
    SUNDER_TRY(top);
    const Result<std::uint32_t> end = find_bone(skeleton, last);
    SUNDER_TRY(end);
    if (!is_below(skeleton, *end, *top)) return invalid("bone \"", last, "\" does not lie under \"", first, "\"");
    std::vector<std::uint32_t> range{*end};
    while (range.back() != *top) range.push_back(skeleton.bones[range.back()].parent);
    std::ranges::reverse(range);
    return range;
}

std::vector<Transform> rest_pose(const Skeleton& skeleton) {
    std::vector<Transform> pose;
    pose.reserve(skeleton.bones.size());
    for (const Bone& bone : skeleton.bones) pose.push_back(bone.rest);
    return pose;
}

Transform combine(const Transform& outer, const Transform& inner) {
    if (!is_even(outer.scale)) [[unlikely]]
        return combine_uneven(outer, inner);
    return {outer.apply(inner.position), outer.rotation * inner.rotation, outer.scale * inner.scale};
}

Transform relative_to(const Transform& outer, const Transform& combined) {
    const Vec3 position = divided(outer.pose().unapply(combined.position), outer.scale);
    const Quat turn = glm::normalize(glm::conjugate(outer.rotation) * combined.rotation);
    if (is_even(outer.scale)) return {position, turn, divided(combined.scale, outer.scale)};
    const Quat rotation = reflected(turn, outer.scale);
    return {position, rotation, divided(combined.scale, stretch_of_axes(outer.scale, rotation))};
}

void to_model_pose(const Skeleton& skeleton, std::span<const Transform> local, std::span<Transform> model,
                   const Transform& root) {
    const std::size_t count = std::min({skeleton.bones.size(), local.size(), model.size()});
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t parent = skeleton.bones[i].parent;
        model[i] = combine(parent < i ? model[parent] : root, local[i]);
    }
}

Transform bone_in(const Skeleton& skeleton, std::span<const Transform> local, const Transform& root,
                  std::uint32_t bone) {
    Transform placed = local[bone];
    while ((bone = skeleton.bones[bone].parent) != no_index) placed = combine(local[bone], placed);
    return combine(root, placed);
}

Quat blend(const Quat& a, const Quat& b, float weight) {
    const float cosine = glm::dot(a, b);
    // Within 23 degrees a straight blend is less than a fiftieth of a degree off the arc, and needs no trigonometry.
    if (std::abs(cosine) < 0.98F) return slerp(a, b, weight);
    return glm::normalize(a * (1 - weight) + b * (cosine < 0 ? -weight : weight));
}

Transform blend(const Transform& a, const Transform& b, float weight) {
    if (weight <= 0) return a;
    if (weight >= 1) return b;
    return {glm::mix(a.position, b.position, weight), blend(a.rotation, b.rotation, weight),
            glm::mix(a.scale, b.scale, weight)};
}

Status blend_poses(std::span<Transform> pose, std::span<const Transform> other, std::span<const float> weights) {
    if (other.size() != pose.size() || (weights.size() != 1 && weights.size() != pose.size())) {
        return invalid("a pose of ", pose.size(), " bones cannot be blended with one of ", other.size(), " by ",
                       weights.size(), " weights");
    }
    for (const float weight : weights) SUNDER_TRY(require_between("a blend weight", weight, 0, 1));
    for (std::size_t i = 0; i < pose.size(); ++i) {
        pose[i] = blend(pose[i], other[i], weights[weights.size() == 1 ? 0 : i]);
    }
    return {};
}

Transform solve_root(const Transform& joint_in_world, const Transform& joint_in_mesh, const Transform& mesh_in_root) {
    const Transform joint = combine(mesh_in_root, joint_in_mesh);
    Transform root;
    root.scale = divided(joint_in_world.scale, joint.scale);
    root.rotation = glm::normalize(joint_in_world.rotation * glm::conjugate(reflected(joint.rotation, root.scale)));
    root.position = joint_in_world.position - root.rotation * (root.scale * joint.position);
    return root;
}

}  // namespace sunder
