#include "physics/runaways.h"

#include "physics/checks.h"
#include "physics/data.h"

namespace sunder {
namespace {

bool is_sound(const JPH::Body& body) {
    return in_range(plain(body.GetPosition())) && body.GetRotation().IsNormalized(0.5F) &&
           !body.GetLinearVelocity().IsNaN() && !body.GetAngularVelocity().IsNaN();
}

void stop(Physics::Data& data, const BodyRecord& record) {
    const JPH::BodyID id = record.body->GetID();
    data.system.interface().SetPositionAndRotation(id, jolt_point(record.pose.position), jolt(record.pose.rotation),
                                                   JPH::EActivation::DontActivate);
    record.body->ResetMotion();
    data.system.interface().InvalidateContactCache(id);
    for (const JointId joint : record.joints) {
        data.joints.find(joint)->start_cold();
    }
}

}  // namespace

void stop_if_runaway(Physics::Data& data, BodyId id, const BodyRecord& record) {
    if (is_sound(*record.body)) return;
    stop(data, record);
    data.runaways.push_back(id);
}

bool has_runaways(const Physics::Data& data) {
    bool found = false;
    data.bodies.for_each([&](BodyId /*id*/, const BodyRecord& record) {
        found = found || (record.body != nullptr && !is_sound(*record.body));
    });
    return found;
}

std::span<const BodyId> runaways(const Physics& physics) {
    return physics.data().runaways;
}

}  // namespace sunder
