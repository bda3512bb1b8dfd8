#pragma once

#include "core/disjoint_sets.h"
#include "fracture/cell_mesh.h"
#include "fracture/solid_data.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// Completes a cell mesh's rims into rings, by adding the stretches of the cell's edges that are inside the solid.
///
/// One ray cast tells whether one corner is inside. All else follows from counting piercings along the edges, so the
/// rings close whatever the geometry is. Where a surface crosses itself and wraps a place twice, or inside out, the
/// edges there are added twice, or backwards.
class RimCloser {
public:
    explicit RimCloser(const SolidData& solid) : solid_(solid) {}

    /// False if rounding left the surface and the cell at odds.
    [[nodiscard]] bool close(const ConvexCell& cell, CellMesh& cell_mesh);

private:
    /// A piercing, as one half-edge of the cell meets it.
    struct Stop {
        std::uint32_t edge;
        std::uint32_t rim;
        double along;
        int step;  ///< +1 into the solid, -1 out of it.
    };

    bool sort_stops(const ConvexCell& cell, const CellMesh& cell_mesh);
    void wind_corners(const ConvexCell& cell);
    void link_whole_cell(const ConvexCell& cell, CellMesh& cell_mesh) const;
    bool link_edges(const ConvexCell& cell, CellMesh& cell_mesh);
    bool link_edge(const ConvexCell& cell, std::uint32_t edge, CellMesh& cell_mesh);
    void collapse_short_edges(CellMesh& cell_mesh);

    const SolidData& solid_;
    std::vector<Stop> stops_;
    std::vector<std::uint32_t> first_stop_;  ///< For each half-edge, and one more.
    std::vector<int> windings_;              ///< For each corner.
    std::vector<std::uint32_t> first_rim_;   ///< For each corner. It has three rim corners for each wrap.
    std::vector<std::uint32_t> waiting_;
    DisjointSets merged_;
};

}  // namespace sunder
