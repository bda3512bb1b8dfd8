// What meets a cable: other cables, itself, queries, shots, blasts and blades.
#include "sunder/asset/wreck.h"
#include "yard.h"

namespace sunder::test {
namespace {

struct WashingLine : Yard {
    CableId line = add({.start = at({-2, 5, 0}), .end = at({2, 5, 0}), .segments = 32});

    explicit WashingLine(float rate = 60) : Yard({.rate = rate}) {}

    CableId drop(std::uint32_t segments, const CollisionProfile& collision = {.channel = Channel::cable}) {
        return add({.start = at({0.03F, 5.2F, -1}),
                    .end = at({0.03F, 5.2F, 1}),
                    .start_free = true,
                    .end_free = true,
                    .segments = segments,
                    .properties = {.damping = 2},
                    .collision = collision});
    }
};

TEST(Crossing, ALooseRopeDrapesOverATautOneAndFallsWhenThatGoes) {
    for (const auto& [segments, rate] : {std::pair(16U, 30.0F), std::pair(17U, 60.0F), std::pair(128U, 120.0F)}) {
        WashingLine yard(rate);
        yard.run(1);
        const CableId rope = yard.drop(segments);
        yard.run(3);
        EXPECT_GT(lowest(yard.cables.points(rope)), 3.8) << segments;
        ASSERT_TRUE(ok(yard.world.remove(yard.line)));
        yard.run(1);
        EXPECT_LT(lowest(yard.cables.points(rope)), 2) << segments;
    }
}

TEST(Crossing, ChannelsLetRopesPassThroughEachOther) {
    WashingLine yard;
    const CableId rope = yard.drop(16, {.channel = Channel::cable, .blocks = ~mask_of(Channel::cable)});
    yard.run(1);
    EXPECT_LT(yard.cables.points(rope)[8].y, 3);
}

TEST(Crossing, ARopeWithWeightsHangsOverAnother) {
    WashingLine yard;
    const BodyId left = yard.body(Sphere{0.05F}, {0.03F, 4, -0.2F}, 5);
    yard.add({.start = on(left),
              .end = on(yard.body(Sphere{0.05F}, {0.03F, 4, 0.2F}, 5)),
              .route = {{0.03F, 5.05F, 0}},
              .segments = 24});
    yard.run(3, [&] { ASSERT_GT(yard.position(left).y, 3.7) << yard.world.time(); });
}

TEST(Crossing, ARopeLiesOnItself) {
    Yard yard;
    yard.floor();
    const CableId rope = yard.add({.start = at({-1, 0.03F, 0}),
                                   .end = at({0, 0.2F, 0.6F}),
                                   .start_free = true,
                                   .end_free = true,
                                   .route = {{0.6F, 0.03F, 0}, {0.6F, 0.1F, -0.6F}, {0, 0.2F, -0.6F}},
                                   .segments = 64,
                                   .properties = {.width = 0.04F}});
    yard.run(3);
    const float highest = std::ranges::max(yard.cables.points(rope), {}, &Vec3::y).y;
    EXPECT_NEAR(highest, 0.06, 0.015);
    EXPECT_FALSE(yard.cables.awake(rope));
}

TEST(Crossing, GoesOnToTheSameBitsAfterASnapshot) {
    WashingLine yard;
    Yard other;
    yard.drop(24);
    yard.run(0.6);
    ASSERT_TRUE(ok(other.world.restore(yard.world.snapshot())));
    yard.run(1);
    other.run(1);
    EXPECT_EQ(yard.world.hash(), other.world.hash());
}

TEST(CableHits, AQueryFindsACableIfItAsks) {
    WashingLine yard;
    const Ray ray{{0.4F, 5, 3}, {0, 0, -1}};
    EXPECT_FALSE(yard.physics.cast_ray(ray));
    const std::optional<Hit> hit = yard.physics.cast_ray(ray, {.cables = true});
    ASSERT_TRUE(hit);
    EXPECT_EQ(owner_of(hit->body, hit->tag), ObjectId(yard.line));
    EXPECT_NEAR(hit->distance, 2.99, 1e-3);
    EXPECT_FALSE(yard.physics.cast_ray({{0.4F, 5.02F, 3}, {0, 0, -1}}, {.cables = true}));
    EXPECT_NEAR(yard.physics.sweep({{Sphere{0.1F}, {{0.4F, 6, 0}}}, {0, -2, 0}}, {.cables = true})->distance, 0.89,
                2e-3);
    EXPECT_NEAR(yard.physics.closest_point({1, 5.5F, 0}, 1, {.cables = true})->distance, 0.49, 2e-3);
}

TEST(CableHits, ShotsAndBlastsMoveARopeAndCutItIfTheyAreStrongEnough) {
    const auto strands_after = [](float strength, const std::function<void(World&)>& harm) {
        Yard yard;
        const CableId rope = yard.add({.start = at({0, 5, 0}), .length = 3, .properties = {.tear_tension = strength}});
        yard.run(1);
        harm(yard.world);
        yard.run(0.1);
        if (yard.cables.strand_count(rope) == 1) EXPECT_LT(yard.cables.points(rope)[8].z, -0.02);
        return yard.cables.strand_count(rope);
    };
    const auto shot = [](World& world) { EXPECT_GT(must(world.shoot({.from = {0, 3.5F, 5}})).at(0).exit_speed, 200); };
    const auto blast = [](World& world) { EXPECT_TRUE(ok(world.explode({{0, 3.5F, 0.1F}, 1, 30}))); };
    EXPECT_GE(strands_after(2000, shot), 2U);
    EXPECT_EQ(strands_after(20'000, shot), 1U);
    EXPECT_GE(strands_after(300, blast), 2U);
    EXPECT_EQ(strands_after(infinity, blast), 1U);
}

TEST(CableHits, ABladeCutsWhereItPasses) {
    WashingLine yard;
    EXPECT_EQ(must(yard.cables.slice(yard.line, must(swept_blade({1, 6, 1}, {1, 6, 2}, {1, 4, 1}, {1, 4, 2})))), 0U);
    EXPECT_EQ(must(yard.cables.slice(yard.line, must(swept_blade({1, 6, 1}, {1, 6, -1}, {1, 4, 1}, {1, 4, -1})), 1)),
              1U);
    EXPECT_NEAR(must(yard.cables.length(yard.line)), 3, 1e-3);
    EXPECT_TRUE(fails_with(yard.cables.slice(yard.line, {.normal = Vec3(0)}), "normal"));
}

}  // namespace
}  // namespace sunder::test
