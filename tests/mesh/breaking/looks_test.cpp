// What a player sees must not change until it breaks.
#include "looks.h"

#include "judge.h"
#include "support/kit.h"

namespace sunder::test {
namespace {

constexpr Vec3 skyward(0, 1, 0);

/// Checks that it looks as it did, and breaks soundly.
Solid unchanged_solid(const Mesh& mesh, const RepairDef& def = {}) {
    Solid solid = must(Solid::prepare(mesh, def));
    EXPECT_LT(share_changed(mesh, solid.surface(), def), 0.01) << describe(solid.repairs());
    EXPECT_TRUE(breaks_soundly(solid, 10, 1));
    return solid;
}

Mesh open_tube(float radius, float length) {
    return kit::opened(kit::opened(cylinder_mesh(radius, length, 16), skyward), -skyward);
}

/// The back of each quad is split along its other diagonal.
Mesh two_sided_quads(const Mesh& quads, std::uint16_t back_material) {
    Mesh backs = kit::painted(kit::inside_out(quads), back_material);
    for (std::size_t t = 0; t < quads.triangles.size(); t += 2) {
        const auto [a, b, c] = quads.triangles[t];
        const std::uint32_t d = quads.triangles[t + 1][2];
        backs.triangles[t] = {b, a, d};
        backs.triangles[t + 1] = {b, d, c};
    }
    return kit::joined(backs, quads);
}

TEST(Looks, TheJudgeSeesACapAndAWrongMaterial) {
    const Mesh cube = kit::box(Vec3(1));
    EXPECT_GT(share_changed(kit::opened(cube, skyward), {cube}, {.double_sided = {0}}), 0.1);
    EXPECT_EQ(share_changed(cube, {kit::painted(cube, 1)}), 1);
}

TEST(Looks, NoCapHidesSpokesOrSeats) {
    Mesh wheel = kit::joined(open_tube(0.5F, 0.3F), kit::painted(kit::box({0.9F, 0.06F, 0.1F}), 1));
    for (const float angle : {0.0F, 0.6F, 1.0F}) {
        transform(wheel, to_matrix(Pose{.rotation = axis_angle({1, 0, 0}, angle)}));
        EXPECT_EQ(unchanged_solid(wheel).repairs().sheets_thickened, 1U);
    }
    const Mesh body = kit::opened(kit::box({2, 0.6F, 4}), skyward);
    EXPECT_LT(unchanged_solid(kit::joined(body, kit::painted(kit::box(Vec3(0.4F)), 1))).volume(), 1);
}

TEST(Looks, ACupIsAWallOnlyIfItsInsideShows) {
    const Mesh cup = kit::opened(cylinder_mesh(0.5F, 1, 16), skyward);
    const double full = volume_of(cylinder_mesh(0.5F, 1, 16));
    EXPECT_NEAR(unchanged_solid(cup).volume(), full, 1e-5);
    EXPECT_LT(unchanged_solid(kit::joined(kit::painted(kit::inside_out(cup), 1), cup)).volume(), 0.01 * full);
    EXPECT_LT(must(repair(cup, {.double_sided = {0}})).report.volume, 0.1 * full);
    const Mesh bell = kit::opened(cylinder_mesh(0.5F, 1, 16), -skyward);
    EXPECT_NEAR(unchanged_solid(bell, {.double_sided = {0}}).volume(), full, 1e-5);
}

TEST(Looks, AHoleThatAnotherPartCoversIsCapped) {
    const Mesh post = kit::opened(kit::box({0.2F, 1, 0.2F}), skyward);
    const Mesh beam = kit::box({1, 0.2F, 0.4F}, {0, 0.55F, 0});
    EXPECT_NEAR(unchanged_solid(kit::joined(post, beam), {.double_sided = {0}}).volume(), 0.118, 1e-5);
}

TEST(Looks, AnOutlineStaysInsideOut) {
    const Mesh ball = sphere_mesh(1, 12);
    for (const Mesh& outline : {sphere_mesh(1.03F, 12), kit::opened(kit::box(Vec3(2.1F)), -skyward)}) {
        for (const int material : {0, 1}) {
            if (material == 0 && !is_closed(outline)) continue;
            const Mesh ink = kit::painted(kit::inside_out(outline), static_cast<std::uint16_t>(material));
            const Solid solid = unchanged_solid(kit::joined(ink, ball));
            EXPECT_NEAR(solid.volume(), volume_of(ball), 1e-5);
            EXPECT_EQ(solid.surface().detail.triangles.size(), outline.triangles.size());
        }
    }
}

TEST(Looks, OfDoubledFacesTheOneThatShowsStays) {
    const Mesh paint = kit::painted(kit::box(Vec3(1)), 1);
    const Mesh primer = kit::painted(paint, 2);
    for (const Mesh& mesh : {kit::joined(kit::inside_out(primer), paint), kit::joined(paint, kit::inside_out(primer)),
                             kit::joined(primer, paint)}) {
        EXPECT_EQ(unchanged_solid(mesh).surface().mesh.materials, paint.materials);
    }
    const ClosedMesh grimy = unchanged_solid(kit::joined(paint, primer), {.see_through = {2}}).surface();
    EXPECT_EQ(grimy.mesh.materials, paint.materials);
    EXPECT_EQ(grimy.detail.materials, primer.materials);
}

TEST(Looks, ABackMayBeSplitAlongTheOtherDiagonal) {
    Mesh skin;
    for (int axis = 0; axis < 3; ++axis) {
        const Mat3 axes(1);
        const Vec3 u = axes[(axis + 1) % 3];
        const Vec3 v = axes[(axis + 2) % 3];
        append(skin, kit::joined(kit::quad(axes[axis], u, v), kit::quad(Vec3(0), v, u)));
    }
    EXPECT_NEAR(unchanged_solid(two_sided_quads(skin, 1)).volume(), 1, 1e-6);
}

TEST(Looks, APaneInAFrameStays) {
    const Mesh frame = must(extrude({{{0, 0}, {3, 0}, {3, 3}, {0, 3}}, {{{1, 1}, {2, 1}, {2, 2}, {1, 2}}}}, 0.2F));
    const Mesh pane = kit::painted(kit::quad({1, 1, bounds(frame).max.z}, {1, 0, 0}, {0, 1, 0}), 1);
    for (const Mesh& glazing : {pane, kit::joined(pane, kit::inside_out(pane))})
        EXPECT_NEAR(unchanged_solid(kit::joined(frame, glazing)).volume(), 1.6, 1e-5);
}

TEST(Looks, WhatLiesInGlassStays) {
    const Mesh mesh = kit::joined(kit::box(Vec3(1)), kit::painted(kit::box(Vec3(0.4F)), 1));
    EXPECT_NEAR(unchanged_solid(mesh, {.see_through = {0}}).volume(), 1, 1e-6);
    EXPECT_TRUE(unchanged_solid(mesh).surface().detail.empty());
}

TEST(Looks, WallsGrowInward) {
    Mesh house = kit::opened(kit::box({4, 3, 4}), -skyward);
    append(house, kit::painted(kit::opened(kit::box({1, 1, 0.03F}, {0, 0, 2.015F}), {0, 0, -1}), 1));
    append(house, kit::painted(kit::opened(kit::box({0.1F, 1, 0.1F}, {1, -1, 2.5F}), -skyward), 1));
    append(house, kit::painted(kit::quad({-1.9F, 0, 2.001F}, {0.5F, 0, 0}, {0, 0.5F, 0}), 2));
    const Solid solid = unchanged_solid(house, {.thickness = 0.25F});
    EXPECT_NEAR(solid.volume(), 48 - 3.5 * 2.75 * 3.5 + 0.03 + 0.01, 1e-4);
    EXPECT_EQ(solid.bounds(), bounds(house));
}

TEST(Looks, AThickWallDoesNotComeOutThroughANarrowPart) {
    const Polygon keyhole{{{0, 0}, {3, 0}, {3, 1.4}, {5, 1.4}, {5, 1.5}, {3, 1.5}, {3, 3}, {0, 3}}};
    const Mesh shell = kit::opened(must(extrude(keyhole, 3)), {0, 0, -1});
    const Solid solid = must(Solid::prepare(shell, {.thickness = 0.3F}));
    const Mesh filled = must(repair(shell)).closed.mesh;
    for (const DVec3& point : sample_points(solid.surface().mesh, 200))
        EXPECT_TRUE(!solid.contains(point) || winding_number(filled, point) > 0.5);
    EXPECT_FALSE(solid.contains({1.5, 1.5, 0}));
}

}  // namespace
}  // namespace sunder::test
