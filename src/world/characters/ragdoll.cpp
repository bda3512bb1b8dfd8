#include "world/characters/ragdoll.h"

#include "core/errors.h"
#include "physics/owned_bodies.h"
#include "physics/surroundings.h"
#include "rig/settings.h"

#include <algorithm>

namespace sunder {
namespace {

BodyDef bone_body(const Character& character, std::uint32_t body, const Pose& pose) {
    const FigureAsset::Body& cooked = character.data().bodies[body];
    const float scale = body_scale(character).x;
    return {.setup = character.asset->data().setups[body],
            .pose = pose,
            .scale = body_scale(character),
            .motion = Motion::kinematic,
            .material = flesh(),
            .mass = {.mass = character.mass * cooked.mass_share,
                     .inertia = Mat3(character.mass * cooked.inertia * scale * scale)},
            // Linear damping is against the world, and would make limbs trail a fast character.
            .properties = {.linear_damping = 0,
                           .angular_damping = ragdoll_tuning.angular_damping / slowness(character),
                           .hit_speed = ragdoll_tuning.hit_speed},
            .collision = character.collision,
            .tag = {ObjectId(character.id).packed(), cooked.bone},
            .has_state = !character.blends[cooked.bone].lent};
}

}  // namespace

Material flesh() {
    return {.name = "flesh", .density = 1000, .friction = ragdoll_tuning.friction, .restitution = 0};
}

Status carry_body(Physics& physics, BodyId body, const Pose& jump) {
    const Result<BodyState> state = physics.state(body);
    SUNDER_TRY(state);
    const Pose pose = jump * state->pose;
    SUNDER_TRY(physics.teleport(body, {pose.position, glm::normalize(pose.rotation)}));
    if (state->motion != Motion::dynamic) return {};
    return physics.set_velocity(body, jump.rotation * state->velocity, jump.rotation * state->angular_velocity);
}

Status Ragdolls::create(Character& character) {
    const FigureAsset& data = character.data();
    character.place_bones(world_);
    std::vector<BodyDef> defs;
    defs.reserve(data.bodies.size());
    for (std::uint32_t i = 0; i < data.bodies.size(); ++i) {
        defs.push_back(bone_body(character, i, world_[data.bodies[i].bone].pose()));
    }
    const Result<std::vector<BodyId>> ids = physics_.add(std::span<const BodyDef>(defs));
    SUNDER_TRY(ids);
    for (std::size_t i = 0; i < defs.size(); ++i) character.bodies.push_back({(*ids)[i], defs[i].pose});
    for (const BodyPair pair : data.no_collision) set_excluded(character, pair, true);
    character.joints.resize(data.joints.size());
    return {};
}

Status Ragdolls::set_bodies(Character& character, BoneBodies mode) {
    if (mode > BoneBodies::following) return invalid("a character's bodies are not a BoneBodies");
    if (mode == character.body_mode) return {};
    if (mode != BoneBodies::following && character.any_physical) {
        character.drop_weights();
        apply_weights(character);
    }
    if (character.body_mode == BoneBodies::none) {
        SUNDER_TRY(create(character));
    } else if (mode == BoneBodies::none) {
        for (const LiveBody& body : character.bodies) remove_owned(physics_, body.id);
        character.bodies.clear();
        character.joints.clear();
        character.tangled.clear();
    } else if (mode == BoneBodies::following) {
        character.place_bones(world_);
        for (std::uint32_t body = 0; body < character.bodies.size(); ++body) put(character, body);
    }
    character.body_mode = mode;
    if (mode == BoneBodies::following) recall_motion(character);
    return {};
}

void Ragdolls::recall_motion(Character& character) {
    Transform mesh = character.mesh_in_world();
    mesh.position -= character.motion.velocity * step_seconds_;
    to_model_pose(character.skeleton(), character.earlier.empty() ? character.pose : character.earlier, world_, mesh);
    for (std::size_t body = 0; body < character.bodies.size(); ++body) {
        character.bodies[body].before = world_[character.data().bodies[body].bone].pose();
    }
}

void Ragdolls::put(Character& character, std::uint32_t body) {
    LiveBody& live = character.bodies[body];
    live.at = world_[character.data().bodies[body].bone].pose();
    live.before = {live.at.position - character.motion.velocity * step_seconds_, live.at.rotation};
    core_.check(physics_.teleport(live.id, live.at), character.id);
    core_.check(physics_.set_velocity(live.id, live.dynamic ? character.motion.velocity : Vec3(0)), character.id);
}

void Ragdolls::hand_to_physics(Character& character, std::uint32_t body) {
    LiveBody& live = character.bodies[body];
    live.dynamic = true;
    const Result<BodyMass> mass = physics_.mass(live.id);
    if (!core_.check(mass, character.id)) return;
    core_.check(physics_.teleport(live.id, live.at), character.id);
    core_.check(physics_.set_motion(live.id, Motion::dynamic), character.id);
    const Vec3 travel = live.at.apply(mass->center) - live.before.apply(mass->center);
    const Vec3 turn = to_rotation_vector(live.at.rotation * glm::conjugate(live.before.rotation));
    core_.check(physics_.set_velocity(live.id, travel / step_seconds_, turn / step_seconds_), character.id);
}

void Ragdolls::apply_weights(Character& character) {
    if (character.bodies.empty() || !character.mark_physical()) return;
    const FigureAsset& data = character.data();
    character.place_bones(world_);
    // A body that returns to the animation jumps there, and so must what still hangs from it.
    std::vector<bool> jumped(data.bodies.size());
    for (std::uint32_t bone = 0; bone < character.blends.size(); ++bone) {
        const std::uint32_t body = data.body_of[bone];
        if (body == no_index) continue;
        LiveBody& live = character.bodies[body];
        const bool physical = character.blends[bone].physical;
        if (physical && !live.dynamic) {
            hand_to_physics(character, body);
            note_tangles(character, body);
        } else if (live.dynamic &&
                   (!physical || (data.body_above(bone) != no_index && jumped[data.body_above(bone)]))) {
            if (!physical) core_.check(physics_.set_motion(live.id, Motion::kinematic), character.id);
            live.dynamic = physical;
            put(character, body);
            jumped[body] = true;
        }
    }
    update_joints(character);
}

void Ragdolls::lend(Character& character, std::span<const std::uint32_t> bones, bool lent) {
    character.lend(bones, lent);
    character.place_bones(world_);
    for (const std::uint32_t bone : bones) {
        const std::uint32_t body = character.data().body_of[bone];
        if (body >= character.bodies.size()) continue;
        core_.check(physics_.set_has_state(character.bodies[body].id, !lent), character.id);
        put(character, body);
    }
    apply_weights(character);
}

void Ragdolls::show_source(Character& character) {
    // Simulated bones cannot follow a jump of what they hang from, so there the next step moves it by velocity.
    if (character.any_physical) return;
    character.pose = character.animated = character.source;
    character.earlier.clear();
    character.blend_physics_into(character.pose);
    if (character.body_mode != BoneBodies::following) return;
    character.place_bones(world_);
    for (std::uint32_t body = 0; body < character.bodies.size(); ++body) put(character, body);
}

void Ragdolls::follow(Character& character) {
    if (character.body_mode != BoneBodies::following || character.bodies.empty()) return;
    for (const LiveBody& body : character.bodies) prefetch_pose(physics_, body.id);
    for (const LiveJoint& joint : character.joints) {
        if (joint.id && (joint.driven || joint.slack != 0)) prefetch_joint(physics_, joint.id);
    }
    character.place_bones(world_, Figure::Placed::animated);
    for (std::size_t body = 0; body < character.bodies.size(); ++body) {
        LiveBody& live = character.bodies[body];
        if (live.dynamic) continue;
        live.before = std::exchange(live.at, world_[character.data().bodies[body].bone].pose());
        if (live.at != live.before) core_.check(physics_.move_to(live.id, live.at), character.id);
    }
    if (character.any_physical) steer_joints(character);
}

void Ragdolls::read_back(Character& character) {
    const Transform mesh = character.mesh_in_world();
    world_.resize(character.pose.size());
    for (std::uint32_t bone = 0; bone < world_.size(); ++bone) {
        if (!character.blends[bone].physical) continue;
        const std::uint32_t body = character.data().body_of[bone];
        const Result<Pose> at = body == no_index ? Pose() : physics_.pose(character.bodies[body].id);
        character.read_bone(bone, body != no_index && at ? &*at : nullptr, mesh, world_, step_seconds_);
    }
    if (!character.tangled.empty()) drop_parted_tangles(character);
    if (character.limp() && character.pelvis_blend().drive == 0) settle(character);
    apply_weights(character);
}

void Ragdolls::settle(Character& character) {
    const float tremble = ragdoll_tuning.tremble * figure_size(character);
    character.still_for += step_seconds_;
    for (LiveBody& body : character.bodies) {
        const Result<Pose> pose = physics_.pose(body.id);
        if (!body.dynamic || !pose || glm::distance(pose->position, body.at.position) < tremble) continue;
        body.at = *pose;
        character.still_for = 0;
    }
    if (character.still_for < ragdoll_tuning.time_to_settle * slowness(character)) return;
    character.still_for = 0;
    for (const LiveBody& body : character.bodies) core_.check(physics_.put_to_sleep(body.id), character.id);
}

void Ragdolls::carry(Character& character, const Pose& jump) {
    if (character.body_mode != BoneBodies::following) return;
    for (LiveBody& body : character.bodies) {
        core_.check(carry_body(physics_, body.id, jump), character.id);
        body.at = jump * body.at;
        body.before = jump * body.before;
    }
}

}  // namespace sunder
