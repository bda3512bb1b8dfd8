// Shots chip, and blasts respect cover and mass.
#include "site.h"

namespace sunder::test {
namespace {

float freed_mass(const Site& site) {
    float mass = 0;
    for (const Event& event : site.events) mass += event.type == EventType::broke ? event.mass : 0;
    return mass;
}

TEST(SmallArms, FreeNoMoreThanTheirMomentumAllowsHoweverAWallWasCut) {
    for (const std::uint32_t pieces : {20U, 300U, 3000U}) {
        for (const std::uint32_t depth : {0U, 3U}) {
            Site site;
            site.add({.asset = slab({1, 1, 0.2F}, {.pieces = pieces}),
                      .anchors = {footing},
                      .refracture = {depth, 8, 0.01F}});
            must(site.world.shoot({.from = {0.1F, 0.6F, 5}}));
            site.run(1);
            EXPECT_LT(freed_mass(site), 0.008F * 350 / 4) << pieces;
            EXPECT_GT(freed_mass(site) + static_cast<float>(site.count(EventType::dust)), 0) << pieces;
        }
    }
}

TEST(SmallArms, LeaveChipsUntilTheirDamageHasAddedUp) {
    Site site;
    const DestructibleId wall = site.add({.asset = slab({1, 1, 0.1F}, grid(5, 5, 1)), .anchors = {footing}});
    int shots = 0;
    for (; !site.broke() && shots < 100; ++shots) {
        must(site.world.shoot({.from = {0, 0.5F, 5}}));
        site.run(1);
    }
    EXPECT_EQ(shots, 14);  // A piece is 9.6 kg, and each shot is good for 0.69.
    EXPECT_FLOAT_EQ(site.integrity(wall), 96);
    const Event& chip = site.first(EventType::dust);
    EXPECT_EQ(chip.count, 0U);
    EXPECT_NEAR(chip.point.z, 0.05, 1e-3);
    EXPECT_NEAR(chip.size, 0.066, 1e-3);
    EXPECT_EQ(chip.material->name, "concrete");
}

TEST(SmallArms, AreTunedApartFromCollisions) {
    Site site;
    DestructibleDef def = brick_wall();
    def.shot_damage = 0;
    site.add(def);
    must(site.world.shoot({.from = {0, 1, 5}, .speed = 120, .mass = 6}));
    site.run(1);
    EXPECT_FALSE(site.broke());
    site.add_box(0.3F, 200, {0, 1, 0.5F}, {0, 0, -15});
    site.run(5);
    EXPECT_TRUE(site.broke());
    EXPECT_TRUE(fails_with(site.world.shoot({.damage = -1}), "damage"));
}

TEST(Integrity, IsAShareOfTheVolume) {
    Site site;
    const DestructibleId wall =
        site.add({.asset = slab({1, 1, 0.1F}, grid(2, 2, 1)), .anchors = {footing}, .refracture = {2, 30}});
    must(site.world.shoot({.from = {0.3F, 0.8F, 5}, .damage = 6}));
    site.run(1);
    EXPECT_GT(site.structure(wall).graph().piece_count(), 30U);
    EXPECT_GT(freed_mass(site), 0);
    EXPECT_NEAR(site.integrity(wall), 100 * (1 - freed_mass(site) / 240), 1e-2);
}

TEST(Blasts, AChargeFollowsKinneyAndGraham) {
    // Their fits give 9.96 and 0.0986 atmospheres, and 117 and 19.6 Pa s, side on. A wall reflects 5.52 and 2.08 times
    // that.
    EXPECT_NEAR(blast_wave(1, 1).pressure / 101'325, 9.96 * 5.52, 0.3);
    EXPECT_NEAR(blast_wave(1, 1).impulse, 117 * 5.52, 5);
    EXPECT_NEAR(blast_wave(1, 10).impulse, 19.6 * 2.08, 0.5);
    // Hopkinson and Cranz: a thousand times the charge does at ten times the distance the same for ten times as long.
    EXPECT_NEAR(blast_wave(1000, 30).pressure / blast_wave(1, 3).pressure, 1, 1e-4);
    EXPECT_NEAR(blast_wave(1000, 30).impulse / blast_wave(1, 3).impulse, 10, 1e-3);
    EXPECT_TRUE(fails_with(Site().world.explode({.charge = -1}), "charge"));
}

TEST(Blasts, AChargeGivesBodiesAndLumpsTheImpulseOnTheirFaces) {
    Site site({.physics = {.gravity = Vec3(0)}});
    const BodyId crate = site.add_box(1, 50, {8.5F, 9, 0});
    const BodyId block = site.add_box(1, 1e5F, {-8.5F, 9, 0});
    const DestructibleId stone = site.add({.asset = slab(Vec3(1), {.pieces = 200}), .pose = {{0, 8.5F, 8.5F}}});
    ASSERT_TRUE(ok(site.world.explode({.center = {0, 9, 0}, .charge = 2})));
    const float impulse = blast_wave(2, 8).impulse;
    EXPECT_NEAR(50 * site.state(crate).velocity.x / impulse, 1, 0.1);
    EXPECT_NEAR(1e5 * site.state(block).velocity.x / impulse, -1, 0.1);
    EXPECT_NEAR(2400 * site.state(site.all().body_of(stone, 0)).velocity.z / impulse, 1, 0.15);
}

TEST(Blasts, SteelOutlastsWoodAndAThickWallAThinOneHoweverTheyWereCut) {
    const auto left_of = [](std::string_view material, float thickness, std::uint32_t pieces, float charge) {
        Site site;
        const DestructibleId wall =
            site.add({.asset = slab({3, 2, thickness}, {.pieces = pieces}, material), .foundations = {footing}});
        EXPECT_TRUE(ok(site.world.explode({.center = {0, 1, 2}, .charge = charge})));
        return site.integrity(wall);
    };
    for (const std::uint32_t pieces : {60U, 1500U}) {
        EXPECT_LT(left_of("wood", 0.05F, pieces, 2), 20);
        EXPECT_EQ(left_of("steel", 0.05F, pieces, 2), 100);
        EXPECT_LT(left_of("brick", 0.1F, pieces, 2), 50);
        EXPECT_GT(left_of("brick", 0.6F, pieces, 2), 99);
        EXPECT_LT(left_of("brick", 0.6F, pieces, 50), 50);
    }
}

TEST(Blasts, AChargeBreaksWindowsFarOffButNotAtAnyDistance) {
    for (const float distance : {10.0F, 35.0F}) {
        Site site;
        must(site.world.add(shop_window()));
        ASSERT_TRUE(ok(site.world.explode({.center = {0, 1, distance}, .charge = 1})));
        site.run(1);
        EXPECT_EQ(site.broke(), distance < 20);
    }
}

/// Whether a blast at Z = 1 reaches a crate, a window and a post behind whatever stands at Z = 0.
bool reaches_behind(Site& site, const BlastDef& blast) {
    const BodyId crate = site.add_box(0.4F, 10, {0.5F, 0.2F, -1});
    const PaneId pane = must(site.world.add(PaneDef{.pose = {{0, 1, -1.5F}}}));
    const DestructibleId post = site.add({.asset = slab({0.1F, 1.5F, 0.02F}, {.pieces = 8}, "wood"),
                                          .pose = {{-0.7F, 0, -1}},
                                          .foundations = {footing}});
    EXPECT_TRUE(ok(site.world.explode(blast)));
    const bool reached = site.state(crate).velocity != Vec3(0);
    EXPECT_EQ(site.world.panes().glass(pane)->shards().size() > 1, reached);
    EXPECT_EQ(site.integrity(post) < 100, reached);
    return reached;
}

TEST(Blasts, WhatIsNotBrokenShieldsWhatIsBehindIt) {
    const BlastDef bomb{.center = {0, 1, 1}, .radius = 6};
    const BlastDef charge{.center = {0, 1, 1}, .charge = 2};
    const auto through = [](const DestructibleDef& wall, const BlastDef& blast) {
        Site site;
        site.add(wall);
        return reaches_behind(site, blast);
    };
    EXPECT_TRUE(through(founded_wall({4, 3, 0.05F}, "wood"), bomb));
    EXPECT_TRUE(through(founded_wall({4, 3, 0.05F}, "wood"), charge));
    DestructibleDef steel = founded_wall({4, 3, 0.05F}, "steel");
    EXPECT_TRUE(through(steel, bomb));
    EXPECT_FALSE(through(steel, charge));
    steel.activation.by_damage = false;
    EXPECT_FALSE(through(steel, bomb));
    EXPECT_FALSE(through({.asset = steel.asset, .anchors = {{Vec3(-9), Vec3(9)}}}, bomb));

    for (const float mass : {50.0F, 1e5F}) {
        Site site;
        site.add_body(Box{{4, 3, 0.5F}}, {0, 1.5F, 0}, {.mass = {mass}});
        EXPECT_EQ(reaches_behind(site, bomb), mass < 5000);
    }
}

TEST(Blasts, OneThatIsSetOffOnASurfaceActsOnItsOwnSide) {
    for (const float sunk : {-0.001F, 0.0F, 0.03F}) {
        Site site;
        site.add_body(Box{{4, 3, 0.5F}}, {0, 1.5F, 0}, {.motion = Motion::fixed});
        const BodyId near = site.add_box(0.4F, 10, {0, 0.2F, 2});
        EXPECT_FALSE(reaches_behind(site, {.center = {0, 1, 0.25F - sunk}, .radius = 6}));
        EXPECT_GT(site.state(near).velocity.z, 1);
        ASSERT_TRUE(ok(site.world.explode({.center = {2, -sunk, 2}, .radius = 6})));
        EXPECT_LT(site.state(near).velocity.x, -1);
    }
}

}  // namespace
}  // namespace sunder::test
