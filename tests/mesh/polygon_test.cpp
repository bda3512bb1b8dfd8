#include "sunder/mesh/polygon.h"

#include "core/random.h"
#include "mesh/triangulator.h"
#include "support/results.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

using test::fails_with;
using test::must;

std::vector<DVec2> square(double x, double y, double side) {
    return {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
}

std::vector<DVec2> star(Random& random, const DVec2& center, double radius, int count) {
    std::vector<DVec2> ring;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * pi * i / count;
        ring.push_back(center + radius * random.between(0.5, 1.0) * DVec2(std::cos(angle), std::sin(angle)));
    }
    return ring;
}

void expect_covered(const Polygon& polygon) {
    std::vector<DVec2> points = polygon.outline;
    for (const auto& hole : polygon.holes) points.insert(points.end(), hole.begin(), hole.end());
    const std::vector<Triangle> triangles = must(triangulate(polygon));
    ASSERT_EQ(triangles.size(), points.size() + 2 * polygon.holes.size() - 2);
    double total = 0;
    for (const Triangle& t : triangles) {
        const double twice = turn(points[t[0]], points[t[1]], points[t[2]]);
        ASSERT_GT(twice, 0);
        total += twice / 2;
    }
    EXPECT_NEAR(total, area(polygon), 1e-9);
}

TEST(Polygon, CoversConcaveOutlinesWithHoles) {
    for (int seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Polygon polygon{star(random, {0, 0}, 10, 12 + seed)};
        for (int cell = 0; cell < 9; ++cell) {
            const DVec2 center(2 * (cell % 3) - 2, 2 * static_cast<int>(cell / 3) - 2);
            if (random.below(2) == 0) polygon.holes.push_back(star(random, center, 0.9, 3 + cell));
        }
        expect_covered(polygon);
    }
}

TEST(Polygon, MakesNoFlatTriangleOfPointsInLine) {
    for (std::uint32_t windows = 0; windows < 512; ++windows) {
        SCOPED_TRACE(windows);
        Polygon wall{{{0, 0}, {3, 0}, {5, 0}, {7, 0}, {7, 2}, {7, 3}, {7, 7}, {4, 7}, {0, 7}, {0, 5}}};
        for (std::uint32_t i = 0; i < 9; ++i) {
            const std::uint32_t row = i / 3;
            if ((windows >> i & 1) != 0) wall.holes.push_back(square(1 + 2 * (i % 3), 1 + 2 * row, 1));
        }
        expect_covered(wall);
    }
}

TEST(Polygon, TrianglesOfTangledRingsStillHaveThoseRingsAsTheirBoundary) {
    Triangulator triangulator;
    for (int seed = 0; seed < 500; ++seed) {
        Random random(seed);
        std::vector<DVec2> points;
        std::vector<std::uint32_t> ends;
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
        const auto count_edge = [&](std::uint32_t a, std::uint32_t b, int sign) {
            if (a != b) balance[std::minmax(a, b)] += a < b ? sign : -sign;
        };
        for (int ring = 0; ring <= seed % 4; ++ring) {
            const auto first = static_cast<std::uint32_t>(points.size());
            const std::uint32_t count = 1 + random.below(12);
            for (std::uint32_t i = 0; i < count; ++i) {
                points.push_back(DVec2{random.below(5), random.below(5)});
                count_edge(first + i, first + (i + 1) % count, -1);
            }
            ends.push_back(first + count);
        }
        for (const Triangle& t : triangulator.run(points, ends, 1e-9)) {
            for (int k = 0; k < 3; ++k) count_edge(t[k], t[(k + 1) % 3], 1);
        }
        for (const auto& [edge, sum] : balance) ASSERT_EQ(sum, 0) << "seed " << seed;
    }
}

TEST(Polygon, ExtrudesToTheAreaTimesTheThickness) {
    const Mesh slab = must(extrude({{{0, 3}, {3, 3}, {3, 0}, {0, 0}}, {square(1, 1, 1)}}, 0.5F));
    double volume = 0;
    for (const Triangle& t : slab.triangles) {
        const Vec3 &a = slab.positions[t[0]], &b = slab.positions[t[1]], &c = slab.positions[t[2]];
        volume += glm::dot(a, glm::cross(b, c)) / 6;
        EXPECT_NEAR(glm::dot(glm::normalize(glm::cross(b - a, c - a)), slab.normals[t[0]]), 1, 1e-6);
    }
    EXPECT_NEAR(volume, 4, 1e-5);
}

TEST(Polygon, NamesWhatIsWrong) {
    EXPECT_TRUE(fails_with(validate(Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}), "crosses itself"));
    EXPECT_TRUE(fails_with(validate(Polygon{{{0, 0}, {1, 1}}}), "at least 3"));
    EXPECT_TRUE(fails_with(validate(Polygon{{{0, 0}, {1, 0}, {1, 0}, {0, 1}}}), "outline"));
    EXPECT_TRUE(fails_with(validate(Polygon{{{0, 0}, {1, 0}, {0, std::nan("")}}}), "NaN"));
    EXPECT_TRUE(fails_with(validate(Polygon{square(0, 0, 1), {square(2, 2, 1)}}), "outside"));
    EXPECT_TRUE(fails_with(validate(Polygon{square(0, 0, 9), {square(1, 1, 5), square(2, 2, 1)}}), "inside hole"));
    EXPECT_TRUE(fails_with(extrude({square(0, 0, 1)}, 0), "thickness"));
}

}  // namespace
}  // namespace sunder
