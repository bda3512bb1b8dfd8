// Proxies: the colliders of a host's own physics engine, as Sunder's physics sees them. See docs/engines.md.
#pragma once

#include "sunder/core/math.h"
#include "sunder/physics/body.h"

#include <cstdint>
#include <optional>

namespace sunder {

/// A proxy is a body: attach things to it, and remove it, by its BodyId. The feed does not hand it back as a collider.
struct ProxyDef {
    BodySetup setup;  ///< Primitives and hulls or, unless it is dynamic, meshes and height fields.
    Pose pose;
    Vec3 scale{1};
    /// A dynamic proxy yields to Sunder's things as its mass allows. A kinematic one pushes them and never yields.
    Motion motion = Motion::fixed;
    MassDef mass;
    LockedAxes locked;
    float gravity_scale = 1;  ///< The share of the world's gravity that the host gives it.
    Material material;
    CollisionProfile collision;
    std::uint32_t group = 0;         ///< Proxies that the host lets overlap must share a group other than zero.
    std::uint64_t user_data = 0;     ///< Comes back with its impulses.
    std::uint64_t key = 0;           ///< See World::find(). Only World::add() reads it.
    std::optional<float> max_force;  ///< Of a kinematic proxy: see BodyProperties::max_force.
};

/// A collider as the host has it before its step, in world space.
struct ProxyState {
    BodyId body;
    Pose pose;
    /// Of the centre of mass. A kinematic proxy that is given no velocity goes to its pose during the step.
    Vec3 velocity{0};
    Vec3 angular_velocity{0};
    std::optional<float> mass;  ///< kg, if it has changed.
};

/// What the host must do to one of its bodies before its own step, in world space.
///
/// While a dynamic proxy touches something of Sunder's, or touches another that does, Sunder solves all its contacts,
/// and the host's solver finds nothing left to do at them. For a kinematic proxy this is an estimate of the blows that
/// it took.
struct ProxyImpulse {
    BodyId body;
    std::uint64_t user_data = 0;
    Vec3 impulse{0};          ///< N s, at the centre of mass.
    Vec3 angular_impulse{0};  ///< N m s.
    Vec3 displacement{0};     ///< To add to its position: it takes the body out of what it would otherwise sink into.
    /// It lies still, and the impulse only bears its weight. Leave the body alone if it sleeps. Otherwise wake it.
    bool resting = false;
};

}  // namespace sunder
