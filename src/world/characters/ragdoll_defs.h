// A physics asset's bodies and joints, at one character's scale and mass.
#pragma once

#include "sunder/physics/physics.h"
#include "world/characters/character.h"

namespace sunder {

/// The diagonal of its bulk, in metres.
float figure_size(const Character& character);
/// How much longer than a person it takes to fall its own height.
float slowness(const Character& character);
/// The asset's joint, with its frames scaled and without its names.
BoneJoint scaled_joint(const Character& character, std::size_t index);
SwingTwistJoint joint_kind(const Character& character, std::size_t index);
BodyDef body_def(const Character& character, std::uint32_t body, const Pose& pose);

}  // namespace sunder
