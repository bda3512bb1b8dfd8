#include "physics/constraints.h"

#include "physics/ball_constraint.h"
#include "physics/rope_constraint.h"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

/// A joint's frame, from the body's centre of mass.
struct Frame {
    Frame(const Pose& pose, const JPH::Body& body)
        : point(jolt(pose.position) - body.GetShape()->GetCenterOfMass()),
          x(jolt(pose.rotation).RotateAxisX()),
          y(jolt(pose.rotation).RotateAxisY()),
          z(jolt(pose.rotation).RotateAxisZ()) {}

    JPH::RVec3 point;
    JPH::Vec3 x, y, z;
};

JPH::EMotorState set_motor(JPH::MotorSettings& settings, const JointMotor& motor) {
    settings.mSpringSettings = {JPH::ESpringMode::FrequencyAndDamping, motor.frequency, motor.damping};
    settings.SetTorqueLimit(std::min(motor.max_force, FLT_MAX));
    if (motor.mode == MotorMode::off) return JPH::EMotorState::Off;
    return motor.mode == MotorMode::velocity ? JPH::EMotorState::Velocity : JPH::EMotorState::Position;
}

float within_half_turn(float angle) {
    return std::clamp(angle, -JPH::JPH_PI, JPH::JPH_PI);
}

void set_hinge(JPH::HingeConstraint& hinge, const HingeJoint& joint) {
    hinge.SetLimits(within_half_turn(joint.min_angle), within_half_turn(joint.max_angle));
    hinge.SetMaxFrictionTorque(joint.friction);
    hinge.SetMotorState(set_motor(hinge.GetMotorSettings(), joint.motor));
    hinge.SetTargetAngle(joint.target_angle);
    hinge.SetTargetAngularVelocity(joint.target_speed);
}

void set_swing_twist(JPH::SwingTwistConstraint& ball, const SwingTwistJoint& joint) {
    // Each of these works out sines and cosines, and motors are set at every step.
    const float swing_y = within_half_turn(joint.swing_y);
    const float swing_z = within_half_turn(joint.swing_z);
    const float min_twist = within_half_turn(joint.min_twist);
    const float max_twist = within_half_turn(joint.max_twist);
    if (ball.GetPlaneHalfConeAngle() != swing_y) ball.SetPlaneHalfConeAngle(swing_y);
    if (ball.GetNormalHalfConeAngle() != swing_z) ball.SetNormalHalfConeAngle(swing_z);
    if (ball.GetTwistMinAngle() != min_twist || ball.GetTwistMaxAngle() != max_twist) {
        ball.SetTwistMinAngle(-JPH::JPH_PI);
        ball.SetTwistMaxAngle(max_twist);
        ball.SetTwistMinAngle(min_twist);
    }
    ball.SetMaxFrictionTorque(joint.friction);
    ball.SetSwingMotorState(set_motor(ball.GetSwingMotorSettings(), joint.motor));
    ball.SetTwistMotorState(set_motor(ball.GetTwistMotorSettings(), joint.motor));
    ball.SetTargetOrientationCS(jolt(joint.target_rotation).Normalized());
    ball.SetTargetAngularVelocityCS(jolt(joint.target_velocity));
}

}  // namespace

