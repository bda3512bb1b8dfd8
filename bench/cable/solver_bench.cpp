#include "core/errors.h"
#include "sunder/cable/solver.h"
#include "sunder/cable/tube.h"
#include "support/cable_checks.h"
#include "swings.h"

namespace sunder::bench {
namespace {

SwingCost swing_cables(std::uint32_t count) {
    CableSolver solver = *CableSolver::create();
    std::vector<CableId> cables;
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [start, end] = swing(i);
        cables.push_back(*solver.add(
            {.start = start, .end = end, .end_pinned = false, .length = swing_length, .segments = swing_segments}));
    }
    std::vector<Seconds> times;
    double stretch = 0;
    for (int step = 0; step < swing_steps; ++step) {
        times.push_back(time_of([&] { (void)solver.step(swing_step); }));
        // From the first few alone, as floats are too coarse further from the origin.
        for (std::size_t i = 0; i < 4; ++i)
            stretch += std::abs(test::length_of(solver.points(cables[i])) / swing_length - 1);
    }
    return {percentile(times, 0.5), stretch / (4 * swing_steps)};
}

void cables_swinging(benchmark::State& state) {
    while (state.KeepRunning()) add_time("1,000 swinging cables of 32 segments, a step", swing_cables(1000).step, 0.1);
}
BENCHMARK(cables_swinging)->Iterations(1);

void cables_tenfold(benchmark::State& state) {
    while (state.KeepRunning()) {
        add_at_most("10,000 swinging cables, against 1,000", swing_cables(10'000).step / swing_cables(1000).step, "x",
                    12);
    }
}
BENCHMARK(cables_tenfold)->Iterations(1);

/// Jolt gets the most passes that still leave its ropes more stretched than Sunder's, so the ratio errs its way.
void cables_against_jolt(benchmark::State& state) {
    while (state.KeepRunning()) {
        const SwingCost ours = swing_cables(1000);
        std::uint32_t iterations = 5;
        while (iterations < 1000 && swing_soft_bodies(4, 2 * iterations).stretch > ours.stretch) iterations *= 2;
        // Every step costs Jolt the same, so a few give the time.
        const SwingCost theirs{swing_soft_bodies(1000, iterations, 9).step, swing_soft_bodies(4, iterations).stretch};
        add_time(text("1,000 of Jolt's soft-body ropes at ", iterations, " passes, a step"), theirs.step);
        add_at_most("  their stretch", 1e6 * theirs.stretch, "ppm");
        add_at_most("  that of Sunder's cables", 1e6 * ours.stretch, "ppm");
        add_at_least("  Sunder's lead", theirs.step / ours.step, "x", 10);
    }
}
BENCHMARK(cables_against_jolt)->Iterations(1);

void cables_tubes(benchmark::State& state) {
    std::vector<Vec3> points;
    for (std::uint32_t i = 0; i <= swing_segments; ++i) points.push_back(from_euler({0, 0, 0.1F * i}) * Vec3(1, 0, 0));
    CableTube tube = *CableTube::create({}, swing_segments + 1);
    std::vector<TubeVertex> vertices(tube.vertex_count());
    add_time("The tubes of 1,000 cables of 32 segments and 8 sides", median_time(state, [&] {
                 for (int i = 0; i < 1000; ++i) (void)tube.write(points, {}, vertices);
             }));
}
BENCHMARK(cables_tubes)->Iterations(20);

}  // namespace
}  // namespace sunder::bench
