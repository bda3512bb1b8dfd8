#include "fracture/solids.h"

namespace sunder::test {
namespace {

std::vector<double> volumes(const Fragments& fragments) {
    std::vector<double> list;
    list.reserve(fragments.pieces.size());
    for (const Piece& piece : fragments.pieces) list.push_back(std::round(piece.volume * 1e4) / 1e4);
    return list;
}

TEST(Slice, PartsTheArmsOfAU) {
    const Solid u = solid_of(u_prism());
    EXPECT_EQ(volumes(must(slice(u, {0, 1.5, 0}, {0, 1, 0}))), (std::vector{4.0, 0.5, 0.5}));
    // Along the floor of the gap, from either side: no skin may join the arms.
    EXPECT_EQ(volumes(must(slice(u, {0, 1, 0}, {0, 1, 0}))), (std::vector{3.0, 1.0, 1.0}));
    EXPECT_EQ(volumes(must(slice(u, {0, 1, 0}, {0, -1, 0}))), (std::vector{1.0, 1.0, 3.0}));
    EXPECT_EQ(must(slice(u, {0, 1, 0}, {0, 1, 0})).bonds.size(), 2);
}

TEST(Slice, LeavesTheHoleOfATorusOpen) {
    const Mesh torus = torus_mesh(1, 0.25F, 96, 24);
    const Fragments halves = must(slice(solid_of(torus), {0, 0, 0}, {0, 1, 0}));
    ASSERT_TRUE(are_sound(halves, volume_of(torus)));
    ASSERT_EQ(halves.bonds.size(), 1);
    EXPECT_NEAR(halves.bonds[0].area, pi * (1.25 * 1.25 - 0.75 * 0.75), 0.005);
}

TEST(Slice, KeepsACavityInThePieceRoundIt) {
    const Solid hollow = solid_of(hollow_cube());
    EXPECT_EQ(volumes(must(slice(hollow, {0.75, 0, 0}, {1, 0, 0}))), (std::vector{6.0, 1.0}));
    EXPECT_EQ(volumes(must(slice(hollow, {0, 0, 0}, {1, 0, 0}))), (std::vector{3.5, 3.5}));
    EXPECT_EQ(volumes(must(separate(hollow))), (std::vector{7.0}));
}

TEST(Slice, APlaneThatMissesOrOnlyTouchesGivesTheMeshBack) {
    const Solid cube = solid_of(box_mesh(Vec3(1)));
    for (const DVec3& normal : {DVec3(1, 0, 0), DVec3(1, 1, 0), DVec3(1, 1, 1), DVec3(-1, 0, 0)}) {
        for (const DVec3& point : {DVec3(0.5), DVec3(0.6), DVec3(1e30)}) {
            const Fragments whole = must(slice(cube, point, normal));
            ASSERT_EQ(whole.pieces.size(), 1);
            EXPECT_EQ(whole.pieces[0].mesh.triangles.size(), 12);
        }
    }
}

TEST(Slice, PlanesThroughVerticesEdgesAndFaces) {
    for (const Mesh& mesh : awkward_meshes()) {
        const Solid solid = solid_of(mesh);
        Random random(1);
        const auto any_vertex = [&] { return DVec3(mesh.positions[random.below(mesh.positions.size())]); };
        for (int i = 0; i < 150; ++i) {
            auto [a, b, c] = corners_from(DVec3(0), mesh, mesh.triangles[random.below(mesh.triangles.size())]);
            if (i % 3 > 0) c = any_vertex();
            if (i % 3 > 1) b = any_vertex();
            const DVec3 normal = glm::cross(b - a, c - a);
            if (glm::length(normal) < 1e-6) continue;
            const Fragments fragments = must(slice(solid, a, normal));
            ASSERT_TRUE(are_sound(fragments, volume_of(mesh))) << i;
            for (const Piece& piece : fragments.pieces) ASSERT_GT(piece.volume, 1e-9) << i;
        }
    }
}

TEST(Slice, CapsSurviveFortyCuts) {
    Solid solid = solid_of(sphere_mesh(1, 16));
    Random random(2);
    for (int cut = 0; cut < 40; ++cut) {
        const DVec3 normal = random.direction();
        const Fragments parts = must(slice(solid, 0.1 * glm::length(solid.bounds().size()) * normal, normal));
        ASSERT_TRUE(are_sound(parts, solid.volume())) << cut;
        EXPECT_LE(std::ranges::max(parts.pieces[0].mesh.materials), 1) << "all cuts share one inner material";
        solid = must(Solid::prepare(parts.pieces[0]));
    }
}

TEST(Slice, FlatDetailsGoWithThePieceUnderThem) {
    Piece block = must(separate(solid_of(u_prism()))).pieces[0];
    for (const Vec3& at : {Vec3(2.2, 0.5, 0.51), Vec3(2.8, 0.5, 0.51), Vec3(2.5, 1.9, 0.51)}) {
        block.detail.positions.push_back(at - Vec3(block.center));
    }
    block.detail.triangles = {{0, 1, 2}};
    const Fragments parts = must(slice(must(Solid::prepare(block)), DVec3(0, 1.2, 0) - block.center, {0, 1, 0}));
    ASSERT_EQ(parts.pieces.size(), 3);
    for (const Piece& piece : parts.pieces) {
        EXPECT_EQ(piece.detail.empty(), piece.center.x + block.center.x < 1);
        for (const Vec3& p : piece.detail.positions) EXPECT_TRUE(bounds(piece.mesh).grown(0.011F).contains(p));
    }
}

TEST(Slice, NamesBadInput) {
    const Solid cube = solid_of(box_mesh(Vec3(1)));
    EXPECT_TRUE(fails_with(slice(cube, DVec3(0), DVec3(0)), "normal"));
    EXPECT_TRUE(fails_with(slice(cube, DVec3(std::nan("")), {0, 1, 0}), "point"));
}

}  // namespace
}  // namespace sunder::test
