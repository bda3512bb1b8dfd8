#include "physics/checks.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

constexpr double least_size = 1e-6;
constexpr double greatest_size = 1e6;
constexpr double half_turn = pi + 1e-6;  ///< Pi as a float is a little over.
constexpr std::uint32_t greatest_terrain_side = 8192;

Status check_size(std::string_view what, float size) {
    SUNDER_TRY(require_positive(what, size));
    return require_between(what, size, least_size, greatest_size);
}

/// Zero or above, and infinity too.
Status check_limit(std::string_view what, float value) {
    return value == infinity ? Status{} : require_not_negative(what, value);
}

Status check_points(std::string_view what, const std::vector<Vec3>& points) {
    for (const Vec3& point : points) SUNDER_TRY(check_vector(what, point));
    return {};
}

Status check_one(const Sphere& sphere) {
    return check_size("a sphere's radius", sphere.radius);
}

Status check_one(const Box& box) {
    for (int axis = 0; axis < 3; ++axis) SUNDER_TRY(check_size("a box's size", box.size[axis]));
    return {};
}

Status check_one(const Capsule& capsule) {
    SUNDER_TRY(check_size("a capsule's radius", capsule.radius));
    return require_between("a capsule's length", capsule.length, 0, greatest_size);
}

Status check_one(const Hull& hull) {
    if (hull.points.empty()) return invalid("a hull has no points");
    SUNDER_TRY(check_points("a hull's point", hull.points));
    for (const HullFace& face : hull.faces) {
        if (face.count < 3 || std::size_t{face.first} + face.count > hull.corners.size()) {
            return invalid("a hull's face needs three or more of the hull's corners");
        }
        if (!(std::abs(length_squared(face.normal) - 1) < 1e-2F) || !std::isfinite(face.offset)) {
            return invalid("a hull's face needs a normal of unit length and a finite offset");
        }
    }
    if (std::ranges::any_of(hull.corners, [&](std::uint16_t corner) { return corner >= hull.points.size(); })) {
        return invalid("a hull's corner names a point that it does not have");
    }
    return {};
}

Status check_one(const TriangleMesh& mesh) {
    if (mesh.triangles.empty()) return invalid("a triangle mesh has no triangles");
    if (mesh.triangles.size() > limits::triangles) {
        return fail(ErrorCode::limit_exceeded, "a triangle mesh may have ", limits::triangles, " triangles at most");
    }
    for (const Triangle& triangle : mesh.triangles) {
        if (std::ranges::max(triangle) >= mesh.positions.size()) {
            return invalid("a triangle names vertex ", std::ranges::max(triangle), " of ", mesh.positions.size());
        }
    }
    return check_points("a triangle mesh's vertex", mesh.positions);
}

Status check_one(const HeightField& field) {
    SUNDER_TRY(require_between("a height field's number of columns", field.columns, 2, greatest_terrain_side));
    SUNDER_TRY(require_between("a height field's number of rows", field.rows, 2, greatest_terrain_side));
    for (int axis = 0; axis < 2; ++axis) SUNDER_TRY(check_size("a height field's spacing", field.spacing[axis]));
    if (field.heights.size() != std::size_t{field.columns} * field.rows) {
        return invalid("a height field of ", field.columns, " by ", field.rows, " has ", field.heights.size(),
                       " heights");
    }
    for (const float height : field.heights) {
        SUNDER_TRY(require_between("a height field's height", height, -greatest_size, greatest_size));
    }
    return {};
}

Status check_one(const JointMotor& motor) {
    if (motor.mode > MotorMode::position) return invalid("a motor's mode is not a MotorMode");
    SUNDER_TRY(check_limit("a motor's greatest force", motor.max_force));
    SUNDER_TRY(require_between("a motor's frequency", motor.frequency, 1e-3, 1e6));
    return require_between("a motor's damping", motor.damping, 0, 1e6);
}

Status check_one(const FixedJoint& /*joint*/) {
    return {};
}

Status check_one(const HingeJoint& hinge) {
    SUNDER_TRY(require_between("a hinge's least angle", hinge.min_angle, -half_turn, 0));
    SUNDER_TRY(require_between("a hinge's greatest angle", hinge.max_angle, 0, half_turn));
    SUNDER_TRY(require_not_negative("a hinge's friction", hinge.friction));
    SUNDER_TRY(require_between("a hinge's target angle", hinge.target_angle, -half_turn, half_turn));
    SUNDER_TRY(require_between("a hinge's target speed", hinge.target_speed, -1e6, 1e6));
    return check_one(hinge.motor);
}

Status check_one(const SwingTwistJoint& joint) {
    SUNDER_TRY(require_between("a joint's swing limit", joint.swing_y, 0, half_turn));
    SUNDER_TRY(require_between("a joint's swing limit", joint.swing_z, 0, half_turn));
    SUNDER_TRY(require_between("a joint's least twist", joint.min_twist, -half_turn, half_turn));
    SUNDER_TRY(require_between("a joint's greatest twist", joint.max_twist, joint.min_twist, half_turn));
    SUNDER_TRY(require_not_negative("a joint's friction", joint.friction));
    SUNDER_TRY(check_pose("a joint's target", {Vec3(0), joint.target_rotation}));
    SUNDER_TRY(check_vector("a joint's target velocity", joint.target_velocity));
    return check_one(joint.motor);
}

