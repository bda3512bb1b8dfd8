// What a solver that runs beside the physics, as that of cables, must know beyond the queries.
#pragma once

#include "sunder/physics/physics.h"

#include <span>
#include <vector>

namespace sunder {

/// The boxes in which the physics woke bodies before the last step, since something there had changed or gone.
std::span<const Aabb> disturbed_places(const Physics& physics);

/// Whether a body rests in a heap, part of which may be awake. See sleep_manager.h.
bool is_frozen(const Physics& physics, BodyId body);
/// Has a dynamic body rest so, calm or not. One with joints is left alone. Says whether it is frozen.
bool freeze(Physics& physics, BodyId body);

/// Whether a body can only spin: it turns freely about its centre of mass, on a hinge to something that is not dynamic.
bool is_mounted_wheel(const Physics& physics, BodyId body);

/// Each asks for memory that will soon be read. A body's velocity and mass are best asked for once its pose has come.
void prefetch_pose(const Physics& physics, BodyId body);
void prefetch_dynamics(const Physics& physics, BodyId body);
void prefetch_joint(const Physics& physics, JointId joint);
void prefetch_hull(const CookedShape& hull);

}  // namespace sunder
