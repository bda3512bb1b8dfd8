#include "rig/tongue.h"

#include "core/saturate.h"
#include "core/stack_vector.h"
#include "rig/settings.h"
#include "rig/shape_fit.h"

#include <algorithm>
#include <utility>

namespace sunder {

Vec3 Tongue::lips(const Pose& at, const Vec3& load) const {
    return at.apply({0, -std::min(arcs[1] + fade_length / 4, glm::distance(at.position, load) / 2), 0});
}

float Tongue::way_length(const Pose& at, std::span<const Vec3> bends, const Vec3& load) const {
    Vec3 from = lips(at, load);
    float sum = glm::distance(at.position, from);
    for (const Vec3& bend : bends) sum += glm::distance(std::exchange(from, bend), bend);
    return sum + glm::distance(from, load);
}

float Tongue::outside() const {
    const float needed = hold ? way_length(mouth, hold->bends_to_tip, tip_goal()) : 0;
    return std::clamp(std::max(reel.position - withheld, needed), 0.0F, length());
}

void Tongue::shape(std::span<const Quat> guide) {
    if (loose) mouth = bones[0];
    Throat place = throat(mouth);
    shape_chain(place, guide, weight.value(), bones);
    Pose& tip = bones.back();
    if (hold) {
        grip = hold->reach;
        grip_shift = tip_goal() - tip.position;
        grip_rotation = hold->tip_rotation();
    } else if (grip.done()) {
        return;
    }
    const Vec3 goal = tip.position + grip_shift * (hold ? 1 : grip.value());
    pull_taut(place, goal - mouth.position, tautness * grip.value(), bones);
    if (hold && tracing > 0) {
        StackVector<Vec3, 64> way;
        way.push_back(lips(mouth, goal));
        way.insert(way.end(), hold->bends_to_tip.begin(), hold->bends_to_tip.end());
        way.push_back(goal);
        lay_along(place, way, tracing, bones);
    }
    pin_tip(place, goal, bones);
    tip.rotation = blend(tip.rotation, grip_rotation, grip.value());
}

bool Tongue::touches(const Shape& shape, const Pose& body, const Vec3& travel, float margin) const {
    Aabb swept = shape_bounds(shape, body);
    swept.include({swept.min - travel, swept.max - travel});
    swept = swept.grown(margin + radius);
    const int samples = 1 + saturate_to_int<int>(glm::length(travel) / 0.05F, 0, 32);
    const Throat place = throat(mouth);
    for (std::size_t i = 0; i + 1 < bones.size(); ++i) {
        Aabb box;
        box.include(bones[i].position);
        box.include(bones[i + 1].position);
        if (place.past_mouth(i + 1) <= 0 || !box.overlaps(swept)) continue;
        const Shape link{Capsule{radius, arcs[i + 1] - arcs[i]}};
        for (int k = 0; k < samples; ++k) {
            const Vec3 shift = travel * (static_cast<float>(k) / static_cast<float>(samples));
            if (shapes_touch(link, {box.center() + shift, bones[i].rotation}, shape, body, margin)) return true;
        }
    }
    return false;
}

void Tongue::advance(const Figure* host, float seconds) {
    stirred |= hold || !weight.done() || !grip.done();
    weight.advance(seconds);
    grip.advance(seconds);

    const float before = reel.position;
    if (host != nullptr) {
        const float depth = rig->root_depth(*host);
        // Rounding in a moving head must not wind the reel.
        if (std::abs(depth - rig->drawn_in) > 1e-4F) reel.shift(std::exchange(rig->drawn_in, depth) - depth);
        stirred |= host->unsettled;
    }
    stirred |= reel.running() || reel.position != before || withheld > 0;
    withheld = std::max(withheld - tongue_tuning.let_out_speed * seconds, 0.0F);
    reel.advance(reel_acceleration, seconds);
}

void Tongue::jump(const Pose& by) {
    for (Pose& bone : bones) bone = by * bone;
    mouth_velocity = by.rotation * mouth_velocity;
    grip_shift = by.rotation * grip_shift;
    grip_rotation = by.rotation * grip_rotation;
    stirred = true;
}

void Tongue::settle_reel() {
    if (!reel.running()) reel.goal -= withheld;
    reel.position -= std::exchange(withheld, 0.0F);
}

void Tongue::come_loose() {
    loose = true;
    withheld = 0;
    throat_depth = infinity;
    reel = {length(), 0, length()};
    weight = Fade::held_at(1);
    grip = {};
}

}  // namespace sunder
