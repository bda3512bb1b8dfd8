// Which triangles meet along which edges. Half-edge 3t + k runs from corner k of triangle t to the next corner.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

constexpr std::uint32_t next_half_edge(std::uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

constexpr std::uint32_t previous_half_edge(std::uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

inline std::uint32_t tail_of(std::span<const Triangle> triangles, std::uint32_t edge) {
    return triangles[edge / 3][edge % 3];
}

inline std::uint32_t head_of(std::span<const Triangle> triangles, std::uint32_t edge) {
    return tail_of(triangles, next_half_edge(edge));
}

/// True if two corners are one vertex.
inline bool is_collapsed(const Triangle& t) {
    return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
}

/// The outward normal, as long as twice the area.
template <class Points>
DVec3 area_normal(const Points& points, const Triangle& t) {
    const DVec3 a(points[t[0]]);
    return glm::cross(DVec3(points[t[1]]) - a, DVec3(points[t[2]]) - a);
}

/// In radians, at the tail of a half-edge.
double corner_angle(std::span<const Vec3> positions, std::span<const Triangle> triangles, std::uint32_t corner);

/// For each position, the first one that equals it.
std::vector<std::uint32_t> first_equal(std::span<const Vec3> positions);

/// The triangles with each vertex `v` replaced by `names[v]`.
std::vector<Triangle> renamed(std::span<const Triangle> triangles, std::span<const std::uint32_t> names);

/// The half-edges of triangles, grouped by the two vertices that they join.
class EdgeTable {
public:
    EdgeTable(std::span<const Triangle> triangles, std::size_t vertex_count);

    /// Calls `visit(half_edges)` once for each pair of joined vertices, with a span in rising order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t e = 0; e + 1 < starts_.size(); ++e) {
            visit(std::span(half_edges_).subspan(starts_[e], starts_[e + 1] - starts_[e]));
        }
    }

private:
    std::vector<std::uint32_t> half_edges_;
    std::vector<std::uint32_t> starts_;
};

/// Makes twins of the half-edges along one edge, if they are two and run opposite ways.
inline void pair_if_opposite(std::span<const std::uint32_t> edges, std::span<const Triangle> triangles,
                             std::vector<std::uint32_t>& twins) {
    if (edges.size() != 2 || tail_of(triangles, edges[0]) == tail_of(triangles, edges[1])) return;
    twins[edges[0]] = edges[1];
    twins[edges[1]] = edges[0];
}

/// The twin of each half-edge of welded triangles, or `no_index`. Where more than two meet, those that hold one
/// wedge of solid between them are paired, so solids that only touch stay apart.
std::vector<std::uint32_t> find_twins(std::span<const Triangle> triangles, std::span<const Vec3> positions);

/// Triangles in sets, numbered in order of their first triangles.
struct Components {
    std::vector<std::uint32_t> of_triangle;
    std::uint32_t count = 0;

    std::vector<std::vector<std::uint32_t>> members() const;
};

/// The sets of triangles that are joined through twins.
Components connected_components(std::span<const std::uint32_t> twins);

}  // namespace sunder
