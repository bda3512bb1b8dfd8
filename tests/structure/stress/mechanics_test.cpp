// The solver against beam theory and statics.
#include "core/random.h"
#include "structure/stress/shattered.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

constexpr BondStrength weak{1e6F, 20e6F, 2e6F};

StressSolver solved(const Frame& frame, const BondStrength& strength = {1e30F, 1e30F, 1e30F}) {
    StressSolver solver = must(frame.solver(strength));
    solver.settle();
    return solver;
}

float peak(const Frame& frame, const StressSolver& solver, float BondStress::* kind) {
    float most = 0;
    for (std::uint32_t bond = 0; bond < frame.bonds.size(); ++bond) most = std::max(most, solver.stress(bond).*kind);
    return most;
}

/// Whatever the bonds' stiffness, those that cross from the pieces below `place` to the free ones above must carry
/// the weight of these, and its moment.
void expect_balance(const Frame& frame, const StressSolver& solver, int axis, float place, float length) {
    const auto beyond = [&](std::uint32_t n) {
        return !frame.nodes[n].anchored && frame.nodes[n].center[axis] > place;
    };
    DVec3 force(0);
    DVec3 moment(0);
    for (std::uint32_t node = 0; node < frame.nodes.size(); ++node) {
        const DVec3 weight(0, beyond(node) ? -9.81 * frame.nodes[node].mass : 0, 0);
        force += weight;
        moment += glm::cross(DVec3(frame.nodes[node].center), weight);
    }
    const double weight = glm::length(force);
    for (std::uint32_t i = 0; i < frame.bonds.size(); ++i) {
        const Bond& bond = frame.bonds[i];
        const double sign = (beyond(bond.a) ? 1 : 0) - (beyond(bond.b) ? 1 : 0);
        const BondStress stress = solver.stress(i);
        force += sign * DVec3(stress.force);
        moment += sign * DVec3(stress.moment + glm::cross(bond.center, stress.force));
    }
    EXPECT_LT(glm::length(force), 0.01 * weight);
    EXPECT_LT(glm::length(moment), 0.01 * weight * length);
}

TEST(StressMechanics, ACantileverAgreesWithBeamTheory) {
    const Vec3 size(4, 0.4F, 0.3F);
    const float theory = 3 * frame_weight * size.x * size.x / size.y;
    for (const glm::ivec3 pieces :
         {glm::ivec3(1, 1, 1), {10, 1, 1}, {20, 2, 2}, {10, 4, 1}, {40, 4, 3}, {100, 10, 10}}) {
        const Frame frame = cantilever(size, pieces);
        const StressSolver solver = solved(frame);
        const float ratio = peak(frame, solver, &BondStress::tension) / theory;
        RecordProperty("pieces_" + std::to_string(pieces.x) + "_" + std::to_string(pieces.y), std::to_string(ratio));
        EXPECT_NEAR(ratio, 1, pieces.y == 1 ? 0.001 : 0.1) << pieces.x << " by " << pieces.y;
        EXPECT_NEAR(peak(frame, solver, &BondStress::compression) / theory, ratio, 0.001);
    }
}

TEST(StressMechanics, AThinPlankInLongPiecesAgreesWithBeamTheory) {
    const Frame frame = cantilever({4, 0.02F, 0.3F}, {2, 1, 1});
    EXPECT_NEAR(peak(frame, solved(frame), &BondStress::tension) / (3 * frame_weight * 16 / 0.02F), 1, 0.001);
}

TEST(StressMechanics, AVerySlenderBeamConverges) {
    for (const glm::ivec3 pieces : {glm::ivec3(1000, 1, 1), {400, 3, 3}}) {
        const Frame frame = cantilever({50, 0.1F, 0.1F}, pieces);
        EXPECT_NEAR(peak(frame, solved(frame), &BondStress::tension) / (3 * frame_weight * 2500 / 0.1F), 1, 0.01);
    }
}

TEST(StressMechanics, AColumnCarriesWhatIsAbove) {
    for (const int across : {1, 5}) {
        const Frame frame = lattice({across, 41, across}, {0.2F, 0.25F, 0.2F}, 1);
        const StressSolver solver = solved(frame);
        for (std::uint32_t i = 0; i < frame.bonds.size(); ++i) {
            if (frame.bonds[i].normal.y == 0) continue;
            const float theory = frame_weight * (10 - frame.bonds[i].center.y);
            ASSERT_NEAR(solver.stress(i).compression / theory, 1, 0.01) << "at " << frame.bonds[i].center.y;
            ASSERT_EQ(solver.stress(i).tension, 0);
        }
    }
}

