#include "mesh/colliders/clipped_solid.h"

#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {
namespace {

SUNDER_INLINE std::uint32_t add_point(ClippedSolid& clipped, const Vec3& point) {
    clipped.points.push_back(point);
    return static_cast<std::uint32_t>(clipped.points.size() - 1);
}

/// Where a plane crosses the edges of a cell inside the solid, no surface marks the corner.
void add_corners(const std::vector<ClipPlane>& walls, const ClipPlane& plane, const HullErrorMeter& solid,
                 std::array<ClippedSolid, 2>& sides) {
    for (std::size_t i = 0; i < walls.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const ClipPlane& a = walls[i];
            const ClipPlane& b = walls[j];
            const Vec3 edge = glm::cross(a.normal, b.normal);
            const float slope = glm::dot(edge, plane.normal);
            if (std::abs(slope) < 1e-3F) continue;
            const Vec3 corner =
                (plane.offset * edge + glm::cross(a.offset * b.normal - b.offset * a.normal, plane.normal)) / slope;
            const auto lets_in = [&](const ClipPlane& wall) {
                return &wall == &a || &wall == &b || wall.height_of(corner) <= 0;
            };
            if (!std::ranges::all_of(walls, lets_in) || !solid.contains(corner)) continue;
            for (ClippedSolid& side : sides) add_point(side, corner);
        }
    }
}

}  // namespace

ClippedSolid whole_of(const Mesh& mesh) {
    const std::vector<std::uint32_t> firsts = first_equal(mesh.positions);
    std::vector<std::uint32_t> names(firsts.size(), no_index);
    ClippedSolid whole{.triangles = renamed(mesh.triangles, firsts)};
    for (Triangle& t : whole.triangles) {
        for (std::uint32_t& corner : t) {
            if (names[corner] == no_index) names[corner] = add_point(whole, mesh.positions[corner]);
            corner = names[corner];
        }
    }
    return whole;
}

std::array<ClippedSolid, 2> split(const ClippedSolid& clipped, const ClipPlane& plane, const HullErrorMeter& solid) {
    std::array<ClippedSolid, 2> sides{ClippedSolid{.walls = clipped.walls}, ClippedSolid{.walls = clipped.walls}};
    sides[0].walls.push_back(plane);
    sides[1].walls.push_back({-plane.normal, -plane.offset});
    for (ClippedSolid& side : sides) {
        side.points.reserve(clipped.points.size());
        side.triangles.reserve(clipped.triangles.size());
    }

    std::vector<float> heights(clipped.points.size());
    std::vector<std::uint32_t> names(clipped.points.size());
    const auto side_of = [&](std::uint32_t point) -> ClippedSolid& { return sides[heights[point] > 0 ? 1 : 0]; };
    for (std::uint32_t p = 0; p < names.size(); ++p) {
        heights[p] = plane.height_of(clipped.points[p]);
        names[p] = add_point(side_of(p), clipped.points[p]);
    }
    const auto crossing = [&](std::uint32_t a, std::uint32_t b) {
        return glm::mix(clipped.points[a], clipped.points[b], heights[a] / (heights[a] - heights[b]));
    };

    for (const Triangle& given : clipped.triangles) {
        const bool first = heights[given[0]] > 0;
        const bool second = heights[given[1]] > 0;
        const bool third = heights[given[2]] > 0;
        if (first == second && second == third) {
            sides[first ? 1 : 0].triangles.push_back({names[given[0]], names[given[1]], names[given[2]]});
            continue;
        }
        const std::size_t alone = (first == third ? 1 : 0) + (first == second ? 2 : 0);
        const Triangle t{given[alone], given[(alone + 1) % 3], given[(alone + 2) % 3]};
        const Vec3 left = crossing(t[0], t[1]);
        const Vec3 right = crossing(t[0], t[2]);
        ClippedSolid& tip = side_of(t[0]);
        tip.triangles.push_back({names[t[0]], add_point(tip, left), add_point(tip, right)});
        ClippedSolid& base = side_of(t[1]);
        const std::uint32_t pivot = add_point(base, left);
        base.triangles.push_back({pivot, names[t[1]], names[t[2]]});
        base.triangles.push_back({pivot, names[t[2]], add_point(base, right)});
    }
    add_corners(clipped.walls, plane, solid, sides);
    return sides;
}

}  // namespace sunder
