// The code of each page in docs/guides does what the page promises, in the tutorial's level.
#include "guides/building.h"
#include "guides/ceiling_monster.h"
#include "guides/frame_budget.h"
#include "guides/glazing.h"
#include "guides/multiplayer.h"
#include "guides/rope_bridge.h"
#include "guides/saving.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "tutorial/level.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace sunder::test {
namespace {

void wait(World& world, int steps) {
    for (int step = 0; step < steps; ++step) ASSERT_TRUE(ok(world.step()));
}

World with_floor(World world = must(World::create())) {
    game::add_box(world, {60, 1, 60}, {0, -0.5F, 0}, Motion::fixed, Vec3(1));
    return world;
}

World with_level(World world = must(World::create())) {
    game::build_level(world);
    return world;
}

/// Runs a shell command beside a copy of `file`, with the sunder command on the path.
int run_beside(const ScratchFolder& folder, const std::filesystem::path& file, const std::string& command) {
    std::filesystem::copy(file, folder.path());
    const std::string line = "cd '" + folder.path() + "' && PATH='" SUNDER_PROGRAMS "':$PATH && " + command;
    return std::system(line.c_str());  // NOLINT(bugprone-command-processor)
}

float height_of(const World& world, BodyId body) {
    return must(world.physics().pose(body)).position.y;
}

DestructibleId wall_of(const World& world) {
    std::vector<DestructibleId> all;
    world.destructibles().list(all);
    return all.at(0);
}

void shoot_wall(World& world, float x) {
    ASSERT_TRUE(ok(world.shoot({.from = {x, 1.5F, 5}, .speed = 100, .mass = 4})));
}

void expect_same_wreck(const World& a, const World& b) {
    const float integrity = must(a.destructibles().integrity(wall_of(a)));
    EXPECT_LT(integrity, 98);
    EXPECT_FLOAT_EQ(must(b.destructibles().integrity(wall_of(b))), integrity);
    std::vector<Transform> in_a;
    std::vector<Transform> in_b;
    ASSERT_TRUE(ok(a.destructibles().piece_transforms(wall_of(a), in_a)));
    ASSERT_TRUE(ok(b.destructibles().piece_transforms(wall_of(b), in_b)));
    ASSERT_EQ(in_a.size(), in_b.size());
    for (std::size_t i = 0; i < in_a.size(); ++i) EXPECT_LT(distance(in_a[i].position, in_b[i].position), 0.01F) << i;
}

TEST(Guide, ACookedCottageStandsUntilAGrenadeBreaksIt) {
    const ScratchFolder folder;
    std::filesystem::copy("examples/models/cottage.obj", folder.path());
    std::filesystem::copy("examples/models/kits.mtl", folder.path());
    ASSERT_EQ(run_beside(folder, "examples/guides/cook_cottage.sh", "sh cook_cottage.sh"), 0);
    World world = with_floor();
    const std::vector<DestructibleId> street = must(game::add_street(world, folder.path("cottage.sunder")));
    wait(world, 60);
    for (const DestructibleId cottage : street) {
        EXPECT_TRUE(world.destructibles().whole_body(cottage));
        EXPECT_FALSE(world.panes().fitted_in(cottage).empty());
    }

    ASSERT_TRUE(ok(game::throw_grenade(world, {2.5F, 1.5F, -6})));
    wait(world, 30);
    EXPECT_FALSE(world.destructibles().whole_body(street[1]));
    EXPECT_LT(must(world.destructibles().integrity(street[1])), 95);
    EXPECT_TRUE(world.destructibles().whole_body(street[0]));
    EXPECT_TRUE(fails_with(game::add_street(world, folder.path("none.sunder")), "none.sunder"));
}

TEST(Guide, AStonePassesWindowGlassButNotLaminatedGlass) {
    for (const GlassKind kind : {GlassKind::annealed, GlassKind::tempered, GlassKind::laminated}) {
        SCOPED_TRACE(name_of(kind));
        World world = with_floor();
        const PaneId pane = must(game::add_pane(world, kind, {0, 1.5F, 2}));
        const BodyId stone = must(game::throw_stone(world, {0, 1.7F, 4}, {0, 0, -8}));
        std::vector<Vec3> sounds;
        for (int step = 0; step < 60; ++step) {
            wait(world, 1);
            if (sounds.empty()) sounds = game::glass_sounds(world);
        }
        ASSERT_FALSE(sounds.empty());
        EXPECT_LT(distance(sounds[0], Vec3(0, 1.4F, 2)), 0.15F);
        EXPECT_EQ(must(world.physics().pose(stone)).position.z > 2, kind == GlassKind::laminated);
        EXPECT_EQ(!world.panes().held_body(pane), kind == GlassKind::tempered);
        if (kind != GlassKind::annealed) continue;
        EXPECT_GT(world.debris().counts().total, 0U);
        wait(world, 660);
        EXPECT_EQ(world.debris().counts().total, 0U);
    }
}

TEST(Guide, AMountedPaneFollowsItsDoor) {
    World world = with_floor();
    const BodyId door = game::add_box(world, {1.2F, 0.5F, 0.05F}, {0, 0.5F, 0}, Motion::kinematic, Vec3(1));
    const PaneId pane = must(game::add_pane(world, GlassKind::annealed, {0, 1.5F, 0}, door));
    ASSERT_TRUE(ok(world.physics().set_velocity(door, {1, 0, 0})));
    wait(world, 60);
    EXPECT_NEAR(must(world.panes().pose(pane)).position.x, 1, 0.02F);
}

TEST(Guide, ARopeBridgeBearsACrateUntilItIsCut) {
    World world = with_floor();
    const game::Bridge bridge = must(game::add_bridge(world, {-2.5F, 3, -1}, 10));
    const BodyId crate = game::add_box(world, Vec3(0.5F), {0, 3.4F, -1}, Motion::dynamic, Vec3(1));
    wait(world, 240);
    // Half of the 5 cm of slack lies between the planks. Over 5 m that sags by 0.217 m as a parabola, and 0.25 m as a
    // V.
    EXPECT_NEAR(height_of(world, bridge.planks[4]), 3 - 0.233F, 0.02F);
    EXPECT_GT(height_of(world, crate), 2.8F);

    ASSERT_TRUE(ok(game::cut_bridge(world, bridge)));
    wait(world, 120);
    EXPECT_LT(height_of(world, crate), 0.5F);
    EXPECT_LT(height_of(world, bridge.planks[4]), 2);
    EXPECT_GT(height_of(world, bridge.planks[0]), 2.5F);
}

TEST(Guide, AMonsterHoistsWhoeverWalksUnderItUntilItIsKilled) {
    const ScratchFolder folder;
    ASSERT_EQ(run_beside(folder, "examples/guides/figure.json", "sunder run figure.json -o figure.glb"), 0);
    World world = with_floor();
    const CharacterId player = must(game::add_player(world, folder.path("figure.glb"), {-2, 0, 1}));
    const ChainId tongue = must(game::add_monster(world, {0, 4, 1}));
    for (int step = 0; step < 360; ++step) {
        ASSERT_TRUE(ok(world.characters().move(player, {{-2 + world.time(), 0, 1}})));
        wait(world, 1);
        ASSERT_TRUE(ok(game::update_monster(world, tongue)));
    }
    const Characters& characters = world.characters();
    EXPECT_EQ(must(characters.state(player)).held_by, tongue);
    EXPECT_NEAR(must(characters.bone(player, "chest")).world.position.y, 4 - 0.8F, 0.1F);
    EXPECT_TRUE(must(characters.bone(player, "thigh_l")).simulated);
    EXPECT_FALSE(must(characters.bone(player, "head")).simulated);

    ASSERT_TRUE(ok(game::kill_monster(world, tongue)));
    wait(world, 120);
    EXPECT_FALSE(must(characters.state(player)).held_by);
    EXPECT_NEAR(must(characters.state(player)).root.position.y, 0, 0.1F);
}

TEST(Guide, ClientsEndWithTheServersWreckThoughPosesAreLostOrTheyJoinLate) {
    World server = with_level(must(game::create_world(true)));
    struct Client {
        int joins_at = 0;
        World world = with_level(must(game::create_world(false)));
        Outbox outbox;
    };
    Client clients[] = {{.joins_at = 0}, {.joins_at = 20}};
    int unreliable = 0;
    for (int tick = 0; tick < 100; ++tick) {
        if (tick == 5 || tick == 25) shoot_wall(server, tick == 5 ? -0.5F : 0.6F);
        wait(server, 6);
        for (Client& client : clients) {
            if (tick < client.joins_at) continue;
            if (tick == client.joins_at) {
                ASSERT_TRUE(ok(game::receive(client.world, game::greet(server, client.outbox))));
            }
            for (const game::Message& message : must(game::updates_for(server, client.outbox, {0, 0, 5}))) {
                if (!message.reliable() && ++unreliable % 5 == 0) continue;
                ASSERT_TRUE(ok(game::receive(client.world, message)));
            }
            wait(client.world, 6);
        }
    }
    EXPECT_GT(unreliable, 10);
    for (const Client& client : clients) expect_same_wreck(server, client.world);
}

TEST(Guide, ASavedGameBringsBackTheWreckAndADamagedOneChangesNothing) {
    const ScratchFolder folder;
    World world = with_level();
    shoot_wall(world, 0);
    wait(world, 300);
    ASSERT_TRUE(ok(game::save_game(world, folder.path("slot1.save"))));

    World next = with_level();
    const std::string cut_off = folder.write("cut.save", folder.read("slot1.save").substr(0, 500));
    EXPECT_FALSE(game::load_game(next, cut_off));
    EXPECT_TRUE(next.destructibles().whole_body(wall_of(next)));
    ASSERT_TRUE(ok(game::load_game(next, folder.path("slot1.save"))));
    wait(next, 1);
    expect_same_wreck(world, next);
}

TEST(Guide, ABlastStaysWithinTheDebrisBudget) {
    const AssetPtr asset = must(Asset::shatter(box_mesh({4, 2, 0.3F}), {.pieces = 400}));
    for (const bool limited : {false, true}) {
        ThreadPool threads(2);
        World world = with_floor(must(game::create_threaded_world(threads)));
        const FeedId feed = must(game::open_merged_feed(world));
        ASSERT_TRUE(ok(world.add(game::with_cheap_debris({.asset = asset, .pose = {{0, 1, 0}}}))));
        ASSERT_TRUE(!limited || ok(game::limit_debris(world, {0, 2, 5})));
        ASSERT_TRUE(ok(world.explode({.center = {0, 1, 1}, .radius = 4})));
        std::uint32_t most_awake = 0;
        for (int step = 0; step < 20; ++step) {
            wait(world, 1);
            most_awake = std::max(most_awake, world.debris().counts().awake);
        }
        EXPECT_EQ(most_awake <= 100, limited) << most_awake;
        EXPECT_EQ(world.debris().counts().total <= 200, limited);
        EXPECT_EQ(must(world.feeds().read(feed)).instances.size(), 2U);  // The floor and the wreck.
        EXPECT_EQ(must(world.advance(1)), 2U);
    }
}

}  // namespace
}  // namespace sunder::test
