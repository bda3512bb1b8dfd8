#include "judge.h"
#include "looks.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/mass.h"
#include "support/kit.h"

namespace sunder::test {
namespace {

/// Checks that it looks as it did, and breaks soundly.
Solid hollowed(const Mesh& mesh, float wall, float floors = 0) {
    Solid solid = must(Solid::prepare(mesh, {.hollow = wall, .floors = floors}));
    EXPECT_TRUE(is_closed(solid.surface().mesh));
    EXPECT_LT(share_changed(mesh, solid.surface()), 1e-3);
    EXPECT_TRUE(breaks_soundly(solid, 12, 1));
    return solid;
}

TEST(Hollow, ABoxIsExactAtAnyAngleAndPlace) {
    for (const Pose& pose : {Pose{}, Pose{{300, -20, 7}, axis_angle(glm::normalize(Vec3(1, 2, 3)), 1)}}) {
        Mesh house = kit::box({6, 4, 6});
        transform(house, to_matrix(pose));
        const Solid solid = hollowed(house, 0.2F);
        EXPECT_NEAR(solid.volume(), 144 - 5.6 * 3.6 * 5.6, 0.03);
        EXPECT_LT(solid.surface().mesh.triangles.size(), 60U);
        EXPECT_FALSE(solid.repairs().repaired());
    }
}

TEST(Hollow, CurvedWallsHaveTheirThickness) {
    const Mesh ball = sphere_mesh(1, 48);
    EXPECT_NEAR(hollowed(ball, 0.1F).volume() / volume_of(ball), 1 - 0.9 * 0.9 * 0.9, 0.015);
    const Mesh ring = torus_mesh(1, 0.4F, 48, 24);
    EXPECT_NEAR(hollowed(ring, 0.1F).volume() / volume_of(ring), 1 - 0.75 * 0.75, 0.025);
}

TEST(Hollow, AConcaveCornerIsRounded) {
    const Mesh ell = must(extrude({{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}}, 3));
    const double room = 3.6 * 3.6 - 2 * 2 + 0.2 * 0.2 * (1 - pi / 4);
    EXPECT_NEAR(hollowed(ell, 0.2F).volume(), 36 - 2.6 * room, 0.1);
}

TEST(Hollow, ThinPartsStaySolidAndOverlappingOnesShareARoom) {
    Mesh mesh = kit::joined(kit::box(Vec3(2)), kit::opened(kit::box(Vec3(2), {1, 0, 0}), {0, -1, 0}));
    append(mesh, kit::box({0.15F, 2, 0.15F}, {0, 2, 0}));
    append(mesh, kit::box(Vec3(1), {4, 0, 0}));
    const Solid solid = hollowed(mesh, 0.1F);
    EXPECT_EQ(solid.repairs().cavities, 2U);
    EXPECT_NEAR(solid.volume(), 12 - 2.8 * 1.8 * 1.8 + 0.045 + 1 - 0.512, 0.02);
}

TEST(Hollow, ANarrowTunnelKeepsItsWall) {
    const Polygon drilled{{{0, 0}, {4, 0}, {4, 4}, {0, 4}}, {{{1.3, 1.7}, {1.32, 1.7}, {1.31, 1.72}}}};
    const Solid solid = hollowed(must(extrude(drilled, 4)), 0.1F);
    const Aabb box = solid.bounds();
    for (int step = 3; step < 38; ++step) {
        const double z = box.min.z + 0.1 * step;
        EXPECT_TRUE(solid.contains({1.31, 1.64, z}));
        EXPECT_FALSE(solid.contains({1.31, 1.5, z}));
    }
}

/// A point that is nearer to the outside than half a wall is solid, and one two walls deep is not.
TEST(Hollow, HeapsOfBallsGetWallsEverywhere) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        Random random(seed);
        Mesh heap;
        std::vector<DVec3> centres;
        for (int i = 0; i < 5; ++i)
            append(heap, kit::moved(sphere_mesh(0.6F, 24), centres.emplace_back(random.in_ball())));
        const Solid solid = hollowed(heap, 0.08F);
        const Solid full = solid_of(heap);
        for (const DVec3& centre : centres) {
            for (int i = 0; i < 100; ++i) {
                const DVec3 way = random.direction();
                EXPECT_TRUE(full.contains(centre + 0.601 * way) || solid.contains(centre + 0.56 * way));
                EXPECT_FALSE(solid.contains(centre + 0.44 * way));
            }
        }
    }
}

TEST(Hollow, FloorsDivideItIntoStoreys) {
    const Solid solid = hollowed(kit::box({6, 9, 6}, {0, 4.5F, 0}), 0.2F, 3);
    EXPECT_EQ(solid.repairs().cavities, 3U);
    EXPECT_NEAR(solid.volume(), 324 - 5.6 * 5.6 * (8.6 - 2 * 0.2), 0.02);
    EXPECT_TRUE(solid.contains({0, 3.1, 0}) && solid.contains({0, 6.1, 0}));

    Fragments fragments = must(shatter(solid, {.pieces = 40}));
    ASSERT_TRUE(ok(add_colliders(fragments.pieces)));
    double within_hulls = 0;
    for (const Piece& piece : fragments.pieces) {
        for (const Hull& hull : piece.hulls) within_hulls += volume_properties(hull).volume;
    }
    EXPECT_LT(within_hulls, 1.2 * solid.volume());
}

TEST(Hollow, InnerFacesTakeTheMaterialOutsideThem) {
    const Mesh mesh = kit::joined(kit::painted(kit::box(Vec3(1)), 3), kit::painted(kit::box(Vec3(1), {2, 0, 0}), 5));
    const Mesh surface = hollowed(mesh, 0.1F).surface().mesh;
    for (std::size_t t = 0; t < surface.triangles.size(); ++t)
        EXPECT_EQ(surface.material_of(t), surface.positions[surface.triangles[t][0]].x < 1 ? 3 : 5);
}

TEST(Hollow, SaysWhatIsWrongOrHasNoEffect) {
    const Mesh cube = kit::box(Vec3(1));
    const auto warns_of = [&](const RepairDef& def, std::string_view words) {
        const std::vector<std::string> warnings = must(repair(cube, def)).report.warnings;
        return warnings.size() == 1 && warnings[0].find(words) != std::string::npos;
    };
    EXPECT_TRUE(warns_of({.thickness = 0.1F}, "--hollow"));
    EXPECT_TRUE(warns_of({.hollow = 0.6F}, "hollow has no effect"));
    EXPECT_TRUE(warns_of({.hollow = 0.1F, .floors = 2}, "floors has no effect"));
    EXPECT_TRUE(must(repair(cube, {.hollow = 0.6F})).closed.mesh == cube);
    EXPECT_TRUE(fails_with(repair(cube, {.floors = 1}), "--hollow"));
    EXPECT_TRUE(fails_with(repair(cube, {.hollow = 0.2F, .floors = 0.1F}), "no room"));
    EXPECT_TRUE(fails_with(repair(cube, {.hollow = 1e-6F}), "too thin"));
    EXPECT_TRUE(fails_with(repair(cube, {.hollow = NAN}), "hollow"));
}

}  // namespace
}  // namespace sunder::test
