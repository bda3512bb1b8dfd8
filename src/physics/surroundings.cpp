#include "physics/surroundings.h"

#include "core/prefetch.h"
#include "physics/data.h"
#include "physics/friction.h"
#include "physics/hull_shape.h"

namespace sunder {

std::span<const Aabb> disturbed_places(const Physics& physics) {
    return physics.data().awake_bodies.disturbed_before();
}

bool is_frozen(const Physics& physics, BodyId body) {
    const BodyRecord* record = physics.data().bodies.find(body);
    return record != nullptr && record->sleep_state.frozen && record->body != nullptr && !record->body->IsActive();
}

bool freeze(Physics& physics, BodyId body) {
    BodyRecord* record = physics.data().bodies.find(body);
    if (record == nullptr || record->body == nullptr || !record->body->IsDynamic() || !record->joints.empty())
        return false;
    physics.data().sleep_manager.freeze(body, *record);
    return true;
}

bool is_mounted_wheel(const Physics& physics, BodyId body) {
    const Physics::Data& data = physics.data();
    const BodyRecord* record = data.bodies.find(body);
    return record != nullptr && std::ranges::any_of(record->joints, [&](JointId id) {
               const JointDef& joint = data.joints.find(id)->def;
               const auto* hinge = std::get_if<HingeJoint>(&joint.kind);
               if (hinge == nullptr || hinge->max_angle - hinge->min_angle < 6.28F) return false;
               const BodyRecord* mount = data.bodies.find(joint.a == body ? joint.b : joint.a);
               const Vec3 center = (joint.a == body ? joint.frame_a : joint.frame_b).unapply(record->form.mass.center);
               return (mount == nullptr || mount->motion != Motion::dynamic) &&
                      length_squared(Vec2(center.y, center.z)) < 1e-4F;
           });
}

float friction_of(const Physics& physics, const BodyShape& shape) {
    const BodyRecord* record = physics.data().bodies.find(shape.body);
    return record != nullptr ? record->properties.friction.value_or(shape.material->friction)
                             : shape.material->friction;
}

void prefetch_pose(const Physics& physics, BodyId body) {
    const BodyRecord* record = physics.data().bodies.find(body);
    if (record == nullptr) return;
    prefetch(record, 1);
    prefetch(&record->target, 1);
}

void prefetch_dynamics(const Physics& physics, BodyId body) {
    const BodyRecord* record = physics.data().bodies.find(body);
    if (record == nullptr) return;
    prefetch(&record->form.mass, sizeof(BodyMass));
    prefetch(&record->sleep_state.pulled_in, 1);
    prefetch_motion(*record);
}

void prefetch_hull(const CookedShape& hull) {
    prefetch(hull.data().shape.GetPtr(), sizeof(HullShape));
}

void prefetch_joint(const Physics& physics, JointId joint) {
    if (const JointRecord* record = physics.data().joints.find(joint)) prefetch(record, sizeof(JointRecord));
}

}  // namespace sunder
