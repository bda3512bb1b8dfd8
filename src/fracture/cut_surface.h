#pragma once

#include "fracture/kernels.h"
#include "mesh/box_tree.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// What cutting needs to know about a mesh, with `origin` moved to zero.
///
/// Which side of a plane a vertex is on is decided at its `probe`, a hair's breadth inside the solid. A plane that
/// runs along a face therefore passes outside it, and leaves no skin of zero thickness. Pieces keep the true positions.
struct CutSurface {
    DVec3 origin{0};
    double radius = 0;  ///< Of a ball about the origin that holds the mesh.

    /// Vertices that seams have split are one point.
    std::vector<std::uint32_t> point_of_vertex;
    std::vector<DVec3> probes;  ///< For each point.

    BoxTree tree;  ///< Over the triangles' probes. The mesh's triangles are in the tree's order.
    TriangleLanes lanes;
    /// Vertices are in order of first use. For each triangle, and one more: how many the triangles before it use.
    std::vector<std::uint32_t> first_new_vertex;

    /// Points that are nearer than this become one.
    double tolerance() const { return 1e-6 * radius; }

    const DVec3& probe(std::uint32_t vertex) const { return probes[point_of_vertex[vertex]]; }
};

/// Sorts the mesh's triangles and vertices by place, and `twins` with them. A mesh with no inside has no twins.
CutSurface index_surface(Mesh& mesh, std::vector<std::uint32_t>& twins, const DVec3& origin, double radius);

/// How many times the surface wraps round a point of its own space: one inside the solid, zero outside.
int winding_at(const Mesh& mesh, const CutSurface& surface, const DVec3& point);

/// A distance within which the surface surely does not come to a point of its own space, and at most `limit`.
double clearance_at(const Mesh& mesh, const CutSurface& surface, const DVec3& point, double limit);

}  // namespace sunder
