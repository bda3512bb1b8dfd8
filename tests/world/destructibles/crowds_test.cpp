// What stands on many pieces, and what becomes of more pieces than can move at once.
#include "sunder/world/replication.h"
#include "yard.h"

namespace sunder::test {
namespace {

TEST(ManyPieces, ABlockRestsOnAColumnHoweverItsTopIsCut) {
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        Yard yard;
        yard.add({.asset = slab({0.3F, 3, 0.3F}, {.pieces = 60, .seed = seed}, "brick"), .anchors = {footing}});
        const BodyId block = must(yard.world.add(
            BodyDef{.setup = must(make_setup(Box{{1, 0.5F, 1}})), .pose = {{0, 3.25F, 0}}, .mass = {1000.0F}}));
        yard.run(60);
        EXPECT_FALSE(yard.state(block).awake) << "seed " << seed;
        EXPECT_LT(glm::distance(yard.state(block).center, Vec3(0, 3.25F, 0)), 0.002F) << "seed " << seed;
    }
}

struct Blasted {
    std::size_t lumps = 0;
    std::size_t single = 0;
    std::size_t single_at_the_surface = 0;
    std::size_t pieces = 0;
    Vec3 momentum{0};
};

/// A block of 800 pieces, 2 m on a side, in a world that counts so many bodies as a crowd.
Blasted blast_a_block(std::uint32_t crowd) {
    static const AssetPtr block = slab({2, 2, 2}, {.pieces = 800});
    Yard yard;
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = crowd})));
    const DestructibleId id = yard.add({.asset = block});
    EXPECT_TRUE(ok(yard.world.explode({{0.3F, 0.2F, 0}, 4, 5})));
    Blasted blasted;
    for (const LumpInfo& lump : yard.lumps(id)) {
        const Aabb& bounds = yard.all().wreck(id)->bounds_of(lump.pieces.front());
        const bool inside =
            block->bounds().grown(-0.01F).contains(bounds.min) && block->bounds().grown(-0.01F).contains(bounds.max);
        ++blasted.lumps;
        blasted.pieces += lump.pieces.size();
        blasted.single += lump.pieces.size() == 1 ? 1 : 0;
        blasted.single_at_the_surface += lump.pieces.size() == 1 && !inside ? 1 : 0;
        blasted.momentum += yard.world.physics().mass(lump.body)->mass * yard.state(lump.body).velocity;
    }
    return blasted;
}

TEST(ManyPieces, AGreatBlastKeepsBuriedPiecesInClustersAndLosesNothing) {
    const Blasted free = blast_a_block(1000);
    EXPECT_EQ(free.single, 800U);

    const Blasted limited = blast_a_block(100);
    EXPECT_LE(limited.lumps, 300U);
    EXPECT_GT(limited.single, 100U);
    EXPECT_GT(limited.single_at_the_surface, limited.single * 3 / 4);
    EXPECT_EQ(limited.pieces, 800U);
    EXPECT_LT(glm::distance(limited.momentum, free.momentum), 1e-3F * glm::length(free.momentum));
}

std::size_t count_pieces(Yard& yard, DestructibleId id) {
    std::size_t pieces = 0;
    for (const LumpInfo& lump : yard.lumps(id)) pieces += lump.pieces.size();
    return pieces;
}

TEST(ManyPieces, ManyObjectsShareTheBudgetOfABlastAndTheNearestBreakFinest) {
    // Those of 30 pieces have no clusters.
    for (const std::uint32_t pieces : {30U, 100U}) {
        const AssetPtr crate = slab(Vec3(0.8F), {.pieces = pieces}, "wood");
        Yard yard;
        EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 100})));
        std::vector<DestructibleId> ids;
        for (int i = 30; i > 0; --i) ids.push_back(yard.add({.asset = crate, .pose = {{i, 0, 0}}}));
        EXPECT_TRUE(ok(yard.world.explode({{0, 1, 0}, 35, 5})));
        EXPECT_LT(yard.world.physics().awake_count(), 400U) << pieces;
        EXPECT_GT(yard.lumps(ids.back()).size(), 2 * yard.lumps(ids.front()).size()) << pieces;
        for (const DestructibleId id : ids) {
            EXPECT_GE(yard.lumps(id).size(), 3U);
            EXPECT_EQ(count_pieces(yard, id), crate->piece_count());
        }
    }
}

