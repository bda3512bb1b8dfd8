#include "physics/kinematic_targets.h"

namespace sunder {

void KinematicTargets::set(BodyId id, BodyRecord& record, const Pose& target) {
    if (!record.target) targeted_.push_back(id);
    record.target = target;
}

void KinematicTargets::cancel(BodyId id, BodyRecord& record) {
    record.target.reset();
    if (record.motion == Motion::kinematic) erase_one(arrived_, id);
}

void KinematicTargets::follow(float seconds) {
    for (const BodyId id : arrived_) {
        const BodyRecord* record = bodies_.find(id);
        if (record != nullptr && !record->target && record->body != nullptr && record->motion == Motion::kinematic) {
            record->body->ResetMotion();
        }
    }
    arrived_.clear();
    bodies_.for_live(targeted_, [&](BodyId id, BodyRecord& record) {
        const std::optional<Pose> target = std::exchange(record.target, std::nullopt);
        if (!target || record.body == nullptr || record.motion == Motion::fixed) return;
        JPH::Body& body = *record.body;
        if (record.motion == Motion::kinematic) arrived_.push_back(id);
        // Rounding must not keep a body that is already there awake.
        if (*target == record.pose && record.motion == Motion::kinematic) return body.ResetMotion();
        body.MoveKinematic(jolt_point(target->position), jolt(target->rotation), seconds);
        if (body.IsActive() || !body.IsInBroadPhase()) return;
        if (!body.GetLinearVelocity().IsNearZero() || !body.GetAngularVelocity().IsNearZero()) {
            system_.interface().ActivateBody(body.GetID());
        }
    });
    targeted_.clear();
}

void KinematicTargets::clear() {
    targeted_.clear();
    arrived_.clear();
}

}  // namespace sunder
