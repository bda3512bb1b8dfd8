// Tying, sleeping, saving and sharing cables.
#include "cable/simd.h"
#include "sunder/world/replication.h"
#include "yard.h"

#include <hwy/targets.h>

namespace sunder::test {
namespace {

TEST(Ties, AreMadeAndReleasedAtRunTime) {
    Yard yard;
    yard.floor();
    const BodyId crate = yard.body(Box{}, {0, 0.5F, 0}, 50);
    const CableId rope = yard.add({.start = at({0, 6, 0}), .length = 5.2F});
    yard.run(2);
    ASSERT_TRUE(ok(yard.cables.attach(rope, 16, on(crate, {0, 0.5F, 0}))));
    ASSERT_TRUE(ok(yard.cables.reel(rope, 3, 1)));
    yard.run(4);
    EXPECT_NEAR(yard.position(crate).y, 2.5, 0.05);
    ASSERT_TRUE(ok(yard.cables.release(rope, 16)));
    yard.run(2);
    EXPECT_NEAR(yard.position(crate).y, 0.5, 0.01);
}

TEST(Ties, ALampHangsFromTheMiddleOfASpan) {
    Yard yard;
    const BodyId lamp = yard.body(Sphere{0.1F}, {0, 3, 0}, 80);
    const CableId wire = yard.add({.start = at({-4, 6, 0}),
                                   .end = at({4, 6, 0}),
                                   .ties = {{8, on(lamp)}},
                                   .length = 10,
                                   .properties = {.mass = 0.1F}});
    yard.run(4);
    EXPECT_NEAR(yard.position(lamp).y, 3, 0.005);
    EXPECT_NEAR(yard.tension(wire) / (40 * g / 0.6), 1, 0.01);
    const CableStrand rest = must(yard.cables.cut(wire, must(yard.cables.fraction_near(wire, {-2, 4.5F, 0}))));
    EXPECT_NEAR(must(yard.cables.length(rest)), 7.5, 0.01);
    yard.run(2, [&] { EXPECT_LT(glm::distance(yard.position(lamp), Vec3(4, 6, 0)), 5.01); });
    EXPECT_GT(yard.position(lamp).x, 4);
}

TEST(Ties, LetGoWhenWhatHeldThemIsRemoved) {
    Yard yard;
    const BodyId hook = yard.fixture(Sphere{0.1F}, {{0, 8, 0}});
    const BodyId ball = yard.body(Sphere{0.3F}, {0, 3, 0}, 10);
    const CableId wire = yard.add({.start = on(hook), .end = on(ball)});
    yard.run(2);
    ASSERT_TRUE(ok(yard.world.remove(hook)));
    yard.run(1);
    EXPECT_EQ(yard.count(EventType::detached), 1U);
    EXPECT_NEAR(yard.velocity(ball).y, -g, 0.4);
    ASSERT_TRUE(ok(yard.world.remove(wire)));
    EXPECT_EQ(yard.cables.reel(wire, 1, 1).error().code, ErrorCode::stale_id);
    yard.run(0.1);
}

TEST(Ties, ACableIsReeledIntoTheDrumThatItStartsIn) {
    Yard yard;
    const BodyId drum = yard.fixture(Sphere{0.35F}, {{0, 8, 0}});
    const BodyId ball = yard.body(Sphere{0.3F}, {0, 2, 0}, 400);
    const CableId wire = yard.add({.start = on(drum), .end = on(ball), .segments = 48, .properties = {.width = 0.05F}});
    ASSERT_TRUE(ok(yard.cables.reel(wire, 2, 1)));
    yard.run(6);
    EXPECT_NEAR(yard.cables.points(wire)[24].y, 7, 0.005);
    EXPECT_NEAR(yard.tension(wire) / (400 * g), 1, 0.01);
}

TEST(Laying, ALongCableIsNeverUnderTheFloor) {
    Yard yard;
    yard.floor();
    for (const std::optional<Attachment>& end : {std::optional<Attachment>(), std::optional(at({2, 2, 0}))}) {
        const CableId rope = yard.add({.start = at({0, 2, 0}), .end = end, .length = 7, .segments = 40});
        EXPECT_GT(lowest(yard.cables.points(rope)), 0);
        yard.run(4, [&] { EXPECT_GT(lowest(yard.cables.points(rope)), 0); });
        EXPECT_NEAR(yard.stretch(rope), 0, 0.002);
    }
}

TEST(Sleep, EndsWhenItsSupportGoesOrSomethingStrikesIt) {
    Yard yard;
    const BodyId table = yard.fixture(Box{{4, 1, 4}}, {});
    const CableId lying =
        yard.add({.start = at({-1, 0.6F, 0}), .end = at({1, 0.6F, 0}), .start_free = true, .end_free = true});
    std::vector<CableId> hanging;
    hanging.reserve(40);
    for (int i = 0; i < 40; ++i) hanging.push_back(yard.add({.start = at({10 + 3 * i, 2, 0}), .length = 3}));
    yard.run(2);
    ASSERT_FALSE(yard.cables.awake(lying) || yard.cables.awake(hanging[20]));

    ASSERT_TRUE(ok(yard.world.remove(table)));
    yard.body(Sphere{0.3F}, {70, 0.5F, -1}, 20, {0, 0, 5});
    yard.run(0.4);
    EXPECT_LT(lowest(yard.cables.points(lying)), -0.2);
    EXPECT_GT(yard.cables.points(hanging[20])[10].z, 0.3);
    EXPECT_FALSE(yard.cables.awake(hanging[21]));
}

TEST(Sleep, EndsWithABlastOrANewGravity) {
    Yard yard;
    const CableId rope = yard.add({.length = 3, .properties = {.damping = 4}});
    yard.run(1);
    ASSERT_TRUE(ok(yard.world.explode({.center = {-1, -2, 0}, .radius = 4})));
    yard.run(0.3);
    EXPECT_GT(yard.cables.points(rope)[10].x, 0.5);
    yard.run(8);
    ASSERT_FALSE(yard.cables.awake(rope));
    ASSERT_TRUE(ok(yard.physics.set_gravity({0, 0, g})));
    yard.run(6);
    EXPECT_NEAR(yard.cables.points(rope).back().z, 3, 0.01);
}

TEST(Sleep, APausedCableStillBearsItsLoad) {
    Yard yard;
    const BodyId ball = yard.body(Sphere{0.3F}, {3, 4, 0}, 100);
    const CableId wire = yard.add({.start = at({0, 8, 0}), .end = on(ball)});
    ASSERT_TRUE(ok(yard.cables.set_paused(wire, true)));
    yard.run(2);
    EXPECT_EQ(yard.cables.points(wire).back(), Vec3(3, 4, 0));
    ASSERT_TRUE(ok(yard.cables.set_paused(wire, false)));
    yard.run(1, [&] { EXPECT_NEAR(yard.stretch(wire), 0, 0.002); });
}

TEST(Drawing, PointsAreInterpolatedAsBodiesAre) {
    Yard yard;
    const BodyId ball = yard.body(Sphere{0.3F}, {3, 4, 0}, 100);
    const CableId wire = yard.add({.start = at({0, 8, 0}), .end = on(ball)});
    must(yard.world.advance(2));
    must(yard.world.advance(0.04));
    std::vector<Vec3> points;
    ASSERT_TRUE(ok(yard.cables.interpolated_points(wire, points)));
    EXPECT_NE(points.back(), yard.position(ball));
    EXPECT_LT(glm::distance(points.back(), must(yard.world.interpolated_pose(ball)).position), 1e-5);
}

TEST(Errors, LeaveTheWorldAsItWas) {
    Yard yard;
    const std::uint64_t hash = yard.world.hash();
    EXPECT_TRUE(fails_with(yard.world.add(CableDef{.length = 0}), "length"));
    EXPECT_TRUE(fails_with(yard.world.add(CableDef{.segments = 1}), "segments"));
    EXPECT_TRUE(fails_with(yard.world.add(CableDef{.ties = {{17}}}), "no point 17"));
    EXPECT_TRUE(fails_with(yard.world.add(CableDef{.start = on(BodyId{3, 1})}), "stale"));
    EXPECT_EQ(yard.world.hash(), hash);
    const CableId rope = yard.add({});
    EXPECT_TRUE(fails_with(yard.cables.attach(rope, 17, {}), "no point 17"));
    EXPECT_TRUE(fails_with(yard.cables.release(rope, 17), "no point 17"));
    EXPECT_TRUE(fails_with(yard.cables.cut({rope, 1}, 0.5F), "no such cable"));
}

/// Forty loads on cables, some of which tear and some of which sleep.
struct Site : Yard {
    std::vector<CableId> wires;

