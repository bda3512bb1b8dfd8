#include "harness.h"
#include "models.h"
#include "sunder/asset/cooked.h"

namespace sunder::bench {
namespace {

Fragments break_again(const Mesh& mesh, std::uint32_t pieces) {
    Fragments fragments = expect(shatter(expect(Solid::prepare(mesh)), {.pieces = pieces}));
    expect(add_colliders(fragments.pieces, AssetDef().colliders));
    return fragments;
}

std::vector<std::byte> cooked(const Mesh& mesh, std::uint32_t pieces) {
    return expect(cook(*expect(Asset::shatter(mesh, {.pieces = pieces}))));
}

Trial loading(const std::vector<std::byte>& bytes) {
    return [&bytes] { return time_to_make([&] { return expect(load_cooked(bytes)); }); };
}

void add_loading(const std::string& name, const Mesh& mesh, int rounds, bool with_growth = false) {
    const std::vector<std::byte> bytes = cooked(mesh, 1000);
    add_cost("Load " + name + ", cooked in 1,000 pieces", cost_of(rounds, loading(bytes)));
    if (with_growth) add_growth("pieces", 3, loading(bytes), loading(cooked(mesh, 10000)));
    const auto breaking = [&] { return time_to_make([&] { return break_again(mesh, 1000); }); };
    add_at_least("  the gain over preparing, fracturing and colliders", median_ratio(rounds, breaking, loading(bytes)),
                 "×", 5);
    add_figure("  the file of " + name, static_cast<double>(bytes.size()) / 1e6, "MB");
}

SUNDER_BENCHMARK(cooked, cube) {
    add_loading("a cube", box_mesh(Vec3(1)), 9, true);
}

SUNDER_BENCHMARK(cooked, spot) {
    add_loading("spot.obj", spot(), 5);
}

SUNDER_BENCHMARK(cooked, koala) {
    add_loading("koala.obj", koala(), 3);
}

}  // namespace
}  // namespace sunder::bench