TEST(ManyPieces, ASecondBlastDoesNotFreeWhatTheFirstKeptInClusters) {
    Yard yard;
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 40})));
    const DestructibleId id = yard.add({.asset = slab({2, 2, 2}, {.pieces = 1200})});
    EXPECT_TRUE(ok(yard.world.explode({{0, 0.5F, 0}, 4, 3})));
    yard.run(60);
    const std::size_t before = yard.lumps(id).size();
    EXPECT_TRUE(ok(yard.world.explode({{0, 0.5F, 0}, 6, 3})));
    EXPECT_GT(yard.lumps(id).size(), before);
    EXPECT_LT(yard.lumps(id).size(), before + 80);
    EXPECT_EQ(count_pieces(yard, id), 1200U);
}

TEST(ManyPieces, AGreatCollapseFreesClusters) {
    for (const CollapseOrder order : {CollapseOrder::by_bond_area, CollapseOrder::random}) {
        Yard yard;
        EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 100})));
        const DestructibleId id = yard.add({.asset = slab({2, 2, 2}, {.pieces = 800})});
        EXPECT_TRUE(ok(yard.all().collapse(id, CollapseDef{.order = order, .duration = 0, .share = 1})));
        yard.run(2);
        EXPECT_NEAR(static_cast<double>(yard.lumps(id).size()), 100, 10);
        EXPECT_EQ(count_pieces(yard, id), 800U);
    }
}

TEST(ManyPieces, AGreatCollapseKeepsToItsShare) {
    Yard yard;
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 100})));
    const DestructibleId id = yard.add({.asset = slab({12, 0.2F, 12}, {.pieces = 1600}), .pose = {{0, 5, 0}}});
    EXPECT_TRUE(ok(yard.all().collapse(id, CollapseDef{.order = CollapseOrder::random, .duration = 0, .share = 0.1F})));
    yard.run(2);
    const LumpInfo rest = std::ranges::max(yard.lumps(id), {}, [](const LumpInfo& l) { return l.pieces.size(); });
    EXPECT_NEAR(static_cast<double>(rest.pieces.size()), 1440, 80);
}

TEST(ManyPieces, TwoWallsOfOneObjectShareABlast) {
    Mesh walls = block({4, 3, 0.3F}, {0, 1.5F, -2});
    append(walls, block({4, 3, 0.3F}, {0, 1.5F, 2}));
    Yard yard;
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 100})));
    const DestructibleId id =
        yard.add({.asset = must(Asset::shatter(walls, {.pieces = 900})), .foundations = {footing}});
    EXPECT_TRUE(ok(yard.world.explode({{0, 1.5F, 0}, 10, 5})));
    std::array<double, 2> lumps{};
    for (const LumpInfo& lump : yard.lumps(id)) ++lumps[yard.place_of(id, lump.pieces.front()).z > 0 ? 1 : 0];
    EXPECT_GT(lumps[0], 50);
    EXPECT_NEAR(lumps[1], lumps[0], 0.3 * lumps[0]);
}

TEST(ManyPieces, ABlastShattersEveryObjectOfOnePiece) {
    const AssetPtr pot = slab(Vec3(0.3F), {.pieces = 1}, "ceramic");
    Yard yard;
    std::vector<DestructibleId> ids;
    for (int i = 1; i <= 24; ++i) ids.push_back(yard.add({.asset = pot, .pose = {{i, 0, 0}}, .refracture = {1, 4}}));
    EXPECT_TRUE(ok(yard.world.explode({{0, 1, 0}, 40, 5})));
    for (const DestructibleId id : ids) EXPECT_GE(yard.lumps(id).size(), 3U);
}

TEST(ManyPieces, AChargeDigsTheSameCraterInAFinerBlock) {
    const auto mass_freed = [](std::uint32_t pieces) {
        Yard yard;
        yard.add({.asset = slab({3, 3, 3}, {.pieces = pieces}), .anchors = {footing}});
        EXPECT_TRUE(ok(yard.world.explode({.center = {0, 1.5F, 1.8F}, .charge = 60})));
        yard.run(1);
        float mass = 0;
        for (const Event& event : yard.events) mass += event.type == EventType::created ? event.mass : 0;
        return mass;
    };
    const float coarse = mass_freed(2400);
    EXPECT_GT(coarse, 1000);
    EXPECT_NEAR(mass_freed(5000), coarse, 0.2F * coarse);
}

