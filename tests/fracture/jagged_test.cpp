#include "solids.h"

#include <algorithm>

namespace sunder {
namespace {

using namespace test;

/// The area, and the first moments of place and of UV, of the faces that were not cut.
std::array<double, 6> outside_of(const Fragments& fragments) {
    std::array<double, 6> sums{};
    for (const Piece& piece : fragments.pieces) {
        for (std::size_t t = 0; t < piece.mesh.triangles.size(); ++t) {
            if (piece.mesh.group_of(t) == cut_group) continue;
            const auto [a, b, c] = corners_from(-piece.center, piece.mesh, piece.mesh.triangles[t]);
            const double area = glm::length(glm::cross(b - a, c - a)) / 2;
            const DVec3 middle = (a + b + c) / 3.0;
            DVec2 uv(0);
            for (const std::uint32_t vertex : piece.mesh.triangles[t]) uv += DVec2(piece.mesh.uv_sets[0][vertex]) / 3.0;
            const std::array values{1.0, middle.x, middle.y, middle.z, uv.x, uv.y};
            for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += area * values[k];
        }
    }
    return sums;
}

TEST(Jagged, PiecesStayClosedFillTheSolidAndKeepItsOutside) {
    std::uint64_t seed = 0;
    for (const Mesh& mesh : awkward_meshes()) {
        const Solid solid = solid_of(mesh);
        for (const Pattern kind : {Pattern::uniform, Pattern::impact, Pattern::splinters, Pattern::bricks}) {
            SCOPED_TRACE(++seed);
            const PatternDef pattern{.kind = kind, .pieces = 24, .seed = seed};
            const Fragments jagged = must(shatter(solid, pattern, {.seed = seed, .jagged = 1}));
            EXPECT_TRUE(are_sound(jagged, volume_of(mesh)));
            EXPECT_TRUE(fill(jagged, mesh));
            const auto before = outside_of(must(shatter(solid, pattern)));
            const auto after = outside_of(jagged);
            for (std::size_t k = 0; k < before.size(); ++k) EXPECT_NEAR(after[k], before[k], 1e-4 * before[0]);
        }
    }
}

TEST(Jagged, CracksWanderByWhatIsAskedOnCoarseAndFineMeshes) {
    for (const Mesh& mesh : {box_mesh({2, 2, 1}), sphere_mesh(1, 96)}) {
        // How far the outside of each half reaches over the plane.
        const auto overreach = [&](float jagged) {
            const Fragments halves = must(slice(solid_of(mesh), {0.01, 0, 0}, {1, 0, 0}, {.jagged = jagged}));
            return std::min(halves.pieces[0].center.x + bounds(halves.pieces[0].mesh).max.x - 0.01,
                            0.01 - halves.pieces[1].center.x - bounds(halves.pieces[1].mesh).min.x);
        };
        EXPECT_NEAR(overreach(0), 0, 1e-6);
        EXPECT_GT(overreach(1), 0.1);
        EXPECT_GT(overreach(0.25F), 0.02);
        EXPECT_LT(overreach(0.25F), 0.5 * overreach(1));
    }
}

TEST(Jagged, GoesWithRoughnessAndIsTheSameForAnyThreadCount) {
    const Mesh mesh = torus_mesh(1, 0.4F, 24, 12);
    const CutDef cut{.roughness = 0.6F, .jagged = 0.8F};
    const Fragments fragments = must(shatter(solid_of(mesh), {.pieces = 20}, cut));
    EXPECT_TRUE(are_sound(fragments, volume_of(mesh)));
    ThreadPool pool(3);
    EXPECT_TRUE(fragments == must(shatter(solid_of(mesh), {.pieces = 20}, cut, &pool)));

    const Piece& piece = fragments.pieces[0];
    EXPECT_TRUE(are_sound(must(shatter(must(Solid::prepare(piece)), {.pieces = 4}, cut)), piece.volume));
    EXPECT_TRUE(fails_with(shatter(solid_of(mesh), {}, {.jagged = 1.5F}), "jaggedness"));
}

}  // namespace
}  // namespace sunder
