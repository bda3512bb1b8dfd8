#include "core/random.h"
#include "harness.h"
#include "models.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/colliders.h"

namespace sunder::bench {
namespace {

Solid solid_of(const Mesh& mesh) {
    return expect(Solid::prepare(mesh));
}

const Solid& koala_solid() {
    static const Solid solid = solid_of(koala());
    return solid;
}

/// From choosing sites to finished pieces and bonds, with a new seed each time.
Trial shattering(const Solid& solid, std::uint32_t pieces, Executor* executor = nullptr, Clock clock = Clock::cpu) {
    return [=, def = PatternDef{.pieces = pieces}]() mutable {
        ++def.seed;
        return time_to_make([&] { return expect(shatter(solid, def, {}, executor)); }, clock);
    };
}

/// What a game waits for at a hit, and what it paid beforehand.
void add_with_colliders(const std::string& name, const Mesh& mesh, int rounds, double target) {
    const Solid solid = solid_of(mesh);
    PatternDef def{.pieces = 100};
    std::vector<Seconds> fitting;
    const Cost cost = cost_of(rounds, [&] {
        ++def.seed;
        return time_to_make([&] {
            Fragments fragments = expect(shatter(solid, def));
            fitting.push_back(time_of([&] { expect(add_colliders(fragments.pieces)); }));
            return fragments;
        });
    });
    add_cost(name + ", 100 pieces with their colliders", cost, target);
    add_time("  of that, the colliders", percentile(fitting, 0.5));
    add_time("  preparing the model, once beforehand",
             median_time(3, [&] { return time_to_make([&] { return solid_of(mesh); }); }));
}

SUNDER_BENCHMARK(fracture, with_colliders) {
    add_with_colliders("spot.obj", spot(), 31, 0.35);
    add_with_colliders("koala.obj", koala(), 15, 1.4);
    add_with_colliders("teaset.glb", model("teaset.glb", 50000), 9, 2.5);
}

SUNDER_BENCHMARK(fracture, cube) {
    const Solid cube = solid_of(box_mesh(Vec3(1)));
    add_cost("A cube, 1,000 pieces", cost_of(31, shattering(cube, 1000)), 1.5);
    add_growth("pieces", 5, shattering(cube, 1000), shattering(cube, 10000));
    add_vector_gain(9, shattering(cube, 1000));
}

SUNDER_BENCHMARK(fracture, spot) {
    const Solid solid = solid_of(spot());
    add_cost("spot.obj, 100 pieces", cost_of(51, shattering(solid, 100)), 0.4);
    add_growth("pieces", 9, shattering(solid, 100), shattering(solid, 1000));
}

SUNDER_BENCHMARK(fracture, koala_100) {
    add_cost("koala.obj, 100 pieces", cost_of(15, shattering(koala_solid(), 100)), 2.5);
    add_growth("triangles", 5, shattering(solid_of(knobbly_ring(30000)), 100),
               shattering(solid_of(knobbly_ring(300000)), 100));
}

SUNDER_BENCHMARK(fracture, koala_1000) {
    const Solid& solid = koala_solid();
    add_cost("koala.obj, 1,000 pieces", cost_of(9, shattering(solid, 1000)), 6);
    add_growth("pieces", 3, shattering(solid, 1000), shattering(solid, 10000));
    ThreadPool pool(2);
    const double gain =
        median_ratio(9, shattering(solid, 1000, nullptr, Clock::wall), shattering(solid, 1000, &pool, Clock::wall));
    add_at_least("  the gain from a second thread", gain, "×", 1.6);
    add_vector_gain(5, shattering(solid, 1000));
}

SUNDER_BENCHMARK(fracture, jagged) {
    const auto cost_on = [](const char* name, const Mesh& mesh) {
        const auto trial = [solid = solid_of(mesh)](float jagged) -> Trial {
            return [=] {
                return time_to_make([&] { return expect(shatter(solid, {.pieces = 100}, {.jagged = jagged})); });
            };
        };
        add_at_most(name, median_ratio(15, trial(1), trial(0)), "×", 3);
    };
    cost_on("Jagged over straight: a wall, 100 pieces", box_mesh({3, 2, 0.3F}));
    cost_on("  spot.obj", spot());
    cost_on("  koala.obj", koala());
}

/// A ball in a hollow ball, of 12 n² triangles, with n² leaves round them. A car is like this: each cell has separate
/// parts, and many flat details.
Solid leafy(std::uint32_t n) {
    Mesh mesh = sphere_mesh(0.9F, 2 * n);
    for (Triangle& t : mesh.triangles) std::swap(t[1], t[2]);
    append(mesh, sphere_mesh(1, 2 * n));
    append(mesh, sphere_mesh(0.8F, 2 * n));
    Mesh leaves;
    Random random(1);
    for (std::uint32_t leaf = 0; leaf < n * n; ++leaf) {
        const DVec3 place = 1.2 * random.direction();
        for (int k = 0; k < 3; ++k) leaves.positions.emplace_back(place + random.in_ball() * (1.2 / n));
        leaves.triangles.push_back({3 * leaf, 3 * leaf + 1, 3 * leaf + 2});
    }
    append(mesh, leaves);
    return solid_of(mesh);
}

SUNDER_BENCHMARK(fracture, leafy) {
    const Solid small = leafy(50);
    const Solid large = leafy(158);
    add_time("Nested balls with 2,500 leaves, 30 pieces", median_time(9, shattering(small, 30)));
    add_at_most("  the time at ten times the triangles and leaves",
                median_ratio(5, shattering(large, 30), shattering(small, 30)), "×", 12);
}

Trial slicing(const Solid& solid) {
    return [=] { return time_to_make([&] { return expect(slice(solid, solid.bounds().center(), {0.2, 1, 0.1})); }); };
}

SUNDER_BENCHMARK(fracture, slice) {
    add_cost("One slice of koala.obj", cost_of(31, slicing(koala_solid())), 0.5);
    add_growth("triangles", 9, slicing(solid_of(knobbly_ring(30000))), slicing(solid_of(knobbly_ring(300000))));
}

}  // namespace
}  // namespace sunder::bench
