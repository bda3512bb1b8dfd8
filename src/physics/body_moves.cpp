// Moving and pushing bodies.
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/data.h"

namespace sunder {
namespace {

/// Checks a push, and calls `apply(body)` if the body is dynamic.
template <class Apply>
Status push(const Physics& physics, BodyId id, const Vec3& amount, const std::optional<Vec3>& point, Apply apply) {
    if (!physics.contains(id)) return stale_body();
    constexpr float greatest = 1e14F;
    if (!(length_squared(amount) <= greatest * greatest)) {
        return invalid("a force, torque or impulse must be finite, and at most ", greatest);
    }
    if (point) SUNDER_TRY(check_vector("the point of a force or impulse", *point));
    JPH::Body* body = physics.data().jolt_body(id);
    if (body == nullptr || !body->IsDynamic() || !body->IsInBroadPhase() || amount == Vec3(0)) return {};
    apply(*body);
    // The sleep timer of a body that is awake runs on, so that it can come to rest under a steady force.
    if (!body->IsActive()) physics.data().interface().ActivateBody(body->GetID());
    return {};
}

}  // namespace

Status Physics::teleport(BodyId body, const Pose& pose) {
    Data& data = *data_;
    BodyRecord* record = data.bodies.find(body);
    if (record == nullptr) return stale_body();
    SUNDER_TRY(check_pose("a body", pose));
    record->pose = normalized(pose);
    record->moved_in_step = 0;
    data.journal.mark(body.index, body_change::moved);
    record->target.reset();
    if (record->body == nullptr) return {};

    const bool holds_things_up = simulates(record->collision.mode);
    if (holds_things_up) data.disturb(body, *record);
    data.interface().SetPositionAndRotation(record->body->GetID(), jolt_point(record->pose.position),
                                            jolt(record->pose.rotation), JPH::EActivation::Activate);
    if (holds_things_up) data.disturb(body, *record);
    for (const JointId id : record->joints) {
        if (JPH::TwoBodyConstraint* constraint = data.joints.find(id)->constraint) {
            constraint->ResetWarmStart();
            data.wake_bodies_of(*constraint);
        }
    }
    data.changed.push_back(body);
    data.unsettled = true;
    return {};
}

Status Physics::move_to(BodyId body, const Pose& pose) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    if (record->motion == Motion::fixed)
        return invalid("a static body has no velocity: teleport it, or make it kinematic");
    if (record->body == nullptr) return teleport(body, pose);
    SUNDER_TRY(check_pose("a body's target", pose));
    if (!record->target) data_->targeted.push_back(body);
    record->target = normalized(pose);
    return {};
}

Status Physics::set_velocity(BodyId body, const Vec3& velocity, const Vec3& angular_velocity) {
    if (!contains(body)) return stale_body();
    SUNDER_TRY(check_vector("a body's velocity", velocity));
    SUNDER_TRY(check_vector("a body's angular velocity", angular_velocity));
    if (state(body)->motion == Motion::fixed) return invalid("a static body has no velocity: make it kinematic");
    if (BodyRecord* record = data_->bodies.find(body)) {
        record->parked_velocity = velocity;
        record->parked_spin = angular_velocity;
        record->target.reset();
        if (record->motion == Motion::kinematic) erase_one(data_->arrived, body);
    }
    if (const JPH::Body* live = data_->jolt_body(body)) {
        data_->interface().SetLinearAndAngularVelocity(live->GetID(), jolt(velocity), jolt(angular_velocity));
    }
    return {};
}

Status Physics::add_force(BodyId body, const Vec3& force, const std::optional<Vec3>& point) {
    return push(*this, body, force, point, [&](JPH::Body& live) {
        point ? live.AddForce(jolt(force), jolt_point(*point)) : live.AddForce(jolt(force));
    });
}

Status Physics::add_torque(BodyId body, const Vec3& torque) {
    return push(*this, body, torque, {}, [&](JPH::Body& live) { live.AddTorque(jolt(torque)); });
}

Status Physics::add_impulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point) {
    return push(*this, body, impulse, point, [&](JPH::Body& live) {
        point ? live.AddImpulse(jolt(impulse), jolt_point(*point)) : live.AddImpulse(jolt(impulse));
    });
}

Status Physics::add_angular_impulse(BodyId body, const Vec3& impulse) {
    return push(*this, body, impulse, {}, [&](JPH::Body& live) { live.AddAngularImpulse(jolt(impulse)); });
}

Status Physics::wake(BodyId body) {
    if (!contains(body)) return stale_body();
    const JPH::Body* live = data_->jolt_body(body);
    if (live != nullptr && !live->IsStatic() && live->IsInBroadPhase()) data_->interface().ActivateBody(live->GetID());
    return {};
}

void Physics::wake(const Aabb& box) {
    data_->wake_in(box);
}

Status Physics::put_to_sleep(BodyId body) {
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    if (record->body != nullptr) data_->interface().DeactivateBody(record->body->GetID());
    return {};
}

}  // namespace sunder
