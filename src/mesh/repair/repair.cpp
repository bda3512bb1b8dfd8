#include "sunder/mesh/repair.h"

#include "core/errors.h"
#include "sunder/mesh/mass.h"

namespace sunder {

Result<RepairedMesh> repair(const Mesh& mesh, const RepairDef& def) {
    SUNDER_TRY(require_not_negative("the thickness", def.thickness));
    Result<ClosedMesh> closed = pair_edges(mesh);
    SUNDER_TRY(closed);
    return RepairedMesh{*std::move(closed), {.volume = volume_properties(mesh).volume}};
}

}  // namespace sunder
