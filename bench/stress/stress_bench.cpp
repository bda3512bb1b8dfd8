#include "harness.h"
#include "structure/stress/frames.h"

#include <algorithm>

namespace sunder::bench {
namespace {

test::Frame beam_of(const glm::ivec3& pieces) {
    return test::cantilever(0.1F * Vec3(pieces), pieces);
}

struct Solve {
    Seconds whole = 0;  ///< With create().
    Seconds longest_step = 0;
    double steps = 0;
};

/// Every run takes the same steps, so each step's time is its median over the runs.
template <class Start>
Solve time_solve(int runs, Start start) {
    std::vector<double> wholes;
    wholes.reserve(runs);
    std::vector<std::vector<double>> steps;
    for (int run = 0; run < runs; ++run) {
        wholes.push_back(time_of([&] {
            StressSolver solver = start();
            for (std::size_t step = 0; !solver.settled(); ++step) {
                steps.resize(std::max(steps.size(), step + 1));
                steps[step].push_back(time_of([&] { solver.step(); }));
            }
        }));
    }
    Solve solve{.whole = percentile(wholes, 0.5), .steps = static_cast<double>(steps.size())};
    for (const auto& times : steps) solve.longest_step = std::max(solve.longest_step, percentile(times, 0.5));
    return solve;
}

/// The cost of the whole solve.
Cost solve_from_cold(const glm::ivec3& pieces, int runs, Solve& solve) {
    const test::Frame beam = beam_of(pieces);
    return cost_of(1, [&] { return (solve = time_solve(runs, [&] { return *beam.solver(); })).whole; });
}

SUNDER_BENCHMARK(stress, from_cold) {
    Solve solve;
    Solve larger;
    const Cost cost = solve_from_cold({100, 10, 10}, 9, solve);
    add_cost("A 100×10×10 cantilever, solved from cold to 0.1%", cost, 7);
    add_growth("bonds", cost, solve_from_cold({215, 22, 21}, 3, larger), 20);
    add_time("  its longest slice", solve.longest_step, 0.1);
    add_figure("  its slices", solve.steps, "steps");
    add_time("  the longest slice at ten times the bonds", larger.longest_step);
    const Cost longer = solve_from_cold({1000, 10, 10}, 3, larger);
    add_at_most("  the time at ten times the length", longer.time / cost.time, "×", 20);
    add_vector_gain(3, [&] { return solve_from_cold({100, 10, 10}, 1, solve).time; });
}

SUNDER_BENCHMARK(stress, settled) {
    StressSolver solver = *beam_of({100, 10, 10}).solver();
    solver.settle();
    const std::uint64_t before = solver.work_done();
    for (int step = 0; step < 1000; ++step) solver.step();
    add_at_most("A step once stress has settled", static_cast<double>(solver.work_done() - before), "work", 0);

    const Solve again = time_solve(5, [&] {
        StressSolver damaged = solver;
        benchmark::DoNotOptimize(damaged.remove_node(50));
        return damaged;
    });
    add_time("  solved again after one piece is removed", again.whole);
}

}  // namespace
}  // namespace sunder::bench
