// Cracked faces carry compression and friction, and no tension.
#include "structure/stress/shattered.h"

namespace sunder::test {
namespace {

constexpr BondStrength masonry{1e6F, 15e6F, 2e6F, 0.6F};

/// A bar along X between two anchors, with no weight, that is cracked through in its middle.
struct CrackedBar {
    Frame frame = lattice({10, 1, 1}, Vec3(1), 0);
    static constexpr std::uint32_t crack = 4;

    StressSolver under(const Vec3& force) {
        frame.nodes.back().anchored = true;
        StressSolver solver = must(frame.solver(masonry, {.gravity = Vec3(0)}));
        const PointLoad load{4, frame.nodes[4].center, force};
        EXPECT_TRUE(solver.crack_bond(crack) && solver.set_loads({&load, 1}));
        solver.settle();
        return solver;
    }
};

TEST(Cracks, PassAPushAndNoPull) {
    // A bar that is held at both ends shares a load inversely as the lengths, here 4 and 5.
    EXPECT_NEAR(CrackedBar().under({9000, 0, 0}).stress(CrackedBar::crack).force.x, -4000, 40);
    const StressSolver pulled = CrackedBar().under({-9000, 0, 0});
    EXPECT_EQ(pulled.stress(CrackedBar::crack).force, Vec3(0));
    EXPECT_NEAR(pulled.stress(0).force.x, -9000, 10);
}

TEST(Cracks, PassShearOnlyAsFarAsFrictionGoes) {
    const Vec3 gripped = CrackedBar().under({9000, -100, 0}).stress(CrackedBar::crack).force;
    EXPECT_GT(gripped.y, 30);
    const Vec3 slid = CrackedBar().under({90, -10'000, 0}).stress(CrackedBar::crack).force;
    EXPECT_LE(std::abs(slid.y), masonry.friction * -slid.x + 100);
}

TEST(Cracks, AColumnThatIsCrackedNearlyThroughStillBearsItsLoad) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const ShatteredBox box({0.6F, 3, 0.6F}, {.pieces = 400, .seed = seed});
        const Frame column = box.anchored(1);
        const PointLoad load = box.load_at({0, 1.5F, 0}, {0, -0.5F * masonry.compression * 0.36F, 0});
        for (const bool faces_stay : {true, false}) {
            StressSolver solver = must(column.solver(masonry));
            for (const std::uint32_t bond : bonds_across(column, 1, 0)) {
                if (column.bonds[bond].center.x < 0.15F)
                    ASSERT_TRUE(ok(faces_stay ? solver.crack_bond(bond) : solver.remove_bond(bond)));
            }
            ASSERT_TRUE(ok(solver.set_loads({&load, 1})));
            solver.settle();
            EXPECT_EQ(solver.overloaded().empty(), faces_stay) << seed << ": " << solver.peak_usage();
        }
    }
}

TEST(Cracks, AFlatArchStandsWithACrackAtItsCrown) {
    Frame arch = lattice({26, 4, 1}, {0.25F, 0.25F, 0.5F}, 0);
    for (StressNode& node : arch.nodes) node.anchored = node.anchored || node.center.x > 6;
    const std::vector<std::uint32_t> crown = bonds_across(arch, 0, 3);
    StressSolver solver = must(arch.solver(masonry));
    for (const std::uint32_t bond : crown) ASSERT_TRUE(ok(solver.crack_bond(bond)));
    solver.settle();
    EXPECT_EQ(solver.stress(crown.front()).force, Vec3(0));
    EXPECT_LT(solver.stress(crown.back()).force.x, -1000);
    // As two cantilevers its halves would have 3 ρ g L² / h at their roots.
    EXPECT_LT(solver.peak_usage() * masonry.tension, 0.75F * 3 * frame_weight * 9);
}

TEST(Cracks, WhatIsNoLongerJoinedDoesNotPress) {
    const Frame column = lattice({1, 5, 1}, Vec3(1), 1);
    StressSolver solver = must(column.solver(masonry));
    ASSERT_TRUE(ok(solver.crack_bond(2)));
    solver.settle();
    EXPECT_NEAR(solver.stress(0).force.y, -2 * frame_weight, 10);
}

}  // namespace
}  // namespace sunder::test
