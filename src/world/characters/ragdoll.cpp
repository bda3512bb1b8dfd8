#include "world/characters/ragdoll.h"

#include "core/errors.h"
#include "physics/owned_bodies.h"
#include "physics/surroundings.h"
#include "rig/checks.h"
#include "world/characters/ragdoll_defs.h"
#include "world/characters/tangles.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float tightening = 5;            ///< How widened limits close, in rad/s².
constexpr float stiffest_motor = 20;       ///< Hz.
constexpr float back_to_animation = 0.3F;  ///< Seconds.
constexpr float time_to_settle = 1.5F;
constexpr std::uint32_t passes_for_limbs = 24;
constexpr std::uint32_t passes_for_whole_body = 80;  ///< Its weight then lies on its thinnest joints.

/// Works out which bones are physical, and says whether that changed.
bool mark_physical(Character& character) {
    bool changed = false;
    character.any_physical = false;
    for (std::size_t bone = 0; bone < character.blends.size(); ++bone) {
        BoneBlend& blend = character.blends[bone];
        const std::uint32_t parent = character.skeleton().bones[bone].parent;
        const bool physical = !blend.lent && (blend.weight.to > 0 || !blend.weight.done() ||
                                              (parent != no_index && character.blends[parent].physical));
        if (physical && !blend.physical) character.simulated[bone] = character.pose[bone];
        changed |= physical != blend.physical;
        character.any_physical |= blend.physical = physical;
    }
    return changed;
}

}  // namespace

void carry_body(Physics& physics, BodyId body, const Pose& jump) {
    const Result<BodyState> state = physics.state(body);
    if (!state) return;
    const Pose pose = jump * state->pose;
    (void)physics.teleport(body, {pose.position, glm::normalize(pose.rotation)});
    if (state->motion != Motion::dynamic) return;
    (void)physics.set_velocity(body, jump.rotation * state->velocity, jump.rotation * state->angular_velocity);
}

void Ragdolls::place_bones(const Character& character, Placed which) {
    const Transform mesh = character.mesh_in_world();
    const std::vector<Bone>& bones = character.skeleton().bones;
    world_.resize(bones.size());
    for (const std::uint32_t bone : character.data().bearing) {
        const bool physical = character.blends[bone].physical;
        if (physical && which == Placed::animated) continue;
        world_[bone] = combine(bones[bone].parent == no_index ? mesh : world_[bones[bone].parent],
                               physical ? character.simulated[bone] : character.pose[bone]);
    }
}

Status Ragdolls::create(Character& character) {
    const CharacterAsset::Data& data = character.data();
    place_bones(character);
    std::vector<BodyDef> defs;
    defs.reserve(data.bodies.size());
    for (std::uint32_t i = 0; i < data.bodies.size(); ++i) {
        defs.push_back(body_def(character, i, world_[data.bodies[i].bone].pose()));
    }
    const Result<std::vector<BodyId>> ids = physics_.add(std::span<const BodyDef>(defs));
    SUNDER_TRY(ids);
    for (std::size_t i = 0; i < defs.size(); ++i) character.bodies.push_back({(*ids)[i], defs[i].pose});
    for (const auto& [a, b] : data.no_collision) (void)physics_.set_excluded((*ids)[a], (*ids)[b]);
    character.joints.resize(data.joints.size());
    return {};
}

void Ragdolls::stop_simulating(Character& character) {
    if (!character.any_physical) return;
    character.fade_from(character.pose, back_to_animation);
    character.animated = character.pose;
    for (BoneBlend& blend : character.blends) blend.weight = {};
    apply_weights(character);
}

