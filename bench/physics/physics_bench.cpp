#include "harness.h"
#include "models.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/primitives.h"
#include "sunder/physics/physics.h"

namespace sunder::bench {
namespace {

constexpr float tick = 1.0F / 60;

/// The pieces of a block, each about 40 cm across, above the ground.
std::vector<Piece> rubble(std::uint32_t count) {
    const float side = std::sqrt(static_cast<float>(count) * 0.064F / 2);
    std::vector<Piece> pieces = shatter(*Solid::prepare(box_mesh({side, 2, side})), {.pieces = count})->pieces;
    (void)add_colliders(pieces);
    return pieces;
}

std::vector<BodyId> spawn(Physics& physics, std::span<const Piece> pieces, const Vec3& place = {0, 2, 0}) {
    std::vector<BodyDef> defs(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        defs[i].setup = *make_setup(std::span(pieces[i].hulls));
        defs[i].pose.position = Vec3(pieces[i].center) * 1.3F + place;
    }
    return *physics.add(defs);
}

Seconds time_spawn(std::span<const Piece> pieces) {
    Physics physics = *Physics::create();
    return median_time(15, [&] {
        std::vector<BodyId> bodies;
        const Seconds took = time_of([&] { bodies = spawn(physics, pieces); });
        (void)physics.remove(bodies);
        (void)physics.step(tick);
        return took;
    });
}

SUNDER_BENCHMARK(physics, spawn) {
    const Trial few = [pieces = rubble(200)] { return time_spawn(pieces); };
    add_cost("Cook the hulls of 200 pieces and add their bodies", cost_of(3, few));
    add_growth("pieces", 3, few, [pieces = rubble(2000)] { return time_spawn(pieces); });
}

/// The mean step of the first two seconds. Ten heaps side by side are ten times the work of one, which a single heap
/// of ten times the pieces is not: each of its pieces has more neighbours.
Seconds time_heaps(std::span<const Piece> pieces, int heaps) {
    constexpr int steps = 120;
    Physics physics = *Physics::create();
    (void)physics.add(BodyDef{*make_setup(Box{{400, 1, 200}}), {{0, -0.5F, 0}}, Vec3(1), Motion::fixed});
    for (int heap = 0; heap < heaps; ++heap) spawn(physics, pieces, Vec3(15 * heap, 2, 0));
    return time_of([&] {
               for (int step = 0; step < steps; ++step) (void)physics.step(tick);
           }) /
           steps;
}

SUNDER_BENCHMARK(physics, heaps) {
    const std::vector<Piece> pieces = rubble(100);
    const Cost cost = cost_of(3, [&] { return time_heaps(pieces, 1); });
    add_cost("100 pieces falling into a heap, a step", cost);
    add_growth("heaps", cost, cost_of(1, [&] { return time_heaps(pieces, 10); }));
}

SUNDER_BENCHMARK(physics, great_heap) {
    Physics physics = *Physics::create();
    expect(physics.add(BodyDef{*make_setup(Box{{400, 1, 200}}), {{0, -0.5F, 0}}, Vec3(1), Motion::fixed}));
    const std::vector<BodyId> bodies = spawn(physics, rubble(1000));
    int steps_awake = 0;
    const auto time_steps = [&](int steps) {
        return time_of([&] {
            for (int step = 0; step < steps; ++step) {
                expect(physics.step(tick));
                steps_awake += physics.awake_count() > 0 ? 1 : 0;
            }
        });
    };
    const Seconds falling = time_steps(120);
    const Seconds resting = time_steps(480);
    float depth = 0;
    for (const BodyId body : bodies) depth = std::max(depth, -physics.bounds(body)->min.y);
    add_time("1,000 pieces in one heap: the mean step of the first 2 s", falling / 120, 0.7);
    add_time("  of the first 10 s", (falling + resting) / 600, 0.22);
    add_at_most("  asleep after", steps_awake * double{tick}, "s", 6);
    add_at_most("  the deepest piece", 1000 * depth, "mm", 10);
}

SUNDER_BENCHMARK(physics, rays) {
    Physics physics = *Physics::create();
    spawn(physics, rubble(1000));
    (void)physics.step(tick);
    const auto cast = [&] {
        for (int i = 0; i < 1000; ++i) {
            const int row = i / 40;
            benchmark::DoNotOptimize(physics.cast_ray({{0, 9, 0}, Vec3(i % 40 - 20, -60, row - 12)}));
        }
    };
    add_time("1,000 rays into 1,000 pieces", median_time(20, [&] { return time_of(cast); }));
}

}  // namespace
}  // namespace sunder::bench
