// The stages of a repair, in the order in which they run. Each adds what it did to the report.
#pragma once

#include "mesh/repair/surface.h"
#include "mesh/repair/two_sided.h"
#include "sunder/mesh/repair.h"

namespace sunder {

/// Gives how many triangles had two corners at one position.
std::uint32_t drop_collapsed(Mesh& mesh);

/// Welds the near-duplicates among the vertices of open edges, and splits open edges at the vertices on them.
void close_cracks(Mesh& mesh, const Scale& scale, RepairReport& report);

/// Faces that are no part of the closed surface, but may yet be seen.
struct SpareFaces {
    Mesh backs;       ///< Of faces that are still in the mesh.
    Mesh partitions;  ///< They seemed to lie where two solids meet.
    Mesh overlays;    ///< See-through faces that were drawn over others with the same corners.
};

/// Leaves one face where several have the same corners, or none where two solids meet.
void drop_doubles(Mesh& mesh, const RepairDef& def, SpareFaces& spare, RepairReport& report);

/// Makes neighbours agree on their winding, and pairs their edges. Fins come loose and inner walls are dropped.
Surface wind_consistently(Mesh mesh, SpareFaces& spare, RepairReport& report);

/// Makes the surface closed: by caps, or by walls if there is a thickness or a cap would hide something. Gives the
/// sheets and outlines that are left over.
Mesh close_shells(Surface& surface, const TwoSided& two_sided, const RepairDef& def, const Scale& scale,
                  RepairReport& report);

/// Turns the shells that are inside out, but not cavities, and makes normals agree with all the turned faces.
void face_outward(Surface& surface, const TwoSided& two_sided, const Scale& scale, RepairReport& report);

/// Joins closed shells that meet face to face, corner for corner. It only saves work for the next stage.
void glue_shells(Surface& surface, const Scale& scale, RepairReport& report);

/// Leaves only the faces that have nothing solid just outside them.
void unite_shells(Surface& surface, const Scale& scale, RepairReport& report);

}  // namespace sunder
