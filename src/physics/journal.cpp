#include "physics/journal.h"

#include "core/errors.h"
#include "core/prefetch.h"
#include "physics/data.h"

namespace sunder {
namespace {

/// Over a turn of under 16 degrees, a straight blend is within a hundredth of a degree of a steady one.
Quat turned_part_way(const Quat& from, const Quat& to, float share) {
    return glm::dot(from, to) > 0.99F ? glm::normalize(from + (to - from) * share) : slerp(from, to, share);
}

Pose blended_pose(const Physics::Data& data, const BodyRecord& record, float blend) {
    const Pose now = data.bodies.pose_of(record);
    if (blend == 1 || record.moved_in_step == 0 || record.moved_in_step != data.steps || now != record.pose) return now;
    // A body turns about its centre of mass, which may be far from its origin.
    const Vec3& center = record.form.mass.center;
    const Quat rotation = turned_part_way(record.previous_pose.rotation, record.pose.rotation, blend);
    return {glm::mix(record.previous_pose.apply(center), record.pose.apply(center), blend) - rotation * center,
            rotation};
}

}  // namespace

DirtySet& journal(Physics& physics) {
    return physics.data().journal;
}

std::uint32_t body_slot_count(const Physics& physics) {
    return physics.data().bodies.slot_count();
}

BodySummary facts_of(const Physics& physics, std::uint32_t slot) {
    const Physics::Data& data = physics.data();
    const BodyId id = data.bodies.id_at(slot);
    if (!id) return {};
    const BodyRecord& record = *data.bodies.find(id);
    const bool blocks =
        record.body != nullptr && record.collision.mode != CollisionMode::off && record.collision.blocks != 0;
    return {.id = id,
            .tag = record.tag,
            .motion = record.motion,
            .collision = record.collision,
            .matters = blocks && !record.properties.cosmetic && !data.proxies.contains(id),
            .material = record.material,
            .setup = &record.form.scaled,
            .modes = record.form.modes};
}

BodyPoses poses_of(const Physics& physics, BodyId body, float blend) {
    const BodyRecord& record = *physics.data().bodies.find(body);
    return {record.pose, blended_pose(physics.data(), record, blend)};
}

void prefetch_poses(const Physics& physics, BodyId body) {
    const BodyRecord* record = physics.data().bodies.find(body);
    if (record == nullptr) return;
    prefetch(&record->pose, 2 * sizeof(Pose) + sizeof(record->moved_in_step));
    prefetch(&record->form.mass.center, sizeof(Vec3));
}

Result<Pose> Physics::interpolated_pose(BodyId body, float blend) const {
    SUNDER_TRY(require_between("the blend between two poses", blend, 0, 1));
    const BodyRecord* record = data_->bodies.find(body);
    return record != nullptr ? blended_pose(*data_, *record, blend) : pose(body);
}

}  // namespace sunder
