#include "steps.h"
#include "sunder/world/cables.h"
#include "swings.h"

namespace sunder::bench {
namespace {

/// The median of a step, outside Jolt's update. With `swinging` off the loads hang straight down, and all sleeps.
Seconds carry_loads(std::uint32_t count, bool swinging, int steps = swing_steps) {
    World world = *World::create();
    const BodySetup ball = *make_setup(Sphere{0.2F});
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [start, end] = swing(i);
        const Vec3 place = swinging ? end : start - Vec3(0, swing_length, 0);
        const BodyId load = *world.add(BodyDef{.setup = ball, .pose = {place}, .mass = {100}});
        (void)world.add(CableDef{
            .start = {.frame = {start}}, .end = Attachment{load}, .length = swing_length, .segments = swing_segments});
    }
    return time_outside_jolt(world, steps);
}

SUNDER_BENCHMARK(cables, loaded) {
    add_cost("1,000 swinging cables, each carrying a body, a step outside Jolt's update",
             cost_of(1, [] { return carry_loads(1000, true); }), 0.15);
    add_growth("cables", cost_of(1, [] { return carry_loads(1000, true, 60); }),
               cost_of(1, [] { return carry_loads(10'000, true, 60); }));
    add_time("  at rest", carry_loads(1000, false));
}

}  // namespace
}  // namespace sunder::bench
