#include "core/random.h"
#include "harness.h"
#include "models.h"
#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"
#include "support/lattice.h"

#include <algorithm>
#include <string>
#include <vector>

namespace sunder {
namespace {

using bench::Clock;
using bench::expect;
using bench::percentile;
using bench::Seconds;

/// The mean of a hundred removals from a new structure, as one is too quick for the clock.
Seconds time_removals(benchmark::State& state, const test::Lattice& lattice) {
    constexpr int removals = 100;
    const Structure whole = expect(Structure::create({lattice.graph(), lattice.bottom()}));
    Random random(1);
    std::vector<Seconds> samples;
    while (state.KeepRunning()) {
        Structure structure = whole;
        samples.push_back(bench::time_of([&] {
            for (int i = 0; i < removals; ++i) {
                (void)structure.remove_piece(random.below(structure.graph().piece_count()));
                benchmark::DoNotOptimize(&structure.update());
            }
        }));
    }
    return percentile(samples, 0.5) / removals;
}

void islands(benchmark::State& state) {
    bench::add_time("Remove one piece of a 20x20x25 lattice and find the islands", time_removals(state, {{20, 25, 20}}),
                    0.001);
}
BENCHMARK(islands)->Iterations(30);

void islands_tenfold(benchmark::State& state) {
    bench::add_time("  of a lattice ten times the size", time_removals(state, {{40, 50, 50}}), 0.012);
}
BENCHMARK(islands_tenfold)->Iterations(10);

void shatter_live(benchmark::State& state) {
    ThreadPool pool(2);
    const AssetPtr asset = expect(Asset::shatter(bench::spot(), {.pieces = 1}));
    const Vec3 point = Vec3(asset->data().pieces[0].center) + asset->data().pieces[0].mesh.positions[0];
    std::vector<Seconds> samples;
    std::vector<double> bodies;
    while (state.KeepRunning()) {
        World world = expect(World::create({.physics = {.executor = &pool}}));
        const DestructibleId id = expect(world.add(DestructibleDef{.asset = asset, .refracture = {1, 100}}));
        (void)world.step();
        const auto hit = [&] {
            (void)world.destructibles().damage(id, {.point = point, .amount = 1e9F});
            (void)world.step();
        };
        samples.push_back(bench::time_of(hit, Clock::wall));
        bodies.push_back(world.physics().body_count());
    }
    bench::add_time("spot.obj, 100 pieces, from the hit to bodies, two threads", percentile(samples, 0.5), 0.7);
    bench::add_at_least("  its bodies", percentile(bodies, 0.5), "bodies", 100);
}
BENCHMARK(shatter_live)->Iterations(15);

struct Steps {
    std::vector<Seconds> before;  ///< Those before anything woke.
    std::vector<Seconds> after;
    std::vector<Seconds> awake;  ///< Those with bodies awake.
    std::uint32_t most_awake = 0;
};

/// The scene beside the real models, or else the example of that name with `keys` set on `object`.
Steps play(benchmark::State& state, const std::string& name, std::string_view object, std::string_view keys) {
    ThreadPool pool(2);
    const auto real = bench::real_model("../scenes/" + name);
    Player player =
        expect(Player::load(real.value_or(SUNDER_EXAMPLES "/scenes/" + name), {.executor = &pool, .draws = false}));
    if (!real) (void)player.set_keys(object, keys);
    Steps steps;
    while (state.KeepRunning()) {
        while (!player.finished()) {
            const Seconds took = bench::time_of([&] { (void)player.step(); }, Clock::wall);
            const std::uint32_t awake = player.world().physics().awake_count();
            steps.most_awake = std::max(steps.most_awake, awake);
            (steps.most_awake == 0 ? steps.before : steps.after).push_back(took);
            if (awake > 0) steps.awake.push_back(took);
        }
    }
    return steps;
}

void town(benchmark::State& state) {
    Steps steps;
    const double megabytes = bench::megabytes_used([&] { steps = play(state, "town.json", "house", "{}"); });
    bench::add_time("town.json, a step before the blast", percentile(steps.before, 0.5), 0.002);
    bench::add_at_most("  memory for the whole run", megabytes, "MB", 300);
    bench::add_time("town.json after it, two threads: 99th percentile", percentile(steps.after, 0.99), 0.7);
    bench::add_time("  the worst step", percentile(steps.after, 1), 2);
}
BENCHMARK(town)->Iterations(1);

void highrise(benchmark::State& state) {
    const Steps steps = play(state, "highrise.json", "block", R"({"pieces": 10000})");
    bench::add_time("highrise.json falling, two threads: median", percentile(steps.awake, 0.5), 0.7);
    bench::add_time("  99th percentile", percentile(steps.awake, 0.99), 2);
    bench::add_at_least("  awake at the peak", steps.most_awake, "bodies", 300);
}
BENCHMARK(highrise)->Iterations(1);

}  // namespace
}  // namespace sunder
