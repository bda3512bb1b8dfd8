// The distance joint. Jolt's own cannot move its anchors or run over a pulley, and acts only once a limit is passed.
#pragma once

#include "physics/slots.h"
#include "sunder/physics/joint.h"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include <array>

namespace sunder {

class RopeConstraint final : public JPH::TwoBodyConstraint {
public:
    /// Seeks the impulse, within bounds, at which the rope lengthens at `speed + softness * impulse`.
    struct Row {
        float impulse = 0;
        float speed = 0;
        float softness = 0;
        float low = 0;
        float high = 0;
    };

    RopeConstraint(JPH::Body& a, JPH::Body& b);

    void set(const DistanceJoint& joint);
    /// For a pulley that has moved together with both bodies.
    void carry_pulley(const Pulley& pulley) { joint_.pulley = pulley; }
    /// From each body's centre of mass, in its own space.
    void set_anchors(JPH::Vec3Arg on_a, JPH::Vec3Arg on_b);
    /// A change of the greatest length is shared among so many collision steps, of which the next is the first.
    void spread_reeling(std::uint32_t collision_steps) { steps_to_reel_ = collision_steps; }
    float length() const;
    /// Over the last collision step. A pull is above zero.
    float impulse() const { return limit_.impulse + motor_.impulse; }
    bool is_elastic() const { return joint_.stiffness != infinity; }
    /// How far a length is past the limits of the last collision step: below zero if it is too short.
    float excess_at(float length) const {
        return length - std::min(std::max(length, joint_.min_length), previous_max_);
    }

    // For a linkage, which solves it in its place.
    /// Begins a collision step.
    Row limit_at(float length, float seconds) {
        set_up_limit(length, seconds);
        return limit_;
    }
    void set_impulse(float impulse) {
        limit_.impulse = impulse;
        motor_.impulse = 0;
    }

    JPH::EConstraintSubType GetSubType() const override { return rope_slot(); }
    void NotifyShapeChanged(const JPH::BodyID& body, JPH::Vec3Arg center_shift) override;
    void ResetWarmStart() override { limit_.impulse = motor_.impulse = 0; }
    void SetupVelocityConstraint(float seconds) override;
    void WarmStartVelocityConstraint(float ratio) override;
    bool SolveVelocityConstraint(float seconds) override;
    bool SolvePositionConstraint(float seconds, float baumgarte) override;
    void SaveState(JPH::StateRecorder& stream) const override;
    void RestoreState(JPH::StateRecorder& stream) override;
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override;
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sTranslation(ends_[0].anchor); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sTranslation(ends_[1].anchor); }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* /*renderer*/) const override {}
#endif

private:
    struct End {
        JPH::Body* body;
        JPH::Vec3 anchor = JPH::Vec3::sZero();
        JPH::Vec3 outward = JPH::Vec3::sZero();  ///< Moving the anchor this way lengthens the rope.
        JPH::Vec3 lever = JPH::Vec3::sZero();
        JPH::Vec3 shove = JPH::Vec3::sZero();  ///< The velocity that a unit impulse gives.
        JPH::Vec3 spin = JPH::Vec3::sZero();
        float span = 0;  ///< To the other end, or to the pulley.

        JPH::RVec3 point() const { return body->GetCenterOfMassPosition() + body->GetRotation() * anchor; }
    };

    /// Sets up the ends for where the bodies are now, and returns the length.
    float measure();
    float lengthening() const;
    float swing_stretch(float seconds) const;
    void set_up_limit(float length, float seconds);
    void set_up_motor(float length, float seconds);
    bool solve(Row& row);
    void pull(float impulse);

    DistanceJoint joint_;
    std::array<End, 2> ends_;
    Row limit_;
    Row motor_;
    float give_ = 0;           ///< The change of speed that a unit impulse gives.
    float previous_max_ = -1;  ///< The greatest length in the last collision step.
    std::uint32_t steps_to_reel_ = 1;
    bool awaits_swing_ = false;  ///< The limit has yet to allow for swing_stretch() in this step.
};

}  // namespace sunder