TEST(StressMechanics, ABeamThatIsHeldAtBothEndsAgreesWithBeamTheory) {
    Frame frame = lattice({42, 1, 1}, {0.2F, 0.4F, 0.4F}, 0);
    frame.nodes.back().anchored = true;
    const StressSolver solver = solved(frame);
    const float load = frame_weight * 0.16F * 8;
    EXPECT_NEAR(solver.stress(0).moment.z / (-load * 8 / 12), 1, 0.04);
    EXPECT_NEAR(solver.stress(20).moment.z / (load * 8 / 24), 1, 0.08);
}

TEST(StressMechanics, APointLoadBendsAndTwists) {
    const Frame frame = cantilever({2, 0.2F, 0.2F}, {10, 1, 1});
    StressSolver solver = must(frame.solver(weak, {.gravity = Vec3(0)}));
    const PointLoad load{10, {2, 0.1F, 0.6F}, {0, -100, 0}};
    ASSERT_TRUE(ok(solver.set_loads({&load, 1})));
    solver.settle();
    EXPECT_LT(glm::distance(solver.stress(0).force, load.force), 0.1F);
    EXPECT_LT(glm::distance(solver.stress(0).moment, Vec3(50, 0, -200)), 0.2F);
    EXPECT_NEAR(solver.stress(0).tension, 6 * 200 / 0.008F, 200);
}

TEST(StressMechanics, TheShortBeamHoldsAndTheLongOneBreaksAtItsRoot) {
    EXPECT_TRUE(solved(cantilever({2, 0.4F, 0.4F}, {10, 1, 1}), weak).overloaded().empty());
    for (const int pieces : {14, 60}) {
        const StressSolver solver = solved(cantilever({0.2F * pieces, 0.4F, 0.4F}, {pieces, 1, 1}), weak);
        ASSERT_EQ(solver.overloaded().size(), 1U);
        EXPECT_EQ(solver.overloaded()[0], 0U);
    }
}

TEST(StressMechanics, ACrackRunsThroughTheRootOfADeepBeam) {
    const Frame frame = cantilever({3.2F, 0.4F, 0.4F}, {16, 4, 2});
    StressSolver solver = solved(frame, weak);
    int broken = 0;
    for (; !solver.overloaded().empty(); solver.settle()) {
        for (const std::uint32_t bond : std::vector(solver.overloaded().begin(), solver.overloaded().end())) {
            EXPECT_LT(frame.bonds[bond].center.x, 0.7F);
            ASSERT_TRUE(ok(solver.remove_bond(bond)));
            ++broken;
        }
    }
    EXPECT_GE(broken, 8);
    EXPECT_EQ(solver.stress(static_cast<std::uint32_t>(frame.bonds.size() - 1)).usage, 0) << "the tip still hangs on";
}

TEST(StressMechanics, IrregularPiecesAreInBalance) {
    for (const Pattern pattern :
         {Pattern::uniform, Pattern::impact, Pattern::clustered, Pattern::radial, Pattern::bricks}) {
        SCOPED_TRACE(name_of(pattern));
        const Frame beam = shattered({6, 0.6F, 0.6F}, {.kind = pattern, .pieces = 600, .seed = 3}, 0);
        const StressSolver solver = solved(beam);
        for (const float place : {-3.0F, -1.0F, 1.0F}) expect_balance(beam, solver, 0, place, 6);
    }
}

TEST(StressMechanics, SliversDoNotBringDownASoundWall) {
    const float at_foot = frame_weight * 3;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const Pattern pattern = seed % 2 == 0 ? Pattern::uniform : Pattern::impact;
        const Frame wall = shattered({5, 3, 0.25F}, {.kind = pattern, .pieces = 500, .seed = seed}, 1);
        const auto smallest = std::ranges::min_element(wall.bonds, {}, &Bond::area);
        EXPECT_LT(smallest->area, 1e-5F);
        EXPECT_LT(solved(wall, {at_foot, 3 * at_foot, 2 * at_foot}).peak_usage(), 1) << seed;
    }
}

// With most bonds gone, what is left hangs by chains of hinges and slivers: the hardest case to converge on.
TEST(StressMechanics, ARiddledWallIsStillSolved) {
    const Frame wall = shattered({12, 8, 0.3F}, {.kind = Pattern::clustered, .pieces = 3000}, 1);
    StressSolver solver = must(wall.solver(weak));
    Random random(1);
    for (int round = 0; round < 12; ++round) {
        for (std::uint32_t bond = 0; bond < wall.bonds.size(); ++bond) {
            if (random.below(8) == 0) ASSERT_TRUE(ok(solver.remove_bond(bond)));
        }
        bool converged = solver.settled();
        int steps = 0;
        for (; !solver.settled(); ++steps) converged = solver.step();
        RecordProperty("steps_" + std::to_string(round), steps);
        EXPECT_TRUE(converged) << "in round " << round;
    }
}

