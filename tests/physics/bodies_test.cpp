#include "core/random.h"
#include "playground.h"
#include "sunder/mesh/primitives.h"

namespace sunder::test {
namespace {

using Bodies = Playground;

TEST_F(Bodies, FallAsNewtonSaysAndComeToRest) {
    add_floor();
    const BodyId ball = add(Sphere{0.5F}, {0, 10, 0}, {.properties = undamped});
    run(1);
    EXPECT_NEAR(state(ball).velocity.y, -g, 1e-3);
    run(3);
    EXPECT_NEAR(height(ball), 0.5, 0.002);
    EXPECT_EQ(physics.awake_count(), 0U);
}

TEST_F(Bodies, ReportAHitWithItsSpeedAndImpulse) {
    switch_gravity_off();
    const BodyId floor = add_floor();
    const BodyId box = add(Box{}, {3, 1, 0}, {.velocity = {0, -5, 0}, .mass = {10.0F}, .properties = undamped});
    run(1);
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_EQ(contacts[0].a.body, floor);
    EXPECT_EQ(contacts[0].b.body, box);
    EXPECT_NEAR(contacts[0].speed, 5, 1e-3);
    EXPECT_NEAR(contacts[0].impulse, 10 * 5 * 1.05, 0.1);
    EXPECT_TRUE(near(contacts[0].point, {3, 0, 0}, 0.05F));
    EXPECT_TRUE(near(contacts[0].normal, {0, 1, 0}, 1e-3F));
}

TEST_F(Bodies, TakeTheirMassFromDensityAndScale) {
    const BodyId box = add(Box{{1, 2, 3}}, Vec3(0), {.scale = {-2, 1, 0.5F}, .material = {.density = 100}});
    const BodyMass mass = must(physics.mass(box));
    EXPECT_NEAR(mass.mass, 600, 0.01);
    EXPECT_NEAR(mass.inertia[0][0], 600 * (4 + 2.25) / 12, 0.01);
    EXPECT_TRUE(near(must(physics.bounds(box)).size(), {2, 2, 1.5F}, 1e-5F));

    const BodyId egg = add(Sphere{1}, {9, 0, 0}, {.scale = {1, 2, 3}, .material = {.density = 1}});
    EXPECT_NEAR(must(physics.mass(egg)).mass, 8 * pi, 0.05 * 8 * pi);
}

TEST_F(Bodies, MirroredHullsKeepTheirInsides) {
    const Hull wedge = must(convex_hull(std::array<Vec3, 4>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}));
    const BodyId body = add_fixed(wedge, Vec3(0), {.scale = {-1, 1, 1}, .material = {.density = 6}});
    EXPECT_NEAR(must(physics.mass(body)).mass, 1, 1e-4);
    EXPECT_NEAR(physics.cast_ray({{-0.25F, 5, 0.25F}, {0, -1, 0}}).value().point.y, 0.5, 1e-4);
    EXPECT_FALSE(physics.cast_ray({{0.25F, 5, 0.25F}, {0, -1, 0}}));
}

TEST_F(Bodies, AnswerForcesAndImpulsesAtAPoint) {
    switch_gravity_off();
    const BodyId box = add(Box{}, Vec3(0), {.mass = {6.0F}, .properties = undamped});
    ASSERT_TRUE(ok(physics.add_impulse(box, {0, 0, 3}, Vec3(0.5F, 0, 0))));
    EXPECT_TRUE(near(state(box).velocity, {0, 0, 0.5F}, 1e-5F));
    EXPECT_TRUE(near(state(box).angular_velocity, {0, -1.5F, 0}, 1e-4F));
    ASSERT_TRUE(ok(physics.add_force(box, {360, 0, 0})));
    run(2 * tick);
    EXPECT_NEAR(state(box).velocity.x, 1, 1e-4);
}

TEST_F(Bodies, KeepATinyInertia) {
    const BodyId chip = add(box_hull({0.01F, 0.004F, 0.01F}), Vec3(0));
    const double inertia = 2600 * 4e-7 * 2e-4 / 12;
    ASSERT_TRUE(ok(physics.add_angular_impulse(chip, Vec3(0, 10 * inertia, 0))));
    EXPECT_NEAR(state(chip).angular_velocity.y, 10, 0.01);
}

TEST_F(Bodies, ObeyFrictionRestitutionDampingGravityScaleAndLocks) {
    add_floor({.properties = {.friction = 0.5F}});
    const BodyId slider = add(Box{}, {0, 0.5F, 0}, {.velocity = {5, 0, 0}, .properties = {0.5F, 0.0F, 0}});
    const BodyId ball = add(Sphere{0.5F}, {0, 0.6F, 5}, {.velocity = {0, -6, 0}, .properties = {0.0F, 0.5F, 0, 0, 0}});
    const BodyId damped = add(Sphere{}, {0, 5, 10}, {.velocity = {1, 0, 0}, .properties = {{}, {}, 0.5F, 0, 0}});
    const BodyId locked =
        add(Box{}, {0, 5, 20},
            {.velocity = Vec3(1), .angular_velocity = Vec3(1), .properties = {.locked = {{0, 1, 1}, {1, 0, 1}}}});
    run(2);
    EXPECT_NEAR(position(slider).x, 25 / (2 * 0.5 * g), 0.08);
    EXPECT_NEAR(state(ball).velocity.y, 3, 0.01);
    EXPECT_NEAR(state(damped).velocity.x, std::exp(-1), 0.005);
    EXPECT_TRUE(near(position(locked), {1.9F, 5, 20}, 0.01F));
    EXPECT_TRUE(near(state(locked).angular_velocity, {0, 0.905F, 0}, 0.01F));
}

TEST_F(Bodies, AFastProjectileDoesNotPassAThinWall) {
    switch_gravity_off();
    add_fixed(Box{{40, 4, 0.004F}}, Vec3(0));
    add_fixed(box_hull({40, 4, 0.004F}), {0, 10, 0});
    add_fixed(TriangleMesh{{{-40, -4, 0}, {40, -4, 0}, {0, 4, 0}}, {{0, 1, 2}}}, {0, 20, 0});
    Random random(1);
    std::vector<BodyId> shots;
    for (int i = 0; i < 90; ++i) {
        const Vec3 from{0.2F * static_cast<float>(i - 45), 10.0F * static_cast<float>(i % 3),
                        random.between(0.01F, 9.F)};
        const Vec3 direction = glm::normalize(Vec3(0, random.between(-0.1F, 0.1F), -1));
        shots.push_back(
            add(Sphere{0.0025F}, from, {.velocity = 350.0F * direction, .properties = {.continuous = true}}));
    }
    run(0.2F);
    for (const BodyId shot : shots) EXPECT_GT(position(shot).z, 0);
    EXPECT_GE(contacts.size(), shots.size());
}

TEST_F(Bodies, TwoFastProjectilesThatMeetHeadOnStopEachOther) {
    switch_gravity_off();
    Random random(1);
    std::vector<std::array<BodyId, 2>> pairs;
    const auto shoot = [&](const Vec3& from, float speed, float mass) {
        return add(Sphere{0.05F}, from,
                   {.velocity = {0, 0, speed},
                    .mass = {mass},
                    .properties = {.restitution = 0.0F, .linear_damping = 0, .continuous = true}});
    };
    std::vector<float> speeds_together;
    for (int i = 0; i < 60; ++i) {
        const Vec2 speeds{random.between(20.0F, 200.0F), -random.between(20.0F, 200.0F)};
        const Vec2 masses{random.between(1.0F, 5.0F), random.between(1.0F, 5.0F)};
        pairs.push_back({shoot({i, 0, -random.between(1.0F, 9.0F)}, speeds.x, masses.x),
                         shoot({i, 0, random.between(1.0F, 9.0F)}, speeds.y, masses.y)});
        speeds_together.push_back(glm::dot(speeds, masses) / (masses.x + masses.y));
    }
    run(0.6F);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        EXPECT_LT(position(pairs[i][0]).z, position(pairs[i][1]).z) << i;
        for (const BodyId body : pairs[i]) EXPECT_NEAR(state(body).velocity.z, speeds_together[i], 1) << i;
    }
}

