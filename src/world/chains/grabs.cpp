// Catching, hoisting and letting go.
#include "core/errors.h"
#include "rig/checks.h"
#include "world/chains/chain_part.h"

namespace sunder {
namespace {

constexpr float dragging = 30;         ///< The most, in m/s², at which a far victim is drawn to the tip.
constexpr float taut_pull = 5;         ///< In m/s², at which a load straightens the chain fully.
constexpr float letting_go = 0.3F;     ///< Seconds in which the drawn tip goes back to physics.
constexpr float new_obstacle = 0.25F;  ///< Seconds without one, before another is reported.
constexpr float shortest_rope = 0.05F;
constexpr float give = 0.01F;      ///< How far the reel runs ahead of a victim that is stuck.
constexpr float clearance = 0.2F;  ///< Past the catch radius, before the last victim can be caught again.

float swing_damping(const Chain& chain, float rope) {
    const float own = chain.hold->weighted ? 0.1F * chain.damping : 1 + chain.damping;
    // Without the second term a swing would quicken without bound as the rope shortens.
    return own + (std::max(-chain.reel.velocity, 0.0F) + 0.3F) / rope;
}

/// Runs the reach on, in which the chain takes up its slack or pays out.
void advance_reach(Chain& chain, float seconds) {
    Hold& hold = *chain.hold;
    const float before = hold.reach.value();
    hold.reach.advance(seconds);
    const float change = hold.take_up * (hold.reach.value() - before);
    if (!chain.reel.running()) chain.reel.goal += change;
    chain.reel.position += change;
}

}  // namespace

Status validate(const GrabDef& def) {
    SUNDER_TRY(require_not_negative("a grab's blend time", def.blend_time));
    return is_sound(def.offset) ? Status() : unsound("a grab's offset");
}

Character* ChainPart::victim_of(const Chain& chain) const {
    Character* victim = chain.hold ? characters().all().find(chain.hold->victim) : nullptr;
    return victim != nullptr && victim->held_by == chain.id ? victim : nullptr;
}

Status ChainPart::grab(Chain& chain, CharacterId victim, const GrabDef& def) {
    SUNDER_TRY(validate(def));
    const Result<Character*> found = characters().find(victim);
    SUNDER_TRY(found);
    Character& character = **found;
    if (chain.loose) return invalid("the chain has lost its mouth, and cannot grab");
    if (victim_of(chain) != nullptr) return invalid("the chain has a victim already: release that first");
    if (character.held_by) return invalid("another chain holds the character: release it first");
    if (chain.anchor.object == ObjectId(victim)) return invalid("a chain cannot grab the character that it hangs from");
    Result<Hold> hold = Hold::create(character, def);
    SUNDER_TRY(hold);

    release(chain);
    character.held_by = chain.id;
    hold->begin(characters(), character, chain.mouth);
    const float distance = glm::distance(chain.mouth.position, hold->tip.position);
    const float beyond = std::max(distance - chain.length(), 0.0F);
    hold->reach_from = chain.bones.back().position;
    hold->excess = distance - chain.reel.position;
    hold->take_up = hold->excess - beyond;
    hold->reach.duration = std::max({def.blend_time, std::sqrt(6 * beyond / dragging), core().step_seconds()});
    chain.hold = *std::move(hold);
    chain.spared = victim;
    core().emit({.type = EventType::caught,
                 .object = chain.id,
                 .other = victim,
                 .other_part = chain.hold->joint,
                 .point = chain.hold->tip.position});
    return {};
}

void ChainPart::release(Chain& chain) {
    if (!chain.hold) return;
    const Hold& hold = *chain.hold;
    if (Character* victim = victim_of(chain)) {
        hold.end(characters(), *victim);
        core().feeds().note_move(victim->id);
    } else if (Character* escaped = characters().all().find(hold.victim); escaped != nullptr && !escaped->held_by) {
        hold.stop_dangling(*escaped);
    }
    core().emit({.type = EventType::detached,
                 .object = chain.id,
                 .other = hold.victim,
                 .other_part = hold.joint,
                 .point = hold.tip.position,
                 .velocity = hold.tip.velocity});
    if (hold.reach.done()) chain.reel.position = std::max(chain.reel.position, chain.outside());
    chain.grip = {chain.grip.value(), 0, letting_go};
    chain.hold.reset();
    chain.pull = 0;
}

void ChainPart::hoist(Chain& chain, Character& victim, const AttachmentPlace& mouth, float seconds) {
    Hold& hold = *chain.hold;
    const Vec3& pivot = mouth.world.position;
    const float unreached = hold.excess * (1 - hold.reach.value());
    const float length =
        std::max(std::min(chain.reel.position + unreached, chain.length() + std::max(unreached, 0.0F)), shortest_rope);
    const HoistRope rope{pivot, (pivot - chain.mouth.position) / seconds, length, swing_damping(chain, length)};
    const float pull = hold.tip.accelerate(rope, core().physics().gravity(), seconds);
    if (hold.reach.done()) hold.tip.keep_within(pivot, chain.length(), seconds);
    const SweepOutcome outcome = hold.carry_victim(characters(), victim, mouth.world, seconds);
    hold.tip.measure(rope);

    const float taut = std::min(pull / taut_pull, 1.0F) * (hold.weighted ? 0.95F : 0.6F);
    chain.tautness += (taut - chain.tautness) * lag_share(0.15F, seconds);
    if (hold.weighted) chain.pull += (victim.mass * pull - chain.pull) * lag_share(0.05F, seconds);
    if (hold.weighted && mouth.body) {
        (void)core().physics().add_force(mouth.body, normalize_or(hold.tip.position - pivot, Vec3(0)) * chain.pull,
                                         pivot);
    }
    hold.since_obstacle += seconds;
    if (!outcome.obstacle) return;
    if (hold.reach.done() && hold.tip.slack < -give) {
        const float behind = -give - std::exchange(hold.tip.slack, -give);
        chain.reel.position += behind;
        chain.reel.velocity = std::min(chain.reel.velocity + behind / seconds, 0.0F);
    }
    if (std::exchange(hold.since_obstacle, 0.0F) < new_obstacle) return;
    const Hit& hit = *outcome.obstacle;
    core().emit({.type = EventType::obstructed,
                 .object = chain.id,
                 .other = owner_of(hit.body, hit.tag),
                 .other_part = hit.tag.part,
                 .point = hit.point,
                 .normal = -hit.normal,
                 .speed = outcome.speed,
                 .material = hit.material});
}

void ChainPart::advance_hold(Chain& chain, const AttachmentPlace& mouth, float seconds) {
    Character* victim = victim_of(chain);
    if (victim == nullptr) return release(chain);
    advance_reach(chain, seconds);
    if (victim->motion.overrules_hold()) {
        chain.hold->follow_victim(*victim);
    } else {
        hoist(chain, *victim, mouth, seconds);
        // A mouth that moves off while its victim is stuck loses it.
        const float distance = glm::distance(mouth.world.position, chain.hold->tip.position);
        if (chain.hold->reach.done() && distance > 1.03F * chain.length() + shortest_rope) release(chain);
    }
    characters().ragdolls().follow(*victim);
}

void ChainPart::look_for_prey(Chain& chain, float seconds) {
    const auto is_within = [&](const Character& character, float margin) {
        return chain.touches(character.bulk, character.bulk_frame(), character.motion.velocity * seconds, margin);
    };
    const Character* spared = characters().all().find(chain.spared);
    if (spared == nullptr || !is_within(*spared, chain.catch_radius + clearance)) chain.spared = {};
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
