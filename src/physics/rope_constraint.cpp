// Sequential impulses with soft constraints: Catto, "Soft Constraints", GDC 2011.
#include "physics/rope_constraint.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <cmath>

namespace sunder {

RopeConstraint::RopeConstraint(JPH::Body& a, JPH::Body& b)
    : TwoBodyConstraint(a, b, JPH::DistanceConstraintSettings()), ends_{End{&a}, End{&b}} {}

void RopeConstraint::set(const DistanceJoint& joint) {
    // Where a rope leaves a pulley may shift, and its limit with it. That is no reeling.
    const bool shifts = previous_max_ >= 0 && joint.pulley != joint_.pulley;
    const float before = shifts ? length() : 0;
    joint_ = joint;
    if (shifts) previous_max_ = std::max(previous_max_ + length() - before, 0.0F);
}

void RopeConstraint::set_anchors(JPH::Vec3Arg on_a, JPH::Vec3Arg on_b) {
    ends_[0].anchor = on_a;
    ends_[1].anchor = on_b;
}

void RopeConstraint::NotifyShapeChanged(const JPH::BodyID& body, JPH::Vec3Arg center_shift) {
    for (End& end : ends_) {
        if (end.body->GetID() == body) end.anchor -= center_shift;
    }
}

float RopeConstraint::length() const {
    const auto distance = [](JPH::RVec3Arg a, JPH::RVec3Arg b) { return JPH::Vec3(a - b).Length(); };
    if (!joint_.pulley) return distance(ends_[0].point(), ends_[1].point());
    return distance(ends_[0].point(), jolt_point(joint_.pulley->over_a)) +
           distance(ends_[1].point(), jolt_point(joint_.pulley->over_b));
}

float RopeConstraint::measure() {
    const std::array points{ends_[0].point(), ends_[1].point()};
    give_ = 0;
    for (std::size_t i = 0; i < 2; ++i) {
        End& end = ends_[i];
        const JPH::RVec3 towards =
            joint_.pulley ? jolt_point(i == 0 ? joint_.pulley->over_a : joint_.pulley->over_b) : points[1 - i];
        const JPH::Vec3 away(points[i] - towards);
        end.span = away.Length();
        end.outward = end.span > 1e-6F ? away / end.span : JPH::Vec3(0, i == 0 ? 1.0F : -1.0F, 0);
        end.lever = JPH::Vec3(points[i] - end.body->GetCenterOfMassPosition()).Cross(end.outward);
        if (!end.body->IsDynamic()) continue;
        const JPH::MotionProperties& motion = *end.body->GetMotionProperties();
        end.shove = motion.GetInverseMass() * motion.LockTranslation(end.outward);
        end.spin = motion.MultiplyWorldSpaceInverseInertiaByVector(end.body->GetRotation(), end.lever);
        give_ += end.shove.Dot(end.outward) + end.spin.Dot(end.lever);
    }
    return ends_[0].span + (joint_.pulley ? ends_[1].span : 0);
}

float RopeConstraint::lengthening() const {
    float speed = 0;
    for (const End& end : ends_) {
        speed += end.outward.Dot(end.body->GetLinearVelocity()) + end.lever.Dot(end.body->GetAngularVelocity());
    }
    return speed;
}

/// How much longer a step's straight flight across the rope makes it. Allowing for that keeps a pendulum's energy.
float RopeConstraint::swing_stretch(float seconds) const {
    const auto stretch = [&](const End& end, JPH::Vec3Arg velocity) {
        const float across = (velocity - end.outward * end.outward.Dot(velocity)).LengthSq() * seconds * seconds;
        return 16 * across < end.span * end.span ? across / (2 * end.span) : 0;
    };
    const JPH::Vec3 of_a = ends_[0].body->GetPointVelocity(ends_[0].point());
    const JPH::Vec3 of_b = ends_[1].body->GetPointVelocity(ends_[1].point());
    return joint_.pulley ? stretch(ends_[0], of_a) + stretch(ends_[1], of_b) : stretch(ends_[0], of_a - of_b);
}

void RopeConstraint::set_up_limit(float length, float seconds) {
    const bool rod = joint_.min_length == joint_.max_length;
    const bool pulls = rod || joint_.min_length == 0 || joint_.max_length - length < length - joint_.min_length;
    const float to_reel = previous_max_ >= 0 ? previous_max_ - joint_.max_length : 0;
    const float put_off = std::isfinite(to_reel) ? to_reel * (1 - 1 / static_cast<float>(steps_to_reel_)) : 0;
    const float longest = joint_.max_length + put_off;
    const float room = (pulls ? longest : joint_.min_length) - length;
    const bool slack = !rod && (pulls ? room > 0 : room < 0);
    limit_.low = pulls && !rod ? 0 : -infinity;
    limit_.high = pulls ? infinity : 0;
    limit_.softness = 0;
    awaits_swing_ = pulls && joint_.stiffness == infinity;
    limit_.speed = slack ? room / seconds : 0;
    if (joint_.stiffness != infinity) {
        limit_.softness = 1 / (seconds * (joint_.damping + seconds * joint_.stiffness));
        if (!slack) limit_.speed = room * seconds * joint_.stiffness * limit_.softness;
    } else if (pulls) {
        // Reeling gives the load a true velocity. Any other error is taken out of positions, which adds no energy.
        const float reeled = to_reel - put_off;
        const float followed = std::abs(reeled) < tuning.fastest_reel * seconds ? std::abs(reeled) : 0;
        if (!slack) limit_.speed = std::clamp(room, -followed, followed) / seconds;
    }
    previous_max_ = longest;
}

void RopeConstraint::set_up_motor(float length, float seconds) {
    const JointMotor& motor = joint_.motor;
    motor_.high = motor.mode == MotorMode::off ? 0 : motor.max_force * seconds;
    motor_.low = -motor_.high;
    motor_.softness = 0;
    motor_.speed = joint_.target_speed;
    if (motor.mode != MotorMode::position) return;
    const float omega = 2 * JPH::JPH_PI * motor.frequency;
    const float resistance = 2 * motor.damping + seconds * omega;
    motor_.softness = give_ / (seconds * omega * resistance);
    motor_.speed = (joint_.target_length - length) * omega / resistance;
}

void RopeConstraint::SetupVelocityConstraint(float seconds) {
    const float length = measure();
    set_up_limit(length, seconds);
    set_up_motor(length, seconds);
}

void RopeConstraint::WarmStartVelocityConstraint(float ratio) {
    for (Row* row : {&motor_, &limit_})
        row->impulse = give_ > 0 ? std::clamp(row->impulse * ratio, row->low, row->high) : 0;
    pull(impulse());
}

bool RopeConstraint::SolveVelocityConstraint(float seconds) {
    // Setting up must not read velocities: Jolt applies gravity meanwhile, on other threads.
    if (std::exchange(awaits_swing_, false)) limit_.speed -= swing_stretch(seconds) / seconds;
    const bool driven = solve(motor_);
    return solve(limit_) || driven;
}

bool RopeConstraint::solve(Row& row) {
    if (row.low == row.high || give_ <= 0) return false;
    const float wanted = (lengthening() - row.speed - row.softness * row.impulse) / (give_ + row.softness);
    const float total = std::clamp(row.impulse + wanted, row.low, row.high);
    const float change = total - std::exchange(row.impulse, total);
    pull(change);
    return change != 0;
}

void RopeConstraint::pull(float impulse) {
    for (const End& end : ends_) {
        if (!end.body->IsDynamic()) continue;
        end.body->GetMotionProperties()->SubLinearVelocityStep(impulse * end.shove);
        end.body->GetMotionProperties()->SubAngularVelocityStep(impulse * end.spin);
    }
}

bool RopeConstraint::SolvePositionConstraint(float /*seconds*/, float baumgarte) {
    if (is_elastic()) return false;
    const float error = excess_at(measure());
    if (error == 0 || give_ <= 0) return false;
    const float share = std::min(1.0F, 3 * baumgarte);
    const float step =
        std::clamp(share * error, -tuning.greatest_rope_correction, tuning.greatest_rope_correction) / give_;
    for (const End& end : ends_) {
        if (!end.body->IsDynamic()) continue;
        end.body->SubPositionStep(step * end.shove);
        end.body->SubRotationStep(step * end.spin);
    }
    return true;
}

void RopeConstraint::SaveState(JPH::StateRecorder& stream) const {
    TwoBodyConstraint::SaveState(stream);
    for (const float value : {limit_.impulse, motor_.impulse, previous_max_}) stream.Write(value);
}

void RopeConstraint::RestoreState(JPH::StateRecorder& stream) {
    TwoBodyConstraint::RestoreState(stream);
    for (float* value : {&limit_.impulse, &motor_.impulse, &previous_max_}) stream.Read(*value);
}

JPH::Ref<JPH::ConstraintSettings> RopeConstraint::GetConstraintSettings() const {
    auto* settings = new JPH::DistanceConstraintSettings;
    ToConstraintSettings(*settings);
    settings->mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings->mPoint1 = JPH::RVec3(ends_[0].anchor);
    settings->mPoint2 = JPH::RVec3(ends_[1].anchor);
    settings->mMinDistance = joint_.min_length;
    settings->mMaxDistance = joint_.max_length;
    return settings;
}

}  // namespace sunder
