#include "harness.h"
#include "rig/samples.h"
#include "sunder/world/characters.h"
#include "sunder/world/world.h"

namespace sunder {
namespace {

/// Jolt's time is from the clock on the wall. So this is the median of the steps that no other program cut into, or
/// if there were too few, the mean of the CPU's time less Jolt's share.
bench::Seconds time_outside_jolt(benchmark::State& state, World& world) {
    std::vector<bench::Seconds> undisturbed;
    bench::Seconds all_cpu = 0;
    bench::Seconds all_wall = 0;
    bench::Seconds all_jolt = 0;
    while (state.KeepRunning()) {
        bench::Seconds wall = 0;
        const bench::Seconds cpu =
            bench::time_of([&] { wall = bench::time_of([&] { (void)world.step(); }, bench::Clock::wall); });
        const bench::Seconds jolt = world.physics().report().solver_seconds;
        if (wall < 1.01 * cpu) undisturbed.push_back(wall - jolt);
        all_cpu += cpu;
        all_wall += wall;
        all_jolt += jolt;
    }
    if (undisturbed.size() >= 10) return bench::percentile(undisturbed, 0.5);
    return all_cpu * (1 - all_jolt / all_wall) / static_cast<double>(state.iterations());
}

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
    return time_outside_jolt(state, world);
}

void characters(benchmark::State& state) {
    bench::add_time("100 characters with simulated legs, a step outside Jolt's update", time_a_step(state, 100), 0.05);
}
BENCHMARK(characters)->Iterations(200);

void many_characters(benchmark::State& state) {
    bench::add_time("1,000 characters with simulated legs, a step outside Jolt's update", time_a_step(state, 1000),
                    0.6);
}
BENCHMARK(many_characters)->Iterations(60);

}  // namespace
}  // namespace sunder
