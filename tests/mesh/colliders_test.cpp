#include "sunder/mesh/colliders.h"

#include "core/random.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/polygon.h"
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
        points.reserve(250);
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

float height_above(const std::vector<Hull>& hulls, const Vec3& point) {
    float height = infinity;
    for (const Hull& hull : hulls) height = std::min(height, height_above(hull, point));
    return height;
}

double total_volume(const std::vector<Hull>& hulls) {
    double volume = 0;
    for (const Hull& hull : hulls) volume += volume_properties(hull).volume;
    return volume;
}

/// Two high, and about one in radius.
Mesh cup() {
    return lathe_mesh(std::vector<Vec2>{{0, 0}, {0.9F, 0}, {1.1F, 2}, {1, 2}, {0.8F, 0.1F}, {0, 0.1F}});
}

TEST(FitHulls, AConvexSolidGetsOne) {
    for (const Mesh& mesh : {box_mesh({1, 2, 3}), sphere_mesh(1), capsule_mesh(0.1F, 3), cylinder_mesh(1, 0.01F)}) {
        EXPECT_EQ(must(fit_hulls(mesh)).size(), 1U);
    }
}

TEST(FitHulls, WallCornersAreCutAlongTheirFaces) {
    const Mesh corner = must(extrude({{{0, 0}, {3, 0}, {3, 0.2}, {0.2, 0.2}, {0.2, 2}, {0, 2}}}, 2));
    const Mesh trough = must(extrude({{{0, 0}, {3, 0}, {3, 3}, {2.5, 3}, {2.5, 1}, {0.5, 1}, {0.5, 3}, {0, 3}}}, 1));
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        for (auto [mesh, count] : {std::pair{corner, 2U}, {trough, 3U}}) {
            if (round > 0) transform(mesh, to_matrix(Pose{Vec3(5), random_rotation(random)}));
            const std::vector<Hull> hulls = must(fit_hulls(mesh));
            EXPECT_EQ(hulls.size(), count) << round;
            EXPECT_NEAR(total_volume(hulls) / volume_of(mesh), 1, 0.02) << round;
        }
    }
}

TEST(FitHulls, ABallLiesInACup) {
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        const Quat rotation = round == 0 ? no_rotation : random_rotation(random);
        Mesh mesh = cup();
        transform(mesh, to_matrix(Pose{Vec3(0), rotation}));
        const std::vector<Hull> hulls = must(fit_hulls(mesh));
        EXPECT_LE(hulls.size(), 8U);
        // A ball half as wide as the cup goes all the way down, and the floor stops it.
        for (int step = 6; step < 25; ++step) {
            ASSERT_GT(height_above(hulls, rotation * Vec3(0, 0.1F * static_cast<float>(step), 0)), 0.45F) << round;
        }
        EXPECT_LT(height_above(hulls, rotation * Vec3(0, 0.05F, 0)), 0.001F);
    }
}

TEST(FitHulls, CoverTheSolidWithinAnyBudget) {
    Random random(5);
    for (const Mesh& mesh : {cup(), torus_mesh(1, 0.3F, 16, 8)}) {
        for (const std::uint32_t budget : {1U, 2U, 5U, 24U}) {
            const auto hulls = must(fit_hulls(mesh, {.max_points = 255, .max_hulls = budget, .tolerance = 0}));
            EXPECT_EQ(hulls.size(), budget);
            for (const Hull& hull : hulls) ASSERT_TRUE(is_valid(hull, 2e-3F));
            for (const Vec3& point : mesh.positions) ASSERT_LT(height_above(hulls, point), 2e-3F);
            for (int i = 0; i < 300; ++i) {
                const DVec3 point = 1.5 * random.in_ball();
                ASSERT_TRUE(winding_number(mesh, point) < 0.5 || height_above(hulls, Vec3(point)) < 2e-3F);
            }
        }
    }
}

TEST(FitHulls, ARingKeepsItsHole) {
    EXPECT_GT(height_above(must(fit_hulls(torus_mesh(1, 0.2F))), Vec3(0)), 0.5F);
}

TEST(FitHulls, SliversGetAVolume) {
    for (const Vec3& scale : {Vec3(1, 1, 0), Vec3(1, 1e-7F, 1), Vec3(1e-6F, 1, 1e-6F), Vec3(1e-7F), Vec3(0)}) {
        Mesh mesh = cup();
        for (Vec3& position : mesh.positions) position *= scale;
        const std::vector<Hull> hulls = must(fit_hulls(mesh));
        ASSERT_FALSE(hulls.empty());
        for (const Hull& hull : hulls) EXPECT_TRUE(is_valid(hull, 2e-3F));
    }
}

TEST(AddColliders, GivesTheSameHullsOnAnyThreads) {
    std::vector<Piece> pieces(12);
    for (std::uint32_t i = 0; i < pieces.size(); ++i)
        pieces[i].mesh = i % 2 == 0 ? cup() : torus_mesh(1, 0.3F, 6 + i, 5);
    ThreadPool pool(3);
    ASSERT_TRUE(ok(add_colliders(pieces, {}, &pool)));
    for (const Piece& piece : pieces) EXPECT_TRUE(piece.hulls == must(fit_hulls(piece.mesh)));
}

TEST(AddColliders, FitsCornersAndCurvedShards) {
    Polygon arc;
    for (int i = 0; i < 18; ++i) {
        const double angle = 0.25 * (i < 9 ? i : 17 - i);
        arc.outline.push_back((i < 9 ? 1 : 0.9) * DVec2(std::cos(angle), std::sin(angle)));
    }
    std::vector<Piece> pieces{{.mesh = must(extrude(arc, 1))},
                              {.mesh = must(extrude({{{0, 0}, {3, 0}, {3, 0.2}, {0.2, 0.2}, {0.2, 2}, {0, 2}}}, 2))}};
    for (Piece& piece : pieces) piece.volume = volume_of(piece.mesh);
    ASSERT_TRUE(ok(add_colliders(pieces)));
    EXPECT_GT(height_above(pieces[0].hulls, 0.7F * Vec3(std::cos(1.0F), std::sin(1.0F), 0)), 0.08F);
    EXPECT_EQ(pieces[1].hulls.size(), 2U);
    EXPECT_NEAR(total_volume(pieces[1].hulls) / pieces[1].volume, 1, 0.02);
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
