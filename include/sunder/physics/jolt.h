// For a game that has a Jolt system of its own. Build Sunder against the game's Jolt, and start Jolt before the first
// call into Sunder: it then registers nothing.
#pragma once

#include "sunder/physics/physics.h"

#include <cstdint>
#include <functional>

namespace JPH {
class BodyID;
class PhysicsSystem;
}  // namespace JPH

namespace sunder {

/// Sunder adds its bodies to `system`, which must outlive it. Between before_update() and after_update() its contact
/// listener and shape filter stand in front of the host's, and pass every call on.
struct JoltHost {
    JPH::PhysicsSystem* system = nullptr;
    std::uint32_t static_layer = 0;  ///< The host's object layer for Sunder's static bodies.
    std::uint32_t moving_layer = 1;  ///< And for the rest.

    /// If set, chooses each body's layer in place of those two.
    std::function<std::uint32_t(const CollisionProfile& profile, Motion motion)> layer_of;
    /// How the host's bodies on a layer look to Sunder. By default they block everything. It is called from Jolt's
    /// threads.
    std::function<CollisionProfile(std::uint32_t layer)> profile_of;

    /// Lowers the system's penetration slop to a millimetre. At Jolt's 20 mm, glass comes to rest inside the floor.
    bool lower_slop = true;
};

/// Sunder's name for any body of the system. That of a host's body works with state(), pose(), bounds(), mass(),
/// set_velocity(), forces, impulses, wake() and joints. Remove its joints before the host destroys it.
BodyId from_jolt(const Physics& physics, const JPH::BodyID& body);

/// Jolt's name for a body. It is invalid for a stale id, or a body with no simulation state.
JPH::BodyID to_jolt(const Physics& physics, BodyId body);

}  // namespace sunder
