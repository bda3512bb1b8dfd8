#include "harness.h"
#include "rig/samples.h"
#include "sunder/world/characters.h"
#include "sunder/world/world.h"

namespace sunder {
namespace {

/// Figures that play a clip and drift through the air, with hit-test bodies on all bones and both legs simulated.
bench::Seconds time_a_step(benchmark::State& state, int count) {
    World world = *World::create();
    const std::shared_ptr<const CharacterAsset> asset = *CharacterAsset::create(sample_figure());
    for (int i = 0; i < count; ++i) {
        const Vec3 start(2 * (i % 32), 2, 2 * (i / 32));
        const CharacterId id = *world.add(CharacterDef{asset, {start}});
        Characters& characters = world.characters();
        const bool ready = characters.play(id, "walk", {.time = 0.37F * static_cast<float>(i), .blend_time = 0}) &&
                           characters.move(id, {start + Vec3(0, 0, 100)}, 100) &&
                           characters.simulate(id, {.below = "thigh_l"}) &&
                           characters.simulate(id, {.below = "thigh_r"});
        if (!ready) state.SkipWithError("a character could not be set up");
    }
    std::vector<bench::Seconds> samples;
    while (state.KeepRunning()) {
        // Jolt's time is from the clock on the wall, which other programs disturb. So only its share is used.
        bench::Seconds wall = 0;
        const bench::Seconds cpu =
            bench::time_of([&] { wall = bench::time_of([&] { (void)world.step(); }, bench::Clock::wall); });
        samples.push_back(cpu * (1 - world.physics().report().solver_seconds / wall));
    }
    return bench::percentile(samples, 0.5);
}

void characters(benchmark::State& state) {
    bench::add_time("100 characters with simulated legs, a step outside Jolt's update", time_a_step(state, 100), 0.05);
}
BENCHMARK(characters)->Iterations(200);

void many_characters(benchmark::State& state) {
    bench::add_time("1,000 characters with simulated legs, a step outside Jolt's update", time_a_step(state, 1000),
                    0.6);
}
BENCHMARK(many_characters)->Iterations(30);

}  // namespace
}  // namespace sunder
