// What stands on many pieces, and what becomes of more pieces than can move at once.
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

}  // namespace
}  // namespace sunder::test
