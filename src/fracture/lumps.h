#pragma once

#include "core/disjoint_sets.h"
#include "fracture/cell_mesh.h"
#include "fracture/mesh_writer.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/piece.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// Whether a point is inside a closed mesh.
bool encloses(const Mesh& mesh, const DVec3& point);

/// Multiplies a piece's volume, mass and inertia, for solid that its mesh lacks or shares with another.
void scale_mass(Piece& piece, double factor);

/// As add_colliders(), for pieces that lie apart in memory.
Status add_colliders_to(std::span<Piece* const> pieces, const ColliderDef& def, Executor* executor);
Status add_missing_colliders(std::span<Piece> pieces, const ColliderDef& def, Executor* executor);

/// Moves a piece's origin to the centre of mass of its mesh, and sets its volume, mass and inertia.
void weigh(Piece& piece, double density);

/// Splits a closed cell mesh into pieces: one for each connected lump, with the cavities that are inside it.
class LumpSplitter {
public:
    /// `origin` is that of the cell meshes' space, in the source's. Lumps thinner than `tolerance` are rounding, not
    /// solid.
    LumpSplitter(const DVec3& origin, double tolerance, double density)
        : origin_(origin), tolerance_(tolerance), density_(density) {}

    /// Also tells the cell mesh's caps where they went.
    std::vector<Piece> split(CellMesh& cell_mesh, MeshWriter& writer, bool surely_connected);

private:
    void sort_into_shells(CellMesh& cell_mesh);

    DVec3 origin_;
    double tolerance_;
    double density_;

    DisjointSets sets_;
    std::vector<std::uint32_t> shell_of_point_;
    std::vector<std::uint32_t> shell_starts_;  ///< Into the cell mesh's triangles, and one more.
    std::vector<std::uint32_t> moved_to_;
    std::vector<CellTriangle> sorted_;
    std::vector<std::uint32_t> piece_of_shell_;
};

}  // namespace sunder
