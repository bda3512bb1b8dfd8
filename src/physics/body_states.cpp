#include "physics/body_states.h"

#include "core/errors.h"
#include "physics/host_adapter.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace sunder {
namespace {

Error world_is_full(const JoltSystem& system) {
    return fail(ErrorCode::limit_exceeded, "the world is full: it has room for ", system->GetMaxBodies(),
                " bodies; raise max_bodies");
}

}  // namespace

Status check_room(const Physics::Data& data, std::size_t count) {
    const std::size_t used = data.host_adapter ? data.system->GetNumBodies() : data.bodies.size();
    if (used + count > data.system->GetMaxBodies()) return world_is_full(data.system);
    return data.system.check_tree();
}

Status create_state(Physics::Data& data, BodyId id, BodyRecord& record) {
    JPH::BodyCreationSettings settings(record.form.shape, jolt_point(record.pose.position), jolt(record.pose.rotation),
                                       jolt(record.motion), data.system.layer_of(record));
    settings.mCollisionGroup = data.bodies.collision_group(id);
    settings.mUserData = record.parked_user_data;
    settings.mAllowDynamicOrKinematic = true;
    settings.mMotionQuality = motion_quality(record.properties);
    settings.mMaxLinearVelocity = tuning.max_speed;
    settings.mMaxAngularVelocity = tuning.max_spin;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
    // Jolt orders its work by ids, so they must come out the same after a snapshot is restored.
    const JPH::BodyID wanted(id.index, static_cast<JPH::uint8>(id.generation));
    record.body = data.host_adapter ? data.system.interface().CreateBody(settings)
                                    : data.system.interface().CreateBodyWithID(wanted, settings);
    if (record.body == nullptr) return world_is_full(data.system);
    apply_properties(record);
    if (data.host_adapter) {
        data.host_adapter->note_collision(id, record);
        data.host_adapter->note_tag(id, record);
    }
    if (record.motion != Motion::fixed) {
        record.body->SetLinearVelocityClamped(jolt(record.parked_velocity));
        record.body->SetAngularVelocityClamped(jolt(record.parked_spin));
    }
    data.overlaps.note_change(id);
    return {};
}

void follow_host(Physics::Data& data, BodyId id, BodyRecord& record) {
    const Pose live = data.bodies.pose_of(record);
    if (live == record.pose) return;
    record.pose = live;
    record.moved_in_step = 0;
    data.journal.mark(id.index, body_change::moved);
    data.overlaps.note_change(id);
}

void destroy_states(Physics::Data& data, std::span<const BodyId> ids) {
    // A host may remove bodies between its update and after_update().
    data.sleep_manager.unpin();
    data.ballast.remove_ballast();
    if (data.updating) data.touches.clear();
    for (const BodyId id : ids) {
        const BodyRecord& record = *data.bodies.find(id);
        if (record.body != nullptr && simulates(record.collision.mode)) {
            data.awake_bodies.wake_in(plain(record.body->GetWorldSpaceBounds()).grown(tuning.wake_reach));
        }
    }
    std::vector<JPH::BodyID> leaving;
    for (const BodyId id : ids) {
        BodyRecord& record = *data.bodies.find(id);
        if (record.body == nullptr) continue;
        data.joints.suspend(record);
        if (data.host_adapter) data.host_adapter->forget(id);
        follow_host(data, id, record);
        record.parked_user_data = record.body->GetUserData();
        record.parked_velocity = plain(record.body->GetLinearVelocity());
        record.parked_spin = plain(record.body->GetAngularVelocity());
        leaving.push_back(std::exchange(record.body, nullptr)->GetID());
        data.overlaps.note_change(id);
    }
    if (leaving.empty()) return;
    std::vector<JPH::BodyID> shuffled =
        leaving;  // Removing shuffles the list, and Jolt finds free ids fastest in the order of our slots.
    data.system.interface().RemoveBodies(shuffled.data(), static_cast<int>(shuffled.size()));
    data.system.interface().DestroyBodies(leaving.data(), static_cast<int>(leaving.size()));
    data.system.unsettled = true;
}

void clear(Physics::Data& data) {
    data.joints.clear();
    std::vector<BodyId> all;
    data.bodies.for_each([&](BodyId id, const BodyRecord& /*record*/) { all.push_back(id); });
    if (data.host_adapter) destroy_states(data, all);
    data.bodies.clear();
    data.awake_bodies.clear();
    data.targets.clear();
    data.overlaps.clear();
    data.report = {};
    if (!data.host_adapter) data.system.restart(data.def);
}

void disturb(Physics::Data& data, BodyId id, const BodyRecord& record) {
    if (record.body == nullptr) return;
    data.overlaps.note_change(id);
    data.system.interface().InvalidateContactCache(record.body->GetID());
    data.awake_bodies.wake_in(plain(record.body->GetWorldSpaceBounds()).grown(tuning.wake_reach));
}

}  // namespace sunder
