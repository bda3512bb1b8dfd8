// Adding, changing and breaking joints.
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/constraints.h"
#include "physics/data.h"
#include "physics/rope_constraint.h"
#include "physics/slots.h"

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

void unlink(Physics::Data& data, JointId id, const JointDef& def) {
    for (const auto& [body, other] : {std::pair(def.a, def.b), std::pair(def.b, def.a)}) {
        BodyRecord* record = data.bodies.find(body);
        if (record == nullptr) continue;
        erase_one(record->joints, id);
        if (!def.collide) erase_one(record->joined, other);
    }
}

bool is_breakable(const JointDef& def) {
    return std::min(def.break_force, def.break_torque) < infinity;
}

bool changes_in_place(const JointDef& from, const JointDef& to) {
    const bool same_frames = from.frame_a == to.frame_a && from.frame_b == to.frame_b;
    return from.a == to.a && from.b == to.b && from.collide == to.collide && from.kind.index() == to.kind.index() &&
           (same_frames || std::holds_alternative<DistanceJoint>(to.kind));
}

}  // namespace

void Physics::Data::link(JointId id, const JointDef& joint) {
    for (const auto& [body, other] : {std::pair(joint.a, joint.b), std::pair(joint.b, joint.a)}) {
        BodyRecord* record = bodies.find(body);
        if (record == nullptr) continue;
        record->joints.insert(std::ranges::upper_bound(record->joints, id), id);
        if (!joint.collide && bodies.find(other) != nullptr) record->joined.push_back(other);
    }
}

void Physics::Data::wake_bodies_of(const JPH::TwoBodyConstraint& constraint) const {
    for (const JPH::Body* body : {constraint.GetBody1(), constraint.GetBody2()}) {
        if (body->IsDynamic() && body->IsInBroadPhase()) interface().ActivateBody(body->GetID());
    }
}

void Physics::Data::create_constraint(JointId id, JointRecord& joint) {
    had_breakable_joint |= is_breakable(joint.def);
    JPH::Body* a = joint.def.a ? jolt_body(joint.def.a) : &JPH::Body::sFixedToWorld;
    JPH::Body* b = joint.def.b ? jolt_body(joint.def.b) : &JPH::Body::sFixedToWorld;
    if (a == nullptr || b == nullptr) return;
    joint.constraint = make_constraint(joint.def, *a, *b);
    // Jolt solves in order of priority, and otherwise in an order that depends on what has been removed before.
    joint.constraint->SetConstraintPriority(id.index);
    joint.constraint->SetUserData(sunder_mark);
    joint.earlier_push = joint.earlier_twist = 0;
    configure(*joint.constraint, joint.def);
    system->AddConstraint(joint.constraint);
}

void Physics::Data::destroy_constraint(JointRecord& joint) {
    if (joint.constraint == nullptr) return;
    wake_bodies_of(*joint.constraint);
    system->RemoveConstraint(joint.constraint);
    joint.constraint = nullptr;
}

void Physics::Data::rebuild_constraints(const BodyRecord& record) {
    for (const JointId id : record.joints) {
        JointRecord& joint = *joints.find(id);
        destroy_constraint(joint);
        create_constraint(id, joint);
        if (joint.constraint != nullptr) wake_bodies_of(*joint.constraint);
    }
}

JointState Physics::Data::state_of(const JointRecord& joint) const {
    if (joint.constraint == nullptr) return {};
    JointState state = last_impulses(*joint.constraint, joint.def.kind);
    state.force = (joint.earlier_push + state.force) / step_seconds;
    state.torque = (joint.earlier_twist + state.torque) / step_seconds;
    return state;
}

void Physics::Data::begin_collision_step(bool first, std::uint32_t left) {
    joints.for_each([&](JointId /*id*/, JointRecord& joint) {
        if (joint.constraint == nullptr) return;
        const JointState last = last_impulses(*joint.constraint, joint.def.kind);
        joint.earlier_push = first ? 0 : joint.earlier_push + last.force;
        joint.earlier_twist = first ? 0 : joint.earlier_twist + last.torque;
        if (std::holds_alternative<DistanceJoint>(joint.def.kind)) {
            static_cast<RopeConstraint&>(*joint.constraint).spread_reeling(left);
        }
    });
}

JointBreak Physics::Data::break_joint(JointId id) {
    JointRecord& joint = *joints.find(id);
    JointBreak broken{id, joint.def.a, joint.def.b};
    if (joint.constraint != nullptr) {
        const JPH::Body& body = *joint.constraint->GetBody2();
        broken.point = plain(body.GetWorldTransform() * jolt(joint.def.frame_b.position));
        broken.force = state_of(joint).force;
    }
    destroy_constraint(joint);
    unlink(*this, id, joint.def);
    joints.remove(id);
    return broken;
}

void Physics::Data::break_overloaded_joints() {
    if (!had_breakable_joint) return;
    const auto overloaded = [&](JointId id) {
        const JointRecord& joint = *joints.find(id);
        if (joint.constraint == nullptr || !is_breakable(joint.def)) return false;
        const JointState state = state_of(joint);
        return state.force > joint.def.break_force || state.torque > joint.def.break_torque;
    };
    for (const BodyId body : report.moved) {
        const BodyRecord* record = bodies.find(body);
        for (std::size_t i = record != nullptr ? record->joints.size() : 0; i-- > 0;) {
            if (overloaded(record->joints[i])) report.broken_joints.push_back(break_joint(record->joints[i]));
        }
    }
}

Result<JointId> Physics::add(const JointDef& def) {
    const Result<JointDef> usable = checked(*this, def);
    SUNDER_TRY(usable);
    const JointId id = data_->joints.add({*usable});
    JointRecord& joint = *data_->joints.find(id);
    data_->link(id, joint.def);
    data_->create_constraint(id, joint);
    if (joint.constraint != nullptr) data_->wake_bodies_of(*joint.constraint);
    return id;
}

Status Physics::remove(JointId joint) {
    if (!contains(joint)) return stale_joint();
    data_->break_joint(joint);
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
    return data_->state_of(*record);
}

Status Physics::set_joint(JointId joint, const JointKind& kind) {
    if (!contains(joint)) return stale_joint();
    JointDef changed = data_->joints.find(joint)->def;
    changed.kind = kind;
    return set_joint(joint, changed);
}

Status Physics::set_joint(JointId joint, const JointDef& def) {
    Data& data = *data_;
    JointRecord* record = data.joints.find(joint);
    if (record == nullptr) return stale_joint();
    if (def == record->def) return {};
    const Result<JointDef> usable = checked(*this, def);
    SUNDER_TRY(usable);
    if (*usable == record->def) return {};

    if (changes_in_place(record->def, *usable)) {
        data.had_breakable_joint |= is_breakable(*usable);
        record->def = *usable;
        if (record->constraint != nullptr) configure(*record->constraint, record->def);
    } else {
        data.destroy_constraint(*record);
        unlink(data, joint, record->def);
        record->def = *usable;
        data.link(joint, record->def);
        data.create_constraint(joint, *record);
    }
    if (record->constraint != nullptr) data.wake_bodies_of(*record->constraint);
    return {};
}

}  // namespace sunder
