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

SUNDER_BENCHMARK(cables, swinging) {
    const auto thousand = [] { return swing_cables(1000).step; };
    const Cost cost = cost_of(3, thousand);
    add_cost("1,000 swinging cables of 32 segments, a step", cost, 0.1);
    add_growth("cables", cost, cost_of(1, [] { return swing_cables(10'000).step; }));
    add_vector_gain(1, thousand);
}

/// Jolt gets the fewest passes that keep its ropes within a stretch that nobody sees. To match Sunder's it would need
/// hundreds, and its ropes would no longer swing properly.
SUNDER_BENCHMARK(cables, against_jolt) {
    constexpr double unseen_stretch = 1e-3;
    const SwingCost ours = swing_cables(1000);
    std::uint32_t iterations = 1;
    while (iterations < 200 && swing_soft_bodies(4, iterations).stretch > unseen_stretch) ++iterations;
    // Every step costs Jolt the same, so a few give the time.
    const SwingCost theirs{swing_soft_bodies(1000, iterations, 5).step, swing_soft_bodies(4, iterations).stretch};
    add_time(text("The same as Jolt's soft-body ropes, at the ", iterations, " passes that keep to 0.1% stretch"),
             theirs.step);
    add_figure("  their stretch", 1e6 * theirs.stretch, "ppm");
    add_figure("  that of Sunder's cables", 1e6 * ours.stretch, "ppm");
    add_at_least("  Sunder's lead", theirs.step / ours.step, "×", 10);
}

SUNDER_BENCHMARK(cables, tubes) {
    std::vector<Vec3> points;
    for (std::uint32_t i = 0; i <= swing_segments; ++i) points.push_back(from_euler({0, 0, 0.1F * i}) * Vec3(1, 0, 0));
    CableTube tube = *CableTube::create({}, swing_segments + 1);
    std::vector<TubeVertex> vertices(std::size_t{1000} * tube.vertex_count());
    const auto writing = [&](std::size_t stride) {
        return median_time(20, [&] {
            return time_of([&] {
                for (std::size_t i = 0; i < 1000; ++i)
                    (void)tube.write(points, {}, std::span(vertices).subspan(i * stride));
            });
        });
    };
    add_time("The tubes of 1,000 cables of 32 segments and 8 sides, through one buffer", writing(0), 0.15);
    add_time("  each into its own, 20 MB in all", writing(tube.vertex_count()));
}

}  // namespace
}  // namespace sunder::bench
