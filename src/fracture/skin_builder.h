#pragma once

#include "fracture/cell_mesh.h"
#include "fracture/solid_data.h"
#include "fracture/triangle_clipper.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// Puts the part of the solid's surface that is inside a cell into a cell mesh, with the rims where it leaves the cell.
///
/// A new point is named by what made it, never by where it is: a half-edge that enters the cell, or a triangle and
/// two faces. Triangles that meet there therefore share it, however close other points are.
class CellSkinBuilder {
public:
    CellSkinBuilder(const SolidData& solid, const Kernels& kernels) : solid_(solid), clipper_(kernels) {}

    /// The cell mesh must be empty. False if rounding left the rims at odds with each other.
    [[nodiscard]] bool add_surface(const ConvexCell& cell, CellMesh& cell_mesh);

    /// The flat details in the cell. They have no rims.
    void add_detail(const ConvexCell& cell, CellMesh& cell_mesh);

private:
    /// Where an edge of the solid crosses a face.
    struct Crossing {
        std::uint32_t entering_edge = no_index;
        std::uint32_t vertex = 0;
        std::uint32_t rim = 0;
        std::uint32_t uses = 0;
    };

    /// A corner of the polygon at hand.
    struct Placed {
        std::uint32_t vertex;
        std::uint32_t rim_before;  ///< On the face that the polygon follows up to here, if it does.
        std::uint32_t rim_after;
    };

    using Corner = TriangleClipper::Corner;

    void add_whole_triangles(CellMesh& cell_mesh);
    std::uint32_t add_kept_vertex(std::uint32_t source, CellMesh& cell_mesh);
    std::uint32_t kept_vertex(std::uint32_t source, CellMesh& cell_mesh);
    bool add_polygon(std::uint32_t triangle, std::span<const Corner> polygon, CellMesh& cell_mesh);
    Placed place_on_edge(std::uint32_t edge, bool entering, std::uint32_t face, const Corner& corner,
                         CellMesh& cell_mesh);
    Crossing& crossing_of(std::uint32_t entering_edge);
    void grow_crossings(std::size_t more);
    void forget(const CellMesh& cell_mesh);

    const SolidData& solid_;
    TriangleClipper clipper_;
    std::vector<std::uint32_t> cell_vertex_of_;  ///< For each vertex of the solid.
    std::vector<std::uint32_t> cell_point_of_;   ///< For each of its points.
    std::vector<Crossing> crossings_;            ///< A hash table.
    std::uint32_t crossing_count_ = 0;
    std::uint32_t unpaired_ = 0;
    std::vector<Placed> placed_;
};

}  // namespace sunder
