// How soon a structure gives way, for its size and the rate of its steps.
#include "core/archive.h"
#include "structure/stress/shattered.h"

namespace sunder::test {
namespace {

/// A tower of 2 × 14 × 2 m.
struct Tower {
    explicit Tower(std::uint32_t pieces, std::uint64_t seed = 1)
        : whole(must(Structure::create(structure_of(shattered({2, 14, 2}, {.pieces = pieces, .seed = seed}, 1),
                                                    must(built_in_material("concrete")), true)))) {}

    /// Without a metre of its height, from `from` along X.
    Structure notched(float from) const {
        Structure tower = whole;
        for (std::uint32_t piece = 0; piece < tower.graph().piece_count(); ++piece) {
            const Vec3 center = tower.graph().piece(piece).center;
            if (center.x > from && std::abs(center.y + 5) < 0.5F) EXPECT_TRUE(ok(tower.remove_piece(piece)));
        }
        tower.update();
        return tower;
    }

    Structure whole;
};

struct Fall {
    float seconds = 0;
    std::vector<std::uint32_t> broken;
};

/// Until most of it is loose or it is at rest.
Fall fall_of(Structure tower, float rate) {
    Fall fall;
    for (; !tower.at_rest() && tower.integrity() > 50; fall.seconds += 1 / rate) {
        EXPECT_TRUE(ok(tower.advance(1 / rate)));
        const std::vector<std::uint32_t>& broken = tower.update().broken_bonds;
        fall.broken.insert(fall.broken.end(), broken.begin(), broken.end());
    }
    if (tower.integrity() > 50) fall.seconds = infinity;
    return fall;
}

TEST(Promptness, DoesNotDependOnTheNumberOfPieces) {
    for (const std::uint32_t pieces : {1000, 20'000}) {
        const Tower tower(pieces);
        EXPECT_LT(fall_of(tower.notched(-0.5F), 60).seconds, 0.25F) << pieces;
        EXPECT_TRUE(fall_of(tower.notched(0.2F), 60).broken.empty()) << pieces;
    }
}

TEST(Promptness, NorDoesWhatBreaksDependOnTheRate) {
    const Structure tower = Tower(1500).notched(-0.5F);
    const Fall finest = fall_of(tower, 240);
    for (const float rate : {30.0F, 60.0F, 120.0F}) {
        const Fall fall = fall_of(tower, rate);
        EXPECT_NEAR(fall.seconds, finest.seconds, 1 / rate);
        EXPECT_EQ(fall.broken, finest.broken) << rate;
    }
}

TEST(Promptness, WhatBlocksCannotTellIsFoundInTheEnd) {
    const Frame beam = cantilever({6, 0.6F, 0.6F}, {80, 8, 8});
    const float theory = 3 * frame_weight * 36 / 0.6F;
    for (const float share : {0.9F, 1.1F, 3.0F}) {
        StressSolver solver = must(beam.solver({theory, 1e30F, 1e30F}, {.gravity = {0, -1, 0}}));
        solver.settle();
        ASSERT_TRUE(ok(solver.set_gravity({0, -9.81F * share, 0})));
        while (!solver.step()) ASSERT_FALSE(solver.settled());
        EXPECT_EQ(solver.overloaded().empty(), share < 1);
        EXPECT_EQ(solver.settled(), share < 2) << "only what is far too weak is told by its blocks";
    }
}

TEST(Promptness, ALargeStructureGoesOnTheSameFromASnapshotOrOnThreads) {
    const Tower tower(4500);
    Structure first = tower.notched(-0.5F);
    ASSERT_TRUE(ok(first.break_within(first.island_of(0), {0, 2, 1}, 0.7F)));
    ThreadPool pool(3);
    const auto saved = [](Structure& structure) {
        Archive archive;
        archive(structure);
        return archive.written();
    };
    for (int step = 0; step < 14; ++step) {
        const std::vector<std::byte> bytes = saved(first);
        Structure second = tower.whole;
        Archive reader(bytes);
        reader(second);
        ASSERT_TRUE(reader.ok() && first.advance(1 / 48.0F) && second.advance(1 / 48.0F, &pool));
        ASSERT_TRUE(saved(first) == saved(second)) << step;
    }
    first.update();
    EXPECT_LT(first.integrity(), 50);
}

}  // namespace
}  // namespace sunder::test
