#include "core/errors.h"
#include "mesh/half_edges.h"
#include "mesh/repair/stages.h"
#include "sunder/mesh/repair.h"

#include <algorithm>

namespace sunder {

Result<ClosedMesh> pair_edges(Mesh mesh) {
    SUNDER_TRY(validate(mesh));
    drop_collapsed(mesh);
    if (mesh.empty()) return fail(ErrorCode::bad_mesh, "the mesh has no triangles");

    std::vector<std::uint32_t> twins = find_twins(renamed(mesh.triangles, first_equal(mesh.positions)), mesh.positions);
    if (const auto open = std::ranges::count(twins, no_index); open > 0) {
        return fail(ErrorCode::bad_mesh, "the mesh is not closed: ", open, " edges have no opposite; repair it first");
    }
    return ClosedMesh{std::move(mesh), std::move(twins), {}};
}

}  // namespace sunder
