// Catching, hoisting and letting go.
#include "core/errors.h"
#include "physics/owned_bodies.h"
#include "rig/checks.h"
#include "rig/settings.h"
#include "world/chains/chain_system.h"

namespace sunder {
namespace {

/// Looks up the names, and changes nothing.
Result<Grab> hold_on(const Character& character, const GrabDef& def) {
    Grab hold{.weighted = def.weighted, .turns = def.turns, .offset = def.offset};
    if (character.data().root_body != no_index) hold.joint = character.pelvis();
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

Vec3 velocity_of(const Physics& physics, const Character& character, std::uint32_t joint) {
    const std::uint32_t body = character.data().carrier[joint];
    if (!character.limp() || body == no_index) return character.motion.velocity;
    const Result<BodyState> state = physics.state(character.bodies[body].id);
    return state ? state->velocity : Vec3(0);
}

bool hangs_limp(const Character& character) {
    return character.limp() && character.pelvis_blend().weight.to > 0;
}

}  // namespace

Status validate(const GrabDef& def) {
    SUNDER_TRY(require_not_negative("a grab's blend time", def.blend_time));
    return is_sound(def.offset) ? Status() : unsound("a grab's offset");
}

Character* ChainSystem::victim_of(const Chain& chain) const {
    Character* victim = chain.hold ? characters().all().find(chain.victim) : nullptr;
    return victim != nullptr && victim->held_by == chain.id ? victim : nullptr;
}

Status ChainSystem::join_hand(Chain& chain, const Grab& hold, const Character& victim) {
    Physics& physics = core().physics();
    const BodyId body = victim.bodies[victim.data().carrier[hold.joint]].id;
    const Result<Pose> pose = physics.pose(body);
    SUNDER_TRY(pose);
    const Result<BodyId> hand =
        physics.add(BodyDef{.setup = *make_setup(Sphere{tongue_tuning.limp_bulk}),
                            .pose = {hold.joint_position(), pose->rotation},
                            .motion = Motion::kinematic,
                            .collision = profiles::no_collision,
                            .tag = {ObjectId(chain.id).packed(), static_cast<std::uint32_t>(chain.arcs.size() - 1)}});
    SUNDER_TRY(hand);
    chain.hand = *hand;
    constexpr auto any = static_cast<float>(pi);
    SUNDER_TRY(physics.add(JointDef{.a = *hand,
                                    .b = body,
                                    .frame_b = {pose->unapply(hold.joint_position())},
                                    .kind = SwingTwistJoint{any, any, -any, any},
                                    .iterations = ragdoll_tuning.passes_for_whole_body}));
    return {};
}

void ChainSystem::drop_hand(Chain& chain) {
    if (chain.hand) remove_owned(core().physics(), std::exchange(chain.hand, {}));
}

void ChainSystem::take_over(Chain& chain, Grab& hold, Character& victim) {
    drop_hand(chain);
    hold.was_limp = hangs_limp(victim);
    hold.limp = hold.was_limp && !victim.motion.overrules_hold() && victim.data().carrier[hold.joint] != no_index;
    hold.begin(victim, chain.mouth, characters().sweeper().up(), velocity_of(core().physics(), victim, hold.joint));
    if (hold.limp) {
        core().check(join_hand(chain, hold, victim), chain.id);
        return;
    }
    Ragdolls& ragdolls = characters().ragdolls();
    const bool does_without = victim.motion.role == CharacterRole::server && victim.body_mode != BoneBodies::following;
    if (hold.dangling.empty() || does_without || victim.data().bodies.empty() ||
        !core().check(ragdolls.set_bodies(victim, BoneBodies::following), victim.id)) {
        hold.dangling.clear();
    }
    for (const std::uint32_t top : hold.dangling) victim.aim_weights(top, 1, hold.reach.duration, 0);
    ragdolls.apply_weights(victim);
}

Status ChainSystem::grab(Chain& chain, CharacterId victim, const GrabDef& def) {
    SUNDER_TRY(validate(def));
    const Result<Character*> found = characters().find(victim);
    SUNDER_TRY(found);
    Character& character = **found;
    if (chain.loose) return invalid("the chain has lost its mouth, and cannot grab");
    if (victim_of(chain) != nullptr) return invalid("the chain has a victim already: release that first");
    if (character.held_by) return invalid("another chain holds the character: release it first");
    if (chain.anchor.object == ObjectId(victim)) return invalid("a chain cannot grab the character that it hangs from");
    Result<Grab> hold = hold_on(character, def);
    SUNDER_TRY(hold);

    release(chain);
    hold->tip.position = character.bone_in(character.mesh_in_world(), hold->joint).position;
    if (!ways_.plan(chain, *hold)) {
        core().emit({.type = EventType::obstructed, .object = chain.id, .other = victim, .point = hold->tip.position});
        chain.spared = victim;
        return {};
    }
    character.held_by = chain.id;
    take_over(chain, *hold, character);
    chain.take(*std::move(hold), core().step_seconds());
    chain.victim = chain.spared = victim;
    core().emit({.type = EventType::caught,
                 .object = chain.id,
                 .other = victim,
                 .other_part = chain.hold->joint,
                 .point = chain.hold->tip.position});
    return {};
}

void ChainSystem::release(Chain& chain) {
    if (!chain.hold) return;
    const Grab& hold = *chain.hold;
    if (Character* victim = victim_of(chain)) {
        victim->set_free();
        hold.end(*victim, characters().sweeper().up());
        hold.stop_dangling(*victim);
        core().feeds().note_move(victim->id);
        if (hold.was_limp && victim->body_mode == BoneBodies::following) {
            victim->aim_weights(no_index, 1, 0, 0);
            characters().ragdolls().apply_weights(*victim);
        }
    } else if (Character* escaped = characters().all().find(chain.victim); escaped != nullptr && !escaped->held_by) {
        hold.stop_dangling(*escaped);
    }
    core().emit({.type = EventType::detached,
                 .object = chain.id,
                 .other = chain.victim,
                 .other_part = hold.joint,
                 .point = hold.tip.position,
                 .velocity = hold.tip.velocity});
    chain.drop_hold();
    chain.paths = {};
    drop_hand(chain);
}

void ChainSystem::hoist(Chain& chain, Character& victim, const AttachmentPlace& mouth, float seconds) {
    const SlideResult slide = chain.hoist(characters().sweeper(), victim, mouth.world, seconds);
    if (chain.hold->weighted && mouth.body) {
        const Vec3& lead = chain.hold->bends.empty() ? chain.hold->tip.position : chain.hold->bends.front();
        const Vec3 force = normalize_or(lead - mouth.world.position, Vec3(0)) * chain.pull;
        core().check(core().physics().add_force(mouth.body, force, mouth.world.position), chain.id);
    }
    if (!slide.obstructed) return;
    const Hit& hit = characters().sweeper().obstacle();
    core().emit({.type = EventType::obstructed,
                 .object = chain.id,
                 .other = owner_of(hit.body, hit.tag),
                 .other_part = hit.tag.part,
                 .point = hit.point,
                 .normal = -hit.normal,
                 .speed = slide.speed,
                 .material = hit.material});
}

void ChainSystem::advance_hold(Chain& chain, const AttachmentPlace& mouth, float seconds) {
    Character* victim = victim_of(chain);
    if (victim == nullptr) return release(chain);
    chain.advance_reach(seconds);
    const bool gone_limp = victim->held_joint == no_index && !chain.hold->limp;
    if (gone_limp || (chain.hold->limp && !hangs_limp(*victim))) take_over(chain, *chain.hold, *victim);
    const bool follows = victim->motion.overrules_hold();
    follows ? chain.hold->follow_victim(*victim) : hoist(chain, *victim, mouth, seconds);
    ways_.follow(chain, mouth.world, seconds);
    if (core().physics().contains(chain.hand)) {
        const Pose hand{chain.hold->joint_position(), core().physics().pose(chain.hand)->rotation};
        core().check(core().physics().move_to(chain.hand, hand), chain.id);
    }
    if (!follows && chain.overstretched(mouth.world)) release(chain);
    characters().ragdolls().follow(*victim);
}

/// The joints of a ragdoll give a little, and its bones do not. By more than a little, the victim has snagged.
void ChainSystem::pin_limp_victim(Chain& chain, float seconds) {
    Character* victim = victim_of(chain);
    if (victim == nullptr) return;
    Hoist& tip = chain.hold->tip;
    const Vec3 shift = chain.hold->pin_victim(*victim);
    const float excess = glm::length(shift) - tongue_tuning.limp_give;
    if (excess <= 0) return;
    const Vec3 ahead = glm::normalize(shift);
    tip.velocity -= ahead * std::max(glm::dot(tip.velocity, ahead), 0.0F);
    tip.slack -= excess;
    chain.wait_for_victim(seconds);
}

void ChainSystem::find_victim(Chain& chain, float seconds) {
    const auto is_within = [&](const Character& character, float margin) {
        return chain.touches(character.bulk, character.bulk_frame(), character.motion.velocity * seconds, margin);
    };
    const Character* spared = characters().all().find(chain.spared);
    if (spared == nullptr || !is_within(*spared, chain.catch_radius + tongue_tuning.clearance)) chain.spared = {};
    if (chain.catch_radius == 0 || !core().decides()) return;
    characters().all().for_each([&](CharacterId id, const Character& character) {
        const bool is_free = character.catchable && !character.held_by && id != chain.spared;
        if (chain.hold || !is_free || chain.anchor.object == ObjectId(id) || !is_within(character, chain.catch_radius))
            return;
        const Status caught = grab(chain, id, chain.on_catch);
        if (caught) return;
        chain.spared = id;
        core().emit({.type = EventType::warning,
                     .object = chain.id,
                     .other = id,
                     .message = "a chain cannot catch a character: " + caught.error().message});
    });
}

}  // namespace sunder