Status Ragdolls::set_bodies(Character& character, BoneBodies mode) {
    if (mode > BoneBodies::following) return invalid("a character's bodies are not a BoneBodies");
    if (mode == character.body_mode) return {};
    if (mode != BoneBodies::following) stop_simulating(character);
    if (character.body_mode == BoneBodies::none) {
        SUNDER_TRY(create(character));
    } else if (mode == BoneBodies::none) {
        for (const LiveBody& body : character.bodies) remove_owned(physics_, body.id);
        character.bodies.clear();
        character.joints.clear();
        character.tangled.clear();
    } else if (mode == BoneBodies::following) {
        place_bones(character);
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
    (void)physics_.teleport(live.id, live.at);
    (void)physics_.set_velocity(live.id, live.dynamic ? character.motion.velocity : Vec3(0));
}

void Ragdolls::hand_to_physics(Character& character, std::uint32_t body) {
    LiveBody& live = character.bodies[body];
    live.dynamic = true;
    const Result<BodyMass> mass = physics_.mass(live.id);
    if (!mass) return;
    (void)physics_.teleport(live.id, live.at);
    (void)physics_.set_motion(live.id, Motion::dynamic);
    (void)physics_.set_velocity(
        live.id, (live.at.apply(mass->center) - live.before.apply(mass->center)) / step_seconds_,
        to_rotation_vector(live.at.rotation * glm::conjugate(live.before.rotation)) / step_seconds_);
}

void Ragdolls::apply_weights(Character& character) {
    if (character.bodies.empty() || !mark_physical(character)) return;
    const CharacterAsset::Data& data = character.data();
    place_bones(character);
    // A body that returns to the animation jumps there, and so must what still hangs from it.
    std::vector<bool> jumped(data.bodies.size());
    for (std::uint32_t bone = 0; bone < character.blends.size(); ++bone) {
        const std::uint32_t body = data.body_of[bone];
        if (body == no_index) continue;
        LiveBody& live = character.bodies[body];
        const bool physical = character.blends[bone].physical;
        if (physical && !live.dynamic) {
            hand_to_physics(character, body);
            note_tangles(physics_, character, world_, body);
        } else if (live.dynamic &&
                   (!physical || (data.body_above(bone) != no_index && jumped[data.body_above(bone)]))) {
            if (!physical) (void)physics_.set_motion(live.id, Motion::kinematic);
            live.dynamic = physical;
            put(character, body);
            jumped[body] = true;
        }
    }
    update_joints(character);
}

void Ragdolls::lend(Character& character, std::span<const std::uint32_t> bones, bool lent) {
    if (!lent) character.fade_from(character.pose, back_to_animation);
    for (const std::uint32_t bone : bones) {
        character.blends[bone].lent = lent;
        character.blends[bone].weight = {};
        character.simulated[bone] = character.pose[bone];
    }
    place_bones(character);
    for (const std::uint32_t bone : bones) {
        const std::uint32_t body = character.data().body_of[bone];
        if (body >= character.bodies.size()) continue;
        (void)physics_.set_has_state(character.bodies[body].id, !lent);
        put(character, body);
    }
    apply_weights(character);
}

void Ragdolls::update_joints(Character& character) {
    for (std::size_t i = 0; i < character.joints.size(); ++i) {
        const LiveBody& parent = character.bodies[character.data().joints[i].parent];
        const LiveBody& child = character.bodies[character.data().joints[i].child];
        LiveJoint& live = character.joints[i];
        const bool wanted = parent.dynamic || child.dynamic;
        if (wanted == static_cast<bool>(live.id)) continue;
        if (live.id) (void)physics_.remove(live.id);
        live = {};
        const Result<Pose> a = physics_.pose(parent.id);
        const Result<Pose> b = physics_.pose(child.id);
        if (!wanted || !a || !b) continue;

        BoneJoint joint = scaled_joint(character, i);
        // The animation may have moved the bone, or turned one between the two that has no body.
        joint.in_parent.position = a->unapply(b->apply(joint.in_child.position));
        live.slack = limit_excess(joint.limits, joint_turn(joint, a->rotation, b->rotation));
        const Result<JointId> id =
            physics_.add(JointDef{.a = parent.id,
                                  .b = child.id,
                                  .frame_a = joint.in_parent,
                                  .frame_b = joint.in_child,
                                  .kind = joint_kind(character, i),
                                  .iterations = character.limp() ? passes_for_whole_body : passes_for_limbs});
        if (id) live.id = *id;
    }
}

void Ragdolls::steer_joints(Character& character) {
    const CharacterAsset::Data& data = character.data();
    bool placed = false;
    for (std::size_t i = 0; i < character.joints.size(); ++i) {
        LiveJoint& live = character.joints[i];
        const std::uint32_t bone = data.bodies[data.joints[i].child].bone;
        const float drive = character.blends[bone].drive;
        if (!live.id || (drive == 0 && !live.driven && live.slack == 0)) continue;
        live.driven = drive > 0;
        live.closing = live.driven ? 1 : live.closing + tightening * step_seconds_;
        live.slack = std::max(live.slack - live.closing * step_seconds_, 0.0F);
        Quat target = no_rotation;
        if (live.driven) {
            if (!std::exchange(placed, true)) {
                to_model_pose(character.skeleton(), character.animated, world_, character.mesh_in_world());
            }
            const BoneJoint joint = scaled_joint(character, i);
            const Quat& parent = world_[data.bodies[data.joints[i].parent].bone].rotation;
            target = glm::normalize(joint_turn(joint, parent, world_[bone].rotation));
            live.slack = std::max(live.slack, limit_excess(joint.limits, target));
        }
        SwingTwistJoint kind = joint_kind(character, i);
        if (live.driven) kind.motor = {.mode = MotorMode::position, .frequency = stiffest_motor * drive};
        kind.target_rotation = target;
        (void)physics_.set_joint(live.id, kind);
    }
}

void Ragdolls::show_source(Character& character) {
    // Simulated bones cannot follow a jump of what they hang from, so there the next step moves it by velocity.
    if (character.any_physical) return;
    character.pose = character.animated = character.source;
    character.earlier.clear();
    character.blend_physics_into(character.pose);
    if (character.body_mode != BoneBodies::following) return;
    place_bones(character);
    for (std::uint32_t body = 0; body < character.bodies.size(); ++body) put(character, body);
}

void Ragdolls::follow(Character& character) {
    if (character.body_mode != BoneBodies::following || character.bodies.empty()) return;
    for (const LiveBody& body : character.bodies) prefetch_pose(physics_, body.id);
    place_bones(character, Placed::animated);
    for (std::size_t body = 0; body < character.bodies.size(); ++body) {
        LiveBody& live = character.bodies[body];
        if (live.dynamic) continue;
        live.before = std::exchange(live.at, world_[character.data().bodies[body].bone].pose());
        if (live.at != live.before) (void)physics_.move_to(live.id, live.at);
    }
    if (character.any_physical) steer_joints(character);
}

void Ragdolls::read_back(Character& character) {
    const CharacterAsset::Data& data = character.data();
    const Transform mesh = character.mesh_in_world();
    world_.resize(character.pose.size());
    for (std::size_t bone = 0; bone < world_.size(); ++bone) {
        const BoneBlend& state = character.blends[bone];
        if (!state.physical) continue;
        const std::uint32_t parent = character.skeleton().bones[bone].parent;
        if (parent != no_index && !character.blends[parent].physical) world_[parent] = character.bone_in(mesh, parent);
        const Transform& above = parent == no_index ? mesh : world_[parent];
        Transform& local = character.simulated[bone];
        if (const std::uint32_t body = data.body_of[bone]; body == no_index) {
            // Fingers go slack with a limp hand, and keep moving on a driven one.
            if (state.drive > 0) local = blend(local, character.animated[bone], lag_share(0.05F, step_seconds_));
        } else if (const Result<Pose> at = physics_.pose(character.bodies[body].id)) {
            // Only its rotation, in its parent's space, so that bones keep their lengths.
            const Transform found = relative_to(above, {at->position, at->rotation});
            if (is_sound(found.rotation)) local.rotation = found.rotation;
            // Under a bone that is scaled to almost nothing, no position in range would reach the body.
            if (data.bodies[body].free && is_sound(found.position)) local.position = found.position;
        }
        world_[bone] = combine(above, local);
        character.pose[bone] = blend(character.animated[bone], local, state.weight.value());
    }
    if (!character.tangled.empty()) place_bones(character, Placed::animated);
    drop_parted_tangles(physics_, character, world_);
    if (character.limp() && character.pelvis_blend().drive == 0) settle(character);
    apply_weights(character);
}

void Ragdolls::settle(Character& character) {
    const float tremble = 0.02F * figure_size(character);
    character.still_for += step_seconds_;
    for (LiveBody& body : character.bodies) {
        const Result<Pose> pose = physics_.pose(body.id);
        if (!body.dynamic || !pose || glm::distance(pose->position, body.at.position) < tremble) continue;
        body.at = *pose;
        character.still_for = 0;
    }
    if (character.still_for < time_to_settle * slowness(character)) return;
    character.still_for = 0;
    for (const LiveBody& body : character.bodies) (void)physics_.put_to_sleep(body.id);
}

void Ragdolls::carry(Character& character, const Pose& jump) {
    if (character.body_mode != BoneBodies::following) return;
    for (LiveBody& body : character.bodies) {
        carry_body(physics_, body.id, jump);
        body.at = jump * body.at;
        body.before = jump * body.before;
    }
}

}  // namespace sunder
