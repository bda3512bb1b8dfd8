// A tongue with a victim.
#include "core/portable_math.h"
#include "rig/settings.h"
#include "rig/tongue.h"

#include <ranges>
#include <utility>

namespace sunder {
namespace {

float swing_damping(const Tongue& tongue, float rope) {
    const float own = tongue.hold->weighted ? 0.1F * tongue.damping : 1 + tongue.damping;
    // Without the second term a swing would quicken without bound as the rope shortens.
    return own + (std::max(-tongue.reel.velocity, 0.0F) + 0.3F) / rope;
}

/// What the load hangs from: the last bend, or else the mouth. From a mouth that faces sideways it hangs off the lips.
Vec3 pivot_of(const Tongue& tongue, const Pose& mouth, const Vec3& up) {
    const Vec3& load = tongue.hold->tip.position;
    for (const Vec3& bend : std::views::reverse(tongue.hold->bends)) {
        if (glm::distance(bend, load) > tongue_tuning.nearest_pivot) return bend;
    }
    const float sideways = std::min(1 + glm::dot(link_direction(mouth.rotation), up), 1.0F);
    return glm::mix(mouth.position, tongue.lips(mouth, load), sideways);
}

}  // namespace

void Tongue::take(Grab begun, float step_seconds) {
    hold = std::move(begun);
    settle_reel();
    const float distance = way_length(mouth, hold->bends, hold->tip.position);
    const float beyond = std::max(distance - length(), 0.0F);
    hold->reached = bones.back().position;
    hold->excess = distance - reel.position;
    hold->take_up = hold->excess - beyond;
    hold->reach.duration =
        std::max({hold->reach.duration, std::sqrt(6 * beyond / tongue_tuning.dragging), step_seconds});
}

void Tongue::drop_hold() {
    if (hold->reach.done()) reel.position = std::max(reel.position, outside());
    grip = {grip.value(), 0, tongue_tuning.letting_go};
    hold.reset();
    pull = tracing = 0;
}

void Tongue::advance_reach(float seconds) {
    const float before = hold->reach.value();
    hold->reach.advance(seconds);
    const float change = hold->take_up * (hold->reach.value() - before);
    if (!reel.running()) reel.goal += change;
    reel.position += change;
}

SlideResult Tongue::hoist(Environment& environment, Figure& victim, const Pose& next_mouth, float seconds) {
    const TongueSettings& tuned = tongue_tuning;
    Hoist& tip = hold->tip;
    const Vec3 pivot = pivot_of(*this, next_mouth, environment.up());
    const float used = way_length(next_mouth, hold->bends, tip.position) - glm::distance(pivot, tip.position);
    const float unreached = hold->excess * (1 - hold->reach.value());
    const float paid_out =
        std::max(std::min(reel.position + unreached, length() + std::max(unreached, 0.0F)) - used, tuned.shortest_rope);
    const Vec3 pivot_velocity = hold->bends.empty() ? (next_mouth.position - mouth.position) / seconds : Vec3(0);
    const HoistRope rope{pivot, pivot_velocity, paid_out, swing_damping(*this, paid_out)};
    const float acceleration = tip.accelerate(rope, environment.gravity(), seconds);
    if (hold->reach.done()) tip.keep_within(pivot, std::max(length() - used, tuned.shortest_rope), seconds);
    SlideResult slide = hold->carry_victim(environment, victim, {pivot, next_mouth.rotation}, seconds);
    tip.measure(rope);

    const float most_taut = hold->weighted ? tuned.most_taut_weighted : tuned.most_taut_unweighted;
    const float taut = std::min(acceleration / tuned.taut_pull, 1.0F) * most_taut;
    tautness += (taut - tautness) * lag_share(tuned.taut_lag, seconds);
    const float traced = !hold->bends_to_tip.empty() && tip.slack < arcs[1] ? 1.0F : 0.0F;
    tracing = std::clamp(traced, tracing - seconds / tuned.letting_go, tracing + seconds / tuned.taut_lag);
    // By the capstan law, against the way that it runs.
    const float rubbing = portable::exp(std::min(hold->grip, 4.0F) * std::clamp(-10 * reel.velocity, -1.0F, 1.0F));
    if (hold->weighted) pull += (victim.mass * acceleration * rubbing - pull) * lag_share(tuned.pull_lag, seconds);

    hold->since_obstacle += seconds;
    if (!slide.obstructed) return slide;
    wait_for_victim(seconds);
    slide.obstructed = std::exchange(hold->since_obstacle, 0.0F) >= tuned.new_obstacle;
    return slide;
}

void Tongue::wait_for_victim(float seconds) {
    const float behind = -tongue_tuning.give - hold->tip.slack;
    if (!hold->reach.done() || behind <= 0) return;
    hold->tip.slack += behind;
    reel.position += behind;
    reel.velocity = std::min(reel.velocity + behind / seconds, 0.0F);
}

bool Tongue::overstretched(const Pose& next_mouth) const {
    const float most = tongue_tuning.tearing_stretch * length() + tongue_tuning.shortest_rope;
    return hold->reach.done() && way_length(next_mouth, hold->bends, hold->tip.position) > most;
}

}  // namespace sunder
