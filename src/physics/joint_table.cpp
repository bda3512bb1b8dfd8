#include "physics/joint_table.h"

#include "core/in_range.h"
#include "physics/constraints.h"
#include "physics/joint_loads.h"
#include "physics/rope_constraint.h"

namespace sunder {
namespace {

/// Jolt solves in order of priority, and otherwise in an order that depends on what has been removed before. Linkages
/// have the numbers below this, and go first.
constexpr std::uint32_t first_joint_priority = 0x80000000;

bool is_breakable(const JointDef& def) {
    return std::min(def.break_force, def.break_torque) < infinity;
}

bool changes_in_place(const JointDef& from, const JointDef& to) {
    const bool same_frames = from.frame_a == to.frame_a && from.frame_b == to.frame_b;
    return from.a == to.a && from.b == to.b && from.collide == to.collide && from.kind.index() == to.kind.index() &&
           (same_frames || std::holds_alternative<DistanceJoint>(to.kind));
}

}  // namespace

void JointTable::connect(JointId id, JointRecord& joint) {
    const JointDef& def = joint.def;
    for (const auto& [body, other] : {std::pair(def.a, def.b), std::pair(def.b, def.a)}) {
        BodyRecord* record = bodies_.find(body);
        if (record == nullptr) continue;
        record->joints.insert(std::ranges::upper_bound(record->joints, id), id);
        record->tied.push_back(other);
        if (!def.collide && bodies_.find(other) != nullptr) record->joined.push_back(other);
    }
    create_constraint(id, joint);
}

void JointTable::unlink(JointId id, const JointDef& def) {
    for (const auto& [body, other] : {std::pair(def.a, def.b), std::pair(def.b, def.a)}) {
        BodyRecord* record = bodies_.find(body);
        if (record == nullptr) continue;
        erase_one(record->joints, id);
        erase_one(record->tied, other);
        if (!def.collide) erase_one(record->joined, other);
    }
}

void JointTable::change(JointId id, JointRecord& joint, const JointDef& def) {
    if (changes_in_place(joint.def, def)) {
        had_breakable_ |= is_breakable(def);
        const bool was_linkable = is_linkable(joint, bodies_);
        const bool other_passes = std::exchange(joint.def, def).iterations != def.iterations;
        if (joint.constraint != nullptr) configure(*joint.constraint, def);
        if (other_passes || was_linkable != is_linkable(joint, bodies_)) linkages_.drop();
    } else {
        destroy_constraint(joint);
        unlink(id, joint.def);
        joint.def = def;
        connect(id, joint);
    }
    wake_bodies_of(joint);
}

void JointTable::set_wraps(JointRecord& rope, std::span<const RopeWrap> wraps) {
    had_wraps_ = true;
    if (!std::ranges::equal(rope.wraps, wraps, {}, &RopeWrap::body, &RopeWrap::body)) {
        wake_bodies_of(rope);
        const float impulse = rope.constraint != nullptr ? static_cast<RopeConstraint&>(*rope.constraint).impulse() : 0;
        rope.wraps.assign(wraps.begin(), wraps.end());
        for (RopeWrap& wrap : rope.wraps) wrap.impulse = impulse;
        wake_bodies_of(rope);
        return linkages_.drop();
    }
    for (std::size_t i = 0; i < wraps.size(); ++i) {
        const RopeWrap before = std::exchange(rope.wraps[i], wraps[i]);
        rope.wraps[i].impulse = before.impulse;
        rope.wraps[i].slip = before.slip;
    }
}

void JointTable::wake_bodies_of(const JointRecord& joint) const {
    if (joint.constraint == nullptr) return;
    const auto wake = [&](const JPH::Body* body) {
        if (body != nullptr && body->IsDynamic() && body->IsInBroadPhase())
            system_.interface().ActivateBody(body->GetID());
    };
    wake(joint.constraint->GetBody1());
    wake(joint.constraint->GetBody2());
    for (const RopeWrap& wrap : joint.wraps) wake(bodies_.jolt_body(wrap.body));
}

void JointTable::note_motion(const BodyRecord& body) {
    const auto may_be_linked = [&](JointId id) { return is_linkable(*find(id), bodies_); };
    if (had_wraps_ || std::ranges::any_of(body.joints, may_be_linked)) linkages_.drop();
}

void JointTable::suspend(const BodyRecord& body) {
    for (const JointId id : body.joints) destroy_constraint(*find(id));
}

void JointTable::create_constraint(JointId id, JointRecord& joint) {
    had_breakable_ |= is_breakable(joint.def);
    JPH::Body* a = joint.def.a ? bodies_.jolt_body(joint.def.a) : &JPH::Body::sFixedToWorld;
    JPH::Body* b = joint.def.b ? bodies_.jolt_body(joint.def.b) : &JPH::Body::sFixedToWorld;
    if (a == nullptr || b == nullptr) return;
    joint.constraint = make_constraint(joint.def, *a, *b);
    joint.constraint->SetConstraintPriority(first_joint_priority + id.index);
    joint.constraint->SetUserData(sunder_mark);
    joint.earlier_push = joint.earlier_twist = 0;
    configure(*joint.constraint, joint.def);
    system_->AddConstraint(joint.constraint);
    if (is_linkable(joint, bodies_)) linkages_.drop();
}

void JointTable::destroy_constraint(JointRecord& joint) {
    if (joint.constraint == nullptr) return;
    wake_bodies_of(joint);
    if (is_linkable(joint, bodies_)) linkages_.drop();
    system_->RemoveConstraint(joint.constraint);
    joint.borne = {};
    joint.constraint = nullptr;
}

void JointTable::rebuild(const BodyRecord& body) {
    for (const JointId id : body.joints) {
        JointRecord& joint = *find(id);
        destroy_constraint(joint);
        create_constraint(id, joint);
        wake_bodies_of(joint);
    }
}

JointState JointTable::state_of(const JointRecord& joint) const {
    if (joint.constraint == nullptr) return {};
    JointState state = last_impulses(joint);
    state.force = (joint.earlier_push + state.force) / step_seconds_;
    state.torque = (joint.earlier_twist + state.torque) / step_seconds_;
    return state;
}

void JointTable::begin_collision_step(bool first, std::uint32_t left) {
    for_each([&](JointId /*id*/, JointRecord& joint) {
        if (joint.constraint == nullptr) return;
        const JointState last = last_impulses(joint);
        joint.earlier_push = first ? 0 : joint.earlier_push + last.force;
        joint.earlier_twist = first ? 0 : joint.earlier_twist + last.torque;
        if (std::holds_alternative<DistanceJoint>(joint.def.kind)) {
            static_cast<RopeConstraint&>(*joint.constraint).spread_reeling(left);
        }
    });
}

JointBreak JointTable::break_joint(JointId id) {
    JointRecord& joint = *find(id);
    JointBreak broken{id, joint.def.a, joint.def.b};
    if (joint.constraint != nullptr) {
        const JPH::Body& body = *joint.constraint->GetBody2();
        broken.point = plain(body.GetWorldTransform() * jolt(joint.def.frame_b.position));
        broken.force = state_of(joint).force;
    }
    destroy_constraint(joint);
    unlink(id, joint.def);
    remove(id);
    return broken;
}

void JointTable::break_overloaded(StepReport& report) {
    if (!had_breakable_) return;
    const auto overloaded = [&](JointId id) {
        const JointRecord& joint = *find(id);
        if (joint.constraint == nullptr || !is_breakable(joint.def)) return false;
        const JointState state = state_of(joint);
        return state.force > joint.def.break_force || state.torque > joint.def.break_torque;
    };
    for (const BodyId body : report.moved) {
        const BodyRecord* record = bodies_.find(body);
        for (std::size_t i = record != nullptr ? record->joints.size() : 0; i-- > 0;) {
            if (overloaded(record->joints[i])) report.broken_joints.push_back(break_joint(record->joints[i]));
        }
    }
}

void JointTable::shift(const Vec3& by) {
    for (JointBreak& lost : lost_) lost.point += by;
    for_each([&](JointId /*id*/, JointRecord& joint) {
        if (!joint.def.a) joint.def.frame_a.position += by;
        if (!joint.def.b) joint.def.frame_b.position += by;
        if (joint.constraint != nullptr)
            joint.constraint->NotifyShapeChanged(JPH::Body::sFixedToWorld.GetID(), jolt(-by));
        auto* rope = std::get_if<DistanceJoint>(&joint.def.kind);
        if (rope == nullptr || !rope->pulley) return;
        rope->pulley = {rope->pulley->over_a + by, rope->pulley->over_b + by};
        if (joint.constraint != nullptr) static_cast<RopeConstraint&>(*joint.constraint).carry_pulley(*rope->pulley);
    });
}

void JointTable::clear() {
    linkages_.drop();
    for_each([&](JointId /*id*/, JointRecord& joint) { destroy_constraint(joint); });
    bodies_.for_each([](BodyId /*id*/, BodyRecord& body) { body.joints.clear(); });
    SlotMap::operator=({});
    lost_.clear();
}

void JointTable::transfer_lost(Archive& archive) {
    lost_.resize(archive.count(lost_.size(), 3 * sizeof(BodyId)));
    for (JointBreak& lost : lost_) archive(lost.joint, lost.a, lost.b, lost.point, lost.force);
}

static void transfer(Archive& archive, RopeWrap& wrap) {
    archive(wrap.body, wrap.enters, wrap.leaves, wrap.length, wrap.grip, wrap.impulse, wrap.slip);
    archive.require(wrap.body && in_range(wrap.enters) && in_range(wrap.leaves) && wrap.grip >= 0 &&
                    std::isfinite(wrap.length + wrap.impulse));
}

void JointTable::transfer_linked(Archive& archive) {
    for_each([&](JointId /*id*/, JointRecord& joint) {
        if (std::holds_alternative<DistanceJoint>(joint.def.kind)) {
            archive(joint.wraps, joint.sway_damping);
            had_wraps_ |= !joint.wraps.empty();
        } else {
            archive(joint.borne.force, joint.borne.torque);
        }
        archive.require(joint.sway_damping >= 0 && is_finite(joint.borne.force) && is_finite(joint.borne.torque));
    });
}

}  // namespace sunder