JPH::TwoBodyConstraint* make_constraint(const JointDef& def, JPH::Body& a, JPH::Body& b) {
    const Frame first(def.frame_a, a);
    const Frame second(def.frame_b, b);
    constexpr JPH::EConstraintSpace space = JPH::EConstraintSpace::LocalToBodyCOM;
    if (std::holds_alternative<FixedJoint>(def.kind)) {
        JPH::FixedConstraintSettings settings;
        settings.mSpace = space;
        std::tie(settings.mPoint1, settings.mAxisX1, settings.mAxisY1) = std::tie(first.point, first.x, first.y);
        std::tie(settings.mPoint2, settings.mAxisX2, settings.mAxisY2) = std::tie(second.point, second.x, second.y);
        return settings.Create(a, b);
    }
    if (std::holds_alternative<HingeJoint>(def.kind)) {
        JPH::HingeConstraintSettings settings;
        settings.mSpace = space;
        std::tie(settings.mPoint1, settings.mHingeAxis1, settings.mNormalAxis1) =
            std::tie(first.point, first.x, first.y);
        std::tie(settings.mPoint2, settings.mHingeAxis2, settings.mNormalAxis2) =
            std::tie(second.point, second.x, second.y);
        return settings.Create(a, b);
    }
    if (std::holds_alternative<SwingTwistJoint>(def.kind)) {
        // Jolt's plane axis is the frame's Z, and its plane half cone angle limits rotation about Y.
        JPH::SwingTwistConstraintSettings settings;
        settings.mSpace = space;
        std::tie(settings.mPosition1, settings.mTwistAxis1, settings.mPlaneAxis1) =
            std::tie(first.point, first.x, first.z);
        std::tie(settings.mPosition2, settings.mTwistAxis2, settings.mPlaneAxis2) =
            std::tie(second.point, second.x, second.z);
        return new BallConstraint(a, b, settings);
    }
    return new RopeConstraint(a, b);
}

void configure(JPH::TwoBodyConstraint& constraint, const JointDef& def) {
    constraint.SetNumVelocityStepsOverride(def.iterations);
    constraint.SetNumPositionStepsOverride(def.iterations == 0 ? 0 : std::max(2U, def.iterations / 5));
    if (const auto* hinge = std::get_if<HingeJoint>(&def.kind)) {
        set_hinge(static_cast<JPH::HingeConstraint&>(constraint), *hinge);
    } else if (const auto* ball = std::get_if<SwingTwistJoint>(&def.kind)) {
        set_swing_twist(static_cast<BallConstraint&>(constraint).ball, *ball);
    } else if (const auto* distance = std::get_if<DistanceJoint>(&def.kind)) {
        auto& rope = static_cast<RopeConstraint&>(constraint);
        rope.set(*distance);
        rope.set_anchors(jolt(def.frame_a.position) - rope.GetBody1()->GetShape()->GetCenterOfMass(),
                         jolt(def.frame_b.position) - rope.GetBody2()->GetShape()->GetCenterOfMass());
    }
}

JointState own_impulses(const JPH::TwoBodyConstraint& constraint, const JointKind& kind) {
    if (std::holds_alternative<FixedJoint>(kind)) {
        const auto& fixed = static_cast<const JPH::FixedConstraint&>(constraint);
        return {fixed.GetTotalLambdaPosition().Length(), fixed.GetTotalLambdaRotation().Length()};
    }
    if (std::holds_alternative<HingeJoint>(kind)) {
        const auto& hinge = static_cast<const JPH::HingeConstraint&>(constraint);
        const JPH::Vec3 turning(hinge.GetTotalLambdaRotation()[0], hinge.GetTotalLambdaRotation()[1],
                                hinge.GetTotalLambdaRotationLimits() + hinge.GetTotalLambdaMotor());
        return {hinge.GetTotalLambdaPosition().Length(), turning.Length(), hinge.GetCurrentAngle()};
    }
    if (std::holds_alternative<SwingTwistJoint>(kind)) {
        const auto& ball = static_cast<const BallConstraint&>(constraint).ball;
        const JPH::Vec3 limits(ball.GetTotalLambdaTwist(), ball.GetTotalLambdaSwingY(), ball.GetTotalLambdaSwingZ());
        return {ball.GetTotalLambdaPosition().Length(), limits.Length() + ball.GetTotalLambdaMotor().Length()};
    }
    const auto& rope = static_cast<const RopeConstraint&>(constraint);
    return {std::abs(rope.impulse()), 0, rope.length()};
}

}  // namespace sunder
