// A joint holds a frame on one body to a frame on another. Angles are in radians.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/physics/body.h"

#include <cstdint>
#include <optional>
#include <variant>

namespace sunder {

using JointId = Id<struct JointIdTag>;

enum class MotorMode : std::uint8_t { off, velocity, position };

struct JointMotor {
    MotorMode mode = MotorMode::off;
    float max_force = infinity;  ///< N m, or N for a distance joint.
    float frequency = 10;        ///< Hz, of the spring that seeks a position.
    float damping = 1;           ///< Of that spring: at one it just does not overshoot.
    bool operator==(const JointMotor&) const = default;
};

/// The two frames stay as one.
struct FixedJoint {
    bool operator==(const FixedJoint&) const = default;
};

/// Turns about the frames' X axis. At angle zero the frames are as one.
struct HingeJoint {
    float min_angle = -static_cast<float>(pi);  ///< From -pi to zero. The two defaults together mean no limit.
    float max_angle = static_cast<float>(pi);   ///< From zero to pi.
    float friction = 0;                         ///< N m.
    JointMotor motor;
    float target_angle = 0;
    float target_speed = 0;
    bool operator==(const HingeJoint&) const = default;
};

/// A ball joint that twists about the frames' X axis, and swings that axis in a cone.
struct SwingTwistJoint {
    float swing_y = radians(45.0F);     ///< The limit, either way, of rotation about Y. From zero to pi.
    float swing_z = radians(45.0F);     ///< The same about Z.
    float min_twist = radians(-45.0F);  ///< From -pi.
    float max_twist = radians(45.0F);   ///< Up to pi.
    float friction = 0;                 ///< N m.
    JointMotor motor;
    Quat target_rotation = no_rotation;  ///< Of frame b, in frame a.
    Vec3 target_velocity{0};             ///< Of b against a, in frame b.
    bool operator==(const SwingTwistJoint&) const = default;
};

/// Two points in world space that a rope runs over.
struct Pulley {
    Vec3 over_a{0};
    Vec3 over_b{0};
    bool operator==(const Pulley&) const = default;
};

/// Keeps the frames' origins between two distances: a rope, or with equal limits a rod.
struct DistanceJoint {
    float min_length = 0;
    float max_length = 1;
    float stiffness = infinity;  ///< N/m past a limit.
    float damping = 0;           ///< N s/m past a limit, where the stiffness is finite.
    /// The length is then that from a to `over_a`, plus that from b to `over_b`.
    std::optional<Pulley> pulley;
    JointMotor motor;
    float target_length = 0;
    float target_speed = 0;
    bool operator==(const DistanceJoint&) const = default;
};

using JointKind = std::variant<FixedJoint, HingeJoint, SwingTwistJoint, DistanceJoint>;

struct JointDef {
    BodyId a;      ///< The parent. A null id, for either body, is the world itself.
    BodyId b;      ///< The child.
    Pose frame_a;  ///< In the space of `a`, not scaled.
    Pose frame_b;
    JointKind kind;
    float break_force = infinity;   ///< N.
    float break_torque = infinity;  ///< N m.
    bool collide = false;           ///< Whether the two bodies still collide with each other.
    std::uint32_t iterations = 0;   ///< Solver passes, up to 255. Zero is the world's own number.
    bool operator==(const JointDef&) const = default;
};

struct JointState {
    float force = 0;     ///< N, over the last step in which its bodies were awake.
    float torque = 0;    ///< N m, likewise.
    float position = 0;  ///< A hinge's angle, or a distance joint's length.
};

}  // namespace sunder
