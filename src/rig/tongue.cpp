#include "rig/tongue.h"

#include "core/whole.h"
#include "rig/shape_fit.h"

#include <algorithm>
#include <utility>

namespace sunder {

float Tongue::outside() const {
    float needed = reel.position;
    if (hold) {
        // It leaves the mouth along the throat, and only then turns towards its load.
        const float distance = glm::distance(mouth.position, tip_goal());
        const float straight = std::min(arcs[1] + fade_length / 4, distance / 2);
        needed = std::max(needed, straight + glm::distance(mouth.apply({0, -straight, 0}), tip_goal()));
    }
    return std::clamp(needed, 0.0F, length());
}

void Tongue::shape(std::span<const Quat> guide) {
    if (loose) mouth = bones[0];
    const Throat place = throat(mouth);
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
    pin_tip(place, goal, bones);
    tip.rotation = blend(tip.rotation, grip_rotation, grip.value());
}

bool Tongue::touches(const Shape& shape, const Pose& body, const Vec3& travel, float margin) const {
    Aabb swept = shape_bounds(shape, body);
    swept.include({swept.min - travel, swept.max - travel});
    swept = swept.grown(margin + radius);
    const int samples = 1 + to_whole<int>(glm::length(travel) / 0.05F, 0, 32);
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
    stirred |= reel.running() || reel.position != before;
    reel.advance(reel_acceleration, seconds);
}

void Tongue::jump(const Pose& by) {
    for (Pose& bone : bones) bone = by * bone;
    mouth_velocity = by.rotation * mouth_velocity;
    grip_shift = by.rotation * grip_shift;
    grip_rotation = by.rotation * grip_rotation;
    stirred = true;
}

void Tongue::come_loose() {
    loose = true;
    reel = {length(), 0, length()};
    weight = Fade::held_at(1);
    grip = {};
}

}  // namespace sunder
