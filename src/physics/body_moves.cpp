// Moving and pushing bodies.
#include "core/errors.h"
#include "physics/body_states.h"
#include "physics/checks.h"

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
    JPH::Body* body = physics.data().bodies.jolt_body(id);
    if (body == nullptr || !body->IsDynamic() || !body->IsInBroadPhase() || amount == Vec3(0)) return {};
    apply(*body);
    // The sleep timer of a body that is awake runs on, so that it can come to rest under a steady force.
    if (!body->IsActive()) physics.data().system.interface().ActivateBody(body->GetID());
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
    if (holds_things_up) disturb(data, body, *record);
    data.system.interface().SetPositionAndRotation(record->body->GetID(), jolt_point(record->pose.position),
                                                   jolt(record->pose.rotation), JPH::EActivation::Activate);
    if (holds_things_up) disturb(data, body, *record);
    for (const JointId id : record->joints) {
        JointRecord& joint = *data.joints.find(id);
        joint.start_cold();
        data.joints.wake_bodies_of(joint);
    }
    data.overlaps.note_change(body);
    data.system.unsettled = true;
    return {};
}

Status Physics::move_to(BodyId body, const Pose& pose) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    if (record->motion == Motion::fixed)
        return invalid("a static body has no velocity: teleport it, or make it kinematic");
    if (record->body == nullptr) return teleport(body, pose);
    SUNDER_TRY(check_pose("a body's target", pose));
    data_->targets.set(body, *record, normalized(pose));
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
        data_->targets.cancel(body, *record);
    }
    if (const JPH::Body* live = data_->bodies.jolt_body(body)) {
        data_->system.interface().SetLinearAndAngularVelocity(live->GetID(), jolt(velocity), jolt(angular_velocity));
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
    const JPH::Body* live = data_->bodies.jolt_body(body);
    if (live != nullptr && !live->IsStatic() && live->IsInBroadPhase())
        data_->system.interface().ActivateBody(live->GetID());
    return {};
}

void Physics::wake(const Aabb& box) {
    data_->awake_bodies.wake_in(box);
}

Status Physics::put_to_sleep(BodyId body) {
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    if (record->body != nullptr) data_->system.interface().DeactivateBody(record->body->GetID());
    return {};
}

}  // namespace sunder
