#include "physics/ropes.h"

#include "core/errors.h"
#include "physics/checks.h"
#include "physics/data.h"
#include "physics/rope_constraint.h"

#include <algorithm>

namespace sunder {
namespace {

const JointRecord* live_rope(const Physics& physics, JointId id) {
    const JointRecord* record = physics.data().joints.find(id);
    const bool live = record != nullptr && record->constraint != nullptr;
    return live && std::holds_alternative<DistanceJoint>(record->def.kind) ? record : nullptr;
}

float first_impulse(const JointRecord& rope) {
    return std::abs(static_cast<const RopeConstraint&>(*rope.constraint).impulse());
}

}  // namespace

Status set_rope(Physics& physics, JointId& rope, const RopeDef& def) {
    JointTable& joints = physics.data().joints;
    JointRecord* record = joints.find(rope);
    if (record == nullptr || record->def != def.joint) {
        SUNDER_TRY(check(def.joint));
        for (const BodyId body : {def.joint.a, def.joint.b}) {
            if (body && !physics.contains(body)) return stale_body();
        }
        if (record != nullptr) {
            joints.change(rope, *record, def.joint);
        } else {
            rope = joints.add({def.joint});
            joints.connect(rope, *(record = joints.find(rope)));
        }
        joints.wake_bodies_of(*record);
    }
    record->sway_damping = def.sway_damping;
    if (!def.wraps.empty() || !record->wraps.empty()) joints.set_wraps(*record, def.wraps);
    return {};
}

void wake_rope(Physics& physics, JointId rope) {
    if (const JointRecord* record = live_rope(physics, rope)) physics.data().joints.wake_bodies_of(*record);
}

Status add_cable_force(Physics& physics, BodyId body, const Vec3& force, const Vec3& point) {
    SUNDER_TRY(physics.add_force(body, force, point));
    if (BodyRecord* record = physics.data().bodies.find(body)) {
        SleepState& state = record->sleep_state;
        const std::uint64_t next = physics.data().steps + 1;
        state.cable_force = std::exchange(state.pulled_in, next) == next ? state.cable_force + force : force;
    }
    return {};
}

void prefetch_tension(const Physics& physics, JointId rope) {
    if (const JointRecord* record = live_rope(physics, rope))
        prefetch(record->constraint.GetPtr(), sizeof(RopeConstraint));
}

float tension_in(const Physics& physics, JointId rope) {
    const JointRecord* record = live_rope(physics, rope);
    if (record == nullptr) return 0;
    const Physics::Data& data = physics.data();
    float impulse = first_impulse(*record);
    if (record->wraps.empty()) return (record->earlier_push + impulse) / data.step_seconds;
    for (const RopeWrap& wrap : record->wraps) impulse = std::max(impulse, wrap.impulse);
    return impulse * (static_cast<float>(data.collision_steps) / data.step_seconds);
}

void list_tensions(const Physics& physics, JointId rope, std::vector<float>& tensions) {
    tensions.clear();
    const JointRecord* record = live_rope(physics, rope);
    if (record == nullptr) return;
    const float rate = static_cast<float>(physics.data().collision_steps) / physics.data().step_seconds;
    tensions.push_back(rate * first_impulse(*record));
    for (const RopeWrap& wrap : record->wraps) tensions.push_back(rate * wrap.impulse);
}

}  // namespace sunder