Status check_one(const DistanceJoint& joint) {
    SUNDER_TRY(require_between("a distance joint's least length", joint.min_length, 0, limits::coordinate));
    SUNDER_TRY(
        require_between("a distance joint's greatest length", joint.max_length, joint.min_length, limits::coordinate));
    if (joint.stiffness != infinity) SUNDER_TRY(require_positive("a distance joint's stiffness", joint.stiffness));
    SUNDER_TRY(require_not_negative("a distance joint's damping", joint.damping));
    SUNDER_TRY(require_between("a distance joint's target length", joint.target_length, 0, limits::coordinate));
    SUNDER_TRY(require_between("a distance joint's target speed", joint.target_speed, -1e6, 1e6));
    if (joint.pulley) {
        SUNDER_TRY(check_vector("a pulley's point", joint.pulley->over_a));
        SUNDER_TRY(check_vector("a pulley's point", joint.pulley->over_b));
    }
    return check_one(joint.motor);
}

/// By Sylvester's criterion.
bool is_positive_definite(const DMat3& m) {
    const double determinant = glm::determinant(m);
    return m[0][0] > 0 && m[0][0] * m[1][1] > m[0][1] * m[1][0] && determinant > 0 && std::isfinite(determinant);
}

}  // namespace

Status check_vector(std::string_view what, const Vec3& vector) {
    if (in_range(vector)) return {};
    return invalid(what, " must be finite and within ", limits::coordinate, " on every axis, but is (", vector.x, ", ",
                   vector.y, ", ", vector.z, ")");
}

Status check_pose(std::string_view what, const Pose& pose) {
    if (!in_range(pose.position)) return check_vector(text("the position of ", what), pose.position);
    const float squared = glm::dot(pose.rotation, pose.rotation);
    if (squared > 0.25F && squared < 4) return {};
    return invalid("the rotation of ", what, " must be a quaternion of unit length");
}

Pose normalized(const Pose& pose) {
    const bool unit = std::abs(glm::dot(pose.rotation, pose.rotation) - 1) < 2e-6F;
    return {pose.position, unit ? pose.rotation : glm::normalize(pose.rotation)};
}

Status check(const Hull& hull) {
    return check_one(hull);
}

Status check(const Geometry& geometry) {
    return std::visit([](const auto& shape) { return check_one(shape); }, geometry);
}

Status check(const CollisionProfile& profile) {
    if (profile.mode > CollisionMode::both) return invalid("a collision profile's mode is not a CollisionMode");
    constexpr unsigned channels = static_cast<unsigned>(Channel::first_custom) + max_custom_channels;
    return require_between("a collision profile's channel", static_cast<unsigned>(profile.channel), 0, channels - 1);
}

Status check(const MassDef& mass) {
    if (mass.mass) {
        SUNDER_TRY(require_positive("a body's mass", *mass.mass));
        SUNDER_TRY(require_between("a body's mass", *mass.mass, 1e-15, 1e15));
    }
    if (mass.center) SUNDER_TRY(check_vector("a body's centre of mass", *mass.center));
    if (mass.inertia && !is_positive_definite(DMat3(*mass.inertia))) {
        return invalid("a body's inertia must be finite and above zero about every axis");
    }
    return {};
}

Status check(const BodyProperties& properties) {
    SUNDER_TRY(require_between("a body's friction", properties.friction.value_or(0), 0, 1e6));
    SUNDER_TRY(require_between("a body's restitution", properties.restitution.value_or(0), 0, 1));
    SUNDER_TRY(require_not_negative("a body's linear damping", properties.linear_damping));
    SUNDER_TRY(require_not_negative("a body's angular damping", properties.angular_damping));
    SUNDER_TRY(require_between("a body's gravity scale", properties.gravity_scale, -1e6, 1e6));
    SUNDER_TRY(check_limit("a body's hit speed", properties.hit_speed));
    SUNDER_TRY(check_limit("a body's greatest force", properties.max_force.value_or(0)));
    if (properties.locked.translation == glm::bvec3(true) && properties.locked.rotation == glm::bvec3(true)) {
        return invalid("a body cannot have all six axes locked: make it static or kinematic");
    }
    return require_between("a body's number of iterations", properties.iterations, 0, 255);
}

Status check(const VolumeEffect& effect) {
    SUNDER_TRY(check_vector("a volume's gravity", effect.gravity.value_or(Vec3(0))));
    SUNDER_TRY(check_vector("a volume's flow", effect.flow));
    SUNDER_TRY(require_between("a volume's drag", effect.drag, 0, 1e9));
    SUNDER_TRY(check_limit("a volume's terminal speed", effect.terminal_speed));
    return require_between("a volume's fluid density", effect.fluid_density, 0, 1e9);
}

Status check(const JointKind& kind) {
    return std::visit([](const auto& joint) { return check_one(joint); }, kind);
}

Status check(const JointDef& def) {
    SUNDER_TRY(check_pose("a joint's frame", def.frame_a));
    SUNDER_TRY(check_pose("a joint's frame", def.frame_b));
    SUNDER_TRY(check_limit("a joint's breaking force", def.break_force));
    SUNDER_TRY(check_limit("a joint's breaking torque", def.break_torque));
    SUNDER_TRY(require_between("a joint's number of iterations", def.iterations, 0, 255));
    return check(def.kind);
}

Status check_scale(const Vec3& scale) {
    for (int axis = 0; axis < 3; ++axis) SUNDER_TRY(check_size("the size of a body's scale", std::abs(scale[axis])));
    return {};
}

Error stale_body() {
    return fail(ErrorCode::stale_id, "the body id is stale: the body was removed, or never added");
}

}  // namespace sunder
