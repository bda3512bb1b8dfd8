// Jolt keeps a constraint's impulses along axes of the constraint's own, as they act on its second body.
#include "physics/joint_loads.h"

#include "physics/ball_constraint.h"
#include "physics/rope_constraint.h"
#include "physics/springs.h"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

namespace sunder {
namespace {

/// `a` and `b` are its frames in the world.
Wrench impulse_on_second(const JointRecord& joint, const Pose& a, const Pose& b) {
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

}  // namespace

std::optional<Load> joint_load(const Physics::Data& data, JointId id, BodyId body) {
    const JointRecord& joint = *data.joints.find(id);
    if (joint.constraint == nullptr) return {};
    const JPH::Body& first = *joint.constraint->GetBody1();
    const JPH::Body& second = *joint.constraint->GetBody2();
    if (!first.IsDynamic() && !second.IsDynamic()) return {};
    const Pose a = Pose{plain(first.GetPosition()), plain(first.GetRotation())} * joint.def.frame_a;
    const Pose b = Pose{plain(second.GetPosition()), plain(second.GetRotation())} * joint.def.frame_b;
    const bool is_first = joint.def.a == body;
    const float rate = static_cast<float>(data.collision_steps) / data.step_seconds;

    Load load{{.on = {body}, .from = is_first ? joint.def.b : joint.def.a, .point = (is_first ? a : b).position}};
    load.is_pull = true;
    if (const auto* rope = std::get_if<DistanceJoint>(&joint.def.kind)) {
        Vec3 lead = (is_first ? b : a).position;
        if (rope->pulley) lead = is_first ? rope->pulley->over_a : rope->pulley->over_b;
        const float tension = static_cast<const RopeConstraint&>(*joint.constraint).impulse() * rate;
        load.force = tension * normalize_or(lead - load.point, Vec3(0));
    } else {
        const Wrench impulse = impulse_on_second(joint, a, b);
        load.force = impulse.force * (is_first ? -rate : rate);
        load.torque = impulse.torque * (is_first ? -rate : rate);
    }
    const bool acts = load.force != Vec3(0) || load.torque != Vec3(0);
    return acts && is_finite(load.force) && is_finite(load.torque) ? std::optional(load) : std::nullopt;
}

}  // namespace sunder
