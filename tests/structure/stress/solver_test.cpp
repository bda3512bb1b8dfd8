// How the solver spends its work, repeats itself and takes bad input.
#include "core/archive.h"
#include "core/random.h"
#include "structure/stress/frames.h"
#include "support/results.h"

#include <hwy/targets.h>

namespace sunder::test {
namespace {

const Frame beam = cantilever({4, 0.5F, 0.5F}, {40, 5, 5});
constexpr BondStrength strength{1e6F, 20e6F, 2e6F};
constexpr StressDef slow{.work_per_step = 20'000};

std::vector<float> usages(const StressSolver& solver, const Frame& frame = beam) {
    std::vector<float> all(frame.bonds.size());
    for (std::uint32_t bond = 0; bond < frame.bonds.size(); ++bond) all[bond] = solver.stress(bond).usage;
    return all;
}

std::vector<float> settled_usages(StressSolver solver, Executor* executor = nullptr) {
    solver.settle(executor);
    return usages(solver);
}

std::vector<std::byte> saved(StressSolver& solver) {
    Archive archive;
    transfer(archive, solver);
    return archive.written();
}

/// The root of the summed squares of the differences in force, as a share of that of the forces.
double force_error(const StressSolver& solver, const StressSolver& exact, const Frame& frame) {
    double error = 0;
    double whole = 0;
    for (std::uint32_t bond = 0; bond < frame.bonds.size(); ++bond) {
        error += length_squared(solver.stress(bond).force - exact.stress(bond).force);
        whole += length_squared(exact.stress(bond).force);
    }
    return std::sqrt(error / whole);
}

TEST(StressSolver, WorkIsSpreadOverStepsAndStopsOnceSettled) {
    StressSolver solver = must(beam.solver(strength, slow));
    int steps = 0;
    for (std::uint64_t before = 0; !solver.settled(); before = solver.work_done(), ++steps) {
        EXPECT_TRUE(solver.overloaded().empty());
        const bool solved = solver.step();
        EXPECT_EQ(solved, solver.settled());
        EXPECT_LT(solver.work_done() - before, 2 * slow.work_per_step);
    }
    EXPECT_GT(steps, 10);
    const std::uint64_t done = solver.work_done();
    EXPECT_FALSE(solver.step());
    EXPECT_EQ(solver.work_done(), done);
}

TEST(StressSolver, SettingUpIsSpreadOverStepsToo) {
    constexpr StressDef crawling{.work_per_step = 10'000};
    StressSolver solver = must(cantilever({6, 1, 1}, {60, 10, 10}).solver(strength, crawling));
    for (std::uint64_t before = 0; !solver.settled(); before = solver.work_done()) {
        solver.step();
        ASSERT_LT(solver.work_done() - before, 5 * crawling.work_per_step);
    }
}

TEST(StressSolver, TheErrorIsWithinTheTolerance) {
    Random random(4);
    for (const int holes : {0, 200, 600}) {
        const Frame frame = cantilever({6, 0.6F, 0.6F}, {60, 6, 6});
        StressSolver solver = must(frame.solver());
        StressSolver exact = must(frame.solver(strength, {.tolerance = 1e-6F}));
        for (int i = 0; i < holes; ++i) {
            const std::uint32_t node = random.below(static_cast<std::uint32_t>(frame.nodes.size()));
            ASSERT_TRUE(solver.remove_node(node) && exact.remove_node(node));
        }
        solver.settle();
        exact.settle();
        EXPECT_LT(force_error(solver, exact, frame), 1e-3) << holes << " holes";
    }
}

TEST(StressSolver, AWarmStartIsCheaperAndEndsTheSame) {
    StressSolver warm = must(beam.solver());
    StressSolver cold = warm;
    warm.settle();
    const std::uint64_t first = warm.work_done();
    ASSERT_TRUE(warm.remove_node(30) && cold.remove_node(30));
    warm.settle();
    cold.settle();
    EXPECT_LT(warm.work_done() - first, cold.work_done());
    EXPECT_LT(force_error(warm, cold, beam), 2e-3);
}

TEST(StressSolver, TheBitsDoNotDependOnVectorsThreadsOrSlices) {
    const std::vector<float> expected = settled_usages(must(beam.solver(strength)));
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
        EXPECT_EQ(settled_usages(must(beam.solver(strength))), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    ThreadPool pool(3);
    EXPECT_EQ(settled_usages(must(beam.solver(strength)), &pool), expected);
    EXPECT_EQ(settled_usages(must(beam.solver(strength, {.work_per_step = 1}))), expected);
}

TEST(StressSolver, ACopyGoesItsOwnWay) {
    StressSolver original = must(beam.solver(strength));
    original.settle();
    const std::vector<float> before = usages(original);
    StressSolver copy = original;
    ASSERT_TRUE(ok(copy.set_gravity({0, -19.62F, 0})));
    copy.settle();
    EXPECT_NEAR(copy.peak_usage() / original.peak_usage(), 2, 0.005);
    EXPECT_EQ(usages(original), before);
}

TEST(StressSolver, WhatIsCutOffCarriesNothing) {
    const Frame chain = cantilever({2, 0.2F, 0.2F}, {10, 1, 1});
    StressSolver solver = must(chain.solver());
    ASSERT_TRUE(ok(solver.remove_bond(5)));
    solver.settle();
    EXPECT_EQ(solver.stress(7).force, Vec3(0));
    EXPECT_NEAR(solver.stress(0).force.y, -frame_weight * 0.04F, 1);
    ASSERT_TRUE(ok(solver.remove_bond(7)));
    EXPECT_TRUE(solver.settled());

    ASSERT_TRUE(ok(solver.set_anchored(0, false)));
    solver.settle();
    EXPECT_EQ(solver.peak_usage(), 0);
}

TEST(StressSolver, AStreamOfChangesCannotStarveIt) {
    StressSolver solver = must(beam.solver(strength, slow));
    int solutions = 0;
    for (int step = 0; step < 200; ++step) {
        const PointLoad load{40, {4, 0, 0}, {0, static_cast<float>(-step), 0}};
        ASSERT_TRUE(ok(solver.set_loads({&load, 1})));
        solutions += solver.step() ? 1 : 0;
    }
    EXPECT_GT(solutions, 3);
}

TEST(StressSolver, ASnapshotAtAnyStepGoesOnTheSame) {
    const StressSolver fresh = must(beam.solver(strength, slow));
    StressSolver solver = fresh;
    for (std::uint32_t step = 0; step < 120; ++step) {
        if (step % 37 == 36) ASSERT_TRUE(ok(solver.remove_node(step)));
        if (step == 100) ASSERT_TRUE(ok(solver.set_gravity({1, -9, 0})));
        const std::vector<std::byte> bytes = saved(solver);
        StressSolver restored = fresh;
        Archive reader(bytes);
        transfer(reader, restored);
        ASSERT_TRUE(reader.ok());
        ASSERT_EQ(restored.step(), solver.step()) << step;
        ASSERT_EQ(saved(restored), saved(solver)) << step;
        if (step % 10 == 0) ASSERT_EQ(settled_usages(restored), settled_usages(solver)) << step;
    }
}

TEST(StressSolver, ADamagedSnapshotIsRefusedOrHarmless) {
    const Frame frame = cantilever({1, 0.2F, 0.2F}, {4, 2, 1});
    const StressSolver fresh = must(frame.solver(strength, {.work_per_step = 100}));
    StressSolver solver = fresh;
    solver.settle();
    ASSERT_TRUE(ok(solver.remove_bond(3)));
    solver.step();
    const std::vector<std::byte> bytes = saved(solver);
    for (std::size_t i = 0; i < 2 * bytes.size(); ++i) {
        std::vector<std::byte> damaged = bytes;
        damaged[i / 2] ^= std::byte(i % 2 == 0 ? 0x01 : 0x7F);
        StressSolver restored = fresh;
        Archive reader(damaged);
        transfer(reader, restored);
        restored.settle();
        EXPECT_TRUE(std::isfinite(restored.peak_usage())) << i;
    }
}

TEST(StressSolver, BadInputIsNamed) {
    const auto changed = [](auto change) {
        Frame frame = cantilever({1, 0.2F, 0.2F}, {3, 1, 1});
        change(frame);
        return frame.solver();
    };
    EXPECT_TRUE(fails_with(changed([](Frame& f) { f.bonds[1].b = 9; }), "bond 1"));
    EXPECT_TRUE(fails_with(changed([](Frame& f) { f.bonds[1].area = NAN; }), "area"));
    EXPECT_TRUE(fails_with(changed([](Frame& f) { f.bonds[1].section[0][1] = 5; }), "section"));
    EXPECT_TRUE(fails_with(changed([](Frame& f) { f.bonds[1].section[0][0] = infinity; }), "section"));
    EXPECT_TRUE(fails_with(changed([](Frame& f) { f.nodes[2].mass = -1; }), "node 2"));
    EXPECT_TRUE(fails_with(beam.solver({0, 1, 1}), "strengths"));
    EXPECT_TRUE(fails_with(beam.solver(strength, {.work_per_step = 0}), "work per step"));

    StressSolver solver = must(beam.solver());
    const PointLoad load{1'000'000};
    EXPECT_TRUE(fails_with(solver.remove_bond(1'000'000), "no bond"));
    EXPECT_TRUE(fails_with(solver.set_loads({&load, 1}), "node"));
    EXPECT_TRUE(fails_with(solver.set_gravity(Vec3(NAN)), "gravity"));
    EXPECT_FALSE(StressSolver().step());
}

}  // namespace
}  // namespace sunder::test
