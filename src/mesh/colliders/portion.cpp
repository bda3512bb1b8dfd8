#include "mesh/colliders/portion.h"

#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {
namespace {

std::uint32_t add_point(Portion& portion, const Vec3& point) {
    portion.points.push_back(point);
    return static_cast<std::uint32_t>(portion.points.size() - 1);
}

/// Where a plane crosses the edges of a cell inside the solid, no surface marks the corner.
void add_corners(const std::vector<PortionWall>& walls, const PortionWall& plane, const HullGauge& solid,
                 std::array<Portion, 2>& sides) {
    for (std::size_t i = 0; i < walls.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const PortionWall& a = walls[i];
            const PortionWall& b = walls[j];
            const Vec3 edge = glm::cross(a.normal, b.normal);
            const float slope = glm::dot(edge, plane.normal);
            if (std::abs(slope) < 1e-3F) continue;
            const Vec3 corner =
                (plane.offset * edge + glm::cross(a.offset * b.normal - b.offset * a.normal, plane.normal)) / slope;
            const auto lets_in = [&](const PortionWall& wall) {
                return &wall == &a || &wall == &b || wall.height_of(corner) <= 0;
            };
            if (!std::ranges::all_of(walls, lets_in) || !solid.contains(corner)) continue;
            for (Portion& side : sides) add_point(side, corner);
        }
    }
}

}  // namespace

Portion whole_of(const Mesh& mesh) {
    const std::vector<std::uint32_t> firsts = first_equal(mesh.positions);
    std::vector<std::uint32_t> names(firsts.size(), no_index);
    Portion whole{.triangles = renamed(mesh.triangles, firsts)};
    for (Triangle& t : whole.triangles) {
        for (std::uint32_t& corner : t) {
            if (names[corner] == no_index) names[corner] = add_point(whole, mesh.positions[corner]);
            corner = names[corner];
        }
    }
    return whole;
}

std::array<Portion, 2> split(const Portion& portion, const PortionWall& plane, const HullGauge& solid) {
    std::array<Portion, 2> sides{Portion{.walls = portion.walls}, Portion{.walls = portion.walls}};
    sides[0].walls.push_back(plane);
    sides[1].walls.push_back({-plane.normal, -plane.offset});
    for (Portion& side : sides) {
        side.points.reserve(portion.points.size());
        side.triangles.reserve(portion.triangles.size());
    }

    std::vector<float> heights(portion.points.size());
    std::vector<std::uint32_t> names(portion.points.size());
    const auto side_of = [&](std::uint32_t point) -> Portion& { return sides[heights[point] > 0 ? 1 : 0]; };
    for (std::uint32_t p = 0; p < names.size(); ++p) {
        heights[p] = plane.height_of(portion.points[p]);
        names[p] = add_point(side_of(p), portion.points[p]);
    }
    const auto crossing = [&](std::uint32_t a, std::uint32_t b) {
        return glm::mix(portion.points[a], portion.points[b], heights[a] / (heights[a] - heights[b]));
    };

    for (Triangle t : portion.triangles) {
        const auto together = [&](std::size_t i, std::size_t j) { return (heights[t[i]] > 0) == (heights[t[j]] > 0); };
        if (together(0, 1) && together(1, 2)) {
            side_of(t[0]).triangles.push_back({names[t[0]], names[t[1]], names[t[2]]});
            continue;
        }
        while (!together(1, 2)) t = {t[1], t[2], t[0]};
        const Vec3 left = crossing(t[0], t[1]);
        const Vec3 right = crossing(t[0], t[2]);
        Portion& tip = side_of(t[0]);
        tip.triangles.push_back({names[t[0]], add_point(tip, left), add_point(tip, right)});
        Portion& base = side_of(t[1]);
        const std::uint32_t pivot = add_point(base, left);
        base.triangles.push_back({pivot, names[t[1]], names[t[2]]});
        base.triangles.push_back({pivot, names[t[2]], add_point(base, right)});
    }
    add_corners(portion.walls, plane, solid, sides);
    return sides;
}

}  // namespace sunder
