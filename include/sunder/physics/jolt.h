// For a game that has a Jolt system of its own. Build Sunder against the game's Jolt, and start Jolt before the first
// call into Sunder.
#pragma once

#include "sunder/physics/physics.h"

#include <cstdint>
#include <functional>

namespace JPH {
class BodyID;
class PhysicsSystem;
}  // namespace JPH

namespace sunder {

/// Which of Jolt's numbers for user types are Sunder's. They hold for the whole process.
struct JoltSlots {
    std::uint32_t hull = 8;        ///< EShapeSubType::UserConvex1 to 8, with its collision functions.
    std::uint32_t ball_joint = 3;  ///< EConstraintSubType::User1 to 4.
    std::uint32_t rope = 4;        ///< Another of those.
    bool operator==(const JoltSlots&) const = default;
};

/// Takes these slots, and teaches Jolt to restore Sunder's hulls. Sunder's first shape or world does the same with the
/// default slots, so call this before that, and again after a restart of Jolt. It refuses a shape slot for which the
/// game has set ShapeFunctions::mConstruct, and a change of slots before Jolt is restarted.
Status claim_jolt_slots(const JoltSlots& slots = {});

/// Sunder adds its bodies to `system`, which must outlive it, and must hold no shape or constraint of the game's in one
/// of Sunder's slots. Between before_update() and after_update() Sunder's contact listener and shape filter stand in
/// front of the host's, and pass every call on. The update may have any number of collision steps.
///
/// The game's other threads may add bodies at any time outside that update. They must not move or remove bodies during
/// a call into Sunder.
struct JoltHost {
    JPH::PhysicsSystem* system = nullptr;
    std::uint32_t static_layer = 0;  ///< The host's object layer for Sunder's static bodies.
    std::uint32_t moving_layer = 1;  ///< And for the rest.

    /// If set, chooses each body's layer in place of those two. If not, a body that is cosmetic or does not block the
    /// `pawn` channel is a sensor between updates, so that a CharacterVirtual walks through it.
    std::function<std::uint32_t(const CollisionProfile& profile, Motion motion)> layer_of;
    /// How the host's bodies on a layer look to Sunder. By default they block everything. It is called from Jolt's
    /// threads.
    std::function<CollisionProfile(std::uint32_t layer)> profile_of;

    /// Lowers the system's penetration slop to a millimetre. At Jolt's 20 mm, glass comes to rest inside the floor.
    bool lower_slop = true;

    /// If set, gives Jolt's user data for each of Sunder's bodies, when that is made and when its tag changes. Sunder
    /// never reads it, so the game may also set it through Jolt.
    std::function<std::uint64_t(BodyId body, const BodyTag& tag)> user_data_of;
};

/// Sunder's name for any body of the system. That of a host's body works with state(), pose(), bounds(), mass(),
/// set_velocity(), forces, impulses, wake() and joints. Remove its joints before the host destroys it.
BodyId from_jolt(const Physics& physics, const JPH::BodyID& body);

/// Jolt's name for a body. It is invalid for a stale id, or a body with no simulation state.
JPH::BodyID to_jolt(const Physics& physics, BodyId body);

/// For after the game has moved Sunder's bodies through Jolt, as PhysicsSystem::RestoreState() does. Poses and queries
/// are right without it. It brings the feed and the overlaps up to date for bodies that were left asleep.
void after_jolt_restore(Physics& physics);

}  // namespace sunder
