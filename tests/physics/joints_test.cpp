#include "playground.h"

namespace sunder::test {
namespace {

class Joints : public Playground {
protected:
    /// A metre long and of 10 kg, along X from the origin, where it is joined to the world.
    BodyId arm = add(Box{{1, 0.1F, 0.1F}}, {0.5F, 0, 0}, {.mass = {10.0F}, .properties = undamped});

    JointId join(const JointKind& kind, const Quat& turn = no_rotation) {
        return must(physics.add(JointDef{{}, arm, {Vec3(0), turn}, {{-0.5F, 0, 0}, turn}, kind}));
    }
    /// About Z.
    JointId hinge(const HingeJoint& joint) { return join(joint, rotation_between({1, 0, 0}, {0, 0, 1})); }
    float slope() const { return degrees(std::asin(height(arm) / 0.5F)); }
};

TEST_F(Joints, AFixedOneCarriesTheWeightAndItsMoment) {
    const JointId joint = join(FixedJoint());
    run(0.3F);
    EXPECT_NEAR(height(arm), 0, 1e-3);
    EXPECT_NEAR(must(physics.state(joint)).force, 10 * g, 1);
    EXPECT_NEAR(must(physics.state(joint)).torque, 5 * g, 1);
}

TEST_F(Joints, BreakPastTheirForceAndNotBefore) {
    const JointId joint = join(FixedJoint());
    JointDef def = must(physics.def(joint));
    def.break_force = 11 * g;
    ASSERT_TRUE(ok(physics.set_joint(joint, def)));
    run(2);
    EXPECT_TRUE(breaks.empty());
    def.break_force = 9 * g;
    ASSERT_TRUE(ok(physics.set_joint(joint, def)));
    run(1);
    ASSERT_EQ(breaks.size(), 1U);
    EXPECT_EQ(breaks[0].joint, joint);
    EXPECT_LT(height(arm), -4);
    EXPECT_EQ(physics.remove(joint).error().code, ErrorCode::stale_id);
}

TEST_F(Joints, AHingeStopsAtItsLimitAndFollowsItsMotor) {
    const JointId joint = hinge({.min_angle = radians(-30.0F), .max_angle = radians(60.0F)});
    run(2);
    EXPECT_NEAR(slope(), -30, 0.5);
    ASSERT_TRUE(ok(
        physics.set_joint(joint, HingeJoint{.motor = {MotorMode::position, 1e3F, 30}, .target_angle = radians(45.F)})));
    run(1);
    EXPECT_NEAR(slope(), 45, 0.5);
    EXPECT_NEAR(degrees(must(physics.state(joint)).position), 45, 0.5);
    ASSERT_TRUE(ok(physics.set_joint(joint, HingeJoint{.motor = {MotorMode::velocity}, .target_speed = 2})));
    run(1);
    EXPECT_NEAR(state(arm).angular_velocity.z, 2, 0.01);
}

TEST_F(Joints, TheTwoSwingLimitsAreNotSwapped) {
    join(SwingTwistJoint{.swing_y = radians(50.0F), .swing_z = radians(20.0F)});
    run(2);
    EXPECT_NEAR(slope(), -20, 1);
    ASSERT_TRUE(ok(physics.teleport(arm, {{0.5F, 0, 0}})));
    ASSERT_TRUE(ok(physics.set_gravity({0, 0, g})));
    run(2);
    EXPECT_NEAR(degrees(std::asin(position(arm).z / 0.5F)), 50, 1);
}

TEST_F(Joints, ASwingTwistMotorSeeksItsTargetWithinTheTwistLimit) {
    switch_gravity_off();
    const Quat target = axis_angle({0, 0, 1}, radians(25.0F));
    const JointId joint = join(SwingTwistJoint{.motor = {MotorMode::position}, .target_rotation = target});
    run(1);
    EXPECT_NEAR(slope(), 25, 0.5);
    ASSERT_TRUE(ok(physics.teleport(arm, {{0.5F, 0, 0}})));
    ASSERT_TRUE(
        ok(physics.set_joint(joint, SwingTwistJoint{.motor = {MotorMode::velocity, 1}, .target_velocity = {2, 0, 0}})));
    run(2);
    EXPECT_NEAR(degrees(to_rotation_vector(state(arm).pose.rotation).x), 45, 1);
}

TEST_F(Joints, ARopeIsSlackThenHoldsAndReelsASleepingLoad) {
    const JointId rope = must(physics.add(JointDef{{}, arm, {{0.5F, 1, 0}}, {}, DistanceJoint{.max_length = 3}}));
    run(0.5F);
    EXPECT_NEAR(state(arm).velocity.y, -g / 2, 1e-3);
    run(2);
    EXPECT_NEAR(height(arm), -2, 1e-3);
    EXPECT_NEAR(must(physics.state(rope)).force, 10 * g, 0.5);
    ASSERT_FALSE(state(arm).awake);
    const DistanceJoint winch{.max_length = 3, .motor = {MotorMode::velocity}, .target_speed = -1};
    ASSERT_TRUE(ok(physics.set_joint(rope, winch)));
    run(1);
    EXPECT_NEAR(height(arm), -1, 0.02);
}

TEST_F(Joints, APendulumKeepsItsPeriodAndItsEnergy) {
    must(physics.add(JointDef{{}, arm, {{0, 2, 0}}, {}, DistanceJoint{.max_length = std::sqrt(4.25F)}}));
    const double angle = std::atan(0.25);
    run(static_cast<float>(3 * 2 * pi * std::sqrt(std::sqrt(4.25) / g) * (1 + angle * angle / 16)));
    EXPECT_NEAR(position(arm).x, 0.5, 0.02);
}

TEST_F(Joints, ASpringStretchesAsHookeSays) {
    must(physics.add(JointDef{{}, arm, {{0.5F, 1, 0}}, {}, DistanceJoint{1, 1, 1000, 150}}));
    run(3);
    EXPECT_NEAR(height(arm), -10 * g / 1000, 0.003);
}

TEST_F(Joints, GoWithTheirBodyAndRefuseBadInput) {
    EXPECT_TRUE(fails_with(physics.add(JointDef{arm, arm}), "two different"));
    EXPECT_TRUE(fails_with(physics.add(JointDef{.b = arm, .kind = HingeJoint{1, 2}}), "least angle"));
    EXPECT_TRUE(fails_with(physics.add(JointDef{.b = arm, .kind = DistanceJoint{2, 1}}), "greatest length"));
    const JointId joint = join(FixedJoint());
    ASSERT_TRUE(ok(physics.remove(arm)));
    run(tick);
    EXPECT_FALSE(physics.contains(joint));
    EXPECT_EQ(breaks.size(), 1U);
}

TEST_F(Joints, GoOnAsTheyWereWhenTheOriginShifts) {
    const auto swing = [&](const Vec3& shift) {
        physics = must(Physics::create());
        add_floor();
        const BodyId crate = add(Box{}, {9, 0.5F, 0});
        const BodyId arm = add(Sphere{0.1F}, {2, 5, 0});
        must(physics.add(JointDef{.b = arm, .frame_a = {{2, 5, 2}}, .frame_b = {{0, 0, 2}}, .kind = HingeJoint()}));
        const BodyId load = add(Sphere{0.1F}, {-2, 5, 0});
        const DistanceJoint rope{.max_length = 3, .pulley = Pulley{{-4, 6, 0}, {-4, 5, 0}}};
        must(physics.add(JointDef{.b = load, .frame_a = {{-4, 7, 0}}, .kind = rope}));
        run(1);
        EXPECT_TRUE(ok(physics.shift_origin(shift)));
        run(tick);
        EXPECT_FALSE(state(crate).awake);
        run(0.5F);
        return std::array{position(crate) + shift, position(arm) + shift, position(load) + shift};
    };
    const std::array still = swing(Vec3(0));
    const std::array shifted = swing({100, -30, 7});
    for (std::size_t i = 0; i < still.size(); ++i) EXPECT_TRUE(near(shifted[i], still[i], 0.002F)) << i;
    EXPECT_TRUE(fails_with(physics.shift_origin(Vec3(NAN)), "origin"));
}

}  // namespace
}  // namespace sunder::test
