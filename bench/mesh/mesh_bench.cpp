#include "harness.h"
#include "models.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/primitives.h"

#include <string>

namespace sunder {
namespace {

/// Balls in a row that overlap, each with a hole in it.
Mesh dirty_balls(int count) {
    Mesh mesh;
    for (int i = 0; i < count; ++i) {
        Mesh ball = sphere_mesh(1, 24);
        ball.triangles.pop_back();
        transform(ball, to_matrix(Pose{Vec3(1.3F, 0.1F, 0.2F) * static_cast<float>(i)}));
        append(mesh, ball);
    }
    return mesh;
}

void mesh_prepare(benchmark::State& state) {
    const Mesh mesh = bench::koala();
    const auto prepare = [&] { benchmark::DoNotOptimize(Solid::prepare(mesh)); };
    bench::add_time("Prepare koala.obj", bench::median_time(state, prepare), 5);
}
BENCHMARK(mesh_prepare)->Iterations(9);

void mesh_unite(benchmark::State& state) {
    const Mesh few = dirty_balls(20);
    const Mesh many = dirty_balls(200);
    const bench::Seconds took = bench::median_time(state, [&] { benchmark::DoNotOptimize(repair(few)); });
    const bench::Seconds tenfold = bench::time_of([&] { benchmark::DoNotOptimize(repair(many)); });
    bench::add_time("Cap and unite 20 balls of 500 triangles", took);
    bench::add_at_most("  ten times the balls", tenfold / took, "times", 12);
}
BENCHMARK(mesh_unite)->Iterations(9);

void time_colliders(benchmark::State& state, const std::string& title, const Mesh& mesh, std::uint32_t count) {
    std::vector<Piece> pieces = bench::expect(shatter(bench::expect(Solid::prepare(mesh)), {.pieces = count})).pieces;
    bench::add_time(title, bench::median_time(state, [&] { benchmark::DoNotOptimize(add_colliders(pieces)); }));
    double hulls = 0;
    for (const Piece& piece : pieces) hulls += static_cast<double>(piece.hulls.size());
    bench::add_at_most("  their hulls", hulls, "hulls");
}

void mesh_colliders_spot(benchmark::State& state) {
    time_colliders(state, "Colliders: spot.obj, 100 pieces", bench::spot(), 100);
}
BENCHMARK(mesh_colliders_spot)->Iterations(100);

void mesh_colliders_cube(benchmark::State& state) {
    time_colliders(state, "Colliders: cube, 1,000 pieces", box_mesh(Vec3(1)), 1000);
}
BENCHMARK(mesh_colliders_cube)->Iterations(20);

void mesh_colliders_whole(benchmark::State& state) {
    const Mesh mesh = bench::spot();
    const auto fit = [&] { benchmark::DoNotOptimize(fit_hulls(mesh)); };
    bench::add_time("Colliders: spot.obj unbroken", bench::median_time(state, fit));
}
BENCHMARK(mesh_colliders_whole)->Iterations(20);

}  // namespace
}  // namespace sunder
