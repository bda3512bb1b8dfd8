// Keeps hulls out of the ground.
#pragma once

#include "physics/bridge.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace sunder {

/// Jolt makes a contact from one face, and keeps four of its points. A rounded or wedge-shaped hull that has sunk in
/// is then pushed up on one side at a time, and rocks there for ever. After this call, a hull that has sunk into a
/// static or kinematic body stands on three far-apart corners, of whatever faces, until it is out.
void lift_sunken_hulls(JPH::PhysicsSystem& system);

}  // namespace sunder
