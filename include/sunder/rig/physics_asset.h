// Bodies on bones and joints between them, as plain data for Sunder's physics or a game's own.
//
// A body's space has its bone's position and rotation, but not its scale: lengths are those of the model.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/shape.h"
#include "sunder/rig/skeleton.h"
#include "sunder/rig/skin.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunder {

struct BoneBody {
    std::string bone;
    std::vector<Shape> shapes;  ///< Spheres, boxes, capsules or hulls, in the body's space.
    float mass = 1;
};

/// How far a joint turns each way from its middle, in radians, from 0 to pi.
struct BoneLimits {
    float swing1 = radians(5.0F);   ///< About Y of the joint's frame.
    float swing2 = radians(30.0F);  ///< About Z.
    float twist = radians(15.0F);   ///< About X.
    bool operator==(const BoneLimits&) const = default;
};

/// Holds the origins of two frames together. It is in the middle of its range when their axes agree too.
struct BoneJoint {
    std::string parent;  ///< Bones that have bodies. A body is the child of one joint at most.
    std::string child;
    Pose in_parent;  ///< The joint's frame in each body's space. X is the twist axis.
    Pose in_child;
    BoneLimits limits;
};

struct PhysicsAsset {
    std::vector<BoneBody> bodies;
    std::vector<BoneJoint> joints;
    /// Bones whose bodies pass through each other. So do the two bodies of every joint.
    std::vector<std::array<std::string, 2>> no_collision;
};

Status validate(const BoneLimits& limits);
Status validate(const PhysicsAsset& asset);

/// Also checks that the skeleton has every bone that the asset names.
Status validate(const PhysicsAsset& asset, const Skeleton& skeleton);

/// The rotation of a joint's frame on the child, as seen from its frame on the parent, for bodies turned so.
Quat joint_turn(const BoneJoint& joint, const Quat& parent, const Quat& child);

/// By how many radians all three limits must grow to allow `turn`. The two swings bound an ellipse.
float limit_excess(const BoneLimits& limits, const Quat& turn);

struct RagdollDef {
    float mass = 70;  ///< Of the whole figure. It is shared out by volume.
    /// A short bone that moves less than this share of the figure's volume gets no body; its flesh goes to its parent.
    float smallest_share = 0.004F;
    /// Fit each bone on its own, to skinned flesh alone, and give it mass by volume alone. Otherwise rigid parts of
    /// the body count too, left and right match, and a neck and head weigh at most 12% of a figure with four limbs.
    bool plain = false;
};

/// Fits bodies to the skin weights. The rig's animations, if it has any, show which way knees and elbows bend.
Result<PhysicsAsset> generate_ragdoll(const Rig& rig, const RagdollDef& def = {});

enum class BoneAxis : std::uint8_t { x, y, z };

struct ChainAssetDef {
    std::string first;  ///< The range of bones; `last` lies under `first`.
    std::string last;
    float radius = 0.04F;
    float tip_radius = 0;  ///< The radius at `last`, if it tapers. Zero is `radius`.
    float mass = 0;        ///< Of the whole chain. Zero gives it the density of water.
    BoneLimits limits;
    std::optional<BoneAxis> twist_axis;  ///< An axis of each bone. With none, the line to the next bone.
};

/// A capsule centred on each bone of a range, joined to the next one midway between the two, in the rest pose.
Result<PhysicsAsset> generate_chain(const Skeleton& skeleton, const ChainAssetDef& def);

}  // namespace sunder
