// Skeletons and their poses. A pose is an array with one transform for each bone. In a local pose each is in its
// parent's space, and in a model pose all are in the space of the model.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct Bone {
    std::string name;                 ///< Unique in its skeleton.
    std::uint32_t parent = no_index;  ///< An earlier bone, or none.
    Transform rest;                   ///< Local. It need not be the pose that a skin was bound in.
};

/// It may have several roots.
struct Skeleton {
    std::vector<Bone> bones;
};

Status validate(const Skeleton& skeleton);

/// Refuses a pose of the wrong length, numbers that are not finite, and rotations that are not of unit length.
Status validate(const Skeleton& skeleton, std::span<const Transform> pose);

/// The error for an unknown name lists the nearest ones.
Result<std::uint32_t> find_bone(const Skeleton& skeleton, std::string_view name);

/// Whether `bone` is `top` or lies under it.
bool is_below(const Skeleton& skeleton, std::uint32_t bone, std::uint32_t top);

/// The bones from `first` down to `last`, both included.
Result<std::vector<std::uint32_t>> bone_range(const Skeleton& skeleton, std::string_view first, std::string_view last);

std::vector<Transform> rest_pose(const Skeleton& skeleton);

/// `inner`, then `outer`. Exact, mirrors included, unless `outer` is scaled unevenly: then shear is dropped.
Transform combine(const Transform& outer, const Transform& inner);

/// The `inner` for which combine(outer, inner) is `combined`.
Transform relative_to(const Transform& outer, const Transform& combined);

/// Turns a local pose into a model pose, placed by `root`. The skeleton must be valid, and the poses as long as it.
void to_model_pose(const Skeleton& skeleton, std::span<const Transform> local, std::span<Transform> model,
                   const Transform& root = {});

/// One bone of that model pose.
Transform bone_in(const Skeleton& skeleton, std::span<const Transform> local, const Transform& root,
                  std::uint32_t bone);

/// `a` at weight 0 and `b` at 1. Rotations turn the short way round, at a steady rate.
Quat blend(const Quat& a, const Quat& b, float weight);
Transform blend(const Transform& a, const Transform& b, float weight);

/// Moves the local pose `pose` towards `other`, by one weight for all bones or one for each.
Status blend_poses(std::span<Transform> pose, std::span<const Transform> other, std::span<const float> weights);

/// Where a character's root must be for one of its joints to be at `joint_in_world`:
/// joint in world × inverse of joint in mesh × inverse of mesh in root. Rotation and scale are kept.
Transform solve_root(const Transform& joint_in_world, const Transform& joint_in_mesh,
                     const Transform& mesh_in_root = {});

}  // namespace sunder
