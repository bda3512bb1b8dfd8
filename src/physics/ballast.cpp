#include "physics/ballast.h"

namespace sunder {

void Ballast::take_on(std::span<const BodyId> bodies) {
    bodies_.for_live(bodies, [&](BodyId /*id*/, BodyRecord& record) {
        if (record.body == nullptr || !record.body->IsDynamic()) return;
        const float mass = record.form.mass.mass + (record.ballast > 0 ? load(record) : 0);
        const bool cold = std::exchange(record.solved_mass, mass) > tuning.cold_start_ratio * mass;
        // Jolt would else keep the points of the last step, which tell its contacts whether they start cold.
        if (std::exchange(record.starts_cold, cold) || cold) {
            system_->GetBodyInterfaceNoLock().InvalidateContactCache(record.body->GetID());
        }
    });
}

float Ballast::load(const BodyRecord& record) {
    // Above a crawl the ballast shrinks, so that it never carries more energy than it has at that speed.
    JPH::MotionProperties& motion = *record.body->GetMotionProperties();
    const float speed = speed_of(*record.body);
    const float crawl = tuning.ballast_speed;
    const float carried = record.ballast * (speed > crawl ? crawl * crawl / (speed * speed) : 1);
    const float scale = 1 / (1 + carried / record.form.mass.mass);
    const BallastedBody& was =
        ballasted_.emplace_back(&motion, motion.GetInverseMass(), motion.GetInverseInertiaDiagonal());
    motion.SetInverseMass(scale * was.inverse_mass);
    motion.SetInverseInertia(scale * was.inverse_inertia, motion.GetInertiaRotation());
    return carried;
}

void Ballast::remove_ballast() {
    for (const auto& [motion, inverse_mass, inverse_inertia] : ballasted_) {
        motion->SetInverseMass(inverse_mass);
        motion->SetInverseInertia(inverse_inertia, motion->GetInertiaRotation());
    }
    ballasted_.clear();
}

void Ballast::weigh(std::span<const BodyId> moved, std::span<const Touch> touches) {
    for (const BodyId id : moved) {
        BodyRecord& record = *bodies_.find(id);
        // A load that rocks touches in one step and not in the next.
        record.ballast *= tuning.ballast_kept;
        if (record.ballast < 0.1F * record.form.mass.mass) record.ballast = 0;
    }
    for (const Touch& touch : touches) {
        if (touch.other_mass == infinity || touch.rise < tuning.least_upward || touch.depth < -tuning.resting_gap)
            continue;
        BodyRecord& record = *bodies_.find(touch.body);
        if (record.tag.owner == 0 || !record.joints.empty() || record.properties.cosmetic) continue;
        record.ballast = std::max(record.ballast, touch.other_mass / tuning.most_mass_ratio - record.form.mass.mass);
    }
}

}  // namespace sunder
