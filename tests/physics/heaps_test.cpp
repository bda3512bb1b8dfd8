// Nothing passes through the ground, and heaps rest without lying about it.
#include "core/random.h"
#include "physics/ropes.h"
#include "playground.h"

namespace sunder::test {
namespace {

Hull random_stone(Random& random, const Vec3& radii) {
    Hull stone;
    for (int k = 0; k < 14; ++k) stone.points.push_back(Vec3(random.direction()) * radii);
    return stone;
}

using Barriers = Playground;

TEST_F(Barriers, FastStonesAndShardsStayOnEveryKindOfGround) {
    add_fixed(Box{{60, 0.01F, 60}}, {0, -0.005F, 0});
    add_fixed(TriangleMesh{{{-60, 0, -30}, {0, 0, 60}, {60, 0, -30}}, {{0, 1, 2}}}, {100, 0, 0});
    add_fixed(HeightField{9, 9, Vec2(8), std::vector<float>(81)}, {170, 0, -30});
    Random random(5);
    std::vector<BodyId> bodies;
    for (int i = 0; i < 120; ++i) {
        const Vec3 radii(random.between(0.02F, 0.4F), i % 2 == 0 ? 0.003F : 0.1F, random.between(0.02F, 0.2F));
        BodyDef def{.pose = {{}, from_rotation_vector(3.0F * Vec3(random.in_ball()))}, .group = 1};
        def.velocity = {0, -random.between(5.0F, 60.0F), 0};
        def.angular_velocity = 30.0F * Vec3(random.in_ball());
        bodies.push_back(add(random_stone(random, radii), {100 * (i % 3), 3, 0}, def));
    }
    for (int step = 0; step < 90; ++step) {
        run(tick);
        for (const BodyId body : bodies) ASSERT_GT(must(physics.bounds(body)).min.y, -0.015) << body.index;
    }
}

TEST_F(Barriers, AFastBodyStrikesAtItsFullSpeedAndOneThatMissesLosesNoWay) {
    switch_gravity_off();
    add_fixed(Box{{0.01F, 2, 2}}, {10.3F, 0, 0});
    const BodyId plank = add(Box{{0.02F, 2, 2}}, {10.3F, 0, 9}, {.mass = {500.0F}});
    const BodyDef thrown{.velocity = {60, 0, 0}, .properties = undamped};
    const BodyId stopped = add(Box{Vec3(0.1F)}, Vec3(0), thrown);
    const BodyId passing = add(Box{Vec3(0.1F)}, {0, 1.08F, 0}, thrown);
    const BodyId pushing = add(Box{Vec3(0.1F)}, {0, 0, 9}, thrown);
    run(0.5F);
    EXPECT_LT(position(stopped).x, 10.3);
    EXPECT_NEAR(position(passing).x, 30, 1e-3);
    EXPECT_LT(position(pushing).x, position(plank).x);
    EXPECT_NEAR(2.6 * state(pushing).velocity.x + 500 * state(plank).velocity.x, 2.6 * 60, 5);
    ASSERT_EQ(contacts.size(), 2U);
    for (const Contact& contact : contacts) EXPECT_NEAR(contact.speed, 60, 0.01);
}

class Heaps : public Playground {
protected:
    /// Three layers of bricks, with a ball that can never sleep lying on one corner.
    void stack_on(float ground) {
        for (int i = 0; i < 108; ++i) {
            const int layer = i / 36;
            const Vec3 place = Vec3(i % 6, 0, i / 6 % 6) * 0.41F + Vec3(0.1F * static_cast<float>(layer));
            bricks.push_back(
                add(Box{{0.4F, 0.2F, 0.4F}}, place + Vec3(0, ground + 0.1F * static_cast<float>(layer + 1), 0)));
        }
        ball = add(Sphere{0.05F}, {0.2F, ground + 0.65F, 0.2F}, {.properties = {.can_sleep = false}});
        run(2);
    }

    float highest() const {
        float top = -infinity;
        for (const BodyId brick : bricks) top = std::max(top, height(brick));
        return top;
    }

