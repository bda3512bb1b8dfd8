// Jolt's swing-twist constraint, guarded. Its search for the nearest point of a cone never ends if a rotation is NaN,
// as one may be in the middle of a step that overflows.
#pragma once

#include "physics/slots.h"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

namespace sunder {

class BallConstraint final : public JPH::TwoBodyConstraint {
public:
    BallConstraint(JPH::Body& a, JPH::Body& b, const JPH::SwingTwistConstraintSettings& settings)
        : TwoBodyConstraint(a, b, settings), ball(a, b, settings) {}

    bool SolvePositionConstraint(float seconds, float baumgarte) override {
        const bool sound = mBody1->GetRotation().IsNormalized(0.5F) && mBody2->GetRotation().IsNormalized(0.5F);
        return sound && ball.SolvePositionConstraint(seconds, baumgarte);
    }

    JPH::EConstraintSubType GetSubType() const override { return ball_joint_slot(); }
    void NotifyShapeChanged(const JPH::BodyID& body, JPH::Vec3Arg shift) override {
        ball.NotifyShapeChanged(body, shift);
    }
    void ResetWarmStart() override { ball.ResetWarmStart(); }
    void SetupVelocityConstraint(float seconds) override { ball.SetupVelocityConstraint(seconds); }
    void WarmStartVelocityConstraint(float ratio) override { ball.WarmStartVelocityConstraint(ratio); }
    bool SolveVelocityConstraint(float seconds) override { return ball.SolveVelocityConstraint(seconds); }
    void SaveState(JPH::StateRecorder& stream) const override { ball.SaveState(stream); }
    void RestoreState(JPH::StateRecorder& stream) override { ball.RestoreState(stream); }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return ball.GetConstraintSettings(); }
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return ball.GetConstraintToBody1Matrix(); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return ball.GetConstraintToBody2Matrix(); }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* renderer) const override { ball.DrawConstraint(renderer); }
#endif

    JPH::SwingTwistConstraint ball;
};

}  // namespace sunder
