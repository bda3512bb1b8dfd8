#include "world/chains/links.h"

#include "core/errors.h"
#include "physics/owned_bodies.h"
#include "physics/transfer.h"
#include "rig/settings.h"

#include <algorithm>

namespace sunder {
namespace {

Result<PhysicsAsset> straight_asset(const ChainDef& def, std::span<const float> arcs) {
    Skeleton skeleton{{{"0"}}};
    for (std::uint32_t i = 1; i < arcs.size(); ++i)
        skeleton.bones.push_back({text(i), i - 1, {{0, arcs[i - 1] - arcs[i], 0}}});
    return generate_chain(skeleton, {.first = "0",
                                     .last = skeleton.bones.back().name,
                                     .radius = def.radius,
                                     .tip_radius = def.tip_radius,
                                     .mass = def.mass,
                                     .limits = def.limits});
}

/// The weight of a hanging chain straightens its top links like a spring. With less inertia than this gives, that
/// spring is too stiff for the step, and they shake.
float steady_gyration(const Physics& physics, std::span<const float> arcs, float step_seconds) {
    const float link = arcs.back() / static_cast<float>(arcs.size());
    return std::max(0.4F * link,
                    2 * step_seconds * std::sqrt(std::max(glm::length(physics.gravity()), 10.0F) * arcs.back()));
}

}  // namespace

Result<ChainLinks> ChainLinks::create(Physics& physics, ChainId id, const ChainDef& def, std::span<const float> arcs,
                                      std::span<const Pose> poses, float step_seconds) {
    const Result<PhysicsAsset> asset = straight_asset(def, arcs);
    SUNDER_TRY(asset);
    const float gyration = steady_gyration(physics, arcs, step_seconds);
    const std::uint32_t group = physics.new_group();
    std::vector<BodyDef> defs;
    for (std::uint32_t i = 0; i < arcs.size(); ++i) {
        const BoneBody& body = asset->bodies[i];
        const Result<BodySetup> setup = make_setup(std::span<const Shape>(body.shapes));
        SUNDER_TRY(setup);
        defs.push_back(
            {.setup = *setup,
             .pose = poses[i],
             .material = {.name = "flesh", .density = 1000, .friction = tongue_tuning.friction, .restitution = 0},
             .mass = {.mass = body.mass, .inertia = Mat3(body.mass * gyration * gyration)},
             .properties = {.linear_damping = def.damping,
                            .angular_damping = tongue_tuning.angular_damping + def.damping,
                            .continuous = true,
                            .hit_speed = tongue_tuning.hit_speed},
             .collision = def.collision,
             .group = group,
             .tag = {ObjectId(id).packed(), i}});
    }
    Result<std::vector<BodyId>> ids = physics.add(std::span<const BodyDef>(defs));
    SUNDER_TRY(ids);
    ChainLinks links;
    links.bodies_ = *std::move(ids);
    links.collision_ = def.collision;
    for (std::size_t i = 0; i < asset->joints.size(); ++i) {
        const BoneJoint& joint = asset->joints[i];
        const Result<JointId> added = physics.add(
            JointDef{.a = links.bodies_[i],
                     .b = links.bodies_[i + 1],
                     .frame_a = joint.in_parent,
                     .frame_b = joint.in_child,
                     .kind = SwingTwistJoint{def.limits.swing1, def.limits.swing2, -def.limits.twist, def.limits.twist},
                     .iterations = std::min(16 + 2 * static_cast<std::uint32_t>(arcs.size()), 255U)});
        if (!added) links.destroy(physics);
        SUNDER_TRY(added);
    }
    return links;
}

void ChainLinks::destroy(Physics& physics) {
    for (const BodyId body : std::exchange(bodies_, {})) remove_owned(physics, body);
}

bool ChainLinks::awake(const Physics& physics) const {
    const Result<BodyState> tip = physics.state(bodies_.back());
    return tip && tip->awake;
}

void ChainLinks::read_poses(const Physics& physics, std::span<Pose> poses) const {
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        if (const Result<Pose> pose = physics.pose(bodies_[i])) poses[i] = *pose;
    }
}

Status ChainLinks::set_zones(Physics& physics, std::uint32_t swallowed, std::uint32_t ghostly) {
    for (std::uint32_t i = std::min(swallowed, swallowed_); i < std::max(swallowed, swallowed_); ++i) {
        SUNDER_TRY(physics.set_motion(bodies_[i], i < swallowed ? Motion::kinematic : Motion::dynamic));
    }
    for (std::uint32_t i = std::min(ghostly, ghostly_); i < std::max(ghostly, ghostly_); ++i) {
        SUNDER_TRY(physics.set_collision(
            bodies_[i], i < ghostly ? CollisionProfile{collision_.channel, collision_.mode, 0} : collision_));
    }
    swallowed_ = swallowed;
    ghostly_ = ghostly;
    return {};
}

