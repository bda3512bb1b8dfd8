// Mass is counted once.
#include "judge.h"
#include "looks.h"
#include "mesh/repair/self_intersections.h"
#include "support/kit.h"

namespace sunder::test {
namespace {

/// One closed bar, a unit square in section, whose path makes a loop and passes through itself.
Mesh looped_bar() {
    const std::array<Vec2, 5> left{{{0, 0.5F}, {5.5F, 0.5F}, {5.5F, 3.5F}, {3.5F, 3.5F}, {3.5F, -3}}};
    const std::array<Vec2, 5> right{{{0, -0.5F}, {6.5F, -0.5F}, {6.5F, 4.5F}, {2.5F, 4.5F}, {2.5F, -3}}};
    Mesh bar{.triangles = {{0, 2, 1}, {0, 3, 2}, {16, 17, 18}, {16, 18, 19}}};
    for (std::uint32_t i = 0; i < 5; ++i) {
        bar.positions.insert(bar.positions.end(), {{left[i], 0}, {left[i], 1}, {right[i], 1}, {right[i], 0}});
        for (std::uint32_t k = 0; i < 4 && k < 4; ++k) {
            const std::uint32_t a = 4 * i + k;
            const std::uint32_t b = 4 * i + (k + 1) % 4;
            bar.triangles.insert(bar.triangles.end(), {{a, b, b + 4}, {a, b + 4, a + 4}});
        }
    }
    return bar;
}

/// Untangles it as if one union had failed.
RepairedMesh untangled(const Mesh& mesh) {
    const ClosedMesh closed = must(pair_edges(mesh));
    Surface surface{closed.mesh, closed.twins, std::vector(mesh.triangles.size(), FaceOrigin::given)};
    RepairReport report{.shells_overlapping = 1};
    const Mesh detail = untangle(surface, Scale(mesh), report);
    return {{surface.mesh, surface.twins, detail}, report};
}

TEST(Tangles, AShellThatPassesThroughItselfCountsOnce) {
    ASSERT_NEAR(volume_of(looped_bar()), 20, 1e-6);
    const Solid solid = solid_of(looped_bar());
    EXPECT_NEAR(solid.volume(), 19, 1e-4);
    EXPECT_TRUE(breaks_soundly(solid, 12, 1));
}

TEST(Tangles, ShellsThatAllCrossAreUnitedInSteps) {
    Mesh stack;
    for (int i = 0; i < 20; ++i) append(stack, kit::box(Vec3(1), Vec3(0.03F * static_cast<float>(i))));
    const RepairedMesh whole = untangled(stack);
    EXPECT_EQ(whole.report.shells_overlapping, 0U);
    EXPECT_NEAR(volume_of(whole.closed.mesh), 1 + 19 * (1 - 0.97 * 0.97 * 0.97), 1e-4);
}

TEST(Tangles, WhatCannotBeUnitedIsRemeshedUnderItsOldFaces) {
    const RepairedMesh fitted = untangled(looped_bar());
    EXPECT_TRUE(is_closed(fitted.closed.mesh));
    EXPECT_NEAR(volume_of(fitted.closed.mesh), 19, 0.19);
    EXPECT_LT(share_changed(looped_bar(), fitted.closed), 0.01);
    EXPECT_TRUE(breaks_soundly(solid_of(fitted.closed.mesh), 12, 1));
}

}  // namespace
}  // namespace sunder::test
