#include "sunder/cable/tube.h"

#include "core/simd.h"
#include "sunder/mesh/mass.h"
#include "support/results.h"

#include <hwy/targets.h>

namespace sunder::test {
namespace {

/// A full turn in the plane of X and Y, so that it points along both axes on the way.
std::vector<Vec3> loop(float phase) {
    std::vector<Vec3> points;
    for (int i = 0; i <= 32; ++i) points.push_back(axis_angle({0, 0, 1}, phase + radians(11.25F * i)) * Vec3(1, 0, 0));
    return points;
}

TEST(Tube, HasASeamAndUvsThatRunAlongAndRound) {
    CableTube tube =
        must(CableTube::create({.width = 0.2F, .sides = 6, .tiling = 2, .caps = false, .color = {1, 0, 0, 1}}, 3));
    const Mesh mesh = must(tube.mesh(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, std::vector<float>{5, 6, 7}));
    ASSERT_EQ(mesh.positions.size(), 3 * 7);
    EXPECT_EQ(mesh.triangles.size(), 2 * 2 * 6);
    EXPECT_EQ(mesh.positions[7], mesh.positions[13]);
    EXPECT_EQ(mesh.uv_sets[0][7], Vec2(12, 0));
    EXPECT_EQ(mesh.uv_sets[0][13], Vec2(12, 1));
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        EXPECT_LT(glm::distance(mesh.positions[i], Vec3(i / 7, 0, 0) + 0.1F * mesh.normals[i]), 1e-6);
        EXPECT_LT(glm::distance(Vec3(mesh.tangents[i]), Vec3(1, 0, 0)), 1e-6);
        EXPECT_EQ(mesh.colors[i], Vec4(1, 0, 0, 1));
    }
}

TEST(Tube, WithCapsAndTaperHoldsTheVolumeOfACone) {
    CableTube tube =
        must(CableTube::create({.width = 2, .taper = 0.5F, .sides = 128, .smoothing = 3, .caps = true}, 2));
    const Mesh mesh = must(tube.mesh(std::vector<Vec3>{{1, 1, 1}, {1, 1, 4}}));
    EXPECT_EQ(tube.skin().size(), mesh.positions.size());
    EXPECT_NEAR(volume_properties(mesh).volume, pi * (1 + 0.5 + 0.25), 0.005);
}

TEST(Tube, NeverTwistsAlongItselfOrOverTime) {
    CableTube tube = must(CableTube::create({.smoothing = 1, .caps = false}, 33));
    std::vector<TubeVertex> vertices(tube.vertex_count());
    std::vector<TubeVertex> before;
    for (int frame = 0; frame < 130; ++frame) {
        ASSERT_TRUE(ok(tube.write(loop(0.05F * frame), {}, vertices)));
        for (std::size_t i = 9; i < vertices.size(); ++i) {
            ASSERT_NEAR(vertices[i].normal.z, vertices[i - 9].normal.z, 1e-3);
            ASSERT_TRUE(before.empty() || glm::dot(vertices[i].normal, before[i].normal) > 0.99);
        }
        before = vertices;
    }
}

TEST(Tube, KeepsItsWidthRoundASharpBend) {
    CableTube tube = must(CableTube::create({.width = 0.2F, .caps = false}, 3));
    const Mesh mesh = must(tube.mesh(std::vector<Vec3>{{-1, 0, 0}, {0, 0, 0}, {0, 1, 0}}));
    for (int i = 9; i < 18; ++i) EXPECT_NEAR(glm::length(Vec2(mesh.positions[i].y, mesh.positions[i].z)), 0.1, 1e-5);
}

TEST(Tube, StaysFiniteWherePointsMeetOrDoubleBack) {
    CableTube tube = must(CableTube::create({.smoothing = 2, .caps = true}, 5));
    const Mesh mesh = must(tube.mesh(std::vector<Vec3>{{0, 0, 0}, {0, 0, 0}, {0, -1, 0}, {0, 0, 0}, {0, 0, 0}}));
    EXPECT_TRUE(ok(validate(mesh)));
    for (const Vec3& normal : mesh.normals) EXPECT_NEAR(glm::length(normal), 1, 1e-4);
}

TEST(Tube, IsRoundAllAlongALongHelixAtEveryVectorWidth) {
    std::vector<Vec3> points;
    points.reserve(4000);
    for (int i = 0; i < 4000; ++i) points.push_back(axis_angle({0, 1, 0}, 0.02F * i) * Vec3(1, 0.001F * i, 0));
    const auto tube = [&] { return must(must(CableTube::create({.width = 0.2F, .caps = false}, 4000)).mesh(points)); };
    const Mesh mesh = tube();
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        ASSERT_NEAR(glm::length(mesh.normals[i]), 1, 1e-5);
        ASSERT_NEAR(glm::dot(mesh.normals[i], Vec3(mesh.tangents[i])), 0, 1e-5);
        ASSERT_LT(glm::distance(mesh.positions[i], points[i / 9] + 0.1F * mesh.normals[i]), 1e-5);
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
        EXPECT_TRUE(tube() == mesh) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Tube, RefusesWhatItCannotBuild) {
    EXPECT_TRUE(fails_with(CableTube::create({.sides = 2}, 4), "at least 3 sides"));
    EXPECT_TRUE(fails_with(CableTube::create({.width = 0}, 4), "width"));
    std::vector<TubeVertex> few(3);
    EXPECT_TRUE(fails_with(must(CableTube::create({.caps = false}, 33)).write(loop(0), {}, few), "room for 297"));
}

}  // namespace
}  // namespace sunder::test