    std::vector<BodyId> bricks;
    BodyId ball;
};

TEST_F(Heaps, SleepThoughSomethingOnThemDoesNot) {
    add_floor();
    stack_on(0);
    EXPECT_LT(physics.awake_count(), 5U);
    EXPECT_NEAR(height(ball), 0.65, 0.005);
    EXPECT_EQ(state(bricks[50]).motion, Motion::dynamic);
    std::vector<RestingLoad> loads;
    ASSERT_TRUE(ok(physics.resting_loads(physics.cast_ray({{-5, 1, 0}, {0, -1, 0}}).value().body, 0, loads)));
    float weight = 0;
    for (const RestingLoad& load : loads) weight -= load.force.y;
    EXPECT_NEAR(weight / (108 * must(physics.mass(bricks[0])).mass * g), 1, 0.01);
}

TEST_F(Heaps, SleepBesideABlockThatACablePullsInVain) {
    add_floor();
    const BodyId block = add(Box{Vec3(1)}, {-0.75F, 0.5F, 1}, {.mass = {2000.0F}});
    stack_on(0);
    for (const BodyId brick : bricks) ASSERT_TRUE(ok(physics.wake(brick)));
    for (int step = 0; step < 120; ++step) {
        ASSERT_TRUE(ok(add_cable_force(physics, block, {4000, 0, 0}, position(block))));
        run(tick);
    }
    EXPECT_LT(physics.awake_count(), 5U);
}

class LightHeaps : public Heaps, public testing::WithParamInterface<float> {};

INSTANTIATE_TEST_SUITE_P(AtHeights, LightHeaps, testing::Values(0.15F, 0.3F, 0.5F, 0.6F));

TEST_P(LightHeaps, NoBrickIsFlungByAHeavyBodyThatItHasStopped) {
    add_floor();
    stack_on(0);
    for (const BodyId brick : bricks) ASSERT_TRUE(ok(physics.set_mass(brick, {0.1F})));
    run(2);
    add(Box{{1, GetParam(), 0.3F}}, {3.1F, GetParam() / 2, 0.6F},
        {.velocity = {-0.7F, 0, 0}, .mass = {1200.0F}, .properties = {.friction = 0.0F}});
    for (int step = 0; step < 60; ++step) {
        run(tick);
        for (const BodyId brick : bricks) ASSERT_LT(glm::length(state(brick).velocity), 3) << "step " << step;
    }
}

TEST_F(Heaps, FallWhenTheirFloorGoes) {
    const BodyId floor = add_floor();
    stack_on(0);
    ASSERT_TRUE(ok(physics.remove(floor)));
    run(1);
    EXPECT_LT(highest(), 0.5 - 0.8 * g / 2);
}

TEST_F(Heaps, RideALiftDownAndUpAtAnySpeed) {
    const BodyId lift = add(Box{{9, 1, 9}}, {0, -0.5F, 0}, {.motion = Motion::kinematic});
    stack_on(0);
    for (const float speed : {-0.05F, -2.0F, 0.0F, 1.0F}) {
        ASSERT_TRUE(ok(physics.set_velocity(lift, {0, speed, 0})));
        run(1.5F);
        EXPECT_NEAR(highest() - height(lift), 1, 0.02) << speed;
    }
}

TEST_F(Heaps, GiveWayToAVehicleThatStartsFromRestAsIfTheyWereAwake) {
    const auto drive = [&](bool can_sleep) {
        physics = must(Physics::create());
        bricks.clear();
        add_floor();
        const BodyId truck =
            add(Box{{2, 1, 1}}, {-1.21F, 0.5F, 1}, {.mass = {8000.0F}, .properties = {.friction = 0.0F}});
        stack_on(0);
        for (const BodyId brick : bricks)
            EXPECT_TRUE(can_sleep || ok(physics.set_properties(brick, {.can_sleep = false})));
        for (int step = 0; step < 60; ++step) {
            EXPECT_TRUE(ok(physics.add_force(truck, {80000, 0, 0})));
            run(tick);
        }
        return position(truck).x + 1.21F;
    };
    const float through_awake = drive(false);
    EXPECT_GT(through_awake, 1);
    EXPECT_NEAR(drive(true), through_awake, 0.15 * through_awake);
}

TEST_F(Heaps, ChipsHoldUpASlabOfTenThousandTimesTheirMass) {
    add_floor();
    std::vector<BodyId> chips;
    for (int i = 0; i < 8; ++i) {
        const int layer = i / 4;
        const Vec3 place(i % 2 * 2 - 1, 0.05 + 0.1 * layer, i / 2 % 2 * 2 - 1);
        chips.push_back(add(box_hull({0.2F, 0.1F, 0.2F}), place, {.mass = {1.0F}, .tag = {1}}));
    }
    const BodyId slab = add(Box{{3, 0.4F, 3}}, {0, 0.4F, 0}, {.mass = {10000.0F}});
    run(3);
    EXPECT_NEAR(height(slab), 0.4, 0.03);
    for (const BodyId chip : chips) EXPECT_GT(must(physics.bounds(chip)).min.y, -0.006);
    EXPECT_EQ(physics.awake_count(), 0U);
    EXPECT_EQ(must(physics.mass(chips[0])).mass, 1);
}

}  // namespace
}  // namespace sunder::test