    explicit Site(const WorldDef& def = {}) : Yard(def) {
        floor();
        for (int i = 0; i < 40; ++i) {
            const BodyId load = body(Box{Vec3(0.4F)}, {i % 4, 1 + i % 4, 2 * i}, 10.0F + i);
            wires.push_back(add({.start = at({0, 5, 2 * i}),
                                 .end = on(load, {0, 0.2F, 0}),
                                 .segments = 6U + i % 5,
                                 .properties = {.tear_tension = i % 3 == 0 ? 600 : infinity}}));
        }
    }

    std::uint64_t hash_after(double seconds) {
        run(seconds);
        return world.hash();
    }
    std::vector<float> lengths() const {
        std::vector<float> all;
        for (const CableId wire : wires) {
            for (std::uint32_t s = 0; s < cables.strand_count(wire); ++s) all.push_back(must(cables.length({wire, s})));
        }
        return all;
    }
};

TEST(SameBits, ForAnyThreadCountAndVectorWidth) {
    const std::uint64_t expected = Site().hash_after(2);
    for (const std::uint32_t threads : {2, 5}) {
        ThreadPool pool(threads);
        EXPECT_EQ(Site({.physics = {.executor = &pool}}).hash_after(2), expected);
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(Site().hash_after(2), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_EQ(Site({.server = true}).hash_after(2), expected);
}

TEST(SameBits, AfterASnapshot) {
    Site saved;
    ASSERT_TRUE(ok(saved.cables.reel(saved.wires[1], 2, 0.5F)));
    saved.run(1.5);
    Yard restored;
    ASSERT_TRUE(ok(restored.world.restore(saved.world.snapshot())));
    for (Yard* yard : {static_cast<Yard*>(&saved), &restored}) {
        ASSERT_TRUE(ok(yard->world.explode({.center = {0, 1, 20}, .radius = 6})));
        yard->run(2);
    }
    EXPECT_EQ(restored.world.hash(), saved.world.hash());
}

TEST(Replicas, TearOnlyAsTheAuthoritySays) {
    Site authority;
    Site replica({.role = NetworkRole::replica});
    authority.run(2);
    replica.run(2);
    must(authority.cables.cut(must(authority.cables.cut(authority.wires[1], 0.3F)), 0.6F));
    EXPECT_FALSE(must(replica.cables.cut(replica.wires[1], 0.9F)).cable);
    ASSERT_EQ(replica.lengths().size(), 40);
    ASSERT_GT(authority.lengths().size(), 44);

    const std::vector<Packet> records = authority.world.replication().records();
    for (auto record = records.rbegin(); record != records.rend(); ++record) {
        EXPECT_LT(record->size(), 32);
        for (int copy = 0; copy < 2; ++copy) ASSERT_TRUE(ok(replica.world.replication().apply_record(*record)));
    }
    EXPECT_EQ(replica.lengths(), authority.lengths());

    for (const NetworkRole role : {NetworkRole::replica, NetworkRole::authority}) {
        Site late({.role = role});
        ASSERT_TRUE(ok(late.world.replication().catch_up(authority.world.replication().damage_state())));
        EXPECT_EQ(late.lengths(), authority.lengths());
        EXPECT_EQ(late.world.replication().record_count(), records.size());
    }
}

}  // namespace
}  // namespace sunder::test
