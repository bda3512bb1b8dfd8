// What the soak has found, each at its smallest.
#include "sunder/core/limits.h"
#include "world/core/yard.h"

namespace sunder::test {
namespace {

TEST(Runaway, ABodyThatOverflowsIsStoppedAndReported) {
    Yard yard;
    const BodyId speck = yard.add(Sphere{1e-6F}, {0, 1, 0}, {.mass = {1e-15F}});
    ASSERT_TRUE(ok(yard.world.physics().add_torque(speck, {1e14F, 0, 0})));
    yard.run(3);
    EXPECT_TRUE(is_finite(yard.state(speck).pose));
    EXPECT_LT(yard.state(speck).velocity.y, 0);
    EXPECT_EQ(yard.count(EventType::warning), 1);
}

TEST(Runaway, ABallJointOnItDoesNotHangTheStep) {
    Yard yard;
    const BodyId speck = yard.add(Sphere{1e-6F}, {0, 1, 0}, {.mass = {1e-15F}});
    must(yard.world.add(JointDef{.b = speck, .frame_a = {{0, 1, 0}}, .kind = SwingTwistJoint()}));
    ASSERT_TRUE(ok(yard.world.physics().add_torque(speck, {1e14F, 0, 0})));
    yard.run(3);
    EXPECT_TRUE(is_finite(yard.state(speck).pose));
}

TEST(Runaway, ABodyThatCrossesTheWorldInAStepCanBeSaved) {
    Yard yard;
    const BodyId lift = yard.add(Box(), {0, 5, 0}, {.motion = Motion::kinematic});
    ASSERT_TRUE(ok(yard.world.physics().move_to(lift, {{0.9F * limits::coordinate, 5, 0}})));
    yard.run(1);
    EXPECT_TRUE(ok(yard.world.restore(yard.world.snapshot())));
}

}  // namespace
}  // namespace sunder::test
