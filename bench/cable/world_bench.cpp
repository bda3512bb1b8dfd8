#include "sunder/world/cables.h"
#include "sunder/world/world.h"
#include "swings.h"

namespace sunder::bench {
namespace {

/// The median of a step, outside Jolt's update. With `swinging` off the loads hang straight down, and all sleeps.
Seconds carry_loads(std::uint32_t count, bool swinging) {
    World world = *World::create();
    const BodySetup ball = *make_setup(Sphere{0.2F});
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [start, end] = swing(i);
        const Vec3 place = swinging ? end : start - Vec3(0, swing_length, 0);
        const BodyId load = *world.add(BodyDef{.setup = ball, .pose = {place}, .mass = {100}});
        (void)world.add(CableDef{
            .start = {.frame = {start}}, .end = Attachment{load}, .length = swing_length, .segments = swing_segments});
    }
    std::vector<Seconds> times;
    for (int step = 0; step < swing_steps; ++step) {
        // Jolt's share is known only by the clock on the wall.
        const Seconds whole = time_of([&] { (void)world.step(); }, Clock::wall);
        times.push_back(whole - world.physics().report().solver_seconds);
    }
    return percentile(times, 0.5);
}

void cables_loaded(benchmark::State& state) {
    while (state.KeepRunning()) {
        add_time("1,000 swinging cables, each carrying a body, outside Jolt's update", carry_loads(1000, true), 0.15);
        add_time("  the same at rest", carry_loads(1000, false));
    }
}
BENCHMARK(cables_loaded)->Iterations(1);

void cables_tenfold_loaded(benchmark::State& state) {
    while (state.KeepRunning()) {
        add_at_most("10,000 cables with bodies, against 1,000", carry_loads(10'000, true) / carry_loads(1000, true),
                    "x", 12);
    }
}
BENCHMARK(cables_tenfold_loaded)->Iterations(1);

}  // namespace
}  // namespace sunder::bench
