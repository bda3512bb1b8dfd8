#include "glazier.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"

#include <cmath>

namespace sunder {
namespace {

using namespace test;

float lowest_point(const PanePiece& piece) {
    float lowest = infinity;
    for (const Vec3& point : piece.mesh->positions) lowest = std::min(lowest, piece.transform.apply(point).y);
    return lowest;
}

/// Every shard sleeps on the floor or on a low heap, and none is 3 mm into the floor.
void expect_settled(const Glazier& shop, PaneId pane) {
    EXPECT_EQ(shop.world.physics().awake_count(), 0U);
    for (const PanePiece& shard : shop.shards(pane)) {
        EXPECT_GT(lowest_point(shard), -0.003F) << "shard " << shard.shard;
        EXPECT_LT(lowest_point(shard), 0.15F) << "shard " << shard.shard;
    }
}

TEST(Panes, AnUnframedWindowFallsAndSettles) {
    Glazier shop;
    const GlassDef glass{.kind = GlassKind::web, .size = {3, 2}, .thickness = 0.02F, .framed = false};
    const PaneId pane = must(shop.world.add(PaneDef{.glass = glass, .pose = {{0, 1.5F, 0}}}));
    shop.run(0.1F);
    EXPECT_EQ(shop.world.physics().awake_count(), 0U);
    must(shop.world.shoot({.from = {0.4F, 1.8F, 5}}));
    EXPECT_FALSE(shop.world.panes().held_body(pane));
    const std::size_t at_first = shop.shards(pane).size();
    shop.run(7.5F);
    expect_settled(shop, pane);
    EXPECT_GT(shop.shards(pane).size(), at_first + 10) << "large shards break as they land";
    double mass = 0;
    for (const PanePiece& shard : shop.shards(pane)) mass += must(shop.world.physics().mass(shard.body)).mass;
    EXPECT_NEAR(mass, 300, 0.01);
}

TEST(Panes, AShopfrontTakesThreeShots) {
    Glazier shop;
    const PaneId pane = must(
        shop.world.add(PaneDef{.glass = {.kind = GlassKind::annealed, .size = {2.4F, 1.8F}}, .pose = {{0, 1.4F, 0}}}));
    for (const Vec2 aim : {Vec2(-0.6F, 1.6F), Vec2(0.5F, 1.1F), Vec2(0.1F, 1.9F)}) {
        const std::vector<ShotHit> struck = must(shop.world.shoot({.from = {aim, 5}}));
        ASSERT_EQ(struck.size(), 1U);
        EXPECT_GT(struck[0].exit_speed, 150);
        EXPECT_LT(struck[0].exit_speed, 350);
        EXPECT_GT(shop.held_share(pane), 0.5);
        shop.run(1.5F);
        EXPECT_TRUE(must(shop.world.shoot({.from = {aim, 5}})).empty()) << "a second shot goes through the hole";
    }
    shop.run(4);
    expect_settled(shop, pane);

    double reported = 0;
    for (const Event& event : shop.events) {
        if (event.depth > 0 || (event.type != EventType::broke && event.type != EventType::dust)) continue;
        reported += event.mass;
        EXPECT_EQ(event.material->name, "glass");
    }
    EXPECT_NEAR(reported, 43.2 * (1 - shop.held_share(pane)), 1e-3);
}

TEST(Panes, ATurnedAndScaledPaneCracksWhereARayMeetsIt) {
    Glazier shop;
    const Pose pose{{3, 4, -2}, from_euler({0.4F, 1.1F, 0.2F})};
    const PaneId pane = must(shop.world.add(PaneDef{.pose = pose, .scale = {-3, 0.5F, 2}}));
    EXPECT_NEAR(shop.world.panes().glass(pane)->area(), 1.5, 1e-6);
    const Vec3 aim = pose.apply({1.2F, 0.1F, 0});
    const Vec3 normal = pose.rotation * Vec3(0, 0, 1);
    const std::optional<Hit> found = shop.world.physics().cast_ray({aim + normal, -normal});
    ASSERT_TRUE(found);
    EXPECT_NEAR(found->distance, 0.996, 1e-4);
    EXPECT_TRUE(must(shop.world.panes().hit(*found)));
    for (const PanePiece& shard : shop.shards(pane)) {
        EXPECT_LE(glm::dot(must(shop.world.physics().state(shard.body)).velocity, normal), 0);
    }
    shop.run(0.01F);
    EXPECT_LT(glm::distance(std::ranges::find(shop.events, EventType::broke, &Event::type)->point, aim), 1e-4);
}

TEST(Panes, ABallCarriesOnThroughSlowed) {
    for (const float speed : {5.0F, 12.0F, 40.0F}) {
        Glazier shop;
        const PaneId pane = must(shop.world.add(window));
        const BodyId ball = shop.throw_ball({0, 1.2F, 1}, {0, 0, -speed}, 2);
        shop.run(0.6F);
        const BodyState state = must(shop.world.physics().state(ball));
        EXPECT_LT(shop.held_share(pane), 0.97) << speed;
        EXPECT_LT(state.center.z, -0.5F) << speed;
        EXPECT_LT(-state.velocity.z, speed - 0.1F);
        EXPECT_GT(-state.velocity.z, 0.4F * speed);
    }
}

TEST(Panes, AGentleOrLightBodyBouncesOffAndLaminateStopsAHeavyOne) {
    Glazier shop;
    const PaneId pane = must(shop.world.add(window));
    const PaneId safe = must(shop.world.add(PaneDef{.glass = {.kind = GlassKind::laminated}, .pose = {{3, 1, 0}}}));
    const std::array balls{shop.throw_ball({-0.3F, 1.2F, 0.3F}, {0, 0, -1}, 5),
                           shop.throw_ball({0.3F, 1.2F, 0.3F}, {0, 0, -5}, 0.01F),
                           shop.throw_ball({3, 1, 0.3F}, {0, 0, -5}, 2)};
    shop.run(0.5F);
    EXPECT_EQ(shop.world.panes().glass(pane)->shards().size(), 1U);
    EXPECT_GT(shop.world.panes().glass(safe)->cracks().size(), 10U);
    for (const BodyId ball : balls) EXPECT_GT(must(shop.world.physics().pose(ball)).position.z, 0);
}

TEST(Panes, SixBlastsOnFourPanesInOneStep) {
    Glazier shop;
    std::vector<PaneId> panes;
    for (int i = 0; i < 4; ++i) {
        const Quat turn = axis_angle({0, 1, 0}, radians(90.0F * i));
        const GlassDef glass{.kind = static_cast<GlassKind>(i)};
        panes.push_back(must(shop.world.add(PaneDef{.glass = glass, .pose = {turn * Vec3(0, 1, 0.6F), turn}})));
    }
    for (int i = 0; i < 6; ++i) {
        const Vec3 center(0.2F * std::cos(i), 0.75F + 0.1F * i, 0.2F * std::sin(i));
        ASSERT_TRUE(shop.world.explode({.center = center, .radius = 0.9F, .speed = 6}));
    }
    shop.run(0.25F);
    double mass = 0;
    for (const PaneId pane : panes) {
        EXPECT_LT(shop.held_share(pane), 0.5);
        mass += 10 * shop.held_share(pane);
        float outwards = 0;
        for (const PanePiece& shard : shop.shards(pane)) {
            const float own = must(shop.world.physics().mass(shard.body)).mass;
            mass += own;
            outwards += own * must(shop.world.panes().pose(pane)).unapply(shard.transform.position).z;
        }
        EXPECT_GT(outwards, 1);
    }
    for (const Event& event : shop.events) mass += event.type == EventType::dust ? event.mass : 0;
    EXPECT_NEAR(mass, 40, 1e-3);
}

TEST(Panes, ShardsWaitForTheirPhaseAndTakeTheirOverrides) {
    Glazier shop;
    PaneDef def = window;
    def.glass = {.kind = GlassKind::web, .framed = false, .phases = {.burst_delay = 0.5F, .fall_delay = 0.5F}};
    def.shards = {.collision = profiles::physics_actor, .gravity_scale = 0, .mass = 0.5F, .lifetime = 1};
    const PaneId pane = must(shop.world.add(def));
    must(shop.world.shoot(pistol));
    const std::size_t total = shop.shards(pane).size();
    shop.run(0.4F);
    EXPECT_EQ(shop.world.physics().awake_count(), 0U);
    shop.run(0.3F);
    EXPECT_GT(shop.world.physics().awake_count(), 10U);
    EXPECT_LT(shop.world.physics().awake_count(), total);
    shop.run(0.6F);
    for (const PanePiece& shard : shop.shards(pane)) {
        const BodyDef body = must(shop.world.physics().def(shard.body));
        EXPECT_EQ(body.motion, Motion::dynamic);
        EXPECT_EQ(body.collision, profiles::physics_actor);
        EXPECT_EQ(body.properties.gravity_scale, 0);
        EXPECT_FLOAT_EQ(must(shop.world.physics().mass(shard.body)).mass, 0.5F);
    }
    shop.run(1.6F);
    EXPECT_EQ(shop.count(EventType::created), total);
    EXPECT_EQ(shop.count(EventType::removed), total);
    EXPECT_EQ(shop.world.physics().body_count(), 1U);
}

TEST(Panes, KeepToTheBudgetAndSurviveAFullWorld) {
    Glazier shop;
    ASSERT_TRUE(shop.world.debris().set_budget({.max_total = 20}));
    const PaneId pane = must(shop.world.add(window));
    ASSERT_TRUE(shop.world.panes().shatter(pane));
    shop.run(2);
    EXPECT_EQ(shop.held_share(pane), 0);
    EXPECT_LE(shop.shards(pane).size(), 20U);

    Glazier full({.physics = {.max_bodies = 8}});
    must(full.world.add(window));
    must(full.world.shoot(pistol));
    full.run(0.1F);
    EXPECT_EQ(full.count(EventType::warning), 1U);
    EXPECT_GT(full.count(EventType::dust), 10U);
}

TEST(Panes, ResetResizeAndRemove) {
    Glazier shop;
    const PaneId pane = must(shop.world.add(window));
    must(shop.world.shoot(pistol));
    ASSERT_TRUE(shop.world.panes().reset(pane));
    shop.run(0.2F);
    EXPECT_EQ(shop.world.physics().body_count(), 2U);
    ASSERT_TRUE(shop.world.panes().let_go(pane));
    EXPECT_EQ(shop.shards(pane).size(), 1U);
    ASSERT_TRUE(shop.world.panes().resize(pane, {3, 0.5F}));
    EXPECT_NEAR(shop.world.panes().glass(pane)->held_area(), 1.5, 1e-6);
    EXPECT_EQ(must(shop.world.shoot({.from = {1.4F, 1.2F, 5}})).size(), 1U);
    ASSERT_TRUE(shop.world.remove(pane));
    shop.run(0.2F);
    EXPECT_EQ(shop.world.physics().body_count(), 1U);
    EXPECT_EQ(shop.world.debris().counts().total, 0U);
    EXPECT_TRUE(fails_with(shop.world.panes().hit(pane, {}), "no such pane"));
}

TEST(Panes, ABoxRemovesTheShardsThatReachIntoIt) {
    Glazier shop;
    const PaneId pane = must(shop.world.add(window));
    must(shop.world.shoot(pistol));
    shop.run(2);
    const double before = shop.held_share(pane);
    ASSERT_TRUE(shop.world.remove_pieces({{-20, -1, -20}, {20, 0.8F, 20}}));
    EXPECT_LT(shop.held_share(pane), before - 0.1);
    EXPECT_GT(shop.held_share(pane), 0.2);
    EXPECT_FALSE(shop.world.physics().cast_ray({{0, 0.75F, 5}}));
    for (const PanePiece& shard : shop.shards(pane)) EXPECT_GT(lowest_point(shard), 0.79F);
}

TEST(Panes, AnAttachmentFollowsItsShard) {
    Glazier shop;
    PaneDef def = window;
    def.glass.framed = false;
    const PaneId pane = must(shop.world.add(def));
    const Attachment sticker = must(shop.world.pinned({.object = pane, .frame = {{0.4F, 0.3F, 0}}}));
    must(shop.world.shoot(pistol));
    EXPECT_LT(glm::distance(shop.world.locate(sticker)->world.position, Vec3(0.4F, 1.5F, 0)), 1e-5);
    shop.run(2);
    EXPECT_LT(shop.world.locate(sticker)->world.position.y, 0.1F);
}

TEST(Panes, AMountedPaneFollowsUntilItsMountIsJoltedOrGone) {
    Glazier shop;
    const BodyDef crate{.setup = must(make_setup(Box{})), .pose = {{0, 3, 0}}};
    const BodyId falling = must(shop.world.add(crate));
    const BodyId post =
        must(shop.world.add(BodyDef{.setup = crate.setup, .pose = {{5, 0.5F, 0}}, .motion = Motion::fixed}));
    const PaneId riding = must(shop.world.add(PaneDef{.pose = {{0, 3.9F, 0}}, .mount = falling}));
    const PaneId standing = must(shop.world.add(PaneDef{.pose = {{5, 1.5F, 0}}, .mount = post}));
    shop.run(0.5F);
    const float height = must(shop.world.physics().pose(falling)).position.y;
    EXPECT_NEAR(height, 3 - 9.81 / 8, 0.1);
    EXPECT_NEAR(must(shop.world.physics().pose(shop.world.panes().held_body(riding))).position.y, height + 0.9F, 1e-4);
    shop.run(0.5F);
    EXPECT_EQ(shop.held_share(riding), 0);
    EXPECT_EQ(shop.held_share(standing), 1);
    ASSERT_TRUE(shop.world.remove(post));
    shop.run(0.01F);
    EXPECT_GT(shop.shards(standing).size(), 10U);
}

TEST(Panes, APaneInAWallFallsWithItsPieceAndBreaksWithIt) {
    Glazier shop;
    const PatternDef blocks{.kind = Pattern::grid, .counts = {1, 6, 1}};
    const DestructibleId wall =
        must(shop.world.add(DestructibleDef{.asset = must(Asset::shatter(box_mesh({2, 6, 0.5F}), blocks)),
                                            .pose = {{0, 3, 0}},
                                            .anchors = {{{-2, -4, -1}, {2, -2.5F, 1}}}}));
    const auto glaze = [&](float height) {
        return must(shop.world.add(PaneDef{.glass = {.kind = GlassKind::annealed, .size = {0.6F, 0.6F}},
                                           .pose = {{0, height, 0.26F}},
                                           .mount = wall}));
    };
    const PaneId low = glaze(0.5F);
    const PaneId middle = glaze(2.5F);
    const PaneId high = glaze(5.5F);
    ASSERT_TRUE(shop.world.remove_pieces({{-2, 2.1F, -0.1F}, {2, 3.9F, 0.1F}}));
    shop.run(0.4F);
    EXPECT_EQ(shop.held_share(middle), 0);
    EXPECT_EQ(shop.held_share(high), 1);
    EXPECT_NEAR(must(shop.world.panes().pose(high)).position.y, 5.5 - 9.81 * 0.08, 0.1);
    shop.run(0.4F);
    EXPECT_EQ(shop.held_share(high), 0);
    EXPECT_EQ(shop.held_share(low), 1);
}

TEST(Panes, RefuseBadInput) {
    Glazier shop;
    EXPECT_TRUE(fails_with(shop.world.add(PaneDef{.scale = {1, 0, 1}}), "scale"));
    EXPECT_TRUE(fails_with(shop.world.add(PaneDef{.pose = {Vec3(NAN)}}), "finite"));
    EXPECT_TRUE(fails_with(shop.world.add(PaneDef{.shards = {.mass = -1.0F}}), "mass"));
    EXPECT_TRUE(fails_with(shop.world.add(PaneDef{.mount = BodyId{7, 7}}), "mount"));
    EXPECT_EQ(shop.world.physics().body_count(), 1U);
    const PaneId pane = must(shop.world.add(window));
    EXPECT_TRUE(fails_with(shop.world.panes().hit(pane, {.point = Vec3(NAN)}), "finite"));
    EXPECT_TRUE(fails_with(shop.world.panes().resize(pane, {1e9F, 1}), "size"));
    EXPECT_EQ(shop.held_share(pane), 1);
}

}  // namespace
}  // namespace sunder
