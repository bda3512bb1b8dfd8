// A tongue with a victim.
#include "rig/settings.h"
#include "rig/tongue.h"

#include <utility>

namespace sunder {
namespace {

float swing_damping(const Tongue& tongue, float rope) {
    const float own = tongue.hold->weighted ? 0.1F * tongue.damping : 1 + tongue.damping;
    // Without the second term a swing would quicken without bound as the rope shortens.
    return own + (std::max(-tongue.reel.velocity, 0.0F) + 0.3F) / rope;
}

}  // namespace

void Tongue::take(Hold begun, float step_seconds) {
    hold = std::move(begun);
    const float distance = glm::distance(mouth.position, hold->tip.position);
    const float beyond = std::max(distance - length(), 0.0F);
    hold->reach_from = bones.back().position;
    hold->excess = distance - reel.position;
    hold->take_up = hold->excess - beyond;
    hold->reach.duration =
        std::max({hold->reach.duration, std::sqrt(6 * beyond / tongue_tuning.dragging), step_seconds});
}

void Tongue::drop_hold() {
    if (hold->reach.done()) reel.position = std::max(reel.position, outside());
    grip = {grip.value(), 0, tongue_tuning.letting_go};
    hold.reset();
    pull = 0;
}

void Tongue::advance_reach(float seconds) {
    const float before = hold->reach.value();
    hold->reach.advance(seconds);
    const float change = hold->take_up * (hold->reach.value() - before);
    if (!reel.running()) reel.goal += change;
    reel.position += change;
}

Slide Tongue::hoist(Scenery& scenery, Figure& victim, const Pose& next_mouth, float seconds) {
    const TongueSettings& tuned = tongue_tuning;
    Hoist& tip = hold->tip;
    const Vec3& pivot = next_mouth.position;
    const float unreached = hold->excess * (1 - hold->reach.value());
    const float paid_out =
        std::max(std::min(reel.position + unreached, length() + std::max(unreached, 0.0F)), tuned.shortest_rope);
    const HoistRope rope{pivot, (pivot - mouth.position) / seconds, paid_out, swing_damping(*this, paid_out)};
    const float acceleration = tip.accelerate(rope, scenery.gravity(), seconds);
    if (hold->reach.done()) tip.keep_within(pivot, length(), seconds);
    Slide slide = hold->carry_victim(scenery, victim, next_mouth, seconds);
    tip.measure(rope);

    const float most_taut = hold->weighted ? tuned.most_taut_weighted : tuned.most_taut_unweighted;
    const float taut = std::min(acceleration / tuned.taut_pull, 1.0F) * most_taut;
    tautness += (taut - tautness) * lag_share(tuned.taut_lag, seconds);
    if (hold->weighted) pull += (victim.mass * acceleration - pull) * lag_share(tuned.pull_lag, seconds);

    hold->since_obstacle += seconds;
    if (!slide.obstructed) return slide;
    if (hold->reach.done() && tip.slack < -tuned.give) {
        const float behind = -tuned.give - std::exchange(tip.slack, -tuned.give);
        reel.position += behind;
        reel.velocity = std::min(reel.velocity + behind / seconds, 0.0F);
    }
    slide.obstructed = std::exchange(hold->since_obstacle, 0.0F) >= tuned.new_obstacle;
    return slide;
}

bool Tongue::overstretched(const Vec3& next_mouth) const {
    const float most = tongue_tuning.tearing_stretch * length() + tongue_tuning.shortest_rope;
    return hold->reach.done() && glm::distance(next_mouth, hold->tip.position) > most;
}

}  // namespace sunder
