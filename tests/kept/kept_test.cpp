// Files that earlier versions of Sunder wrote, and that every later one must open. Never make them again: when a
// format changes, add a folder. Nothing here rests on a simulation's bits, which may change between versions.
#include "lopsided_figure.h"
#include "open_wheel.h"
#include "signed_wall.h"
#include "sunder/io/cooked_file.h"
#include "sunder/io/files.h"
#include "sunder/mesh/mass.h"
#include "sunder/scene/player.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

// sunder cook examples/models/wall.obj -o wall.sunder --pieces 3,2,1 --material brick
TEST(Version1, ACookedAssetOpens) {
    const AssetPtr wall = must(load_cooked_file("tests/kept/version_1/wall.sunder"));
    const AssetData& data = wall->data();
    ASSERT_EQ(data.pieces.size(), 6U);
    EXPECT_NEAR(volume_properties(data.whole).volume, 1.8, 1e-5);
    for (const Piece& piece : data.pieces) {
        EXPECT_NEAR(volume_properties(piece.mesh).volume, 0.3, 1e-5);
        EXPECT_NEAR(piece.mass, 0.3 * 1900, 1e-2);
        EXPECT_NEAR(piece.inertia[2][2], piece.mass / 6, 1e-2);
        ASSERT_EQ(piece.hulls.size(), 1U);
        EXPECT_EQ(piece.hulls[0].faces.size(), 6U);
    }
    ASSERT_EQ(data.graph.bonds.size(), 7U);
    for (const Bond& bond : data.graph.bonds) EXPECT_NEAR(bond.area, 0.3, 1e-5);
    EXPECT_EQ(data.graph.materials[0].name, "brick");
    EXPECT_EQ(data.graph.materials[0].tension, 1e6F);
    EXPECT_EQ(data.colliders.max_points, 32U);
    EXPECT_EQ(data.palette->at(*data.cut.inner_material).name, "inner");
    EXPECT_FALSE(data.palette->back().base_color_texture.image->pixels.empty());
}

// It names that cooked asset, and the physics asset that tests/io/rigs keeps.
TEST(Version1, ASceneOpensAndPlays) {
    Player player = must(Player::load("tests/kept/version_1/scene.json", {.draws = false}));
    const auto id = [&](std::string_view name) {
        return std::ranges::find(player.objects(), name, &PlayedObject::name)->id;
    };
    ASSERT_EQ(player.objects().size(), 9U);
    while (!player.finished()) ASSERT_TRUE(ok(player.step()));

    const World& world = player.world();
    const auto integrity = [&](std::string_view name) {
        return must(world.destructibles().integrity(id(name).as<DestructibleId>()));
    };
    EXPECT_EQ(world.step_count(), 60U);
    EXPECT_LT(integrity("wall"), 100);
    EXPECT_EQ(integrity("post_0"), 100);
    EXPECT_LT(integrity("post_1"), 100);
    EXPECT_GT(world.panes().glass(id("window").as<PaneId>())->shards().size(), 8U);
    EXPECT_LT(must(world.physics().pose(id("ball").as<BodyId>())).position.y, 1);
}

// It had been shot 10 steps before. The release cooked the asset and took the snapshot.
TEST(Version1, ASnapshotOfAnAssetThatHasChangedOpensWithTheOneThatTheReleaseCooked) {
    const std::vector<std::byte> snapshot = must(read_file("tests/kept/version_1/signed_wall.snapshot"));
    World today = must(World::create({}));
    const DestructibleId wall = must(today.add(anchored_wall(must(signed_wall()))));
    EXPECT_TRUE(fails_with(today.restore(snapshot), "another asset"));

    World migrating = must(World::create({}));
    must(migrating.add(anchored_wall(must(load_cooked_file("tests/kept/version_1/signed_wall.sunder")))));
    ASSERT_TRUE(ok(migrating.restore(snapshot)));
    ASSERT_TRUE(ok(today.restore(migrating.snapshot())));
    EXPECT_EQ(today.step_count(), 10U);
    EXPECT_EQ(today.destructibles().wreck(wall)->piece_count(), 12U);
    EXPECT_EQ(must(today.destructibles().lumps(wall)).size(), 3U);
}

// Likewise, for a model that is now repaired in another way.
TEST(Version1, ASnapshotOfAModelThatWasCappedOpensWithWhatTheReleaseCooked) {
    const std::vector<std::byte> snapshot = must(read_file("tests/kept/version_1/wheel.snapshot"));
    const AssetPtr capped = must(load_cooked_file("tests/kept/version_1/wheel.sunder"));
    EXPECT_NEAR(capped->volume(), 0.3, 1e-5);
    for (const AssetPtr& asset : {must(shatter_open_wheel()), capped}) {
        World world = must(World::create({}));
        const DestructibleId wheel = must(world.add(DestructibleDef{.asset = asset}));
        const Status restored = world.restore(snapshot);
        EXPECT_TRUE(asset == capped ? ok(restored) : fails_with(restored, "another asset"));
        EXPECT_EQ(must(world.destructibles().integrity(wheel)) < 100, asset == capped);
    }
}

// Its ragdoll was generated as the game loaded, and it had been falling for 30 steps.
TEST(Version1, ASnapshotOfALopsidedFigureOpensWithAPlainRagdoll) {
    const Rig rig = lopsided_figure();
    const std::vector<std::byte> snapshot = must(read_file("tests/kept/version_1/lopsided.snapshot"));
    for (const bool plain : {false, true}) {
        World world = must(World::create({}));
        const auto asset = must(CharacterAsset::create(rig, must(generate_ragdoll(rig, {.plain = plain}))));
        must(world.add(CharacterDef{.asset = asset}));
        const Status restored = world.restore(snapshot);
        EXPECT_TRUE(plain ? ok(restored) : fails_with(restored, "another asset"));
        EXPECT_EQ(world.step_count(), plain ? 30U : 0U);
    }
}

}  // namespace
}  // namespace sunder::test
