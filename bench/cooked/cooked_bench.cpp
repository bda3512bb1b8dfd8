#include "harness.h"
#include "models.h"
#include "sunder/asset/cooked.h"

namespace sunder {
namespace {

Fragments break_again(const Mesh& mesh, std::uint32_t pieces) {
    Fragments fragments = bench::expect(shatter(bench::expect(Solid::prepare(mesh)), {.pieces = pieces}));
    benchmark::DoNotOptimize(add_colliders(fragments.pieces));
    return fragments;
}

std::vector<std::byte> cooked(const Mesh& mesh, std::uint32_t pieces) {
    return bench::expect(cook(*bench::expect(Asset::shatter(mesh, {.pieces = pieces}))));
}

/// Freeing what was made is not timed.
template <class Work>
bench::Seconds time_to_make(Work work) {
    std::optional<decltype(work())> made;
    return bench::time_of([&] { made = work(); });
}

bench::Seconds time_to_load(const std::vector<std::byte>& bytes) {
    return time_to_make([&] { return bench::expect(load_cooked(bytes)); });
}

bench::Seconds compare(benchmark::State& state, const std::string& name, const Mesh& mesh) {
    const std::vector<std::byte> bytes = cooked(mesh, 1000);
    std::vector<bench::Seconds> loads;
    std::vector<bench::Seconds> breaks;
    while (state.KeepRunning()) {
        loads.push_back(time_to_load(bytes));
        breaks.push_back(time_to_make([&] { return break_again(mesh, 1000); }));
    }
    const bench::Seconds load = bench::percentile(loads, 0.5);
    bench::add_time("Load " + name + ", cooked in 1,000 pieces", load);
    bench::add_at_least("  faster than preparing, fracturing and colliders", bench::percentile(breaks, 0.5) / load,
                        "times", 5);
    bench::add_at_most("  its file", static_cast<double>(bytes.size()) / 1e6, "MB");
    return load;
}

void cooked_cube(benchmark::State& state) {
    const Mesh cube = box_mesh(Vec3(1));
    const bench::Seconds load = compare(state, "a cube", cube);
    const std::vector<std::byte> tenfold = cooked(cube, 10000);
    const std::vector times{time_to_load(tenfold), time_to_load(tenfold), time_to_load(tenfold)};
    bench::add_at_most("  ten times the pieces", bench::percentile(times, 0.5) / load, "times", 12);
}
BENCHMARK(cooked_cube)->Iterations(15);

void cooked_spot(benchmark::State& state) {
    compare(state, "spot.obj", bench::spot());
}
BENCHMARK(cooked_spot)->Iterations(9);

void cooked_koala(benchmark::State& state) {
    compare(state, "koala.obj", bench::koala());
}
BENCHMARK(cooked_koala)->Iterations(5);

}  // namespace
}  // namespace sunder
