#include "core/random.h"
#include "harness.h"
#include "sunder/glass/glass.h"
#include "sunder/world/feed.h"
#include "sunder/world/panes.h"
#include "sunder/world/world.h"

namespace sunder::bench {
namespace {

/// A little over 200 shards, all of which leave at once.
const GlassDef web_pane{.kind = GlassKind::web,
                        .size = {2, 1.5F},
                        .framed = false,
                        .web = {.rays = 24, .rings = 10},
                        .phases = {.fall_delay = 0, .fall_spread = 0}};
const Vec2 aim{0.1F, 0.05F};

/// Ten times the shards.
GlassDef dense_pane() {
    GlassDef dense = web_pane;
    dense.size *= 4;
    dense.web = {.rays = 80, .rings = 31};
    return dense;
}

GlassBreak crack(const GlassDef& def, std::uint32_t seed) {
    return *Glass::create(def)->hit({.point = aim, .speed = 350, .seed = seed});
}

/// From nothing to every shard's mesh, mass, colliders and velocity, with a new seed each time.
Trial cracking(const GlassDef& def) {
    return [def, seed = 0U]() mutable { return time_to_make([&] { return crack(def, ++seed); }); };
}

SUNDER_BENCHMARK(glass, pattern) {
    add_cost("A 200-shard pane: pattern and meshes", cost_of(300, cracking(web_pane)), 0.03);
    const auto warm = [](const GlassDef& def) { return [trial = cracking(def)] { return median_time(5, trial); }; };
    add_growth("shards", 9, warm(web_pane), warm(dense_pane()));
    add_at_least("  its shards", static_cast<double>(crack(web_pane, 1).released.size()), "shards", 200);
    add_figure("  those of the larger pane", static_cast<double>(crack(dense_pane(), 1).released.size()), "shards");
}

struct Shots {
    Seconds time = 0;
    double bodies = 0;
};

Shots shoot_at(const GlassDef& def, int rounds) {
    World world = *World::create();
    const PaneId pane = *world.add(PaneDef{.glass = def});
    std::vector<double> awake;
    const Seconds time = median_time(rounds, [&] {
        const Seconds took = time_of([&] { (void)world.shoot({.from = {aim, 5}}); });
        awake.push_back(world.physics().awake_count());
        (void)world.panes().reset(pane);
        (void)world.step();
        return took;
    });
    return {time, percentile(awake, 0.5)};
}

SUNDER_BENCHMARK(glass, bodies) {
    Shots shots;
    const Cost cost = cost_of(1, [&] { return (shots = shoot_at(web_pane, 100)).time; });
    add_cost("A 200-shard pane: from the hit to bodies in the world", cost, 0.2);
    add_growth("shards", cost, cost_of(1, [] { return shoot_at(dense_pane(), 15).time; }));
    add_at_least("  its bodies", shots.bodies, "awake", 200);
}

SUNDER_BENCHMARK(glass, annealed) {
    add_cost("A bullet in a framed annealed pane: pattern and meshes",
             cost_of(100, cracking({.kind = GlassKind::annealed, .size = web_pane.size})));
}

struct Riddled {
    Seconds time = 0;
    double triangles = 0;
};

/// The hits and the reads of the feed, with no steps.
Riddled riddle(int hits) {
    World world = *World::create();
    const PaneId pane = *world.add(PaneDef{.glass = {.kind = GlassKind::laminated, .size = {3, 2}}});
    Random random(1);
    Riddled riddled;
    riddled.time = time_of([&] {
        for (int hit = 0; hit < hits; ++hit) {
            const Vec3 point{random.between(-1.4F, 1.4F), random.between(-0.9F, 0.9F), 0};
            (void)world.panes().hit(pane, {.point = point});
            for (const FeedMesh& mesh : world.changes().meshes)
                riddled.triangles += static_cast<double>(mesh.mesh->triangles.size());
        }
    });
    return riddled;
}

SUNDER_BENCHMARK(glass, riddled) {
    const auto ten = [] { return riddle(10).time; };
    add_cost("Ten bullets in a laminated pane, with the feed", cost_of(5, ten));
    add_growth("bullets", 1, ten, [] { return riddle(100).time; });
    add_at_most("  the triangles that ten times the bullets send", riddle(100).triangles / riddle(10).triangles, "×",
                12);
}

}  // namespace
}  // namespace sunder::bench
