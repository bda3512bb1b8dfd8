// What Godot says of one of its own colliders: a physics body, the root of a CSG tree, or a grid map.
#pragma once

#include "bridge/shapes.h"
#include "sunder/physics/body.h"

#include <optional>

namespace sunder::godot {

/// Godot's PhysicsServer3D.BodyMode and BodyState.
enum class BodyMode : std::uint8_t { fixed, kinematic, rigid, rigid_linear };
enum class BodyValue : std::uint8_t { transform, velocity, angular_velocity, sleeping };

enum class HostKind : std::uint8_t { body, character, csg, grid };

/// Nothing for a node that is no collider.
std::optional<HostKind> host_kind(const Var& node);

/// The mesh of the root of a CSG tree. Nil if it has none.
Var csg_mesh(const Var& root);

struct Host {
    /// What a script often changes just as it throws something. It is quick to read.
    struct Filter {
        BodyMode mode = BodyMode::fixed;
        std::uint32_t layer = 0;
        std::uint32_t mask = 0;
        bool operator==(const Filter&) const = default;
    };

    struct Dynamics {
        float friction = 1;
        float bounce = 0;
        float mass = 0;
        float gravity_scale = 1;
        Vec3 center{0};
        Vec3 inertia{0};  ///< Zero where it follows the shapes.
        std::uint32_t locked_axes = 0;
        bool operator==(const Dynamics&) const = default;
    };

    Filter filter() const;
    Dynamics dynamics(const Filter& filter) const;
    /// None while it is switched off.
    std::vector<HostShape> shapes() const;
    /// It changes when shapes() does, and costs less.
    std::uint64_t shapes_hash() const;

    HostKind kind = HostKind::body;
    Var node;             ///< Nil for a body that was made on the physics server.
    Rid rid = Rid::none;  ///< Of a body or a character.
};

}  // namespace sunder::godot
