#include "sunder/mesh/polygon.h"

#include "core/errors.h"
#include "core/in_range.h"
#include "mesh/triangulator.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sunder {
namespace {

constexpr std::size_t most_points = 100'000;

/// A polygon's rings end to end, with the outline counter-clockwise and the holes clockwise.
struct Rings {
    std::vector<DVec2> points;
    std::vector<std::uint32_t> numbers;  ///< What each point's number was before its ring was turned round.
    std::vector<std::uint32_t> next;
    std::vector<std::uint32_t> ends;

    explicit Rings(const Polygon& polygon) {
        add(polygon.outline, 1);
        for (const std::vector<DVec2>& hole : polygon.holes) add(hole, -1);
    }

    void add(const std::vector<DVec2>& ring, double sense) {
        const auto first = static_cast<std::uint32_t>(points.size());
        const auto count = static_cast<std::uint32_t>(ring.size());
        const bool backwards = signed_area(ring) * sense < 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t source = backwards ? count - 1 - i : i;
            points.push_back(ring[source]);
            numbers.push_back(first + source);
            next.push_back(first + (i + 1) % count);
        }
        ends.push_back(first + count);
    }

    std::span<const Triangle> triangles(Triangulator& triangulator) const {
        double reach = 0;
        for (const DVec2& point : points) reach = std::max(reach, length_squared(point - points[0]));
        return triangulator.run(points, ends, 1e-9 * std::sqrt(reach));
    }
};

bool segments_meet(const DVec2& a, const DVec2& b, const DVec2& c, const DVec2& d) {
    const DVec2 gap = glm::max(glm::min(a, b) - glm::max(c, d), glm::min(c, d) - glm::max(a, b));
    return gap.x <= 0 && gap.y <= 0 && turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

/// Sweeps the edges from left to right, so that only those that overlap along X are compared.
Status check_crossings(const Rings& rings) {
    const auto left = [&](std::uint32_t e) { return std::min(rings.points[e].x, rings.points[rings.next[e]].x); };
    std::vector<std::uint32_t> edges(rings.points.size());
    std::iota(edges.begin(), edges.end(), 0U);
    std::ranges::sort(edges, {}, [&](std::uint32_t e) { return std::tuple(left(e), e); });

    for (std::size_t i = 0; i < edges.size(); ++i) {
        const std::uint32_t e = edges[i];
        const DVec2& a = rings.points[e];
        const DVec2& b = rings.points[rings.next[e]];
        const DVec2& after = rings.points[rings.next[rings.next[e]]];
        if (a == b) return invalid("the outline repeats the point (", a.x, ", ", a.y, ")");
        bool crosses = turn(a, b, after) == 0 && glm::dot(b - a, after - b) < 0;
        for (std::size_t j = i + 1; !crosses && j < edges.size() && left(edges[j]) <= std::max(a.x, b.x); ++j) {
            const std::uint32_t f = edges[j];
            crosses = rings.next[e] != f && rings.next[f] != e &&
                      segments_meet(a, b, rings.points[f], rings.points[rings.next[f]]);
        }
        if (crosses) {
            return invalid("the outline crosses itself or a hole, on the edge from (", a.x, ", ", a.y, ") to (", b.x,
                           ", ", b.y, ")");
        }
    }
    return {};
}

Status check_ring(const std::vector<DVec2>& ring) {
    if (ring.size() < 3) return invalid("an outline or hole needs at least 3 points, not ", ring.size());
    for (const DVec2& point : ring) {
        if (!in_range(point)) {
            return invalid("the outline has a point that is NaN or too far away: (", point.x, ", ", point.y, ")");
        }
    }
    return {};
}

void add_vertex(Mesh& mesh, const DVec2& point, float z, const Vec3& normal, const Vec2& uv) {
    mesh.positions.emplace_back(Vec2(point), z);
    mesh.normals.push_back(normal);
    mesh.uv_sets[0].push_back(uv);
}

void add_triangle(Mesh& mesh, const Triangle& triangle, std::uint16_t group) {
    mesh.triangles.push_back(triangle);
    mesh.groups.push_back(group);
}

}  // namespace

