#include "core/errors.h"
#include "models.h"
#include "steps.h"
#include "sunder/scene/player.h"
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

/// As `sunder run` plays them.
SUNDER_BENCHMARK(cables, loaded_scene) {
    const auto point = [](const Vec3& p) { return text('[', p.x, ',', p.y, ',', p.z, ']'); };
    std::string objects;
    for (std::uint32_t i = 0; i < 1000; ++i) {
        const auto [start, end] = swing(i);
        objects += text(i == 0 ? "" : ",", R"({"name": "load)", i,
                        R"(", "type": "body", "shape": {"sphere": 0.2}, "mass": 100, "position": )", point(end),
                        R"(}, {"name": "rope)", i, R"(", "type": "cable", "start": {"point": )", point(start),
                        R"(}, "end": {"object": "load)", i, R"("}, "length": )", swing_length, R"(, "segments": )",
                        swing_segments, '}');
    }
    Player player = expect(Player::parse(text(R"({"version": 1, "duration": 4, "objects": [)", objects, "]}"),
                                         "loads.json", {.draws = false}));
    add_time("1,000 loaded cables as a scene, a step outside Jolt's update",
             time_outside_jolt(player.world(), swing_steps, [&] { expect(player.step()); }), 0.15);
}

}  // namespace
}  // namespace sunder::bench