TEST_F(Bodies, TenThousandOfOneSetupShareOneShape) {
    std::vector<BodyDef> defs(10'000, {.setup = setup_of(box_hull(Vec3(1))), .scale = {1, 2, 1}, .awake = false});
    for (int i = 0; i < 10'000; ++i) defs[i].pose.position = Vec3(i % 100 * 2, 0, i / 100 * 2);
    ASSERT_TRUE(ok(physics.add(defs)));
    std::vector<NearbyShape> shapes;
    std::vector<NearbyTriangle> triangles;
    physics.nearby({Vec3(-500), Vec3(500)}, {}, shapes, triangles);
    ASSERT_EQ(shapes.size(), 10'000U);
    for (const NearbyShape& shape : shapes) ASSERT_EQ(shape.geometry, shapes[0].geometry);
}

TEST_F(Bodies, FallWhenWhatTheySleepOnGoesAway) {
    add_floor();
    const std::array<std::function<Status(BodyId)>, 6> ways{
        [&](BodyId body) { return physics.remove(body); },
        [&](BodyId body) { return physics.set_has_state(body, false); },
        [&](BodyId body) { return physics.teleport(body, {{0, -20, 0}}); },
        [&](BodyId body) { return physics.set_collision(body, profiles::no_collision); },
        [&](BodyId body) { return physics.set_shape_collision(body, 0, CollisionMode::query_only); },
        [&](BodyId body) { return physics.set_setup(body, setup_of(Box{Vec3(0.01F)})); }};
    float x = 0;
    for (const auto& take_away : ways) {
        const BodyId support = add_fixed(Box{}, {x += 3, -0.4F, 0}, {.scale = {1, 2.8F, 1}});
        const BodyId low = add(Box{}, {x, 1.5F, 0});
        const BodyId high = add(Box{}, {x, 2.5F, 0});
        run(1.5F);
        ASSERT_EQ(physics.awake_count(), 0U);
        ASSERT_TRUE(ok(take_away(support)));
        run(2);
        EXPECT_NEAR(height(low), 0.5, 0.01) << x;
        EXPECT_NEAR(height(high), 1.5, 0.01) << x;
    }
}

/// A triangle of glass, 4 mm thick: from a chip to a long sliver.
Hull random_shard(Random& random) {
    const float length = random.between(0.01F, 0.4F);
    float width = random.between(0.002F, 0.1F);
    if (random.below(3) == 0) width *= 0.1F;
    const std::array<Vec2, 3> outline{{{0, 0}, {length, 0}, {random.between(0.0F, length), width}}};
    std::vector<Vec3> points;
    for (const Vec2& corner : outline) points.insert(points.end(), {Vec3(corner, -0.002F), Vec3(corner, 0.002F)});
    return must(convex_hull(points));
}

TEST_F(Bodies, ThinShardsAndSliversRestOnTheFloorAndSleep) {
    add_floor();
    Random random(7);
    std::vector<BodyId> shards;
    for (int i = 0; i < 300; ++i) {
        BodyDef def{.pose = {{}, from_rotation_vector(3.0F * Vec3(random.in_ball()))}};
        def.angular_velocity = 20.0F * Vec3(random.in_ball());
        shards.push_back(
            add(random_shard(random), 1.5F * Vec3(i % 20 - 10, 0, i / 20 - 8) + Vec3(0, 1 + i % 7, 0), def));
    }
    run(6);
    for (const BodyId shard : shards) EXPECT_NEAR(must(physics.bounds(shard)).min.y, 0, 0.0015);
    EXPECT_EQ(physics.awake_count(), 0U);
}

TEST_F(Bodies, AHullLandsOnItsLowestCornerEvenIfItsFlattestFaceLacksIt) {
    add_floor();
    Random random(3);
    std::vector<BodyId> stones;
    for (int i = 0; i < 200; ++i) {
        Hull stone;
        for (int k = 0; k < 14; ++k) stone.points.push_back(Vec3(random.direction()) * Vec3(0.5F, 0.15F, 0.5F));
        const BodyDef def{.pose = {{}, from_rotation_vector(Vec3(random.in_ball()))},
                          .properties = {.locked = {.rotation = glm::bvec3(true)}}};
        stones.push_back(add(stone, Vec3(i % 20 * 2 - 20, 0.6F, i / 20 * 2), def));
    }
    run(2);
    for (const BodyId stone : stones) EXPECT_NEAR(must(physics.bounds(stone)).min.y, 0, 0.0015);
}

TEST_F(Bodies, FlatTinyAndManySidedHullsAreSolid) {
    add_floor();
    const BodyId flat = add(Hull{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}}, {0, 0.1F, 0});
    const BodyId grain = add(box_hull(Vec3(3e-4F)), {3, 0.1F, 0});
    const BodyId round = add(Hull{sphere_mesh(0.5F, 48).positions}, {6, 1, 0});
    run(3);
    EXPECT_GT(must(physics.mass(flat)).mass, 0);
    EXPECT_NEAR(height(flat), 0, 0.002);
    EXPECT_NEAR(height(grain), 0, 0.002);
    EXPECT_NEAR(height(round), 0.5, 0.02);
}

TEST_F(Bodies, MoveBySweepByVelocityAndByTeleportDifferently) {
    switch_gravity_off();
    const auto row = [&](float z) {
        return std::pair(add(Box{}, {0, 0, z}, {.motion = Motion::kinematic}), add(Box{}, {2, 0, z}));
    };
    const auto [swept, stopper] = row(0);
    const auto [driven, pushed] = row(5);
    const auto [jumper, spared] = row(10);
    EXPECT_EQ(must(physics.sweep_by(swept, {4, 0, 0})).value().body, stopper);
    ASSERT_TRUE(ok(physics.teleport(jumper, {{4, 0, 10}})));
    for (int i = 1; i <= 60; ++i) {
        ASSERT_TRUE(ok(physics.move_to(driven, {{static_cast<float>(i) / 15, 0, 5}})));
        run(tick);
    }
    run(0.5F);
    EXPECT_NEAR(position(swept).x, 1, 0.002);
    EXPECT_NEAR(position(stopper).x, 2, 1e-4);
    EXPECT_NEAR(position(driven).x, 4, 1e-4);
    EXPECT_GT(position(pushed).x, 5);
    EXPECT_EQ(position(jumper).x, 4);
    EXPECT_EQ(position(spared).x, 2);
}

TEST_F(Bodies, KeepTheirIdsThroughChangesOfMotionStateAndSetup) {
    const BodyId body = add_fixed(Box{}, Vec3(0), {.properties = undamped});
    run(0.5F);
    ASSERT_TRUE(ok(physics.set_motion(body, Motion::dynamic)));
    run(1);
    ASSERT_TRUE(ok(physics.set_has_state(body, false)));
    const Vec3 parked = position(body);
    run(1);
    EXPECT_EQ(position(body), parked);
    EXPECT_FALSE(physics.cast_ray({parked + Vec3(0, 0, 5)}));
    ASSERT_TRUE(ok(physics.set_has_state(body, true)));
    EXPECT_NEAR(state(body).velocity.y, -g, 1e-3);

    ASSERT_TRUE(ok(physics.set_velocity(body, Vec3(0), {0, 0, 2})));
    ASSERT_TRUE(ok(physics.set_setup(body, must(make_setup(std::array{Shape{Sphere{}, {{1, 0, 0}}}})))));
    EXPECT_TRUE(near(position(body), parked, 1e-5F));
    EXPECT_TRUE(near(state(body).velocity, {0, 2, 0}, 1e-4F));
}

TEST_F(Bodies, CosmeticOnesPushNothingAndTripNoTrigger) {
    switch_gravity_off();
    const BodyId crate = add(Box{}, Vec3(0), {.mass = {1.0F}});
    must(physics.add(VolumeDef{.setup = setup_of(Box{}), .pose = {{-2, 0, 0}}}));
    const BodyId chip = add(Box{}, {-4, 0, 0}, {.velocity = {9, 0, 0}, .properties = {.cosmetic = true}});
    run(1);
    EXPECT_TRUE(near(position(crate), Vec3(0), 0));
    EXPECT_LT(position(chip).x, -0.99F);
    EXPECT_TRUE(overlaps.empty());
}

TEST_F(Bodies, WeighOnWhatTheyLieOn) {
    const BodyId floor = add_floor();
    add(Box{}, {0, 0.5F, 0}, {.mass = {10.0F}});
    add(Box{}, {0, 1.5F, 0}, {.mass = {5.0F}});
    run(2);
    std::vector<RestingLoad> loads;
    ASSERT_TRUE(ok(physics.resting_loads(floor, 0, loads)));
    ASSERT_EQ(loads.size(), 1U);
    EXPECT_TRUE(near(loads[0].force, {0, -15 * g, 0}, 0.01F));
}

TEST_F(Bodies, RefuseBadInputByName) {
    const BodySetup ball = setup_of(Sphere{});
    EXPECT_TRUE(fails_with(make_setup(Sphere{-1}), "radius"));
    EXPECT_TRUE(fails_with(make_setup(Box{{1, NAN, 1}}), "size"));
    EXPECT_TRUE(fails_with(make_setup(Hull{}), "no points"));
    EXPECT_TRUE(fails_with(make_setup(TriangleMesh{{Vec3(0)}, {{0, 1, 2}}}), "vertex"));
    EXPECT_TRUE(fails_with(make_setup(HeightField{2, 2}), "heights"));
    EXPECT_TRUE(fails_with(physics.add(BodyDef{}), "setup"));
    EXPECT_TRUE(fails_with(physics.add(BodyDef{.setup = ball, .pose = {Vec3(NAN)}}), "position"));
    EXPECT_TRUE(fails_with(physics.add(BodyDef{.setup = ball, .scale = Vec3(0)}), "scale"));
    EXPECT_TRUE(fails_with(physics.add(BodyDef{.setup = ball, .mass = {0.0F}}), "mass"));
    EXPECT_TRUE(fails_with(physics.add(BodyDef{setup_of(HeightField{2, 2, Vec2(1), {0, 0, 0, 0}})}), "dynamic"));
    EXPECT_TRUE(fails_with(physics.step(NAN), "step"));

    const BodyId gone = must(physics.add(BodyDef{ball}));
    ASSERT_TRUE(ok(physics.remove(gone)));
    EXPECT_NE(must(physics.add(BodyDef{ball})), gone);
    EXPECT_EQ(physics.remove(gone).error().code, ErrorCode::stale_id);
    EXPECT_EQ(physics.state(gone).error().code, ErrorCode::stale_id);
    EXPECT_EQ(physics.add_impulse(gone, Vec3(1)).error().code, ErrorCode::stale_id);
}

TEST_F(Bodies, AFullWorldAndDroppedContactsAreReported) {
    physics = must(Physics::create({.max_bodies = 40, .max_contacts = 4}));
    add_floor();
    for (int i = 1; i < 40; ++i) add(Box{}, Vec3(i % 8 * 2, 0.5F, i / 8 * 2));
    EXPECT_EQ(physics.add(BodyDef{setup_of(Box{})}).error().code, ErrorCode::limit_exceeded);
    run(tick);
    EXPECT_TRUE(physics.report().contacts_dropped);
}

TEST_F(Bodies, ComeAndGoWithoutEndBetweenTwoSteps) {
    physics = must(Physics::create({.max_bodies = 64}));
    const BodyDef def{setup_of(Box{})};
    for (int i = 0; i < 30; ++i) add(Box{}, Vec3(i * 2, 0, 0));
    for (int i = 0; i < 5000; ++i) ASSERT_TRUE(ok(physics.remove(must(physics.add(def)))));
    run(tick);
    EXPECT_EQ(physics.body_count(), 30U);
}

}  // namespace
}  // namespace sunder::test
