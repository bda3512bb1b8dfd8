// What holds a character's bodies together, and what lets them pass through each other.
#include "rig/settings.h"
#include "world/characters/ragdoll.h"

#include <algorithm>

namespace sunder {
namespace {

SwingTwistJoint joint_kind(const Character& character, std::size_t index) {
    const BoneLimits& limits = character.data().physics.joints[index].limits;
    const LiveJoint& live = character.joints[index];
    return {.swing_y = live.widened(limits.swing1),
            .swing_z = live.widened(limits.swing2),
            .min_twist = -live.widened(limits.twist),
            .max_twist = live.widened(limits.twist),
            .friction = joint_friction(character, index)};
}

}  // namespace

void Ragdolls::update_joints(Character& character) {
    const std::uint32_t passes =
        character.limp() ? ragdoll_tuning.passes_for_whole_body : ragdoll_tuning.passes_for_limbs;
    for (std::size_t i = 0; i < character.joints.size(); ++i) {
        const LiveBody& parent = character.bodies[character.data().joints[i].parent];
        const LiveBody& child = character.bodies[character.data().joints[i].child];
        LiveJoint& live = character.joints[i];
        const bool wanted = parent.dynamic || child.dynamic;
        if (wanted == static_cast<bool>(live.id)) continue;
        if (live.id) core_.check(physics_.remove(live.id), character.id);
        live = {};
        const Result<Pose> a = physics_.pose(parent.id);
        const Result<Pose> b = physics_.pose(child.id);
        if (!wanted || !a || !b) continue;

        BoneJoint joint = scaled_joint(character, i);
        // The animation may have moved the bone, or turned one between the two that has no body.
        joint.in_parent.position = a->unapply(b->apply(joint.in_child.position));
        live.slack = limit_excess(joint.limits, joint_turn(joint, a->rotation, b->rotation));
        const Result<JointId> id = physics_.add(JointDef{.a = parent.id,
                                                         .b = child.id,
                                                         .frame_a = joint.in_parent,
                                                         .frame_b = joint.in_child,
                                                         .kind = joint_kind(character, i),
                                                         .iterations = passes});
        if (core_.check(id, character.id)) live.id = *id;
    }
}

void Ragdolls::steer_joints(Character& character) {
    const FigureAsset& data = character.data();
    bool placed = false;
    for (std::size_t i = 0; i < character.joints.size(); ++i) {
        LiveJoint& live = character.joints[i];
        const float drive = character.blends[data.bodies[data.joints[i].child].bone].drive;
        if (!live.id || (drive == 0 && !live.driven && live.slack == 0)) continue;
        live.take_up(drive > 0, step_seconds_);
        if (live.driven && !std::exchange(placed, true)) {
            to_model_pose(character.skeleton(), character.animated, world_, character.mesh_in_world());
        }
        const Quat target = live.driven ? live.admit(character, i, world_) : no_rotation;
        SwingTwistJoint kind = joint_kind(character, i);
        if (live.driven) kind.motor = {.mode = MotorMode::position, .frequency = ragdoll_tuning.stiffest_motor * drive};
        kind.target_rotation = target;
        core_.check(physics_.set_joint(live.id, kind), character.id);
    }
}

void Ragdolls::set_excluded(const Character& character, BodyPair pair, bool excluded) {
    core_.check(physics_.set_excluded(character.bodies[pair[0]].id, character.bodies[pair[1]].id, excluded),
                character.id);
}

void Ragdolls::note_tangles(Character& character, std::uint32_t body) {
    const Transform mesh = character.mesh_in_world();
    for (std::uint32_t other = 0; other < character.bodies.size(); ++other) {
        if (other == body || !bodies_overlap(character, mesh, world_, {body, other})) continue;
        if (character.data().never_collide(body, other) || has_pair(character.tangled, body, other)) continue;
        set_excluded(character, character.tangled.emplace_back(BodyPair{body, other}), true);
    }
}

void Ragdolls::drop_parted_tangles(Character& character) {
    character.place_bones(world_, Figure::Placed::animated);
    const Transform mesh = character.mesh_in_world();
    std::erase_if(character.tangled, [&](BodyPair pair) {
        if (bodies_overlap(character, mesh, world_, pair)) return false;
        set_excluded(character, pair, false);
        return true;
    });
}

}  // namespace sunder
