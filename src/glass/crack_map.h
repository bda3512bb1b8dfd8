// A pane as a half-edge map of cells, each of them a simple polygon. A shard is one cell, or several that are joined
// by seams or hairlines. The only changes are to put a vertex on an edge and to divide a cell along a path, so the
// cells always tile the pane. In a curved map they are also convex, and each lies in one face of the surface.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/polygon.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// A map's clearance, as a share of its size. That is over thirty times the rounding of a float.
inline constexpr double relative_clearance = 4e-6;

enum class EdgeKind : std::uint8_t {
    seam,      ///< Unbroken glass. Seams keep cells simple round holes, and are left where web shards merge.
    hairline,  ///< A crack that can be seen, but across which the glass holds.
    crack,
    frame,  ///< The outline of the pane.
    rim,    ///< The outline of a hole.
};

class CrackMap {
public:
    struct Vertex {
        DVec2 point{0};
        std::uint32_t edge = no_index;  ///< One that leaves it.
    };

    /// What a vertex of a curved map has besides.
    struct Relief {
        double z = 0;
        DVec3 through{0};  ///< From the front of the glass to its back.
    };

    /// A half-edge, with its cell on its left. Its twin is at its index with the lowest bit flipped.
    struct Edge {
        std::uint32_t from = 0;
        std::uint32_t next = 0;
        std::uint32_t previous = 0;
        std::uint32_t cell = no_index;  ///< None outside the pane.
        std::uint32_t hit = 0;          ///< The one that cracked it.
        EdgeKind kind = EdgeKind::seam;
    };

    struct Cell {
        std::uint32_t edge = 0;
        std::uint32_t shard = 0;
        std::uint32_t sibling = no_index;  ///< The next cell of the same shard.
        std::uint32_t face = 0;            ///< Of the surface.
    };

    /// `shape` is valid, with a counter-clockwise outline and clockwise holes. All its cells are in shard 0, in order.
    static Result<CrackMap> create(const Polygon& shape, double clearance);

    std::vector<Vertex> vertices;
    std::vector<Edge> edges;
    std::vector<Cell> cells;
    /// No crack comes nearer than this to an edge or vertex without meeting it. It is far above the rounding of a
    /// float, so cells are still simple polygons in a mesh.
    double clearance = 0;
    std::vector<Relief> reliefs;  ///< For each vertex. Empty in a flat map.
    double thickness = 0;         ///< Of a curved map: the mean.

    bool is_curved() const { return !reliefs.empty(); }
    /// In a flat map these are its middle, and zero.
    DVec3 front(std::uint32_t vertex) const { return {vertices[vertex].point, is_curved() ? reliefs[vertex].z : 0}; }
    DVec3 through(std::uint32_t vertex) const { return is_curved() ? reliefs[vertex].through : DVec3(0); }

    static std::uint32_t twin(std::uint32_t edge) { return edge ^ 1U; }
    const DVec2& start(std::uint32_t edge) const { return vertices[edges[edge].from].point; }
    const DVec2& end(std::uint32_t edge) const { return start(twin(edge)); }
    double length(std::uint32_t edge) const {
        return glm::distance(front(edges[edge].from), front(edges[twin(edge)].from));
    }
    bool stops_cracks(std::uint32_t edge) const { return edges[edge].kind >= EdgeKind::crack; }
    bool is_visible(std::uint32_t edge) const {
        return edges[edge].kind == EdgeKind::crack || edges[edge].kind == EdgeKind::hairline;
    }

    /// The shard on the left of an edge, or none.
    std::uint32_t shard_at(std::uint32_t edge) const {
        return edges[edge].cell == no_index ? no_index : cells[edges[edge].cell].shard;
    }
    bool is_border(std::uint32_t edge) const { return shard_at(edge) != shard_at(twin(edge)); }

    template <class Visit>
    void for_edges_of(std::uint32_t cell, Visit visit) const {
        std::uint32_t edge = cells[cell].edge;
        do {
            visit(edge);
            edge = edges[edge].next;
        } while (edge != cells[cell].edge);
    }

    /// Visits the edges of all the cells of the shard whose first cell is `first_cell`.
    template <class Visit>
    void for_edges_in(std::uint32_t first_cell, Visit visit) const {
        for (std::uint32_t cell = first_cell; cell != no_index; cell = cells[cell].sibling) for_edges_of(cell, visit);
    }

    /// Visits those that bound it.
    template <class Visit>
    void for_border_of(std::uint32_t first_cell, Visit visit) const {
        for_edges_in(first_cell, [&](std::uint32_t edge) {
            if (is_border(edge)) visit(edge);
        });
    }

    /// The first edge out of a vertex that passes `test`, or none.
    template <class Test>
    std::uint32_t find_edge_from(std::uint32_t vertex, Test test) const {
        std::uint32_t edge = vertices[vertex].edge;
        do {
            if (test(edge)) return edge;
            edge = twin(edges[edge].previous);
        } while (edge != vertices[vertex].edge);
        return no_index;
    }

    bool contains(std::uint32_t cell, const DVec2& point) const;

    /// Which of a shard's cells holds a point, if any.
    std::uint32_t cell_at(std::uint32_t first_cell, const DVec2& point) const;

    struct Measure {
        double area = 0;  ///< In a curved map, the volume over the thickness.
        DVec3 moment{0};  ///< The area times its centre.

        DVec3 center() const { return moment / area; }
        void operator+=(const Measure& other) {
            area += other.area;
            moment += other.moment;
        }
    };
    Measure measure(std::uint32_t cell) const;

    /// The rings round a shard.
    Polygon outline(std::uint32_t first_cell) const;

    void mark(std::uint32_t edge, EdgeKind kind, std::uint32_t hit);

    /// Puts a vertex on an edge, which keeps its start. Returns the edge that goes on from the new vertex.
    std::uint32_t split_edge(std::uint32_t edge, const DVec2& point);
    std::uint32_t split_curved_edge(std::uint32_t edge, double share);

    /// Cracks a cell from the start of one of its edges, through `bends`, to the start of another. The bends become
    /// the last vertices, in order, and the new cell joins the shard of the old one.
    void divide_cell(std::uint32_t from_edge, std::span<const DVec2> bends, std::uint32_t to_edge, std::uint32_t hit);

    /// For building a map. A new edge is in no ring until it is linked.
    std::uint32_t add_edge(std::uint32_t from, std::uint32_t to, EdgeKind kind, std::uint32_t hit);
    void link(std::uint32_t edge, std::uint32_t next);

private:
    void add_ring(std::span<const DVec2> ring, EdgeKind kind);
};

}  // namespace sunder