TEST(StressMechanics, ASliverAloneCannotHoldAPiece) {
    Frame frame = cantilever({0.6F, 0.2F, 0.2F}, {3, 1, 1});
    frame.bonds[1].area = 1e-6F;
    frame.bonds[1].section = Mat3(0);
    const StressSolver solver = solved(frame, weak);
    ASSERT_EQ(solver.overloaded().size(), 1U);
    EXPECT_EQ(solver.overloaded()[0], 1U);
}

// Such a tower is so nearly a mechanism that its solve cannot converge.
TEST(StressMechanics, ATowerOnItsSmallestBondsFallsThere) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Frame tower = shattered({2, 14, 2}, {.pieces = 800, .seed = seed}, 1);
        std::vector<std::uint32_t> cut = bonds_across(tower, 1, -5);
        std::ranges::sort(cut, {}, [&](std::uint32_t bond) { return tower.bonds[bond].area; });
        StressSolver solver = must(tower.solver(weak));
        for (std::size_t i = 1 + seed % 2; i < cut.size(); ++i) ASSERT_TRUE(ok(solver.remove_bond(cut[i])));
        int steps = 0;
        while (!solver.step()) ASSERT_LT(++steps, 60) << seed;
        ASSERT_FALSE(solver.overloaded().empty()) << seed;
        EXPECT_NEAR(tower.bonds[solver.overloaded()[0]].center.y, -5, 0.5) << seed;
    }
}

TEST(StressMechanics, MaterialsShareALoadByTheirStiffness) {
    Frame posts = lattice({2, 6, 1}, Vec3(1), 1);
    for (std::size_t node = 0; node < posts.nodes.size(); ++node)
        posts.nodes[node].stiffness = node % 2 == 0 ? 200e9F : 10e9F;
    StressSolver solver = must(posts.solver(weak, {.gravity = Vec3(0)}));
    // Through the centre of stiffness, so that both shorten alike.
    const PointLoad load{10, {0.5F + 1 / 21.0F, 5, 0.5F}, {0, -21'000, 0}};
    ASSERT_TRUE(ok(solver.set_loads({&load, 1})));
    solver.settle();
    const std::vector<std::uint32_t> foot = bonds_across(posts, 1, 0);
    EXPECT_NEAR(solver.stress(foot[0]).force.y, -20'000, 200);
    EXPECT_NEAR(solver.stress(foot[1]).force.y, -1000, 50);
    EXPECT_NEAR(solver.peak_usage() * weak.compression, 20'000, 400);
}

TEST(StressMechanics, ALooseBeamCarriesItsLoadsAgainstItsInertia) {
    Frame beam = lattice({20, 1, 1}, {0.5F, 0.2F, 0.2F}, 0);
    beam.nodes[0].anchored = false;
    StressSolver solver = solved(beam, weak);
    EXPECT_EQ(solver.peak_usage(), 0);

    const std::array<PointLoad, 2> posts{{{0, {-0.5F, 0, 0.1F}, {0, 100, 0}}, {19, {9.5F, 0, 0.1F}, {0, 100, 0}}}};
    ASSERT_TRUE(ok(solver.set_loads(posts)));
    solver.settle();
    EXPECT_NEAR(solver.stress(9).moment.z, 200 * 10 / 8.0F, 0.5F);
    // A push across one end of a free rod bends it most a third of the way along, by 4 F L / 27.
    ASSERT_TRUE(ok(solver.set_loads(std::span(posts).first(1))));
    solver.settle();
    EXPECT_NEAR(solver.stress(6).moment.z, 4 * 100 * 10 / 27.0F, 1.5F);
}

TEST(StressMechanics, SizeAndPlaceDoNotMatter) {
    for (const float scale : {0.01F, 1.0F, 100.0F}) {
        Frame frame = cantilever(scale * Vec3(4, 0.4F, 0.4F), {40, 4, 4});
        for (StressNode& node : frame.nodes) node.center += 500 * scale;
        for (Bond& bond : frame.bonds) bond.center += 500 * scale;
        EXPECT_NEAR(peak(frame, solved(frame), &BondStress::tension) / (120 * frame_weight * scale), 1, 0.05) << scale;
    }
}

}  // namespace
}  // namespace sunder::test
