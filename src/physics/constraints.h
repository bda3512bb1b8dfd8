// Each kind of joint as a constraint of Jolt's.
#pragma once

#include "physics/jolt_types.h"
#include "sunder/physics/joint.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace sunder {

JPH::TwoBodyConstraint* make_constraint(const JointDef& def, JPH::Body& a, JPH::Body& b);

/// Passes on everything that can change in place: limits, motors and targets, and a distance joint's anchors.
void configure(JPH::TwoBodyConstraint& constraint, const JointDef& def);

/// In place of a force and a torque it has the impulses of the last collision step.
JointState own_impulses(const JPH::TwoBodyConstraint& constraint, const JointKind& kind);

}  // namespace sunder
