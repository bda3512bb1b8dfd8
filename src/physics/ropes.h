// Ropes that run over bodies. Such a rope is one limit on its whole length, and its tension may change at each body by
// as much as the capstan law allows.
#pragma once

#include "sunder/physics/physics.h"

#include <span>
#include <vector>

namespace sunder {

/// Where a rope lies on one body. The straight runs between wraps are its legs.
struct RopeWrap {
    BodyId body;
    Vec3 enters{0};  ///< From the body's origin, along the world's axes: a wheel turns under its rope.
    Vec3 leaves{0};
    float length = 0;
    float grip = 0;  ///< The coefficient of friction, times the angle that the rope turns by.

    // The physics' own.
    float impulse = 0;     ///< In the leg that follows, over the last collision step.
    std::int8_t slip = 0;  ///< 1 where the rope slides towards its end, -1 towards its start, and 0 where it sticks.
};

struct RopeDef {
    JointDef joint;  ///< A DistanceJoint. If there are wraps, both ends may be on one body, or on the world.
    std::span<const RopeWrap> wraps;
    /// Seconds. Sway across the rope is damped by this times the stiffness that its tension gives.
    float sway_damping = 0;
};

/// Changes a rope, or adds it if `rope` is stale. Its bodies wake unless only its wraps have shifted.
Status set_rope(Physics& physics, JointId& rope, const RopeDef& def);
void wake_rope(Physics& physics, JointId rope);
/// As Physics::add_force(), for the pull of a cable's own points. That may last for ever, as on a lump that pinches the
/// cable, so it does not count as the game driving the body through a heap.
Status add_cable_force(Physics& physics, BodyId body, const Vec3& force, const Vec3& point);

/// JointState::force of a distance joint, without the cost of the rest: that of its most loaded leg. Zero for any other
/// id.
float tension_in(const Physics& physics, JointId rope);
/// Asks for the memory that tension_in() reads.
void prefetch_tension(const Physics& physics, JointId rope);
/// Replaces `tensions` with that of each leg, from the start.
void list_tensions(const Physics& physics, JointId rope, std::vector<float>& tensions);

}  // namespace sunder
