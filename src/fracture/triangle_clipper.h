#pragma once

#include "fracture/convex_cell.h"
#include "fracture/cut_surface.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Finds the triangles of a surface that reach into a cell, and clips those that leave it.
class TriangleClipper {
public:
    /// A corner of a clipped triangle.
    struct Corner {
        DVec3 probe;
        DVec2 weights;       ///< Of the triangle's second and third vertices.
        std::uint32_t side;  ///< What the polygon follows from here: edge 0 to 2 of the triangle, or 3 + a face.

        bool follows_edge() const { return side < 3; }
        std::uint32_t face() const { return side - 3; }
    };

    /// Triangles from `first` up to `end`.
    struct Run {
        std::uint32_t first;
        std::uint32_t end;
    };

    struct Straddler {
        std::uint32_t triangle;
        std::uint64_t faces;  ///< A bit for each face that it may cross. The last bit stands for all later faces too.
    };

    explicit TriangleClipper(const Kernels& kernels) : kernels_(kernels) {}

    /// Fills inside() and straddlers(). The cell must outlive their use.
    void gather(const CutSurface& surface, const ConvexCell& cell);

    /// In rising order.
    const std::vector<Run>& inside() const { return inside_; }
    std::size_t inside_count() const { return inside_count_; }
    const std::vector<Straddler>& straddlers() const { return straddlers_; }

    /// The polygon that is left, if any. It is good until the next call. Two triangles that share an edge find
    /// bit-equal points on it, and so agree on every later plane.
    std::span<const Corner> clip(const Triangle& vertices, std::uint64_t faces);

private:
    void add_inside(std::uint32_t first, std::uint32_t count);
    void gather_leaf(const BoxTree::Node& leaf, std::uint64_t crossed);
    std::uint32_t clip_by(std::uint32_t face, std::uint32_t count);

    Kernels kernels_;
    const CutSurface* surface_ = nullptr;
    const ConvexCell* cell_ = nullptr;
    PlaneLanes planes_;
    std::uint64_t unfiltered_ = 0;  ///< The last bit, in a cell with more faces than there are bits.
    std::vector<Run> inside_;
    std::size_t inside_count_ = 0;
    std::vector<Straddler> straddlers_;
    std::vector<Corner> polygon_;
    std::vector<Corner> spare_;
};

}  // namespace sunder
