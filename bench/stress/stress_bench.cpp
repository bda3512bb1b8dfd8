#include "harness.h"
#include "structure/stress/frames.h"

#include <algorithm>

namespace sunder {
namespace {

test::Frame beam_of(const glm::ivec3& pieces) {
    return test::cantilever(0.1F * Vec3(pieces), pieces);
}

struct Solve {
    bench::Seconds whole = 0;  ///< With create().
    bench::Seconds longest_step = 0;
    double steps = 0;
};

/// Every run takes the same steps, so each step's time is its median over the runs.
template <class Start>
Solve time_solve(int runs, Start start) {
    std::vector<double> wholes;
    wholes.reserve(runs);
    std::vector<std::vector<double>> steps;
    for (int run = 0; run < runs; ++run) {
        wholes.push_back(bench::time_of([&] {
            StressSolver solver = start();
            for (std::size_t step = 0; !solver.settled(); ++step) {
                steps.resize(std::max(steps.size(), step + 1));
                steps[step].push_back(bench::time_of([&] { solver.step(); }));
            }
        }));
    }
    Solve solve{.whole = bench::percentile(wholes, 0.5), .steps = static_cast<double>(steps.size())};
    for (const auto& times : steps) solve.longest_step = std::max(solve.longest_step, bench::percentile(times, 0.5));
    return solve;
}

Solve time_from_cold(const glm::ivec3& pieces, int runs) {
    const test::Frame beam = beam_of(pieces);
    return time_solve(runs, [&] { return *beam.solver(); });
}

void stress_from_cold(benchmark::State& state) {
    while (state.KeepRunning()) {
        const Solve solve = time_from_cold({100, 10, 10}, 9);
        bench::add_time("Stress of a 100×10×10 cantilever, solved from cold to 0.1%", solve.whole, 7);
        bench::add_time("  its longest slice", solve.longest_step, 0.1);
        bench::add_at_most("  its slices", solve.steps, "steps");

        const Solve larger = time_from_cold({215, 22, 21}, 3);
        const Solve longer = time_from_cold({1000, 10, 10}, 3);
        bench::add_at_most("  ten times the bonds, in the same shape", larger.whole / solve.whole, "times", 20);
        bench::add_at_most("  ten times the length", longer.whole / solve.whole, "times", 20);
        bench::add_time("  the longest slice of those two", std::max(larger.longest_step, longer.longest_step));
    }
}
BENCHMARK(stress_from_cold)->Iterations(1);

void stress_when_settled(benchmark::State& state) {
    StressSolver solver = *beam_of({100, 10, 10}).solver();
    solver.settle();
    const std::uint64_t before = solver.work_done();
    while (state.KeepRunning()) solver.step();
    bench::add_at_most("A step once stress has settled", static_cast<double>(solver.work_done() - before), "work", 0);

    const Solve again = time_solve(5, [&] {
        StressSolver harmed = solver;
        benchmark::DoNotOptimize(harmed.remove_node(50));
        return harmed;
    });
    bench::add_time("  solved again after one piece is removed", again.whole);
}
BENCHMARK(stress_when_settled)->Iterations(1000);

}  // namespace
}  // namespace sunder
