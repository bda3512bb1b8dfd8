#include "glass/crack_map.h"

#include "core/disjoint_sets.h"
#include "core/errors.h"
#include "glass/curved/wall.h"
#include "glass/plane_geometry.h"

#include <algorithm>
#include <map>
#include <utility>

namespace sunder {
namespace {

using Ring = std::vector<std::uint32_t>;
using Ends = std::pair<std::uint32_t, std::uint32_t>;

/// Joins `other` to `ring` across their edge from `a` to `b`, unless they also touch somewhere else.
bool join_rings(Ring& ring, Ring& other, std::uint32_t a, std::uint32_t b, std::vector<bool>& in_ring) {
    for (const std::uint32_t vertex : ring) in_ring[vertex] = true;
    const auto shared = std::ranges::count_if(other, [&](std::uint32_t vertex) { return in_ring[vertex]; });
    for (const std::uint32_t vertex : ring) in_ring[vertex] = false;
    if (shared != 2) return false;
    std::ranges::rotate(ring, std::ranges::find(ring, b));
    std::ranges::rotate(other, std::ranges::find(other, a));
    ring.insert(ring.end(), other.begin() + 1, other.end() - 1);
    other.clear();
    return true;
}

/// Merges triangles into a few simple polygons, across the longest diagonals first so that short seams remain.
std::vector<Ring> simple_cells(std::span<const Triangle> triangles, std::span<const CrackMap::Vertex> vertices) {
    std::vector<Ring> rings;
    std::map<Ends, std::uint32_t> triangle_at;
    for (const Triangle& triangle : triangles) {
        for (int k = 0; k < 3; ++k) triangle_at[{triangle[k], triangle[(k + 1) % 3]}] = rings.size();
        rings.emplace_back(triangle.begin(), triangle.end());
    }
    std::vector<std::pair<double, Ends>> diagonals;
    for (const auto& [ends, triangle] : triangle_at) {
        const auto [a, b] = ends;
        if (a > b || !triangle_at.contains({b, a})) continue;
        diagonals.emplace_back(-length_squared(vertices[a].point - vertices[b].point), ends);
    }
    std::ranges::sort(diagonals);

    DisjointSets sets(rings.size());
    std::vector<bool> in_ring(vertices.size());
    for (const auto& [order, ends] : diagonals) {
        const auto [a, b] = ends;
        const std::uint32_t left = sets.find(triangle_at[{a, b}]);
        const std::uint32_t right = sets.find(triangle_at[{b, a}]);
        if (left == right || !join_rings(rings[left], rings[right], a, b, in_ring)) continue;
        sets.join(left, right);
        if (right < left) std::swap(rings[left], rings[right]);
    }
    std::erase_if(rings, [](const Ring& ring) { return ring.empty(); });
    return rings;
}

CrackMap::Measure measure_curved(const CrackMap& map, std::uint32_t cell) {
    // So that even a face with no area has a centre.
    const double trace = 1e-6 * map.clearance * map.clearance;
    CrackMap::Measure measure{trace, map.front(map.edges[map.cells[cell].edge].from) * trace};
    sample_wall(map, cell, [&](const DVec3& point, double volume) {
        measure += {volume / map.thickness, point * (volume / map.thickness)};
    });
    return measure;
}

}  // namespace

Result<CrackMap> CrackMap::create(const Polygon& shape, double clearance) {
    CrackMap map;
    map.clearance = clearance;
    map.add_ring(shape.outline, EdgeKind::frame);
    for (const std::vector<DVec2>& hole : shape.holes) map.add_ring(hole, EdgeKind::rim);
    if (shape.holes.empty()) {
        map.cells.emplace_back();
        map.for_edges_of(0, [&](std::uint32_t edge) { map.edges[edge].cell = 0; });
        return map;
    }

    const Result<std::vector<Triangle>> triangles = triangulate(shape);
    SUNDER_TRY(triangles);
    std::map<Ends, std::uint32_t> seams;
    const auto edge_between = [&](std::uint32_t a, std::uint32_t b) {
        if (map.edges[twin(2 * a)].from == b) return 2 * a;
        if (const auto found = seams.find({b, a}); found != seams.end()) return twin(found->second);
        return seams[{a, b}] = map.add_edge(a, b, EdgeKind::seam, 0);
    };
    for (const Ring& ring : simple_cells(*triangles, map.vertices)) {
        const auto cell = static_cast<std::uint32_t>(map.cells.size());
        Ring sides;
        for (std::size_t i = 0; i < ring.size(); ++i)
            sides.push_back(edge_between(ring[i], ring[(i + 1) % ring.size()]));
        for (std::size_t i = 0; i < sides.size(); ++i) {
            map.link(sides[i], sides[(i + 1) % sides.size()]);
            map.edges[sides[i]].cell = cell;
        }
        if (cell > 0) map.cells.back().sibling = cell;
        map.cells.push_back({.edge = sides[0]});
    }
    return map;
}

bool CrackMap::contains(std::uint32_t cell, const DVec2& point) const {
    bool inside = false;
    for_edges_of(cell, [&](std::uint32_t edge) { inside ^= flat::passes_right_of(point, start(edge), end(edge)); });
    return inside;
}

std::uint32_t CrackMap::cell_at(std::uint32_t first_cell, const DVec2& point) const {
    for (std::uint32_t cell = first_cell; cell != no_index; cell = cells[cell].sibling) {
        if (contains(cell, point)) return cell;
    }
    return no_index;
}

CrackMap::Measure CrackMap::measure(std::uint32_t cell) const {
    if (is_curved()) return measure_curved(*this, cell);
    const DVec2 origin = start(cells[cell].edge);
    double twice_area = 0;
    DVec2 sum{0};
    for_edges_of(cell, [&](std::uint32_t edge) {
        const DVec2 p = start(edge) - origin;
        const DVec2 q = end(edge) - origin;
        twice_area += flat::cross(p, q);
        sum += flat::cross(p, q) * (p + q);
    });
    return {twice_area / 2, DVec3(sum / 6.0 + origin * (twice_area / 2), 0)};
}

Polygon CrackMap::outline(std::uint32_t first_cell) const {
    std::vector<std::uint32_t> border;
    for_border_of(first_cell, [&](std::uint32_t edge) { border.push_back(edge); });
    std::ranges::sort(border);
    std::vector<bool> taken(border.size());

    Polygon polygon;
    for (std::size_t i = 0; i < border.size(); ++i) {
        if (taken[i]) continue;
        std::vector<DVec2> ring;
        std::uint32_t edge = border[i];
        do {
            taken[std::ranges::lower_bound(border, edge) - border.begin()] = true;
            ring.push_back(start(edge));
            edge = edges[edge].next;
            while (!is_border(edge)) edge = edges[twin(edge)].next;
        } while (edge != border[i]);
        (signed_area(ring) > 0 ? polygon.outline : polygon.holes.emplace_back()) = std::move(ring);
    }
    return polygon;
}

void CrackMap::mark(std::uint32_t edge, EdgeKind kind, std::uint32_t hit) {
    edges[edge].kind = edges[twin(edge)].kind = kind;
    edges[edge].hit = edges[twin(edge)].hit = hit;
}

std::uint32_t CrackMap::split_edge(std::uint32_t edge, const DVec2& point) {
    const Edge forward = edges[edge];
    const Edge back = edges[twin(edge)];
    const auto middle = static_cast<std::uint32_t>(vertices.size());
    const std::uint32_t rest = add_edge(middle, back.from, forward.kind, forward.hit);
    vertices.push_back({point, rest});
    vertices[back.from].edge = twin(rest);
    edges[twin(edge)].from = middle;
    edges[rest].cell = forward.cell;
    edges[twin(rest)].cell = back.cell;
    link(edge, rest);
    link(rest, forward.next);
    link(back.previous, twin(rest));
    link(twin(rest), twin(edge));
    return rest;
}

std::uint32_t CrackMap::split_curved_edge(std::uint32_t edge, double share) {
    const std::uint32_t from = edges[edge].from;
    const std::uint32_t to = edges[twin(edge)].from;
    const DVec3 point = glm::mix(front(from), front(to), share);
    reliefs.push_back({point.z, glm::mix(through(from), through(to), share)});
    return split_edge(edge, DVec2(point));
}

void CrackMap::divide_cell(std::uint32_t from_edge, std::span<const DVec2> bends, std::uint32_t to_edge,
                           std::uint32_t hit) {
    const std::uint32_t cell = edges[from_edge].cell;
    const std::uint32_t before_end = edges[to_edge].previous;
    std::uint32_t left = edges[from_edge].previous;
    std::uint32_t right = from_edge;
    std::uint32_t vertex = edges[from_edge].from;
    for (std::size_t i = 0; i <= bends.size(); ++i) {
        const std::uint32_t next = i < bends.size() ? static_cast<std::uint32_t>(vertices.size()) : edges[to_edge].from;
        const std::uint32_t edge = add_edge(vertex, next, EdgeKind::crack, hit);
        if (i < bends.size()) vertices.push_back({bends[i], twin(edge)});
        edges[edge].cell = cell;
        link(left, edge);
        link(twin(edge), right);
        left = edge;
        right = twin(edge);
        vertex = next;
    }
    link(left, to_edge);
    link(before_end, right);

    const auto added = static_cast<std::uint32_t>(cells.size());
    cells.push_back({from_edge, cells[cell].shard, cells[cell].sibling, cells[cell].face});
    cells[cell].edge = to_edge;
    cells[cell].sibling = added;
    for_edges_of(added, [&](std::uint32_t edge) { edges[edge].cell = added; });
}

std::uint32_t CrackMap::add_edge(std::uint32_t from, std::uint32_t to, EdgeKind kind, std::uint32_t hit) {
    edges.push_back({.from = from, .hit = hit, .kind = kind});
    edges.push_back({.from = to, .hit = hit, .kind = kind});
    return static_cast<std::uint32_t>(edges.size() - 2);
}

/// The edge that leaves vertex `v` along a ring is edge `2 v`.
void CrackMap::add_ring(std::span<const DVec2> ring, EdgeKind kind) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    const auto count = static_cast<std::uint32_t>(ring.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        vertices.push_back({ring[i], add_edge(first + i, first + (i + 1) % count, kind, 0)});
    }
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t edge = 2 * (first + i);
        const std::uint32_t next = 2 * (first + (i + 1) % count);
        link(edge, next);
        link(twin(next), twin(edge));
    }
}

void CrackMap::link(std::uint32_t edge, std::uint32_t next) {
    edges[edge].next = next;
    edges[next].previous = edge;
}

}  // namespace sunder
