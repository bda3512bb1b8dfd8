// Live panes that follow a surface, by themselves and as part of an asset.
#include "glazier.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/replication.h"
#include "support/glassware.h"

namespace sunder::test {
namespace {

constexpr ShotDef through_the_dome{.from = {0.05F, 0.2F, 5}};

PaneDef dome_of(GlassKind kind) {
    return {.glass = {.kind = kind, .surface = shared(dome(0.4F, 16))}};
}

TEST(CurvedPanes, AShotHolesBothSidesOfADome) {
    Glazier shop;
    must(shop.world.add(dome_of(GlassKind::laminated)));
    must(shop.world.shoot(through_the_dome));
    shop.take_steps(1);
    std::vector<Vec3> holes;
    for (const Event& event : shop.events) {
        if (event.type == EventType::broke) holes.push_back(event.point);
    }
    ASSERT_EQ(holes.size(), 2U);
    EXPECT_LT(glm::distance(holes[0], Vec3(0.05F, 0.2F, 0.34F)), 0.015F);
    EXPECT_LT(glm::distance(holes[1], Vec3(0.05F, 0.2F, -0.34F)), 0.015F);
}

TEST(CurvedPanes, SnapshotsSavesAndServersHaveTheSameGlass) {
    Glazier original;
    Glazier server({.server = true});
    PaneId pane;
    for (Glazier* shop : {&original, &server}) {
        pane = must(shop->world.add(dome_of(GlassKind::annealed)));
        must(shop->world.shoot(through_the_dome));
        shop->run(0.1F);
    }
    Glazier restored;
    ASSERT_TRUE(ok(restored.world.restore(original.world.snapshot())));
    for (Glazier* shop : {&original, &server, &restored}) {
        must(shop->world.shoot({.from = {5, 0.05F, 0}, .direction = {-1, 0, 0}}));
        shop->run(0.3F);
    }
    EXPECT_EQ(restored.world.hash(), original.world.hash());
    EXPECT_EQ(server.world.hash(), original.world.hash());

    Glazier loaded;
    must(loaded.world.add(dome_of(GlassKind::annealed)));
    ASSERT_TRUE(ok(loaded.world.replication().load_damage(pane, must(original.world.replication().damage_of(pane)))));
    EXPECT_EQ(loaded.world.panes().glass(pane)->save(), original.world.panes().glass(pane)->save());
}

TEST(CurvedPanes, ADomeBearsALightBallButNotAHeavyOne) {
    for (const float mass : {0.5F, 2000.0F}) {
        Glazier shop;
        const PaneId pane = must(shop.world.add(dome_of(GlassKind::annealed)));
        must(shop.world.add(
            BodyDef{.setup = must(make_setup(Box{Vec3(0.2F)})), .pose = {{0, 0.502F, 0}}, .mass = {mass}}));
        shop.run(0.5F);
        EXPECT_EQ(shop.world.panes().glass(pane)->is_whole(), mass < 1);
    }
}

TEST(CurvedPanes, AnAssetsPanesComeAndGoWithIt) {
    AssetData data = must(Asset::shatter(box_mesh({1, 0.2F, 1}), {.pieces = 1}))->data();
    data.panes.push_back({moved_by(dome(0.4F, 16), {0, 0.1F, 0})});
    const DestructibleDef def{.asset = must(Asset::from_data(std::move(data))), .pose = {{0, 0.2F, 0}}, .key = 7};
    Glazier shop;
    const DestructibleId cart = must(shop.world.add(def));
    const PaneId pane = shop.world.panes().fitted_in(cart).at(0);
    EXPECT_NE(shop.world.key_of(pane), 0U);
    shop.run(0.5F);
    EXPECT_NEAR(must(shop.world.panes().pose(pane)).position.y, 0.1, 0.005);
    EXPECT_TRUE(shop.world.panes().glass(pane)->is_whole());
    must(shop.world.shoot({.from = {0, 0.4F, 5}}));
    EXPECT_LT(shop.held_share(pane), 1);

    ASSERT_TRUE(ok(shop.world.restore(shop.world.snapshot())));
    ASSERT_TRUE(ok(shop.world.remove(cart)));
    EXPECT_FALSE(shop.world.contains(pane));
    must(shop.world.add(def));
}

TEST(CurvedPanes, AShotReachesAWindowThatItsFramesHullCovers) {
    const AssetDef one_hull{.colliders = {.max_hulls = 1}};
    AssetData data = must(Asset::shatter(torus_mesh(0.5F, 0.1F, 12, 6), {.pieces = 1}, one_hull))->data();
    data.panes.push_back({spun({{0.55F, 0}, {0, 0}}, 12)});
    for (const float x : {0.1F, 0.5F}) {
        Glazier shop;
        const DestructibleId frame =
            must(shop.world.add(DestructibleDef{.asset = must(Asset::from_data(data)), .pose = {{0, 1, 0}}}));
        must(shop.world.shoot({.from = {x, 3, 0}, .direction = {0, -1, 0}}));
        EXPECT_EQ(shop.world.panes().glass(shop.world.panes().fitted_in(frame).at(0))->is_whole(), x == 0.5F);
    }
}

}  // namespace
}  // namespace sunder::test
