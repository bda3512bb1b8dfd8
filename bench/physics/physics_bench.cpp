#include "core/errors.h"
#include "harness.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/primitives.h"
#include "sunder/physics/physics.h"

namespace sunder {
namespace {

constexpr float tick = 1.0F / 60;

/// The pieces of a block, each about 40 cm across, above the ground.
std::vector<Piece> rubble(std::uint32_t count) {
    const float side = std::sqrt(static_cast<float>(count) * 0.064F / 2);
    std::vector<Piece> pieces = shatter(*Solid::prepare(box_mesh({side, 2, side})), {.pieces = count})->pieces;
    (void)add_colliders(pieces);
    return pieces;
}

std::vector<BodyId> spawn(Physics& physics, std::span<const Piece> pieces) {
    std::vector<BodyDef> defs(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        defs[i].setup = *make_setup(std::span(pieces[i].hulls));
        defs[i].pose.position = Vec3(pieces[i].center) * 1.3F + Vec3(0, 2, 0);
    }
    return *physics.add(defs);
}

void physics_spawn(benchmark::State& state) {
    const auto count = static_cast<std::uint32_t>(state.range(0));
    const std::vector<Piece> pieces = rubble(count);
    Physics physics = *Physics::create();
    std::vector<double> times;
    while (state.KeepRunning()) {
        std::vector<BodyId> bodies;
        times.push_back(bench::time_of([&] { bodies = spawn(physics, pieces); }));
        (void)physics.remove(bodies);
        (void)physics.step(tick);
    }
    bench::add_time(text("Cook the hulls of ", count, " pieces and add their bodies"), bench::percentile(times, 0.5));
}
BENCHMARK(physics_spawn)->Arg(200)->Arg(2000)->Iterations(60);

void physics_pile(benchmark::State& state) {
    const auto count = static_cast<std::uint32_t>(state.range(0));
    Physics physics = *Physics::create();
    (void)physics.add(BodyDef{*make_setup(Box{{200, 1, 200}}), {{0, -0.5F, 0}}, Vec3(1), Motion::fixed});
    spawn(physics, rubble(count));
    std::vector<double> times;
    while (state.KeepRunning()) {
        if (physics.awake_count() > 0) times.push_back(bench::time_of([&] { (void)physics.step(tick); }));
    }
    bench::add_time(text("A step of ", count, " pieces falling into a pile"), bench::percentile(times, 0.5));
    bench::add_time(text("  the worst step of ", count), bench::percentile(times, 1));
}
BENCHMARK(physics_pile)->Arg(100)->Arg(1000)->Iterations(300);

void physics_rays(benchmark::State& state) {
    Physics physics = *Physics::create();
    spawn(physics, rubble(1000));
    (void)physics.step(tick);
    const bench::Seconds took = bench::median_time(state, [&] {
        for (int i = 0; i < 1000; ++i) {
            benchmark::DoNotOptimize(physics.cast_ray({{0, 9, 0}, Vec3(i % 40 - 20, -60, i / 40 - 12)}));
        }
    });
    bench::add_time("1,000 rays into 1,000 pieces", took);
}
BENCHMARK(physics_rays)->Iterations(20);

}  // namespace
}  // namespace sunder
