// The stages of a repair, in the order in which they run. Each adds what it did to the report.
#pragma once

#include "mesh/repair/surface.h"
#include "sunder/mesh/repair.h"

namespace sunder {

/// Gives how many triangles had two corners at one position.
std::uint32_t drop_collapsed(Mesh& mesh);

/// Welds the near-duplicates among the vertices of open edges, and splits open edges at the vertices on them.
void close_cracks(Mesh& mesh, const Scale& scale, RepairReport& report);

/// Leaves one face where several have the same corners, or none where two solids meet. Gives the dropped faces that
/// were the backs of others.
Mesh drop_doubles(Mesh& mesh, RepairReport& report);

/// Makes neighbours agree on their winding, and pairs their edges. Fins come loose and inner walls are dropped.
Surface wind_consistently(Mesh mesh, RepairReport& report);

/// Makes the surface closed: by caps, or by walls if there is a thickness. Gives the sheets that are left over.
Mesh close_shells(Surface& surface, const Scale& scale, float thickness, RepairReport& report);

/// Turns the shells that are inside out, but not cavities, and makes normals agree with all the turned faces.
void face_outward(Surface& surface, const Scale& scale, RepairReport& report);

/// Joins closed shells that meet face to face, corner for corner. It only saves work for the next stage.
void glue_shells(Surface& surface, const Scale& scale, RepairReport& report);

/// Leaves only the faces that have nothing solid just outside them.
void unite_shells(Surface& surface, const Scale& scale, RepairReport& report);

}  // namespace sunder