Status ChainLinks::guide(Physics& physics, const Throat& throat, float seconds) {
    const auto count_within = [&](float reach) {
        return static_cast<std::uint32_t>(std::ranges::upper_bound(throat.arcs, throat.inside + reach) -
                                          throat.arcs.begin());
    };
    SUNDER_TRY(set_zones(physics, std::max(count_within(0), 1U), count_within(throat.fade)));
    for (std::uint32_t i = 0; i < swallowed_; ++i) SUNDER_TRY(physics.move_to(bodies_[i], throat.on_axis(i)));
    for (std::uint32_t i = swallowed_; i < ghostly_; ++i) {
        const Result<BodyState> state = physics.state(bodies_[i]);
        SUNDER_TRY(state);
        const Pose goal = throat.on_axis(i);
        const Vec3 turn = to_rotation_vector(goal.rotation * glm::conjugate(state->pose.rotation));
        const float share = (1 - throat.freedom(i)) * (1 - throat.freedom(i));
        SUNDER_TRY(physics.set_velocity(
            bodies_[i], glm::mix(state->velocity, (goal.position - state->pose.position) / seconds, share),
            glm::mix(state->angular_velocity, turn / seconds, share)));
    }
    return {};
}

Status ChainLinks::steer_tip(Physics& physics, const Vec3& goal, float seconds) const {
    constexpr float fastest = tongue_tuning.fastest_tip;
    const Result<BodyState> tip = physics.state(bodies_.back());
    SUNDER_TRY(tip);
    if (tip->motion != Motion::dynamic) return {};
    const Vec3 velocity = (goal - tip->pose.position) / seconds;
    return physics.set_velocity(bodies_.back(), velocity * (fastest / std::max(glm::length(velocity), fastest)),
                                tip->angular_velocity);
}

float ChainLinks::squeeze(const Physics& physics, std::span<const float> arcs) const {
    float sum = 0;
    for (std::size_t i = std::max(swallowed_, 1U); i < bodies_.size(); ++i) {
        const Result<Pose> above = physics.pose(bodies_[i - 1]);
        const Result<Pose> below = physics.pose(bodies_[i]);
        if (!above || !below) continue;
        const Vec3 half(0, (arcs[i] - arcs[i - 1]) / 2, 0);
        sum += glm::dot(above->apply(-half) - below->apply(half), link_direction(below->rotation));
    }
    return sum;
}

Status ChainLinks::buckle(Physics& physics, const Vec3& velocity) const {
    for (std::size_t i = ghostly_; i < bodies_.size(); ++i) {
        const Result<BodyState> state = physics.state(bodies_[i]);
        SUNDER_TRY(state);
        const float along = static_cast<float>(i + 1 - ghostly_) / static_cast<float>(bodies_.size() + 1 - ghostly_);
        const Vec3 wanted = 4 * along * (1 - along) * velocity;
        if (length_squared(state->velocity) >= length_squared(wanted)) continue;
        SUNDER_TRY(physics.set_velocity(bodies_[i], state->velocity + wanted, state->angular_velocity));
    }
    return {};
}

Status ChainLinks::set_loose(Physics& physics) {
    SUNDER_TRY(set_zones(physics, 0, 0));
    return physics.wake(bodies_.back());
}

Status ChainLinks::pass_through(Physics& physics, std::span<const BodyId> others) {
    if (std::ranges::equal(others, passed_)) return {};
    // The bodies of a character that is gone took their exclusions with them.
    std::erase_if(passed_, [&](BodyId other) { return !physics.contains(other); });
    for (const BodyId body : bodies_) {
        for (const BodyId other : passed_) SUNDER_TRY(physics.set_excluded(body, other, false));
        for (const BodyId other : others) SUNDER_TRY(physics.set_excluded(body, other));
    }
    passed_.assign(others.begin(), others.end());
    return {};
}

void transfer(Archive& archive, ChainLinks& links) {
    archive(links.bodies_, links.passed_, links.collision_, links.swallowed_, links.ghostly_);
    archive.require(std::max(links.swallowed_, links.ghostly_) <= links.bodies_.size());
}

}  // namespace sunder
