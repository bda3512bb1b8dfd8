// What the game moves by itself breaks things by its mass and its greatest force.
#include "rig/samples.h"
#include "site.h"
#include "sunder/world/characters.h"

namespace sunder::test {
namespace {

const Capsule player{.radius = 0.35F, .length = 1.1F};

/// The host's controller is stopped at `from`, and hands in the velocity that it wants.
void lean(Site& site, const Vec3& from, const Vec3& velocity, ProxyDef def = {}) {
    def.setup = must(make_setup(player));
    def.pose = {from};
    def.motion = Motion::kinematic;
    const ProxyState state{must(site.world.add(def)), {from}, velocity};
    for (int step = 0; step < 30 && !site.broke(); ++step) {
        ASSERT_TRUE(ok(site.world.physics().move_proxies(std::span(&state, 1))));
        site.run(1);
    }
}

TEST(Kinematic, AProxyBreaksAWindowInTheStepInWhichItReachesIt) {
    for (const float rate : {30.0F, 60.0F, 240.0F}) {
        for (const float speed : {1.4F, 6.0F, 60.0F}) {
            Site site({.rate = rate});
            const PaneId pane = must(site.world.add(shop_window()));
            lean(site, {0, 0.95F, 0.353F}, {0, 0, -speed});
            EXPECT_EQ(site.world.step_count(), 1U) << speed << " m/s at " << rate;
            ASSERT_TRUE(site.broke());
            EXPECT_EQ(site.first(EventType::hit).object, ObjectId(pane));
            EXPECT_EQ(site.first(EventType::broke).other.kind, ObjectKind::body);
            std::vector<Hit> left;
            ASSERT_TRUE(ok(site.world.physics().overlap({player, {{0, 0.95F, 0}}}, {}, left)));
            EXPECT_EQ(std::ranges::count(left, site.world.panes().held_body(pane), &Hit::body), 0);
        }
    }
}

TEST(Kinematic, BreaksNoWindowThatItSlidesAlongStopsShortOfOrIsTooWeakFor) {
    const auto breaks = [](const Vec3& from, const Vec3& velocity, const ProxyDef& def = {}) {
        Site site;
        must(site.world.add(shop_window()));
        lean(site, from, velocity, def);
        return site.broke();
    };
    EXPECT_FALSE(breaks({0, 0.95F, 0.345F}, {5, 0, -0.2F}));
    EXPECT_FALSE(breaks({0, 0.95F, 0.38F}, {0, 0, -1.4F}));
    EXPECT_FALSE(breaks({0, 0.95F, 0.34F}, {0, 0, 3}));
    EXPECT_FALSE(breaks({0, 0.95F, 0.353F}, {0, 0, -6}, {.max_force = 100.0F}));
    EXPECT_FALSE(breaks({0, 0.95F, 0.353F}, {0, 0, -1}, {.mass = {2.0F}}));
    EXPECT_FALSE(breaks({0, 0.95F, 0.353F}, {0, 0, -6},
                        {.collision = profiles::pawn.with(Channel::destructible, Response::ignore)}));
}

TEST(Kinematic, ARunnerBreaksNoWallAndACarDoes) {
    const auto figure = must(CharacterAsset::create(sample_figure()));
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Site site;
        const DestructibleId wall = site.add(founded_wall({4, 2.4F, 0.1F}, "brick", seed));
        lean(site, {0.5F, 0.95F, 0.401F}, {0, 0, -6}, {.mass = {80.0F}});
        const CharacterId runner = must(site.world.add(CharacterDef{figure, {{-0.5F, 0, 0.5F}}}));
        for (int step = 1; step <= 10; ++step) {
            ASSERT_TRUE(ok(site.world.characters().move(runner, {{-0.5F, 0, 0.5F - 0.1F * float(step)}})));
            site.run(1);
        }
        EXPECT_FALSE(site.broke()) << seed;

        site.add_body(Box{{1.8F, 1.2F, 4}}, {0, 0.9F, 2.2F}, {.motion = Motion::kinematic, .velocity = {0, 0, -15}});
        site.run(10);
        EXPECT_LT(site.integrity(wall), 80) << seed;
    }
}

TEST(Kinematic, ACharactersGreatestForceIsItsOwn) {
    const auto figure = must(CharacterAsset::create(sample_figure()));
    for (const float force : {0.0F, 1e6F}) {
        Site site;
        site.add(founded_wall({4, 2.4F, 0.1F}, "brick"));
        const CharacterId giant =
            must(site.world.add(CharacterDef{.asset = figure, .root = {{0, 0, 0.5F}}, .max_force = force}));
        ASSERT_TRUE(ok(site.world.restore(site.world.snapshot())));
        ASSERT_TRUE(ok(site.world.characters().move(giant, {{0, 0, -0.5F}}, 0.5F)));
        site.run_for(0.5F);
        EXPECT_EQ(site.broke(), force > 0);
    }
    EXPECT_TRUE(fails_with(Site().world.add(CharacterDef{.asset = figure, .max_force = -1.0F}), "greatest force"));
    EXPECT_TRUE(
        fails_with(Site().world.add(ProxyDef{.setup = must(make_setup(player)), .max_force = NAN}), "greatest force"));
}

TEST(Kinematic, ItsGreatestForceIsMeasuredAgainstTheStrengthOfABeam) {
    for (const float share : {0.8F, 1.2F}) {
        Site site;
        site.add(bracket());
        site.add_body(Sphere{0.1F}, {1.9F, 3, 0.21F},
                      {.motion = Motion::kinematic,
                       .velocity = {0, 0, -0.1F},
                       .properties = {.max_force = share * bracket_moment / 1.9F}});
        site.run_for(0.6F);
        EXPECT_EQ(site.broke(), share > 1);
    }
}

TEST(Kinematic, AHeavyVehicleSparesTheDeckThatItIsSunkInto) {
    Site site;
    site.add({.asset = slab({10, 0.2F, 3}, {.pieces = 200}),
              .anchors = {{{-6, -1, -2}, {-4.9F, 1, 2}}, {{4.9F, -1, -2}, {6, 1, 2}}}});
    site.add_body(Box{{3, 2, 2}}, {-3, 1.19F, 0}, {.motion = Motion::kinematic, .velocity = {6, 0, 0}, .mass = {4e4F}});
    site.run_for(1);
    EXPECT_FALSE(site.broke());
}

TEST(Kinematic, APlatformCarriesItsCargoAndAPressCrushesIt) {
    const DestructibleDef cargo{.asset = slab({0.5F, 1, 0.5F}, {.pieces = 30}, "brick")};
    for (const Vec3& velocity : {Vec3(0, 2, 0), Vec3(2, 0, 0), Vec3(0, -1, 0)}) {
        Site site;
        const BodyId platform =
            site.add_body(Box{{8, 1, 8}}, {0, 4.5F, 0}, {.motion = Motion::kinematic, .mass = {1e7F}});
        DestructibleDef def = cargo;
        def.pose.position.y = 5;
        site.add(def);
        site.add_box(0.3F, 50, {0, 6.15F, 0});
        site.run(10);
        // Sideways it takes a second to get going, as over 4 m/s² the cargo would topple.
        for (int step = 1; step <= 60; ++step) {
            const float share = velocity.x != 0 ? static_cast<float>(step) / 60 : 1;
            ASSERT_TRUE(ok(site.world.physics().set_velocity(platform, share * velocity)));
            site.run(1);
        }
        site.run_for(0.5F);
        EXPECT_FALSE(site.broke());
    }
    // It bears 15 MPa on a quarter of a square metre.
    for (const float force : {1e5F, 2e7F}) {
        Site site;
        site.add(cargo);
        site.add_body(Box{{2, 1, 2}}, {0, 1.51F, 0},
                      {.motion = Motion::kinematic, .velocity = {0, -0.2F, 0}, .properties = {.max_force = force}});
        site.run_for(0.6F);
        EXPECT_EQ(site.broke(), force > 3.75e6F);
    }
}

TEST(Kinematic, PushesACrateThroughAWall) {
    Site site;
    const DestructibleId wall = site.add(founded_wall({4, 2.4F, 0.1F}, "brick"));
    site.add_box(1, 100, {0, 0.5F, 0.56F});
    site.add_body(Box{{2, 1, 2}}, {0, 0.55F, 2.07F},
                  {.motion = Motion::kinematic, .velocity = {0, 0, -0.3F}, .mass = {4e4F}});
    site.run_for(1);
    EXPECT_LT(site.integrity(wall), 99);
}

}  // namespace
}  // namespace sunder::test
