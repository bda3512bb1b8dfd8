// Jolt's numbers for Sunder's own shape and constraints. See JoltSlots.
#pragma once

#include "physics/jolt_types.h"
#include "sunder/core/result.h"

#include <Jolt/Physics/Collision/Shape/Shape.h>
#include <Jolt/Physics/Constraints/Constraint.h>

namespace JPH {
class PhysicsSystem;
}  // namespace JPH

namespace sunder {

/// The user data of Sunder's shapes and constraints, and the group of its bodies. Jolt's own group filters let bodies
/// of different groups collide, so it is a number that no host will choose.
inline constexpr std::uint32_t sunder_mark = 0x53554E44;

JPH::EShapeSubType hull_slot();
JPH::EConstraintSubType ball_joint_slot();
JPH::EConstraintSubType rope_slot();

/// Claims the slots that were last claimed, or the default ones, unless this start of Jolt has them already.
Status keep_slots();

/// Refuses a system in which the host uses one of the slots.
Status check_slots_are_free(const JPH::PhysicsSystem& system);

}  // namespace sunder
