// Channels, collision modes, overlaps and volumes.
#include "playground.h"

namespace sunder::test {
namespace {

class Channels : public Playground {
protected:
    BodyId add_shelf(float x, const CollisionProfile& profile) {
        return add_fixed(Box{{1, 0.2F, 1}}, {x, 1.5F, 0}, {.collision = profile});
    }
    BodyId add_ball(float x, const CollisionProfile& profile = {}) {
        return add(Sphere{0.2F}, {x, 2, 0}, {.collision = profile});
    }
    BodyId add_volume(const Vec3& center, const std::optional<VolumeEffect>& effect, float size = 1000) {
        return must(physics.add(VolumeDef{setup_of(Box{Vec3(size)}), {center}, Vec3(1), effect}));
    }
};

TEST_F(Channels, TheWeakerOfEachOfNinePairsWins) {
    const Channel shelves = must(physics.add_channel("shelves"));
    const Channel balls = must(physics.add_channel("balls"));
    add_floor();
    for (int pair = 0; pair < 9; ++pair) {
        const auto x = static_cast<float>(2 * pair);
        const BodyId shelf = add_shelf(x, CollisionProfile{shelves}.with(balls, static_cast<Response>(pair / 3)));
        const BodyId ball = add_ball(x, CollisionProfile{balls}.with(shelves, static_cast<Response>(pair % 3)));
        overlaps.clear();
        run(2);
        const int weaker = std::min(pair / 3, pair % 3);
        EXPECT_NEAR(height(ball), weaker == 2 ? 1.8 : 0.2, 0.002) << pair;
        ASSERT_EQ(overlaps.size(), weaker == 1 ? 2U : 0U) << pair;
        if (weaker != 1) continue;
        EXPECT_TRUE(overlaps[0].began && !overlaps[1].began && overlaps[0].a == shelf && overlaps[0].b == ball);
    }
}

TEST_F(Channels, FourModesHoldForABodyAndForEachOfItsShapes) {
    add_floor();
    BodySetupDef slats;
    for (int i = 0; i < 4; ++i) {
        slats.simple.push_back(
            {must(cook_shape(Box{{1, 0.2F, 1}})), {Vec3(2 * i, 0, 0)}, no_index, 0, CollisionMode(i)});
    }
    must(physics.add(BodyDef{must(make_setup(slats)), {{10, 1.5F, 0}}, Vec3(1), Motion::fixed}));
    for (SetupShape& slat : slats.simple) slat.mode = CollisionMode::both;
    const BodyId changed = must(physics.add(BodyDef{must(make_setup(slats)), {{20, 1.5F, 0}}, Vec3(1), Motion::fixed}));
    for (std::uint32_t i = 0; i < 4; ++i) {
        const auto mode = static_cast<CollisionMode>(i);
        add_shelf(static_cast<float>(2 * i), {.mode = mode});
        ASSERT_TRUE(ok(physics.set_shape_collision(changed, i, mode)));
        for (const std::uint32_t row : {0, 10, 20}) {
            const auto x = static_cast<float>(row + 2 * i);
            const bool answers = mode == CollisionMode::query_only || mode == CollisionMode::both;
            EXPECT_NEAR(physics.cast_ray({{x, 3, 0}, {0, -1, 0}}).value().point.y, answers ? 1.6 : 0, 1e-3) << x;
            const BodyId ball = add_ball(x);
            run(1.5F);
            EXPECT_NEAR(height(ball), mode >= CollisionMode::simulation_only ? 1.8 : 0.2, 0.002) << x;
        }
    }
}

TEST_F(Channels, ChangesReachSleepingBodies) {
    add_floor();
    std::array<BodyId, 3> shelves;
    std::array<BodyId, 3> balls;
    for (int i = 0; i < 3; ++i) {
        shelves[i] = add_shelf(static_cast<float>(3 * i), {.channel = Channel::destructible});
        balls[i] = add_ball(static_cast<float>(3 * i));
    }
    run(2);
    ASSERT_EQ(physics.awake_count(), 0U);
    ASSERT_TRUE(ok(physics.set_collision(balls[0], CollisionProfile().with(Channel::destructible, Response::ignore))));
    ASSERT_TRUE(ok(physics.set_excluded(shelves[1], balls[1])));
    for (const BodyId body : {shelves[2], balls[2]}) ASSERT_TRUE(ok(physics.set_group(body, 5)));
    run(2);
    for (const BodyId ball : balls) EXPECT_NEAR(height(ball), 0.2, 0.002);
}

TEST_F(Channels, ABodyThatDoesNotSimulateStillSleeps) {
    switch_gravity_off();
    add_ball(0, profiles::no_collision);
    add_ball(1, profiles::trigger);
    run(1);
    EXPECT_EQ(physics.awake_count(), 0U);
}

TEST_F(Channels, ThirtyTwoCanBeNamed) {
    for (int i = 0; i < 32; ++i) ASSERT_TRUE(ok(physics.add_channel("team" + std::to_string(i))));
    EXPECT_TRUE(fails_with(physics.add_channel("more"), "32"));
    EXPECT_TRUE(fails_with(physics.find_channel("pwan"), "pawn"));
    EXPECT_EQ(must(built_in_profile("ragdoll")), profiles::ragdoll);

    const Channel last = must(physics.find_channel("team31"));
    add_shelf(0, CollisionProfile().with(last, Response::ignore));
    EXPECT_FALSE(physics.cast_ray({{0, 3, 0}, {0, -1, 0}}, {.channel = last}));
    EXPECT_TRUE(physics.cast_ray({{0, 3, 0}, {0, -1, 0}}, {.channel = must(physics.find_channel("team30"))}));
}

TEST_F(Channels, FallingAsleepEndsNoOverlapButRemovalDoes) {
    add_floor();
    const BodyId trigger = add_volume(Vec3(0), {}, 2);
    const BodyId ball = add_ball(0);
    run(3);
    ASSERT_FALSE(state(ball).awake);
    ASSERT_EQ(overlaps.size(), 1U);
    std::vector<BodyId> inside;
    ASSERT_TRUE(ok(physics.overlapping(trigger, inside)));
    EXPECT_EQ(inside, std::vector{ball});

    add_volume(Vec3(0), {}, 1);
    run(tick);
    EXPECT_EQ(overlaps.size(), 2U);
    ASSERT_TRUE(ok(physics.remove(ball)));
    run(tick);
    ASSERT_EQ(overlaps.size(), 4U);
    EXPECT_FALSE(overlaps[2].began || overlaps[3].began);
}

TEST_F(Channels, AFastBodyTripsAThinTrigger) {
    switch_gravity_off();
    must(physics.add(VolumeDef{setup_of(Box{{2, 2, 0.01F}})}));
    add(Sphere{0.01F}, {0, 0, 9}, {.velocity = {0, 0, -350}, .properties = {.continuous = true}});
    run(0.2F);
    ASSERT_EQ(overlaps.size(), 2U);
    EXPECT_TRUE(overlaps[0].began && !overlaps[1].began);
}

TEST_F(Channels, TheVolumeOfHighestPriorityGivesTheGravity) {
    add_volume(Vec3(0), VolumeEffect{1, Vec3(0, 5, 0)});
    const BodyId strongest = add_volume(Vec3(0), VolumeEffect{2, Vec3(2, 0, 0)});
    const BodyId ball = add(Sphere{}, Vec3(0), {.properties = undamped});
    run(1);
    EXPECT_TRUE(near(state(ball).velocity, {2, 0, 0}, 1e-3F));
    ASSERT_TRUE(ok(physics.remove(strongest)));
    run(1);
    EXPECT_TRUE(near(state(ball).velocity, {2, 5, 0}, 1e-3F));
}

TEST_F(Channels, VolumesDragAndCapSpeed) {
    add_volume({-600, 0, 0}, VolumeEffect{.drag = 4});
    add_volume({600, 0, 0}, VolumeEffect{.terminal_speed = 7});
    const BodyId dragged = add(Sphere{}, {-600, 0, 0}, {.properties = undamped});
    const BodyId capped = add(Sphere{}, {600, 0, 0}, {.properties = undamped});
    run(3);
    EXPECT_NEAR(state(dragged).velocity.y, -g / 4, 0.01);
    EXPECT_NEAR(state(capped).velocity.y, -7, 0.01);
}

TEST_F(Channels, BodiesFloatAsArchimedesSays) {
    add_volume({0, -10, 0}, VolumeEffect{.drag = 3, .fluid_density = 1000}, 20);
    const BodyId raft = add(Box{{2, 0.4F, 2}}, {-3, 1, 0}, {.material = {.density = 250}});
    const BodyId plank = add(box_hull({2, 0.4F, 2}), {3, 1, 0}, {.material = {.density = 750}});
    const BodyId stone = add(Sphere{}, {0, 1, 0});
    run(10);
    EXPECT_NEAR(height(raft), 0.1, 0.015);
    EXPECT_NEAR(height(plank), -0.1, 0.015);
    EXPECT_LT(height(stone), -10);
}

}  // namespace
}  // namespace sunder::test
