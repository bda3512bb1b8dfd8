#include "world/chains/chain.h"

#include "core/whole.h"
#include "rig/shape_fit.h"

#include <algorithm>

namespace sunder {

float Chain::outside() const {
    float needed = reel.position;
    if (hold) {
        // It leaves the mouth along the throat, and only then turns towards its load.
        const float distance = glm::distance(mouth.position, tip_goal());
        const float straight = std::min(arcs[1] + fade_length / 4, distance / 2);
        needed = std::max(needed, straight + glm::distance(mouth.apply({0, -straight, 0}), tip_goal()));
    }
    return std::clamp(needed, 0.0F, length());
}

void Chain::shape(std::span<const Quat> guide) {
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

bool Chain::touches(const Shape& shape, const Pose& body, const Vec3& travel, float margin) const {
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

void transfer(Archive& archive, Chain& c) {
    GrabDef& grab = c.on_catch;
    archive(c.id, c.arcs, c.radius, c.damping, c.mouth_radius, c.fade_length, c.reel_acceleration, c.catch_radius);
    archive(grab.joint, grab.simulate_below, grab.blend_time, grab.weighted, grab.offset, grab.turns);
    archive(c.anchor, c.rig, c.loose, c.mouth, c.mouth_velocity, c.weight, c.links, c.bones, c.stirred);
    archive(c.reel.position, c.reel.velocity, c.reel.goal, c.reel.speed);
    archive(c.hold, c.pull, c.spared, c.grip, c.grip_shift, c.grip_rotation, c.tautness);
    const std::size_t count = c.arcs.size();
    archive.require(count >= 2 && c.bones.size() == count && c.links.bodies().size() == count);
    archive.require(!c.rig || c.rig->bones.size() == count);
    archive.require(count >= 2 && c.arcs[0] == 0 && c.arcs[1] > 0 && std::ranges::is_sorted(c.arcs));
    archive.require(c.reel_acceleration > 0 && c.fade_length > 0 && c.mouth_radius >= 0 && c.damping >= 0);
}

}  // namespace sunder
