#pragma once

#include "fracture/cap_builder.h"
#include "fracture/diagram.h"
#include "fracture/lumps.h"
#include "fracture/rim_closer.h"
#include "fracture/skin_builder.h"

#include <optional>
#include <vector>

namespace sunder {

/// What one cell holds of the solid.
struct CellContents {
    std::vector<Piece> pieces;
    std::vector<Cap> caps;  ///< Their centres are in the space of the CutSurface.
    Mesh detail;            ///< In the space of the CutSurface.
};

/// Cuts cells out of a solid. It holds scratch memory, so each thread has its own.
class CellCutter {
public:
    CellCutter(const SolidData& solid, const Diagram& diagram, const Kernels& kernels, const CapStyle& style,
               double density);

    /// Nothing if every attempt met a tie.
    std::optional<CellContents> cut(std::uint32_t site);

private:
    bool build_cell_mesh(std::uint32_t site, std::uint32_t attempt);

    const SolidData& solid_;
    const Diagram& diagram_;
    ConvexCell cell_;
    CellMesh cell_mesh_;
    bool has_skin_ = false;
    CellSkinBuilder skin_;
    RimCloser rims_;
    CapBuilder caps_;
    LumpSplitter lumps_;
    MeshWriter writer_;
    MeshWriter detail_writer_;
};

}  // namespace sunder
