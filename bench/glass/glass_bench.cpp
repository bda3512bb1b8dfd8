#include "harness.h"
#include "sunder/glass/glass.h"

#include <string>

namespace sunder {
namespace {

/// A little over 200 shards.
const GlassDef web_pane{.kind = GlassKind::web, .size = {2, 1.5F}, .framed = false, .web = {.rays = 24, .rings = 10}};

/// From nothing to every shard's mesh, mass, colliders and velocity.
void time_pattern(benchmark::State& state, const std::string& title, const GlassDef& def, float speed, double target) {
    std::vector<double> counts;
    const bench::Seconds took = bench::median_time(state, [&] {
        const auto seed = static_cast<std::uint32_t>(counts.size());
        const GlassBreak result = *Glass::create(def)->hit({.point = {0.1F, 0.05F}, .speed = speed, .seed = seed});
        counts.push_back(static_cast<double>(result.released.size()));
    });
    bench::add_time(title, took, target > 0 ? std::optional(target) : std::nullopt);
    if (target > 0) bench::add_at_least("  its shards", bench::percentile(counts, 0.5), "shards", 200);
}

void glass_web(benchmark::State& state) {
    time_pattern(state, "A 200-shard pane: pattern and meshes", web_pane, 350, 0.03);
}
BENCHMARK(glass_web)->Iterations(300);

void glass_annealed(benchmark::State& state) {
    time_pattern(state, "A bullet in a framed annealed pane: pattern and meshes", {.size = {2, 1.5F}}, 350, 0);
}
BENCHMARK(glass_annealed)->Iterations(100);

}  // namespace
}  // namespace sunder