TEST(ManyPieces, AShotBreaksACompactClusterOfAGreatBlast) {
    Yard yard({.physics = {.gravity = Vec3(0)}});
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 20})));
    const DestructibleId id = yard.add({.asset = slab({2, 2, 2}, {.pieces = 800}), .pose = {{0, 9, 0}}});
    EXPECT_TRUE(ok(yard.world.explode({{0, 10, 0}, 9, 6})));
    yard.run(60);
    const LumpInfo largest = std::ranges::max(yard.lumps(id), {}, [](const LumpInfo& l) { return l.pieces.size(); });
    ASSERT_GT(largest.pieces.size(), 50U);
    const Vec3 center = yard.state(largest.body).center;
    must(yard.world.shoot({.from = center + Vec3(0, 0, 1.2F), .speed = 800, .mass = 0.2F}));
    std::size_t pieces = 0;
    for (const LumpInfo& lump : yard.lumps(id)) {
        pieces += lump.pieces.size();
        EXPECT_NE(lump.pieces, largest.pieces);
    }
    EXPECT_EQ(pieces, 800U);
}

/// In a world that counts ten bodies as a crowd.
DestructibleId add_great_slab(Yard& yard, std::uint32_t pieces, const Pose& pose) {
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 10})));
    return yard.add({.asset = slab({8, 0.4F, 8}, {.pieces = pieces}), .pose = pose});
}

TEST(ManyPieces, AVastLumpCollidesByItsClustersAndIsHitWhereItIsShot) {
    const WorldDef weightless{.physics = {.gravity = Vec3(0)}};
    std::array<Yard, 2> yards{Yard(weightless), Yard(weightless)};
    auto& [yard, loaded] = yards;
    const DestructibleId id = add_great_slab(yard, 800, {{0, 5, 0}});
    const DestructibleId copy = add_great_slab(loaded, 800, {{0, 5, 0}});
    for (const Vec3& place : {Vec3(3, 9, 3), Vec3(-2, 9, 1), Vec3(1, 9, -3)}) {
        const std::size_t before = yard.events.size();
        must(yard.world.shoot({.from = place, .direction = {0, -1, 0}, .speed = 400, .mass = 4}));
        yard.run(1);
        const auto made = std::ranges::find(std::span(yard.events).subspan(before), EventType::created, &Event::type);
        ASSERT_NE(std::to_address(made), yard.events.data() + yard.events.size());
        EXPECT_LT(glm::distance(made->point, Vec3(place.x, 5.2F, place.z)), 1);
    }

    ASSERT_TRUE(ok(loaded.world.replication().catch_up(yard.world.replication().damage_state())));
    const auto shapes_of_the_largest = [](Yard& in, DestructibleId object) {
        const LumpInfo lump = std::ranges::max(in.lumps(object), {}, [](const LumpInfo& l) { return l.pieces.size(); });
        EXPECT_GT(lump.pieces.size(), 700U);
        return must(in.world.physics().def(lump.body)).setup.def().simple.size();
    };
    EXPECT_LT(shapes_of_the_largest(yard, id), 200U);
    EXPECT_EQ(shapes_of_the_largest(loaded, copy), shapes_of_the_largest(yard, id));
}

TEST(ManyPieces, AGreatFallWakesFewLumpsAndLeavesEveryPieceOnTheGround) {
    for (const std::uint32_t pieces : {400U, 3000U}) {
        Yard yard;
        const DestructibleId id = add_great_slab(yard, pieces, {{0, 16, 0}, from_euler({1.2F, 0, 0})});
        std::uint32_t most_awake = 0;
        for (int step = 0; step < 600; ++step) {
            yard.run(1);
            most_awake = std::max(most_awake, yard.world.physics().awake_count());
        }
        EXPECT_GT(most_awake, 3U) << pieces;
        EXPECT_LT(most_awake, pieces / 8 + 100) << pieces;  // Its clusters, and a crater.
        EXPECT_EQ(yard.world.physics().awake_count(), 0U) << pieces;
        std::size_t found = 0;
        for (const LumpInfo& lump : yard.lumps(id)) {
            for (const std::uint32_t piece : lump.pieces) found += yard.place_of(id, piece).y > 0 ? 1 : 0;
        }
        EXPECT_EQ(found, pieces);
    }
}

}  // namespace
}  // namespace sunder::test
