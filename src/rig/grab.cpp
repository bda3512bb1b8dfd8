#include "rig/grab.h"

#include "mesh/transfer.h"
#include "rig/chain_shape.h"
#include "rig/settings.h"

namespace sunder {
namespace {

/// Physics cannot place the joint, nor anything above it, while the root is solved from them.
void take_from_physics(Figure& figure, std::uint32_t joint) {
    figure.held_joint = joint;
    if (!figure.blends[joint].physical) return;
    figure.fade_from(figure.pose, tongue_tuning.stiffening);
    for (std::uint32_t bone = joint; bone != no_index; bone = figure.skeleton().bones[bone].parent) {
        figure.blends[bone].weight = {};
    }
}

}  // namespace

void Grab::begin(Figure& figure, const Pose& mouth, const Vec3& up, const Vec3& velocity) {
    figure.motion.take_hold();
    const Transform now = figure.bone_in(figure.mesh_in_world(), joint);
    const Transform upright = bone_in(figure.skeleton(), figure.source, figure.mesh_in_root, joint);
    hanging_root = figure.motion.root.rotation;
    hanging_tip = aimed_link(mouth.rotation, -up);
    hanging_joint = hanging_root * upright.rotation;
    hanging_bulk = {figure.bulk.geometry, Pose{hanging_root * -upright.position, hanging_root} * figure.bulk.pose};
    lean = lean_goal = glm::normalize(now.rotation * glm::conjugate(hanging_joint));
    if (limp) {
        hanging_bulk = {Sphere{tongue_tuning.limp_bulk}};
        lean = lean_goal = no_rotation;
    }
    tip = {now.position - tip_rotation() * offset, velocity};
    root_from_tip = figure.motion.root.position - tip.position;
    if (!limp) take_from_physics(figure, joint);
}

void Grab::stop_dangling(Figure& figure) const {
    if (was_limp) return;
    for (const std::uint32_t top : dangling) figure.aim_weights(top, 0, tongue_tuning.stiffening, 0);
}

void Grab::end(Figure& figure, const Vec3& up) const {
    if (limp) return figure.motion.let_go(figure.motion.root, tip.velocity);
    // It keeps the way that it faces, and its bulk stays where the sweeps have left it: clear of walls.
    const Quat facing = rotation_between(lean * up, up) * lean * hanging_root;
    const Quat upright = turns ? glm::normalize(facing) : figure.motion.root.rotation;
    const Vec3 center = tip.position + bulk_from_tip().position;
    figure.motion.let_go({center - upright * figure.bulk.pose.position, upright}, tip.velocity);
}

Pose Grab::bulk_from_tip() const {
    return Pose{tip_rotation() * offset, turns ? lean : no_rotation} * hanging_bulk.pose;
}

void Grab::turn_with_rope(const Pose& pivot, const Vec3& up, float seconds) {
    // Measured from above the pivot, so that a very short rope still has a direction.
    const Vec3 rope = tip.position - (pivot.position + 0.5F * up);
    const Quat wanted = aimed_link(pivot.rotation, grounded ? -up : rope) * glm::conjugate(hanging_tip);
    lean_goal = blend(lean_goal, wanted, lag_share(tongue_tuning.lean_lag, seconds));
    lean = blend(lean, lean_goal, lag_share(tongue_tuning.lean_lag, seconds));
}

SlideResult Grab::carry_victim(Environment& environment, Figure& figure, const Pose& pivot, float seconds) {
    const Vec3 before = joint_position();
    const SlideResult outcome =
        environment.slide({hanging_bulk.geometry, bulk_from_tip()}, tip.position, tip.velocity, seconds);
    grounded = outcome.grounded;
    turn_with_rope(pivot, environment.up(), seconds);
    figure.motion.velocity = (joint_position() - before) / seconds;
    if (limp) {
        figure.motion.root.position = tip.position + root_from_tip;
        return outcome;
    }

    const Transform in_mesh = figure.bone_in({}, joint);
    const Transform in_root = combine(figure.mesh_in_root, in_mesh);
    const Quat rotation = turns ? lean * hanging_joint : figure.motion.root.rotation * in_root.rotation;
    figure.motion.root = solve_root({joint_position(), rotation, in_root.scale}, in_mesh, figure.mesh_in_root).pose();
    return outcome;
}

void Grab::follow_victim(const Figure& figure) {
    const Transform now = figure.bone_in(figure.mesh_in_world(), joint);
    if (turns) lean = lean_goal = glm::normalize(now.rotation * glm::conjugate(hanging_joint));
    tip = {now.position - tip_rotation() * offset, figure.motion.velocity};
}

Vec3 Grab::pin_victim(Figure& figure) const {
    const Vec3 shift = joint_position() - figure.bone_in(figure.mesh_in_world(), joint).position;
    figure.motion.root.position += shift;
    return shift;
}

void Grab::jump(const Pose& by) {
    tip.position = by.apply(tip.position);
    tip.velocity = by.rotation * tip.velocity;
    reached = by.apply(reached);
    root_from_tip = by.rotation * root_from_tip;
    for (std::vector<Vec3>* way : {&bends, &bends_to_tip}) {
        for (Vec3& bend : *way) bend = by.apply(bend);
    }
    lean = by.rotation * lean;
    lean_goal = by.rotation * lean_goal;
}

void transfer(Archive& archive, Grab& hold) {
    archive(hold.joint, hold.dangling, hold.was_limp, hold.weighted, hold.turns, hold.offset);
    archive(hold.tip.position, hold.tip.velocity, hold.tip.slack, hold.reach, hold.reached, hold.take_up, hold.excess);
    archive(hold.hanging_tip, hold.hanging_joint, hold.hanging_root, hold.hanging_bulk, hold.lean, hold.lean_goal);
    archive(hold.grounded, hold.since_obstacle);
    if (archive.version() != 1) archive(hold.limp, hold.root_from_tip, hold.bends, hold.bends_to_tip, hold.grip);
}

}  // namespace sunder
