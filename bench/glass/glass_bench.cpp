#include "harness.h"
#include "sunder/glass/glass.h"
#include "sunder/world/panes.h"
#include "sunder/world/world.h"

#include <string>

namespace sunder {
namespace {

/// A little over 200 shards, all of which leave at once.
const GlassDef web_pane{.kind = GlassKind::web,
                        .size = {2, 1.5F},
                        .framed = false,
                        .web = {.rays = 24, .rings = 10},
                        .phases = {.fall_delay = 0, .fall_spread = 0}};
const Vec2 aim{0.1F, 0.05F};

/// From nothing to every shard's mesh, mass, colliders and velocity, and the freeing of them. Gives the median time
/// and count of shards.
std::pair<bench::Seconds, double> time_pattern(const GlassDef& def, std::uint32_t rounds) {
    std::vector<double> counts;
    std::vector<bench::Seconds> times;
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        times.push_back(bench::time_of([&] {
            const GlassBreak result = *Glass::create(def)->hit({.point = aim, .speed = 350, .seed = seed});
            counts.push_back(static_cast<double>(result.released.size()));
        }));
    }
    return {bench::percentile(times, 0.5), bench::percentile(counts, 0.5)};
}

void glass_pattern(benchmark::State& state) {
    GlassDef dense = web_pane;
    dense.size *= 4;
    dense.web = {.rays = 80, .rings = 30};
    while (state.KeepRunning()) {
        const auto [took, shards] = time_pattern(web_pane, 300);
        bench::add_time("A 200-shard pane: pattern and meshes", took, 0.03);
        bench::add_at_least("  its shards", shards, "shards", 200);
        const auto [dense_took, dense_shards] = time_pattern(dense, 30);
        bench::add_at_most("  ten times the shards", 10 * (dense_took / dense_shards) / (took / shards), "times", 12);
        bench::add_time("A bullet in a framed annealed pane: pattern and meshes",
                        time_pattern({.size = web_pane.size}, 100).first);
    }
}
BENCHMARK(glass_pattern)->Iterations(1);

void glass_bodies(benchmark::State& state) {
    World world = *World::create();
    const PaneId pane = *world.add(PaneDef{.glass = web_pane});
    std::vector<bench::Seconds> times;
    std::vector<double> awake;
    while (state.KeepRunning()) {
        times.push_back(bench::time_of([&] { (void)world.shoot({.from = {aim, 5}}); }));
        awake.push_back(world.physics().awake_count());
        (void)world.panes().reset(pane);
        (void)world.step();
    }
    bench::add_time("A 200-shard pane: from the hit to bodies in the world", bench::percentile(times, 0.5), 0.2);
    bench::add_at_least("  its bodies", bench::percentile(awake, 0.5), "awake", 200);
}
BENCHMARK(glass_bodies)->Iterations(100);

}  // namespace
}  // namespace sunder
