// A physics asset's bodies and joints, at one figure's scale and in its pose. `world` has each bone in world space.
#pragma once

#include "rig/figure.h"

namespace sunder {

/// The mesh's mirrors, and the mean of its stretches.
Vec3 body_scale(const Figure& figure);
/// The diagonal of its bulk, in metres.
float figure_size(const Figure& figure);
/// How much longer than a person it takes to fall its own height.
float slowness(const Figure& figure);
/// The asset's joint, with its frames scaled and without its names.
BoneJoint scaled_joint(const Figure& figure, std::size_t index);
/// In N m.
float joint_friction(const Figure& figure, std::size_t index);
bool bodies_overlap(const Figure& figure, const Transform& mesh, std::span<const Transform> world, BodyPair bodies);

/// How a joint's limits are widened, so that a pose outside them does not snap.
struct JointSlack {
    float slack = 0;    ///< Radians.
    float closing = 0;  ///< How fast it is taken up, in rad/s.
    bool driven = false;

    void take_up(bool now_driven, float seconds);
    /// The joint's turn in the pose of `world`, for a motor. The limits widen to let it get there.
    Quat admit(const Figure& figure, std::size_t index, std::span<const Transform> world);
    float widened(float limit) const { return std::min(limit + slack, static_cast<float>(pi)); }
};

}  // namespace sunder
