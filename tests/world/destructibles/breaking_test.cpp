#include "world/destructibles/yard.h"

#include "sunder/world/links.h"

namespace sunder {
namespace {

using namespace test;

DestructibleDef pot(float height) {
    return {.asset = slab(Vec3(0.4F), {.pieces = 40}, "ceramic"), .pose = {{0, height, 0}}};
}

struct Momentum {
    Vec3 linear{0};
    Vec3 angular{0};  ///< About the world's origin.
};

Momentum momentum_of(Yard& yard, DestructibleId id) {
    Momentum sum;
    for (const LumpInfo& lump : yard.lumps(id)) {
        const BodyState state = yard.state(lump.body);
        const BodyMass mass = must(yard.world.physics().mass(lump.body));
        const Quat& turn = state.pose.rotation;
        sum.linear += mass.mass * state.velocity;
        sum.angular += glm::cross(state.center, mass.mass * state.velocity) +
                       turn * (mass.inertia * (glm::conjugate(turn) * state.angular_velocity));
    }
    return sum;
}

TEST(Rest, AnUnbrokenObjectIsOneBodyAndNothingIsAwake) {
    Yard yard;
    DestructibleDef def = brick_wall();
    def.stress = true;
    def.pose.position.y = -0.5F;
    const DestructibleId wall = yard.add(def);
    yard.run(30);
    EXPECT_TRUE(yard.all().whole_body(wall));
    EXPECT_EQ(yard.world.physics().body_count(), 2U);
    EXPECT_EQ(yard.world.physics().awake_count(), 0U);
    EXPECT_TRUE(yard.events.empty());
}

TEST(Rest, PiecesThatComeLooseUnderGroundStayThere) {
    Yard yard;
    DestructibleDef def = column();
    def.pose.position.y = -1.2F;
    const DestructibleId id = yard.add(def);
    ASSERT_TRUE(ok(yard.all().activate(id, 1)));
    yard.run(120);
    EXPECT_NEAR(yard.place_of(id, 1).y, -0.45, 1e-3);
    EXPECT_EQ(yard.world.physics().awake_count(), 0U);
}

TEST(Rest, LoosenedPiecesDoNotPopApart) {
    Yard yard;
    const DestructibleId id = yard.add({.asset = slab({2, 0.5F, 2}, {.pieces = 40})});
    ASSERT_TRUE(ok(yard.world.explode({{0, 0, 0}, 10, 0})));
    yard.run(3);
    ASSERT_GE(yard.lumps(id).size(), 40U);
    for (const LumpInfo& lump : yard.lumps(id)) EXPECT_LT(glm::length(yard.state(lump.body).velocity), 0.35);
    yard.run(300);
    EXPECT_EQ(yard.world.physics().awake_count(), 0U);
}

TEST(Contacts, BreakWhatFallsFarAndKeepItsVolume) {
    Yard yard;
    const DestructibleId id = yard.add(pot(2));
    yard.run(420);
    float mass = 0;
    for (const LumpInfo& lump : yard.lumps(id)) {
        mass += must(yard.world.physics().mass(lump.body)).mass;
        EXPECT_GT(yard.state(lump.body).center.y, 0);
    }
    EXPECT_GE(yard.lumps(id).size(), 20U);
    EXPECT_NEAR(mass, 0.064 * 2300, 0.1);
    EXPECT_EQ(yard.world.physics().awake_count(), 0U);
    ASSERT_GT(yard.count(EventType::broke), 0U);
    const Event& broke = yard.first(EventType::broke);
    EXPECT_EQ(broke.material->name, "ceramic");
    EXPECT_NEAR(broke.speed, std::sqrt(2 * 9.81 * 2), 0.4);
    EXPECT_NEAR(broke.point.y, 0, 0.1);
    EXPECT_GT(broke.size, 0);
    EXPECT_EQ(yard.count(EventType::created) + 1, yard.lumps(id).size());
}

TEST(Contacts, MustExceedTheProductOfTheSolidities) {
    const auto breaks = [](float height, float of_object, float of_world, bool by_contact = true) {
        Yard yard({.solidity = of_world});
        DestructibleDef def = pot(height);
        def.solidity = of_object;
        def.activation.by_contact = by_contact;
        const DestructibleId id = yard.add(def);
        yard.run(60);
        return !yard.all().whole_body(id);
    };
    EXPECT_FALSE(breaks(0.02F, 1, 1));
    EXPECT_TRUE(breaks(2, 1.6F, 1));
    EXPECT_TRUE(breaks(2, 1, 1.6F));
    EXPECT_FALSE(breaks(2, 1.6F, 1.6F));
    EXPECT_FALSE(breaks(2, 1, 1, false));
}

TEST(Contacts, AHeavyBodyGoesThroughAWallAndALightOneDoesNot) {
    for (const float mass : {1.0F, 500.0F}) {
        Yard yard;
        const DestructibleId wall = yard.add(brick_wall());
        const BodyId ram = yard.add_box(0.5F, mass, {0, 1.2F, 1}, {0, 0, -12});
        yard.run(40);
        EXPECT_EQ(yard.state(ram).center.z < -1, mass > 1);
        EXPECT_EQ(yard.integrity(wall) < 95, mass > 1);
        EXPECT_GT(yard.integrity(wall), 25);
    }
}

TEST(Splits, KeepLinearAndAngularMomentum) {
    Yard yard({.physics = {.gravity = Vec3(0)}});
    const DestructibleId id = yard.add({.asset = slab({1, 2, 0.5F}, {.pieces = 80}),
                                        .pose = {{1, 5, 0}, from_euler({0.3F, 0.2F, 1})},
                                        .velocity = {2, 1, 0},
                                        .angular_velocity = {0.2F, 0, 1}});
    for (const Vec3& normal : {Vec3(1, 0.2F, 0), Vec3(0, 0.3F, 1)}) {
        const Momentum before = momentum_of(yard, id);
        const std::size_t lumps = yard.lumps(id).size();
        ASSERT_TRUE(ok(yard.all().slice(id, {yard.state(yard.lumps(id)[0].body).center, normal})));
        yard.run(1);
        const Momentum after = momentum_of(yard, id);
        EXPECT_GT(yard.lumps(id).size(), lumps);
        EXPECT_LT(glm::distance(after.linear, before.linear), 0.002 * glm::length(before.linear));
        EXPECT_LT(glm::distance(after.angular, before.angular), 0.005 * glm::length(before.angular));
    }
}

TEST(Support, WhatLosesItFallsAsOneLumpAndWakesWhatLayOnIt) {
    Yard yard;
    const DestructibleId id = yard.add(column());
    const BodyId crate = yard.add_box(0.3F, 10, {0, 5.15F, 0});
    yard.run(60);
    ASSERT_FALSE(yard.state(crate).awake);
    ASSERT_TRUE(ok(yard.all().remove_piece(id, 9)));
    yard.run(60);
    EXPECT_NEAR(yard.state(crate).center.y, 4.65, 0.02);

    ASSERT_TRUE(ok(yard.world.remove_pieces({{-1, 2.1F, -1}, {1, 2.2F, 1}})));
    yard.run(60);
    EXPECT_EQ(yard.lumps(id).size(), 2U);
    EXPECT_NEAR(yard.place_of(id, 5).y, 2.25, 0.02);
    EXPECT_FLOAT_EQ(yard.integrity(id), 40);
    EXPECT_FALSE(yard.all().body_of(id, 4));
    EXPECT_TRUE(yard.first(EventType::changed).bounds.contains({0, 4.75F, 0}));
    EXPECT_EQ(yard.count(EventType::removed), 2U);
}

TEST(Support, ALinkFollowsItsPieceAndLetsGoWithIt) {
    Yard yard;
    const DestructibleId id = yard.add(column());
    const BodyId sign = yard.add_box(0.2F, 2, {0.5F, 4.75F, 0});
    const LinkId link = must(yard.world.add(LinkDef{
        .a = {id, no_index, {{0.2F, 4.75F, 0}}}, .b = {sign, no_index, {{-0.3F, 0, 0}}}, .kind = FixedJoint{}}));
    ASSERT_TRUE(ok(yard.all().remove_piece(id, 4)));
    yard.run(60);
    EXPECT_TRUE(yard.world.links().holds(link));
    EXPECT_NEAR(yard.state(sign).center.y, 4.25, 0.03);
    ASSERT_TRUE(ok(yard.all().remove_piece(id, 9)));
    yard.run(2);
    EXPECT_FALSE(yard.world.links().holds(link));
}

TEST(Activation, CanWaitForACall) {
    Yard yard;
    DestructibleDef def = column();
    def.activation.by_lost_connection = false;
    const DestructibleId id = yard.add(def);
    ASSERT_TRUE(ok(yard.all().remove_piece(id, 4)));
    yard.run(30);
    EXPECT_EQ(yard.lumps(id).size(), 1U);
    ASSERT_TRUE(ok(yard.all().activate(id)));
    yard.run(60);
    EXPECT_NEAR(yard.highest(id), 4.25, 0.02);
}

TEST(Activation, FloatingLumpsFallPastASpeedOrAnOffset) {
    for (const Activation& activation :
         {Activation{.floating = true, .speed = 1}, {.floating = true, .offset = 0.4F}}) {
        Yard yard;
        DestructibleDef def = column();
        def.activation = activation;
        const DestructibleId id = yard.add(def);
        ASSERT_TRUE(ok(yard.all().remove_piece(id, 8)));
        yard.run(1);
        const BodyId top = yard.all().body_of(id, 9);
        ASSERT_TRUE(ok(yard.world.physics().set_velocity(top, {0.3F, 0, 0})));
        yard.run(180);
        EXPECT_NEAR(yard.highest(id), 4.75, 1e-3);
        EXPECT_GT(yard.state(top).center.x, 0.1);
        ASSERT_TRUE(ok(yard.world.physics().set_velocity(top, {2, 0, 0})));
        yard.run(120);
        EXPECT_LT(yard.state(top).center.y, 1);
    }
}

TEST(Activation, ByDamageAndByCallCanBeSwitchedOff) {
    Yard yard;
    DestructibleDef def = column();
    def.activation = {.by_damage = false, .by_call = false};
    const DestructibleId id = yard.add(def);
    ASSERT_TRUE(yard.world.explode({{0, 2, 0}, 3}) && yard.world.shoot({{0, 2, 5}, {0, 0, -1}, 500, 5}));
    ASSERT_TRUE(yard.all().activate(id, 5) && yard.all().slice(id, {{0, 2.1F, 0}}));
    yard.run(2);
    EXPECT_TRUE(yard.all().whole_body(id));
}

TEST(Shots, MakeAHoleAndLeaveTheWallStanding) {
    Yard yard;
    const DestructibleId wall = yard.add(brick_wall(400));
    const Ray line{{0, 1.2F, 5}, {0, 0, -1}, 10};
    const auto hits = must(yard.world.shoot({line.from, line.direction, 150, 3}));
    ASSERT_FALSE(hits.empty());
    EXPECT_GT(hits.back().exit_speed, 50);
    yard.run(90);
    EXPECT_FALSE(yard.world.physics().cast_ray(line));
    EXPECT_GT(yard.integrity(wall), 70);
    EXPECT_LT(yard.integrity(wall), 97);
}

TEST(Shots, ShatterAPieceAgainAndTellOfItsDepth) {
    Yard yard;
    DestructibleDef def = brick_wall(8);
    def.anchors = {{{-2, -1, -1}, {-1.4F, 0.1F, 1}}};
    def.refracture = {2, 10};
    const DestructibleId wall = yard.add(def);
    ASSERT_TRUE(ok(yard.world.shoot({{0.5F, 1.2F, 5}, {0, 0, -1}, 800, 0.045F})));
    yard.run(1);
    ASSERT_GT(yard.count(EventType::broke), 0U);
    EXPECT_EQ(yard.first(EventType::broke).depth, 2U);
    EXPECT_TRUE(yard.world.physics().cast_ray({{-1, 1, 5}, {0, 0, -1}, 10}));
    for (const LumpInfo& lump : yard.lumps(wall)) {
        for (const std::uint32_t piece : lump.pieces) EXPECT_EQ(yard.all().body_of(wall, piece), lump.body);
    }
}

TEST(Hitboxes, DealDamageAndAnImpulse) {
    Yard yard({.physics = {.gravity = Vec3(0)}});
    const DestructibleId id = yard.add(pot(3));
    const HitboxDef kick{{Sphere{0.1F}, {{0.2F, 3.2F, 0}}}, 60, {-100, 0, 0}};
    EXPECT_EQ(must(yard.all().strike({{Sphere{0.1F}, {{5, 3, 0}}}})), 0U);
    EXPECT_EQ(must(yard.all().strike(kick)), 1U);
    yard.run(1);
    EXPECT_GT(yard.lumps(id).size(), 3U);
    EXPECT_LT(glm::distance(momentum_of(yard, id).linear, kick.impulse), 0.1);
}

TEST(Blasts, BreakAndThrowOnlyWithinTheirRadius) {
    Yard yard;
    const DestructibleId wall = yard.add(brick_wall());
    const BlastDef blast{{1, 1.4F, 0.3F}, 1, 10};
    ASSERT_TRUE(ok(yard.world.explode(blast)));
    ASSERT_GT(yard.lumps(wall).size(), 10U);
    for (const LumpInfo& lump : yard.lumps(wall)) {
        if (lump.pieces.size() > 1) continue;
        const BodyState state = yard.state(lump.body);
        EXPECT_NEAR(glm::length(state.velocity), 10 * std::max(1 - glm::distance(state.center, blast.center), 0.0F),
                    0.01);
    }
    EXPECT_EQ(yard.state(yard.all().body_of(wall, yard.all().wreck(wall)->piece_at({-1, 1, 0}))).motion, Motion::fixed);
}

TEST(Blasts, ShatterAnUncutObject) {
    Yard yard;
    const DestructibleId id = yard.add({.asset = slab(Vec3(0.5F), {.pieces = 1}), .refracture = {1, 20}});
    ASSERT_TRUE(ok(yard.world.explode({{0.5F, 0.2F, 0}, 2})));
    yard.run(1);
    EXPECT_GE(yard.lumps(id).size(), 18U);
}

TEST(Refracture, CanBeLeftToWeapons) {
    for (const bool by_contact : {true, false}) {
        SCOPED_TRACE(by_contact);
        Yard yard;
        const DestructibleId id = yard.add({.asset = slab(Vec3(0.5F), {.pieces = 1}, "ceramic"),
                                            .pose = {{0, 1, 0}},
                                            .velocity = {0, -30, 0},
                                            .refracture = {1, 20},
                                            .refracture_by_contact = by_contact});
        yard.run(30);
        EXPECT_EQ(yard.lumps(id).size() > 1, by_contact);
        if (by_contact) continue;
        const Vec3 place = must(yard.world.physics().pose(yard.all().body_of(id, 0))).apply({0, 0.25F, 0});
        ASSERT_TRUE(ok(yard.world.explode({place + Vec3(0.5F, 0, 0), 2})));
        yard.run(1);
        EXPECT_GE(yard.lumps(id).size(), 18U);
    }
}

TEST(Collapse, StartsAtOnceOrBelowAnIntegrity) {
    Yard yard;
    DestructibleDef def = brick_wall(60);
    def.collapse = {CollapseOrder::random, 0.5F};
    def.collapse_below = 90;
    const DestructibleId waiting = yard.add(def);
    def.collapse_at_start = true;
    def.pose.position.z = 20;
    const DestructibleId doomed = yard.add(def);
    yard.run(40);
    EXPECT_LT(yard.integrity(doomed), 30);
    EXPECT_EQ(yard.integrity(waiting), 100);
    ASSERT_TRUE(ok(yard.world.remove_pieces({{-2, 1.8F, -1}, {2, 3, 1}})));
    yard.run(40);
    EXPECT_LT(yard.integrity(waiting), 30);
}

TEST(Stress, ALongBeamBreaksAtItsRootWithAWarning) {
    Yard yard;
    const DestructibleId id = yard.add({.asset = slab({3, 0.4F, 0.4F}, grid(15, 1, 1), "brick"),
                                        .pose = {{0, 3, 0}},
                                        .anchors = {{{-2, -1, -1}, {-1.4F, 1, 1}}},
                                        .stress = true});
    yard.run(10);
    EXPECT_NE(yard.first(EventType::warning).message.find("cannot bear its own weight"), std::string::npos);
    ASSERT_EQ(yard.lumps(id).size(), 2U);
    EXPECT_EQ(yard.lumps(id)[1].pieces.size(), 14U);
}

TEST(Stress, ABridgeBearsALightLoadAndFailsUnderAHeavyOne) {
    for (const float mass : {500.0F, 30'000.0F}) {
        Yard yard;
        const DestructibleId bridge = yard.add({.asset = slab({8, 0.3F, 1.5F}, {.pieces = 100}),
                                                .pose = {{0, 3, 0}},
                                                .anchors = {{{-5, -1, -1}, {-3.9F, 1, 1}}, {{3.9F, -1, -1}, {5, 1, 1}}},
                                                .stress = true});
        const float unloaded = yard.structure(bridge).stress()->peak_usage();
        const BodyId load = yard.add_box(1, mass, {0, 3.8F, 0});
        yard.run(120);
        EXPECT_EQ(yard.state(load).center.y < 2, mass > 500);
        if (mass > 500) continue;
        EXPECT_GT(yard.structure(bridge).stress()->peak_usage(), 1.05 * unloaded);
        const std::uint64_t work = yard.structure(bridge).stress()->work_done();
        yard.run(30);
        EXPECT_EQ(yard.structure(bridge).stress()->work_done(), work);
        ASSERT_TRUE(ok(yard.world.remove(load)));
        yard.run(30);
        EXPECT_NEAR(yard.structure(bridge).stress()->peak_usage(), unloaded, 0.01 * unloaded);
    }
}

TEST(Destructibles, RefuseBadInputByName) {
    Yard yard;
    EXPECT_TRUE(fails_with(yard.world.add(DestructibleDef{}), "needs an asset"));
    DestructibleDef def = column();
    def.pose.position.x = NAN;
    EXPECT_TRUE(fails_with(yard.world.add(def), "the position of a destructible must be finite"));
    const DestructibleId id = yard.add(column());
    EXPECT_TRUE(fails_with(yard.all().damage(id, {.piece = 99}), "no piece 99"));
    EXPECT_TRUE(fails_with(yard.all().damage(id, {.amount = NAN}), "amount"));
    EXPECT_TRUE(fails_with(yard.all().collapse(id, CollapseDef{.share = 2}), "share"));
    ASSERT_TRUE(yard.all().activate(id, 5) && yard.world.remove(id));
    yard.run(1);
    EXPECT_EQ(yard.world.physics().body_count(), 1U);
    EXPECT_EQ(yard.all().damage(id, {}).error().code, ErrorCode::stale_id);
}

TEST(Destructibles, TurnToDustWithAWarningInAFullWorld) {
    Yard yard({.physics = {.max_bodies = 8}});
    yard.add(brick_wall());
    ASSERT_TRUE(ok(yard.world.explode({{0, 1, 0}, 2})));
    yard.run(5);
    EXPECT_GT(yard.count(EventType::dust), 50U);
    EXPECT_NE(yard.first(EventType::warning).message.find("max_bodies"), std::string::npos);
}

}  // namespace
}  // namespace sunder
