#include "world/characters/ragdoll_defs.h"

#include "core/portable_math.h"

namespace sunder {
namespace {

constexpr float joint_friction = 0.8F;  ///< N m for each kg m of the child: about a twelfth of its own weight's.

/// The mesh's mirrors, and the mean of its stretches.
Vec3 body_scale(const Character& character) {
    const Vec3& s = character.mesh_in_root.scale;
    const bool even = std::abs(s.x) == std::abs(s.y) && std::abs(s.y) == std::abs(s.z);
    return even ? s : glm::sign(s) * portable::cbrt(std::abs(s.x * s.y * s.z));
}

float body_size(const Character& character, std::uint32_t body) {
    return glm::length(character.data().bodies[body].setup.bounds().size() * body_scale(character));
}

}  // namespace

float figure_size(const Character& character) {
    return glm::length(character.data().bulk.size() * body_scale(character));
}

float slowness(const Character& character) {
    return std::sqrt(figure_size(character) / 2);
}

BoneJoint scaled_joint(const Character& character, std::size_t index) {
    const BoneJoint& joint = character.data().physics.joints[index];
    const auto scaled = [&](const Pose& frame) {
        return combine({.scale = body_scale(character)}, {frame.position, frame.rotation}).pose();
    };
    return {{}, {}, scaled(joint.in_parent), scaled(joint.in_child), joint.limits};
}

SwingTwistJoint joint_kind(const Character& character, std::size_t index) {
    const BoneLimits& limits = character.data().physics.joints[index].limits;
    const std::uint32_t child = character.data().joints[index].child;
    const auto widened = [&](float limit) {
        return std::min(limit + character.joints[index].slack, static_cast<float>(pi));
    };
    const float mass = character.mass * character.data().bodies[child].mass_share;
    return {.swing_y = widened(limits.swing1),
            .swing_z = widened(limits.swing2),
            .min_twist = -widened(limits.twist),
            .max_twist = widened(limits.twist),
            .friction = joint_friction * mass * body_size(character, child) / 2};
}

BodyDef body_def(const Character& character, std::uint32_t body, const Pose& pose) {
    const CharacterAsset::Data::Body& cooked = character.data().bodies[body];
    const float mass = character.mass * cooked.mass_share;
    const float scale = body_scale(character).x;
    return {.setup = cooked.setup,
            .pose = pose,
            .scale = body_scale(character),
            .motion = Motion::kinematic,
            .material = {.name = "flesh", .density = 1000, .friction = 0.7F, .restitution = 0},
            .mass = {.mass = mass, .inertia = Mat3(character.mass * cooked.inertia * scale * scale)},
            // Linear damping is against the world, and would make limbs trail a fast character.
            .properties = {.linear_damping = 0, .angular_damping = 4 / slowness(character), .hit_speed = 2},
            .collision = character.collision,
            .tag = {ObjectId(character.id).packed(), cooked.bone},
            .has_state = !character.blends[cooked.bone].lent};
}

}  // namespace sunder
