#pragma once

#include "fracture/cell_mesh.h"
#include "mesh/triangulator.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Fills a cell mesh's closed rims with triangles.
class CapBuilder {
public:
    CapBuilder(double tolerance, const std::optional<DVec3>& grain) : tolerance_(tolerance), grain_(grain) {}

    /// False if the rims are not rings.
    [[nodiscard]] bool add_caps(const ConvexCell& cell, CellMesh& cell_mesh);

    /// For each shared face of the cell that add_caps() was given.
    std::span<const FaceAxes> axes() const { return axes_; }

private:
    struct Ring {
        std::uint32_t face;
        std::uint32_t first;  ///< Into `points_` and `flat_`.
        std::uint32_t count;
        double area;                 ///< Below zero for a hole.
        std::uint32_t next_in_face;  ///< Another ring of the same face, or no_index.
        std::uint32_t outline;       ///< The ring that this hole is in, or no_index.
    };

    bool trace_rings(const ConvexCell& cell, CellMesh& cell_mesh);
    void find_outline(Ring& hole) const;
    void add_cap(const ConvexCell& cell, std::uint32_t outline, CellMesh& cell_mesh);
    void add_ring(const Ring& ring, CellMesh& cell_mesh);
    std::span<const DVec2> flat_points(const Ring& ring) const { return {flat_.data() + ring.first, ring.count}; }

    double tolerance_;
    std::optional<DVec3> grain_;
    std::vector<FaceAxes> axes_;
    std::vector<Ring> rings_;
    std::vector<std::uint32_t> first_in_face_;
    std::vector<std::uint32_t> points_;
    std::vector<DVec2> flat_;

    std::vector<DVec2> polygon_;
    std::vector<std::uint32_t> ring_ends_;
    Triangulator triangulator_;
};

}  // namespace sunder
