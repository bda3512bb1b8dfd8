#include "world/chains/hold.h"

#include "core/errors.h"
#include "mesh/transfer.h"
#include "rig/chain_shape.h"

namespace sunder {
namespace {

// In seconds.
constexpr float lean_lag = 0.1F;
constexpr float stiffening = 0.5F;  ///< Limbs go back to the animation.

/// Physics cannot place the joint, nor anything above it, while the root is solved from them.
void take_from_physics(Character& character, std::uint32_t joint) {
    character.held_joint = joint;
    if (!character.blends[joint].physical) return;
    character.fade_from(character.pose, stiffening);
    for (std::uint32_t bone = joint; bone != no_index; bone = character.skeleton().bones[bone].parent) {
        character.blends[bone].weight = {};
    }
}

Vec3 velocity_of(const Physics& physics, const Character& character, std::uint32_t joint) {
    const std::uint32_t body = character.data().carrier[joint];
    if (!character.limp() || body == no_index) return character.motion.velocity;
    const Result<BodyState> state = physics.state(character.bodies[body].id);
    return state ? state->velocity : Vec3(0);
}

}  // namespace

Result<Hold> Hold::create(const Character& character, const GrabDef& def) {
    Hold hold{.victim = character.id, .weighted = def.weighted, .turns = def.turns, .offset = def.offset};
    const CharacterAsset::Data& data = character.data();
    if (data.root_body != no_index) hold.joint = data.bodies[data.root_body].bone;
    if (!def.joint.empty()) {
        const Result<std::uint32_t> joint = find_bone(character.skeleton(), def.joint);
        SUNDER_TRY(joint);
        hold.joint = *joint;
    }
    for (const std::string& name : def.simulate_below) {
        const Result<std::uint32_t> top = find_bone(character.skeleton(), name);
        SUNDER_TRY(top);
        hold.dangling.push_back(*top);
    }
    hold.reach = {0, 1, def.blend_time};
    return hold;
}

void Hold::begin(CharacterPart& characters, Character& character, const Pose& mouth) {
    const Physics& physics = characters.core().physics();
    character.motion.take_hold();
    const Transform now = character.bone_in(character.mesh_in_world(), joint);
    const Transform upright = bone_in(character.skeleton(), character.source, character.mesh_in_root, joint);
    hanging_root = character.motion.root.rotation;
    hanging_tip = aimed_link(mouth.rotation, -up_of(physics));
    hanging_joint = hanging_root * upright.rotation;
    hanging_bulk = {character.bulk.geometry,
                    Pose{hanging_root * -upright.position, hanging_root} * character.bulk.pose};
    lean = lean_goal = glm::normalize(now.rotation * glm::conjugate(hanging_joint));
    tip = {now.position - tip_rotation() * offset, velocity_of(physics, character, joint)};

    was_limp = character.limp() && character.pelvis_blend().weight.to > 0;
    take_from_physics(character, joint);
    const bool does_without =
        character.motion.role == CharacterRole::server && character.body_mode != BoneBodies::following;
    if (dangling.empty() || does_without || character.data().bodies.empty() ||
        !characters.ragdolls().set_bodies(character, BoneBodies::following)) {
        dangling.clear();
    }
    for (const std::uint32_t top : dangling) character.aim_weights(top, 1, reach.duration, 0);
    characters.ragdolls().apply_weights(character);
}

void Hold::stop_dangling(Character& character) const {
    character.held_joint = no_index;
    if (was_limp) return;
    for (const std::uint32_t top : dangling) character.aim_weights(top, 0, stiffening, 0);
}

void Hold::end(CharacterPart& characters, Character& character) const {
    // It keeps the way that it faces, and its bulk stays where the sweeps have left it: clear of walls.
    const Vec3 up = up_of(characters.core().physics());
    const Quat facing = rotation_between(lean * up, up) * lean * hanging_root;
    const Quat upright = turns ? glm::normalize(facing) : character.motion.root.rotation;
    const Vec3 center = tip.position + bulk_from_tip().position;
    character.held_by = {};
    character.motion.let_go({center - upright * character.bulk.pose.position, upright}, tip.velocity);
    stop_dangling(character);
    if (!was_limp || character.body_mode != BoneBodies::following) return;
    character.aim_weights(no_index, 1, 0, 0);
    characters.ragdolls().apply_weights(character);
}

Pose Hold::bulk_from_tip() const {
    return Pose{tip_rotation() * offset, turns ? lean : no_rotation} * hanging_bulk.pose;
}

void Hold::turn_with_rope(const Pose& mouth, const Vec3& up, float seconds) {
    // Measured from above the mouth, so that a very short rope still has a direction.
    const Vec3 rope = tip.position - (mouth.position + 0.5F * up);
    const Quat wanted = aimed_link(mouth.rotation, grounded ? -up : rope) * glm::conjugate(hanging_tip);
    lean_goal = blend(lean_goal, wanted, lag_share(lean_lag, seconds));
    lean = blend(lean, lean_goal, lag_share(lean_lag, seconds));
}

SweepOutcome Hold::carry_victim(CharacterPart& characters, Character& character, const Pose& mouth, float seconds) {
    const Physics& physics = characters.core().physics();
    const Vec3 before = joint_position();
    const SweepOutcome outcome = characters.sweeper().slide(physics, {hanging_bulk.geometry, bulk_from_tip()},
                                                            tip.position, tip.velocity, seconds);
    grounded = outcome.grounded;
    turn_with_rope(mouth, up_of(physics), seconds);

    const Transform in_mesh = character.bone_in({}, joint);
    const Transform in_root = combine(character.mesh_in_root, in_mesh);
    const Quat rotation = turns ? lean * hanging_joint : character.motion.root.rotation * in_root.rotation;
    character.motion.root =
        solve_root({joint_position(), rotation, in_root.scale}, in_mesh, character.mesh_in_root).pose();
    character.motion.velocity = (joint_position() - before) / seconds;
    return outcome;
}

void Hold::follow_victim(const Character& character) {
    const Transform now = character.bone_in(character.mesh_in_world(), joint);
    if (turns) lean = lean_goal = glm::normalize(now.rotation * glm::conjugate(hanging_joint));
    tip = {now.position - tip_rotation() * offset, character.motion.velocity};
}

void Hold::jump(const Pose& by) {
    tip.position = by.apply(tip.position);
    tip.velocity = by.rotation * tip.velocity;
    reach_from = by.apply(reach_from);
    lean = by.rotation * lean;
    lean_goal = by.rotation * lean_goal;
}

void transfer(Archive& archive, Hold& hold) {
    archive(hold.victim, hold.joint, hold.dangling, hold.was_limp, hold.weighted, hold.turns, hold.offset);
    archive(hold.tip.position, hold.tip.velocity, hold.tip.slack, hold.reach, hold.reach_from, hold.take_up,
            hold.excess);
    archive(hold.hanging_tip, hold.hanging_joint, hold.hanging_root, hold.hanging_bulk, hold.lean, hold.lean_goal);
    archive(hold.grounded, hold.since_obstacle);
}

}  // namespace sunder
