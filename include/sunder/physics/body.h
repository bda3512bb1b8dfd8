// A body: one instance of a setup.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/mesh/material.h"
#include "sunder/physics/channels.h"
#include "sunder/physics/setup.h"

#include <cstdint>
#include <optional>

namespace sunder {

using BodyId = Id<struct BodyIdTag>;

enum class Motion : std::uint8_t {
    fixed,      ///< Static: it moves only when it is teleported.
    kinematic,  ///< It moves as it is told, and nothing stops it. See BodyProperties::max_force.
    dynamic,
};

/// What a body stands for. Hits and contacts hand it back.
struct BodyTag {
    std::uint64_t owner = 0;        ///< In a World, zero or an ObjectId::packed(). Otherwise the caller's own.
    std::uint32_t part = no_index;  ///< The piece, shard or bone.
    bool operator==(const BodyTag&) const = default;
};

/// What is left out comes from the shapes and their density. The values are for the body as scaled.
struct MassDef {
    std::optional<float> mass;    ///< kg.
    std::optional<Vec3> center;   ///< In the body's space.
    std::optional<Mat3> inertia;  ///< About the centre of mass, along the body's axes, in kg m².
};

/// World axes along or about which a dynamic body cannot move.
struct LockedAxes {
    glm::bvec3 translation{false};
    glm::bvec3 rotation{false};
};

struct BodyProperties {
    std::optional<float> friction;     ///< By default, the material's.
    std::optional<float> restitution;  ///< By default, the material's.
    float linear_damping = 0.05F;      ///< 1/s.
    float angular_damping = 0.05F;     ///< 1/s.
    float gravity_scale = 1;
    LockedAxes locked;
    bool continuous = false;  ///< Sweeps its path when it is fast, so that it cannot pass through a thin wall.
    bool can_sleep = true;
    /// It is pushed by other bodies but never pushes them, unless they are cosmetic too.
    bool cosmetic = false;
    /// A contact is reported if it closes at this speed, in m/s, or at the other body's. Infinity asks for none.
    float hit_speed = 1;
    /// Solver passes for all that it touches or is joined to, up to 255. Zero is the world's own number.
    std::uint32_t iterations = 0;
    /// N. The force with which it breaks what it is driven into, while it is kinematic. By default that is its weight
    /// on Earth, and what it takes to stop its mass: MassDef::mass, or else 200 kg/m³, as of a person or a vehicle.
    std::optional<float> max_force;
};

struct BodyDef {
    BodySetup setup;
    Pose pose;
    Vec3 scale{1};  ///< May be unequal or negative. Bodies of one setup and scale share their shapes.
    Motion motion = Motion::dynamic;
    Vec3 velocity{0};          ///< Of the centre of mass.
    Vec3 angular_velocity{0};  ///< In world space, rad/s.
    Material material;
    MassDef mass;
    BodyProperties properties;
    CollisionProfile collision;
    std::uint32_t group = 0;  ///< Bodies that share a group other than zero pass through each other.
    BodyTag tag;
    bool awake = true;
    /// Without its simulation state a body keeps its id and settings, but nothing meets it and it costs nothing.
    bool has_state = true;
    std::uint64_t key = 0;  ///< See World::find(). Only World::add() reads it.
};

/// Where a body is and how it moves, in world space.
struct BodyState {
    Pose pose;
    Vec3 center{0};  ///< Of mass.
    Vec3 velocity{0};
    Vec3 angular_velocity{0};
    Motion motion = Motion::fixed;
    bool awake = false;

    SUNDER_INLINE Vec3 velocity_at(const Vec3& point) const {
        return velocity + glm::cross(angular_velocity, point - center);
    }
};

/// What a body weighs, whatever its motion, in its own space.
struct BodyMass {
    float mass = 0;
    Vec3 center{0};
    Mat3 inertia{0};
};

/// What a volume does to the dynamic bodies that overlap it. Only the volume of highest priority acts on a body.
struct VolumeEffect {
    std::int32_t priority = 0;        ///< Of equals, the one with the lowest BodyId wins.
    std::optional<Vec3> gravity;      ///< In place of the world's.
    float drag = 0;                   ///< 1/s, towards `flow`. In a fluid, by the share that is under.
    float terminal_speed = infinity;  ///< m/s.
    float fluid_density = 0;          ///< kg/m³. Above zero bodies float, on the top of the volume's bounds.
    Vec3 flow{0};                     ///< m/s.
};

/// A body that only overlaps. With no effect it is a trigger.
struct VolumeDef {
    BodySetup setup;
    Pose pose;
    Vec3 scale{1};
    std::optional<VolumeEffect> effect;
    CollisionProfile collision = profiles::trigger;
    std::uint64_t key = 0;  ///< See World::find(). Only World::add() reads it.
};

}  // namespace sunder
