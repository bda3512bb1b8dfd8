// The calls on joints.
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/data.h"

namespace sunder {
namespace {

Error stale_joint() {
    return fail(ErrorCode::stale_id, "the joint id is stale: the joint broke, was removed, or was never added");
}

Result<JointDef> checked(const Physics& physics, JointDef def) {
    SUNDER_TRY(check(def));
    if ((def.a && !physics.contains(def.a)) || (def.b && !physics.contains(def.b))) return stale_body();
    if (def.a == def.b || (!def.a && !def.b))
        return invalid("a joint needs two different bodies, or one and the world");
    def.frame_a = normalized(def.frame_a);
    def.frame_b = normalized(def.frame_b);
    return def;
}

}  // namespace

Result<JointId> Physics::add(const JointDef& def) {
    const Result<JointDef> usable = checked(*this, def);
    SUNDER_TRY(usable);
    const JointId id = data_->joints.add({*usable});
    JointRecord& joint = *data_->joints.find(id);
    data_->joints.connect(id, joint);
    data_->joints.wake_bodies_of(joint);
    return id;
}

Status Physics::remove(JointId joint) {
    if (!contains(joint)) return stale_joint();
    data_->joints.break_joint(joint);
    return {};
}

bool Physics::contains(JointId joint) const {
    return data_->joints.find(joint) != nullptr;
}

Result<JointDef> Physics::def(JointId joint) const {
    if (!contains(joint)) return stale_joint();
    return data_->joints.find(joint)->def;
}

Result<JointState> Physics::state(JointId joint) const {
    const JointRecord* record = data_->joints.find(joint);
    if (record == nullptr) return stale_joint();
    return data_->joints.state_of(*record);
}

Status Physics::set_joint(JointId joint, const JointKind& kind) {
    if (!contains(joint)) return stale_joint();
    JointDef changed = data_->joints.find(joint)->def;
    changed.kind = kind;
    return set_joint(joint, changed);
}

Status Physics::set_joint(JointId joint, const JointDef& def) {
    JointRecord* record = data_->joints.find(joint);
    if (record == nullptr) return stale_joint();
    if (def == record->def) return {};
    const Result<JointDef> usable = checked(*this, def);
    SUNDER_TRY(usable);
    if (*usable == record->def) return {};

    data_->joints.change(joint, *record, *usable);
    return {};
}

}  // namespace sunder
