#include "harness.h"
#include "models.h"
#include "sunder/fracture/fracture.h"

namespace sunder::bench {
namespace {

Solid solid_of(const Mesh& mesh) {
    return expect(Solid::prepare(mesh));
}

const Solid& koala_solid() {
    static const Solid solid = solid_of(koala());
    return solid;
}

/// From choosing sites to finished pieces and bonds. Freeing them is not timed.
Seconds time_shatter(const Solid& solid, std::uint32_t pieces, std::uint64_t seed, Executor* executor = nullptr,
                     Clock clock = Clock::cpu) {
    const Seconds start = now(clock);
    const Fragments fragments = expect(shatter(solid, {.pieces = pieces, .seed = seed}, {}, executor));
    return now(clock) - start;
}

Seconds median_shatter(benchmark::State& state, const Solid& solid, std::uint32_t pieces) {
    std::vector<Seconds> samples;
    while (state.KeepRunning()) samples.push_back(time_shatter(solid, pieces, samples.size()));
    return percentile(samples, 0.5);
}

void fracture_cube(benchmark::State& state) {
    add_time("Fracture: a cube, 1,000 pieces", median_shatter(state, solid_of(box_mesh(Vec3(1))), 1000), 1.5);
}
BENCHMARK(fracture_cube)->Iterations(21);

void fracture_spot(benchmark::State& state) {
    add_time("Fracture: spot.obj, 100 pieces", median_shatter(state, solid_of(spot()), 100), 0.4);
}
BENCHMARK(fracture_spot)->Iterations(51);

void fracture_koala_100(benchmark::State& state) {
    add_time("Fracture: koala.obj, 100 pieces", median_shatter(state, koala_solid(), 100), 2.5);
}
BENCHMARK(fracture_koala_100)->Iterations(15);

void fracture_koala_1000(benchmark::State& state) {
    add_time("Fracture: koala.obj, 1,000 pieces", median_shatter(state, koala_solid(), 1000), 6);
}
BENCHMARK(fracture_koala_1000)->Iterations(9);

void fracture_slice(benchmark::State& state) {
    const Solid& solid = koala_solid();
    std::vector<Seconds> samples;
    while (state.KeepRunning()) {
        const Seconds start = now();
        const Fragments halves = expect(slice(solid, solid.bounds().center(), {0.2, 1, 0.1}));
        samples.push_back(now() - start);
    }
    add_time("Fracture: one slice of koala.obj", percentile(samples, 0.5), 0.5);
}
BENCHMARK(fracture_slice)->Iterations(31);

void fracture_threads(benchmark::State& state) {
    ThreadPool pool(2);
    std::vector<double> gains;
    while (state.KeepRunning()) {
        const Seconds alone = time_shatter(koala_solid(), 1000, gains.size(), nullptr, Clock::wall);
        gains.push_back(alone / time_shatter(koala_solid(), 1000, gains.size(), &pool, Clock::wall));
    }
    add_at_least("Fracture: koala.obj, 1,000 pieces, the gain from a second thread", percentile(gains, 0.5), "×", 1.6);
}
BENCHMARK(fracture_threads)->Iterations(9);

double megabytes_of(const Solid& solid, std::uint32_t pieces) {
    return megabytes_used([&] { time_shatter(solid, pieces, 0); });
}

void add_growth(benchmark::State& state, const std::string& title, const Solid& small, std::uint32_t few,
                const Solid& large, std::uint32_t many) {
    std::vector<double> ratios;
    while (state.KeepRunning()) ratios.push_back(time_shatter(large, many, 0) / time_shatter(small, few, 0));
    add_at_most(title + ", time", percentile(ratios, 0.5), "×", 12);
    add_at_most(title + ", memory", megabytes_of(large, many) / megabytes_of(small, few), "×", 12);
}

void fracture_more_pieces(benchmark::State& state) {
    const Solid cube = solid_of(box_mesh(Vec3(1)));
    add_growth(state, "Fracture: ten times the pieces", cube, 1000, cube, 10000);
}
BENCHMARK(fracture_more_pieces)->Iterations(5);

void fracture_more_triangles(benchmark::State& state) {
    add_growth(state, "Fracture: ten times the triangles", solid_of(knobbly_ring(30000)), 100,
               solid_of(knobbly_ring(300000)), 100);
}
BENCHMARK(fracture_more_triangles)->Iterations(5);

}  // namespace
}  // namespace sunder::bench
