#include "sunder/mesh/repair.h"

#include "core/random.h"
#include "sunder/mesh/polygon.h"
#include "sunder/mesh/primitives.h"
#include "support/kit.h"
#include "support/results.h"

namespace sunder::test {
namespace {

using namespace kit;

/// Checks that the result is closed, has that volume, and has normals that face out.
RepairedMesh repaired_to(double volume, const Mesh& mesh, const RepairDef& def = {}) {
    RepairedMesh repaired = must(repair(mesh, def));
    const Mesh& closed = repaired.closed.mesh;
    EXPECT_TRUE(is_closed(closed));
    EXPECT_NEAR(volume_of(closed) / volume, 1, 2e-4) << describe(repaired.report);
    EXPECT_NEAR(repaired.report.volume / volume, 1, 2e-4);
    for (const Triangle& t : closed.triangles) {
        const auto [a, b, c] = corners_from(DVec3(0), closed, t);
        EXPECT_TRUE(closed.normals.empty() || glm::dot(glm::cross(b - a, c - a), DVec3(closed.normals[t[0]])) > -1e-6);
    }
    return repaired;
}

const Mesh cube = box(Vec3(1));

TEST(Repair, LeavesASoundMeshAlone) {
    const Mesh torus = torus_mesh(1, 0.3F);
    const RepairedMesh repaired = must(repair(torus, {.strict = true}));
    EXPECT_TRUE(repaired.closed.mesh == torus);
    EXPECT_EQ(describe(repaired.report), "no repairs");
}

TEST(Repair, WeldsRelativeToSizeAndKeepsSeams) {
    for (const float size : {1e-4F, 1.0F, 1e4F}) {
        Mesh mesh = box(Vec3(size));
        mesh.positions[0] += Vec3(2e-5F * size);
        const RepairedMesh repaired = repaired_to(std::pow(double{size}, 3), mesh);
        EXPECT_EQ(describe(repaired.report), "welded 1 near-duplicate vertex");
        EXPECT_TRUE(repaired.closed.mesh.uv_sets == mesh.uv_sets);
    }
}

TEST(Repair, DropsDegenerateAndDoubledFaces) {
    Mesh mesh = joined(cube, cube);
    mesh.triangles.push_back({0, 0, 1});
    EXPECT_EQ(describe(repaired_to(1, mesh).report), "dropped 1 degenerate face, dropped 12 doubled faces");
    EXPECT_EQ(repaired_to(1, joined(cube, inside_out(cube))).closed.mesh.triangles.size(), 12U);
}

TEST(Repair, ClosesTJunctions) {
    Mesh mesh = opened(cube, {0, 0, 1});
    for (const float x : {-0.5F, 0.0F}) append(mesh, quad({x, -0.5F, 0.5F}, {0.5F, 0, 0}, {0, 1, 0}));
    EXPECT_EQ(describe(repaired_to(1, mesh).report), "closed 2 T-junctions");
}

TEST(Repair, TellsCavitiesFromInsideOutShells) {
    const Mesh hollow = joined(box(Vec3(2)), inside_out(cube));
    EXPECT_EQ(repaired_to(1, inside_out(cube)).report.faces_flipped, 12U);
    EXPECT_FALSE(repaired_to(7, hollow).report.repaired());
    EXPECT_EQ(repaired_to(7, inside_out(hollow)).report.cavities, 1U);
    EXPECT_EQ(repaired_to(7.125, joined(hollow, box(Vec3(0.5F)))).report.parts, 2U);
    EXPECT_EQ(repaired_to(8, joined(box(Vec3(2)), cube)).report.cavities, 0U);
    EXPECT_EQ(repaired_to(2, joined(cube, inside_out(box(Vec3(1), {3, 0, 0})))).report.parts, 2U);
}

TEST(Repair, CapsHoles) {
    EXPECT_EQ(describe(repaired_to(1, opened(cube, {0, -1, 0})).report), "capped 1 hole");
    const Mesh pipe = must(extrude({{{0, 0}, {3, 0}, {3, 3}, {0, 3}}, {{{1, 1}, {2, 1}, {2, 2}, {1, 2}}}}, 4));
    repaired_to(32, opened(pipe, {0, 0, 1}));
    repaired_to(32, opened(opened(pipe, {0, 0, 1}), {0, 0, -1}));

    Mesh ball = sphere_mesh(1, 48);
    std::erase_if(ball.triangles, [&](const Triangle& t) {
        const Vec3& p = ball.positions[t[0]];
        return p.x > 0.85F + 0.1F * p.y;
    });
    const RepairedMesh bent = must(repair(ball));
    EXPECT_TRUE(is_closed(bent.closed.mesh));
    EXPECT_NEAR(bent.report.volume, 4.1, 0.05);
}

TEST(Repair, CapsAGrille) {
    Polygon grille{{{0, 0}, {41, 0}, {41, 41}, {0, 41}}};
    for (int i = 0; i < 400; ++i) {
        const DVec2 at(1 + 2 * (i % 20), 1 + 2 * (i / 20));
        grille.holes.push_back({at, at + DVec2(1, 0), at + DVec2(1, 1), at + DVec2(0, 1)});
    }
    repaired_to(10 * (41 * 41 - 400), opened(must(extrude(grille, 10)), {0, 0, 1}));
}

TEST(Repair, CapsOnePipeInsideAnother) {
    const auto pipe = [](double outer, double inner) {
        const auto square = [](double r) { return std::vector<DVec2>{{-r, -r}, {r, -r}, {r, r}, {-r, r}}; };
        return opened(must(extrude({square(outer), {square(inner)}}, 5)), {0, 0, 1});
    };
    EXPECT_EQ(repaired_to(5 * (12 + 28), joined(pipe(2, 1), pipe(4, 3))).report.parts, 2U);
}

TEST(Repair, UnitesWhatOverlapsOrTouches) {
    EXPECT_EQ(repaired_to(1.875, joined(cube, box(Vec3(1), Vec3(0.5F)))).report.parts, 1U);
    EXPECT_EQ(repaired_to(1.5, joined(cube, box(Vec3(1), {0.5F, 0, 0}))).report.parts, 1U);
    EXPECT_EQ(repaired_to(2, joined(cube, box(Vec3(1), {1, 0, 0}))).report.parts, 1U);
    EXPECT_EQ(repaired_to(2, joined(cube, box(Vec3(1), {1, 0.3F, 0.2F}))).report.parts, 1U);
    EXPECT_EQ(repaired_to(2, joined(cube, box(Vec3(1), {1.01F, 0, 0}))).report.parts, 2U);
    EXPECT_EQ(repaired_to(2, joined(cube, box({1, 2, 1}, {0, 0.5F, 0}))).report.parts, 1U);
    const Mesh peg = opened(box({0.2F, 1, 0.2F}, {0, 0.9F, 0}), {0, -1, 0});
    EXPECT_EQ(repaired_to(1.036, joined(cube, peg)).report.parts, 1U);
    repaired_to(2, joined(cube, box(Vec3(1), {1, 1, 0})));
}

TEST(Repair, UnitesAWallOfBricks) {
    Mesh wall;
    for (int row = 0; row < 12; ++row) {
        for (int i = 0; i < 10; ++i) append(wall, box({0.2F, 0.1F, 0.1F}, 0.1F * Vec3(2 * i + row % 2, row, 0)));
    }
    const RepairReport report = repaired_to(0.24, wall).report;
    EXPECT_EQ(report.parts, 1U);
    EXPECT_EQ(report.cavities, 0U);
}

/// Sparse ones also meet along edges and at corners, and dense ones have cavities.
TEST(Repair, UnitesVoxels) {
    Random random(3);
    for (const double share : {0.3, 0.5, 0.7, 0.9, 1.0}) {
        Mesh mesh;
        std::uint32_t count = 0;
        for (int i = 0; i < 125; ++i) {
            if (random.unit() >= share) continue;
            append(mesh, box(Vec3(1), glm::ivec3(i % 5, i / 5 % 5, i / 25)));
            ++count;
        }
        const RepairedMesh repaired = repaired_to(count, mesh);
        EXPECT_EQ(repaired.report.shells_overlapping, 0U);
        if (share < 1) continue;
        EXPECT_EQ(repaired.report.shells_united, count);
        EXPECT_EQ(repaired.closed.mesh.triangles.size(), 6U * 25 * 2);
    }
}

TEST(Repair, CarriesFlatDetails) {
    const Mesh decal = quad({-0.2F, -0.2F, 0.501F}, {0.4F, 0, 0}, {0, 0.4F, 0});
    const Mesh fin = quad({0.5F, -0.5F, 0.5F}, {1, 0, 1}, {0, 1, 0});
    EXPECT_EQ(repaired_to(1, joined(cube, decal)).closed.detail.triangles.size(), 2U);
    EXPECT_EQ(repaired_to(1, joined(cube, fin)).closed.detail.triangles.size(), 2U);
    EXPECT_EQ(repaired_to(1, joined(cube, joined(decal, inside_out(decal)))).closed.detail.triangles.size(), 4U);
}

TEST(Repair, GivesSheetsAWall) {
    const Mesh sheet = quad(Vec3(0), {2, 0, 0}, {0, 3, 0});
    EXPECT_TRUE(fails_with(repair(sheet), "--thickness"));
    EXPECT_EQ(repaired_to(0.6, sheet, {.thickness = 0.1F}).report.sheets_thickened, 1U);
    repaired_to(0.6, joined(sheet, inside_out(sheet)), {.thickness = 0.1F});
    repaired_to(1 - 0.8 * 0.8 * 0.9, opened(cube, {0, 1, 0}), {.thickness = 0.1F});
}

TEST(Repair, RefusesWithACause) {
    EXPECT_TRUE(fails_with(repair(opened(cube, {0, 1, 0}), {.strict = true}), "has 1 hole"));
    EXPECT_TRUE(fails_with(repair(Mesh{}), "no triangles"));
    EXPECT_TRUE(fails_with(repair(quad(Vec3(0), {1, 0, 0}, {2, 0, 0})), "no triangles with an area"));
    EXPECT_TRUE(fails_with(repair(moved(cube, Vec3(NAN))), "NaN"));
    EXPECT_TRUE(fails_with(repair(cube, {.thickness = -1}), "thickness"));
}

}  // namespace
}  // namespace sunder::test
