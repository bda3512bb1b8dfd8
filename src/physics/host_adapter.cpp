#include "physics/host_adapter.h"

#include "core/saturate.h"
#include "physics/body_states.h"

#include <cmath>

namespace sunder {

HostAdapter::HostAdapter(Physics::Data& data) : data_(data), host_(*data.system.host()) {
    host_.system->AddStepListener(this);
}

HostAdapter::~HostAdapter() {
    host_.system->RemoveStepListener(this);
}

void HostAdapter::note_collision(BodyId id, const BodyRecord& record) {
    const bool stops_pawns =
        !record.properties.cosmetic && record.collision.response_to(Channel::pawn) == Response::block;
    const bool simulated = simulates(record.collision.mode);
    const bool passable = simulated && !stops_pawns && !host_.layer_of;
    set_listed(passable_, id, passable);
    record.body->SetIsSensor(passable || !simulated);
}

void HostAdapter::note_tag(BodyId id, const BodyRecord& record) const {
    if (host_.user_data_of) record.body->SetUserData(host_.user_data_of(id, record.tag));
}

void HostAdapter::forget(BodyId id) {
    set_listed(passable_, id, false);
}

void HostAdapter::after_update() {
    if (std::exchange(simulating_, false)) set_passable_sensors(true);
}

void HostAdapter::set_passable_sensors(bool sensors) {
    for (const BodyId id : passable_) data_.bodies.find(id)->body->SetIsSensor(sensors);
}

void HostAdapter::OnStep(const JPH::PhysicsStepListenerContext& context) {
    if (!data_.updating) return;
    const bool first = !std::exchange(simulating_, true);
    const bool was_split = data_.collision_steps > 1;
    if (first) {
        set_passable_sensors(false);
        data_.sleep_manager.pin();
        data_.ballast.take_on(data_.awake_bodies.awake_before_step());
        data_.ballast.take_on(data_.sleep_manager.frozen());
        const float steps = std::round(data_.step_seconds / context.mDeltaTime);
        collision_steps_left_ = data_.collision_steps = saturate_to_int<std::uint32_t>(steps, 1, 1024);
    }
    if (was_split || data_.collision_steps > 1) data_.joints.begin_collision_step(first, collision_steps_left_);
    if (collision_steps_left_ > 1) --collision_steps_left_;
}

BodyId from_jolt(const Physics& physics, const JPH::BodyID& body) {
    const JPH::Body* found = body.IsInvalid() ? nullptr : physics.data().system.find(body);
    return found != nullptr ? physics.data().bodies.id_of(*found) : BodyId{};
}

JPH::BodyID to_jolt(const Physics& physics, BodyId body) {
    const JPH::Body* found = physics.data().bodies.jolt_body(body);
    return found != nullptr ? found->GetID() : JPH::BodyID();
}

void after_jolt_restore(Physics& physics) {
    Physics::Data& data = physics.data();
    data.bodies.for_each([&](BodyId id, BodyRecord& record) { follow_host(data, id, record); });
}

}  // namespace sunder
