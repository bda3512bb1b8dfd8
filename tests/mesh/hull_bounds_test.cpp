// The bounds by which colliders skip work must never skip the answer.
#include "core/random.h"
#include "mesh/colliders/hull_builder.h"
#include "mesh/colliders/hull_error.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/primitives.h"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

Vec3 point_in_cube(Random& random) {
    return DVec3{random.between(-1.0, 1.0), random.between(-1.0, 1.0), random.between(-1.0, 1.0)};
}

TEST(HullBounds, AGrowingHullNeverClaimsMoreVolumeThanItEndsWith) {
    HullBuilder builder;
    for (std::uint32_t seed = 0; seed < 600; ++seed) {
        Random random(seed, 0);
        const Quat turn = glm::normalize(Quat(0.5F, point_in_cube(random)));
        const Vec3 size(1, std::array{1.0F, 1e-2F, 0.0F}[seed % 3], std::array{1.0F, 1e-2F, 2e-4F, 0.0F}[seed % 4]);
        std::vector<Vec3> points(4 + seed);
        for (Vec3& point : points) {
            point = point_in_cube(random);
            point = turn * (size * (seed % 5 < 2 ? glm::normalize(point) : point));
        }
        builder.start(points, 8 + seed % 100);
        double bound = builder.least_volume();
        for (; builder.grow(); bound = builder.least_volume()) ASSERT_GT(builder.least_volume(), bound) << seed;
        const double volume = volume_properties(builder.finish()).volume;
        EXPECT_LT(bound, volume) << seed;
        EXPECT_GT(bound, 0.95 * volume) << seed;
    }
}

TEST(HullBounds, TheTreeFindsTheNearestTriangleAndTheInside) {
    constexpr float ring = 1;
    constexpr float tube = 0.3F;
    const Mesh mesh = torus_mesh(ring, tube, 48, 24);
    HullErrorMeter meter;
    meter.reset(mesh, 0.1F, false);
    Random random(1, 0);
    for (int i = 0; i < 200; ++i) {
        const Vec3 point = Vec3(1.5F, 0.5F, 1.5F) * point_in_cube(random);
        float least = infinity;
        for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t)
            least = std::min(least, length_squared(meter.nearest_on(t, point) - point));
        std::uint32_t nearest = 0;
        EXPECT_NEAR(meter.tree().approach(point, 0, nearest), least, 1e-6);
        EXPECT_NEAR(length_squared(meter.nearest_on(nearest, point) - point), least, 1e-6);

        const float height = glm::length(Vec2(glm::length(Vec2(point.x, point.z)) - ring, point.y)) - tube;
        if (std::abs(height) < 0.01F) continue;
        EXPECT_EQ(meter.contains(point), height < 0);
    }
}

}  // namespace
}  // namespace sunder::test
