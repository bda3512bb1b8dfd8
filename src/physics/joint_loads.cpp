// Jolt keeps a constraint's impulses along axes of the constraint's own, as they act on its second body.
#include "physics/joint_loads.h"

#include "physics/ball_constraint.h"
#include "physics/constraints.h"
#include "physics/rope_constraint.h"
#include "physics/springs.h"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

namespace sunder {
namespace {

/// `a` and `b` are its frames in the world.
Wrench own_impulse(const JointRecord& joint, const Pose& a, const Pose& b) {
    if (std::holds_alternative<FixedJoint>(joint.def.kind)) {
        const auto& fixed = static_cast<const JPH::FixedConstraint&>(*joint.constraint);
        return {plain(fixed.GetTotalLambdaPosition()), plain(fixed.GetTotalLambdaRotation())};
    }
    if (std::holds_alternative<HingeJoint>(joint.def.kind)) {
        const auto& hinge = static_cast<const JPH::HingeConstraint&>(*joint.constraint);
        const JPH::Vec3 first_axis = jolt(a.rotation).RotateAxisX();
        const JPH::Vec3 second_axis = jolt(b.rotation).RotateAxisX();
        const JPH::Vec3 across = second_axis.GetNormalizedPerpendicular();
        const JPH::Vec3 tilt =
            across * hinge.GetTotalLambdaRotation()[0] + second_axis.Cross(across) * hinge.GetTotalLambdaRotation()[1];
        const float turn = hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor();
        return {plain(hinge.GetTotalLambdaPosition()), plain(tilt.Cross(first_axis) + first_axis * turn)};
    }
    const auto& ball = static_cast<const BallConstraint&>(*joint.constraint).ball;
    return {plain(ball.GetTotalLambdaPosition()), b.rotation * plain(ball.GetTotalLambdaMotor())};
}

std::array<Pose, 2> frames_of(const JointRecord& joint) {
    const JPH::Body& first = *joint.constraint->GetBody1();
    const JPH::Body& second = *joint.constraint->GetBody2();
    return {Pose{plain(first.GetPosition()), plain(first.GetRotation())} * joint.def.frame_a,
            Pose{plain(second.GetPosition()), plain(second.GetRotation())} * joint.def.frame_b};
}

Wrench impulse_on_second(const JointRecord& joint, const Pose& a, const Pose& b) {
    const Wrench own = own_impulse(joint, a, b);
    return {own.force + joint.borne.force, own.torque + joint.borne.torque};
}

/// The pull of a rope on one of its ends, as an impulse.
Vec3 rope_impulse(const Physics::Data& data, const JointRecord& joint, bool first, const Vec3& end, Vec3 lead) {
    float impulse = static_cast<const RopeConstraint&>(*joint.constraint).impulse();
    if (const auto& pulley = std::get_if<DistanceJoint>(&joint.def.kind)->pulley) {
        lead = first ? pulley->over_a : pulley->over_b;
    } else if (!joint.wraps.empty()) {
        const RopeWrap& wrap = first ? joint.wraps.front() : joint.wraps.back();
        if (const JPH::Body* body = data.bodies.jolt_body(wrap.body))
            lead = plain(body->GetPosition()) + (first ? wrap.enters : wrap.leaves);
        if (!first) impulse = wrap.impulse;
    }
    return impulse * normalize_or(lead - end, Vec3(0));
}

}  // namespace

JointState last_impulses(const JointRecord& joint) {
    JointState state = own_impulses(*joint.constraint, joint.def.kind);
    if (joint.borne.force == Vec3(0) && joint.borne.torque == Vec3(0)) return state;
    const auto [a, b] = frames_of(joint);
    const Wrench whole = impulse_on_second(joint, a, b);
    state.force = glm::length(whole.force);
    if (!std::holds_alternative<SwingTwistJoint>(joint.def.kind)) state.torque = glm::length(whole.torque);
    return state;
}

std::optional<Load> joint_load(const Physics::Data& data, JointId id, BodyId body) {
    const JointRecord& joint = *data.joints.find(id);
    if (joint.constraint == nullptr) return {};
    const bool moves = joint.constraint->GetBody1()->IsDynamic() || joint.constraint->GetBody2()->IsDynamic();
    if (!moves && joint.wraps.empty()) return {};
    const auto [a, b] = frames_of(joint);
    const bool is_first = joint.def.a == body;
    const float rate = static_cast<float>(data.collision_steps) / data.step_seconds;

    Load load{{.on = {body}, .from = is_first ? joint.def.b : joint.def.a, .point = (is_first ? a : b).position}};
    load.is_pull = true;
    if (std::holds_alternative<DistanceJoint>(joint.def.kind)) {
        load.force = rate * rope_impulse(data, joint, is_first, load.point, (is_first ? b : a).position);
        // A sling is listed once for each of its ends.
        if (joint.def.a == joint.def.b)
            load.force = 0.5F * (load.force + rate * rope_impulse(data, joint, false, b.position, a.position));
    } else {
        const Wrench impulse = impulse_on_second(joint, a, b);
        load.force = impulse.force * (is_first ? -rate : rate);
        load.torque = impulse.torque * (is_first ? -rate : rate);
    }
    const bool acts = load.force != Vec3(0) || load.torque != Vec3(0);
    return acts && is_finite(load.force) && is_finite(load.torque) ? std::optional(load) : std::nullopt;
}

}  // namespace sunder