double signed_area(std::span<const DVec2> ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += turn(ring[0], ring[i - 1], ring[i]);
    return twice / 2;
}

double area(const Polygon& polygon) {
    double total = std::abs(signed_area(polygon.outline));
    for (const std::vector<DVec2>& hole : polygon.holes) total -= std::abs(signed_area(hole));
    return total;
}

bool contains(std::span<const DVec2> ring, const DVec2& point) {
    bool inside = false;
    for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        const DVec2& a = ring[before];
        const DVec2& b = ring[i];
        if ((a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

Status validate(const Polygon& polygon) {
    std::size_t count = polygon.outline.size();
    SUNDER_TRY(check_ring(polygon.outline));
    for (const std::vector<DVec2>& hole : polygon.holes) {
        SUNDER_TRY(check_ring(hole));
        count += hole.size();
    }
    if (count > most_points) {
        return fail(ErrorCode::limit_exceeded, "the outline has ", count, " points; the limit is ", most_points);
    }
    SUNDER_TRY(check_crossings(Rings(polygon)));

    for (std::size_t i = 0; i < polygon.holes.size(); ++i) {
        const DVec2& point = polygon.holes[i][0];
        if (!contains(polygon.outline, point)) return invalid("hole ", i, " is outside the outline");
        for (std::size_t j = 0; j < polygon.holes.size(); ++j) {
            if (j != i && contains(polygon.holes[j], point)) return invalid("hole ", i, " is inside hole ", j);
        }
    }
    if (!(area(polygon) > 0)) return invalid("the outline has no area");
    return {};
}

Result<std::vector<Triangle>> triangulate(const Polygon& polygon) {
    SUNDER_TRY(validate(polygon));
    const Rings rings(polygon);
    Triangulator triangulator;
    std::vector<Triangle> triangles;
    for (const Triangle& t : rings.triangles(triangulator)) {
        triangles.push_back({rings.numbers[t[0]], rings.numbers[t[1]], rings.numbers[t[2]]});
    }
    return triangles;
}

Result<Mesh> extrude(const Polygon& polygon, float thickness) {
    SUNDER_TRY(require_positive("the thickness", thickness));
    SUNDER_TRY(validate(polygon));
    const Rings rings(polygon);
    const auto count = static_cast<std::uint32_t>(rings.points.size());
    const float half = thickness / 2;

    Mesh mesh;
    mesh.uv_sets.resize(1);
    for (const DVec2& point : rings.points) add_vertex(mesh, point, half, {0, 0, 1}, Vec2(point.x, -point.y));
    for (const DVec2& point : rings.points) add_vertex(mesh, point, -half, {0, 0, -1}, Vec2(-point));
    Triangulator triangulator;
    for (const Triangle& t : rings.triangles(triangulator)) {
        add_triangle(mesh, t, front_group);
        add_triangle(mesh, {count + t[0], count + t[2], count + t[1]}, back_group);
    }

    double along = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        const DVec2& a = rings.points[i];
        const DVec2& b = rings.points[rings.next[i]];
        const double length = glm::length(b - a);
        const Vec3 normal((b.y - a.y) / length, (a.x - b.x) / length, 0);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        add_vertex(mesh, a, half, normal, Vec2(along, 0));
        add_vertex(mesh, a, -half, normal, Vec2(along, thickness));
        along += length;
        add_vertex(mesh, b, -half, normal, Vec2(along, thickness));
        add_vertex(mesh, b, half, normal, Vec2(along, 0));
        add_triangle(mesh, {first, first + 1, first + 2}, edge_group);
        add_triangle(mesh, {first, first + 2, first + 3}, edge_group);
    }
    return mesh;
}

}  // namespace sunder
