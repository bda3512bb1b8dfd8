// Bytes as a recipe for a mesh, sound or not, and for sites that all but tie. A piece is then sliced again.
#include "soundness.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/primitives.h"

namespace sunder::fuzz {
namespace {

/// Gives zeros once the input has run out.
class Recipe {
public:
    explicit Recipe(Input input) : rest_(input) {}

    std::uint32_t below(std::size_t count) {
        if (rest_.empty()) return 0;
        const auto byte = std::to_integer<std::uint32_t>(rest_.front());
        rest_ = rest_.subspan(1);
        return byte % static_cast<std::uint32_t>(count);
    }

    /// On a coarse lattice, where faces, edges and bisectors coincide; or off it by anything down to one bit.
    DVec3 point() { return {coordinate(), coordinate(), coordinate()}; }

private:
    double coordinate() {
        const double on_lattice = below(9) / 4.0 - 1;
        const std::uint32_t nudge = below(256);
        return nudge < 150 ? on_lattice
                           : on_lattice + std::ldexp(nudge % 2 == 0 ? 1 : -1, (146 - static_cast<int>(nudge)) / 2);
    }

    Input rest_;
};

Mesh read_shell(Recipe& recipe) {
    const std::uint32_t kind = recipe.below(4);
    const auto segments = 3 + recipe.below(3);
    Mesh shell = kind == 0   ? torus_mesh(0.75F, 0.25F, segments, 3)
                 : kind == 1 ? cylinder_mesh(0.5F, 1, segments)
                             : box_mesh(Vec3(1));
    transform(shell, to_matrix(Transform{Vec3(recipe.point() / 2.0), no_rotation, Vec3(recipe.point() + 1.25)}));
    return shell;
}

/// Says whether the mesh may now cross itself, and so have no one right volume.
bool spoil(Mesh& mesh, Recipe& recipe) {
    const std::uint32_t how = recipe.below(5);
    const std::uint32_t index = recipe.below(mesh.triangles.size());
    Triangle& triangle = mesh.triangles[index];
    if (how == 0) std::swap(triangle[0], triangle[1]);
    if (how == 1) triangle = mesh.triangles[recipe.below(mesh.triangles.size())];
    if (how == 2) triangle[0] = recipe.below(mesh.positions.size());
    if (how == 3) mesh.positions[triangle[0]] += Vec3(recipe.point());
    if (how == 4) std::ranges::replace(mesh.positions, Vec3(mesh.positions[triangle[0]]), Vec3(recipe.point()));
    return how > 0;
}

PatternDef read_pattern(Recipe& recipe) {
    PatternDef pattern{static_cast<Pattern>(recipe.below(8)), 1 + recipe.below(12), recipe.below(256), recipe.point()};
    pattern.sites.resize(recipe.below(4) == 0 ? 0 : pattern.pieces);
    for (DVec3& site : pattern.sites) site = recipe.point();
    return pattern;
}

std::vector<Bytes> fracture_seeds() {
    Random random(1);
    std::vector<Bytes> all(40, Bytes(160));
    for (Bytes& seed : all) std::ranges::generate(seed, [&] { return static_cast<std::byte>(random.bits()); });
    return all;
}

Verdict run_fracture(Input input) {
    Recipe recipe(input);
    Mesh mesh = read_shell(recipe);
    for (std::uint32_t more = recipe.below(3); more > 0; --more) append(mesh, read_shell(recipe));
    bool tangled = false;
    for (std::uint32_t faults = recipe.below(8); faults > 4; --faults) tangled = spoil(mesh, recipe) || tangled;
    const Result<Solid> solid = Solid::prepare(mesh, {.thickness = recipe.below(8) == 7 ? 0.05F : 0});
    if (!solid) return refused(solid.error());

    const CutDef cut{.roughness = recipe.below(8) == 7 ? 0.5F : 0};
    const Result<Fragments> fragments = shatter(*solid, read_pattern(recipe), cut);
    Verdict verdict = judge(fragments, *solid, !tangled);
    if (!verdict.accepted || !verdict.fault.empty() || fragments->pieces.empty()) return verdict;

    const Result<Solid> piece = Solid::prepare(fragments->pieces[recipe.below(fragments->pieces.size())]);
    if (!piece) return {true, tangled ? "" : "a piece cannot be cut again: " + piece.error().message};
    const DVec3 normal = recipe.point();
    Result<Fragments> halves = slice(*piece, recipe.point() / 8.0, normal);
    if (halves) (void)add_colliders(halves->pieces);
    return {true, judge(halves, *piece, !tangled && cut.roughness == 0).fault};
}

}  // namespace

const Target fractures{"fractures", false, fracture_seeds, run_fracture};

}  // namespace sunder::fuzz
