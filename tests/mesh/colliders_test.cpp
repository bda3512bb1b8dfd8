#include "sunder/mesh/colliders.h"

#include "core/random.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/primitives.h"
#include "support/mesh_checks.h"
#include "support/results.h"

namespace sunder::test {
namespace {

/// Below zero inside.
float height_above(const Hull& hull, const Vec3& point) {
    float height = -infinity;
    for (const HullFace& face : hull.faces) height = std::max(height, glm::dot(face.normal, point) - face.offset);
    return height;
}

testing::AssertionResult is_valid(const Hull& hull, float slack) {
    const Mesh surface = to_mesh(hull);
    if (!is_closed(surface) || volume_of(surface) <= 0) return testing::AssertionFailure() << "it holds no volume";
    if (hull.points.size() + hull.faces.size() != hull.corners.size() / 2 + 2) {
        return testing::AssertionFailure() << "it breaks Euler's formula";
    }
    for (const Vec3& point : hull.points) {
        if (height_above(hull, point) > 0) return testing::AssertionFailure() << "a point is outside a face";
    }
    for (const HullFace& face : hull.faces) {
        for (const std::uint16_t corner : std::span(hull.corners).subspan(face.first, face.count)) {
            const float gap = face.offset - glm::dot(face.normal, hull.points[corner]);
            if (gap > slack) return testing::AssertionFailure() << "a corner is " << gap << " under its face";
        }
    }
    return testing::AssertionSuccess();
}

Quat random_rotation(Random& random) {
    const Vec3 axis(random.direction());
    return axis_angle(axis, random.between(0.0F, 6.0F));
}

TEST(ConvexHull, ALatticeOfRepeatedPointsGivesSixQuads) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const Quat rotation = round == 0 ? no_rotation : random_rotation(random);
        std::vector<Vec3> points;
        for (int i = 0; i < 250; ++i) points.push_back(rotation * Vec3(i % 5, i / 5 % 5 * 2, i / 25 % 5 * 0.1F));
        const Hull hull = must(convex_hull(points));
        ASSERT_TRUE(is_valid(hull, 1e-5F));
        ASSERT_EQ(hull.points.size(), 8U) << round;
        ASSERT_EQ(hull.faces.size(), 6U);
        ASSERT_NEAR(volume_properties(hull).volume, 12.8, 1e-4);
    }
}

TEST(ConvexHull, HoldsCloudsOfEveryProportion) {
    Random random(2);
    for (int round = 0; round < 3000; ++round) {
        const auto side = [&] { return random.below(6) == 0 ? 0 : std::pow(0.1F, random.between(0.0F, 7.0F)); };
        const Vec3 scale = round % 3 == 0 ? Vec3(1) : Vec3{1, side(), side()};
        const Pose pose{Vec3(round % 4), random_rotation(random)};
        std::vector<Vec3> points(1 + random.below(60));
        for (Vec3& point : points) {
            const Vec3 raw(random.in_ball());
            point = pose.apply(scale * (round % 2 == 0 ? raw : glm::round(3.0F * raw) / 3.0F));
        }
        const Hull hull = must(convex_hull(points, 255));
        ASSERT_TRUE(is_valid(hull, 2e-3F)) << round;
        for (const Vec3& point : points) ASSERT_LT(height_above(hull, point), 2e-3F) << round;
    }
}

TEST(ConvexHull, KeepsMostOfASphereOnFewPoints) {
    const Mesh sphere = sphere_mesh(1, 64);
    const Hull hull = must(convex_hull(sphere.positions, 32));
    EXPECT_TRUE(is_valid(hull, 1e-3F));
    EXPECT_LE(hull.points.size(), 32U);
    for (const Vec3& point : sphere.positions) ASSERT_LT(height_above(hull, point), 0.15F);
    EXPECT_GT(volume_properties(hull).volume, 0.78 * volume_of(sphere));
}

TEST(ConvexHull, RefusesBadInput) {
    EXPECT_TRUE(fails_with(convex_hull({}), "at least one point"));
    EXPECT_TRUE(fails_with(convex_hull(std::array{Vec3(0), Vec3(NAN)}), "point 1"));
    EXPECT_TRUE(fails_with(convex_hull(std::array{Vec3(0)}, 3), "most points"));
    EXPECT_TRUE(fails_with(fit_hulls(Mesh{}), "triangles"));
    EXPECT_TRUE(fails_with(fit_hulls(box_mesh(Vec3(1)), {.max_hulls = 0}), "most hulls"));
    EXPECT_TRUE(fails_with(fit_hulls(box_mesh(Vec3(1)), {.tolerance = NAN}), "tolerance"));
}

}  // namespace
}  // namespace sunder::test
