#pragma once

#include "physics/data.h"
#include "physics/loads.h"

#include <optional>

namespace sunder {

/// Over the last collision step, in N s and N m s, with what a linkage added. The joint must have its constraint.
JointState last_impulses(const JointRecord& joint);

/// What a joint did to one of its bodies, in the last step in which it was awake. Nothing if that was nothing.
std::optional<Load> joint_load(const Physics::Data& data, JointId joint, BodyId body);

}  // namespace sunder
