#include "core/errors.h"
#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"
#include "sunder/mesh/repair.h"

#include <algorithm>

namespace sunder {

Result<ClosedMesh> pair_edges(Mesh mesh) {
    SUNDER_TRY(validate(mesh));
    std::vector<Triangle> welded = renamed(mesh.triangles, first_equal(mesh.positions));
    if (std::ranges::any_of(welded, is_collapsed)) {
        std::vector<std::uint32_t> kept;
        for (std::uint32_t t = 0; t < welded.size(); ++t) {
            if (!is_collapsed(welded[t])) kept.push_back(t);
        }
        keep_triangles(mesh, kept);
        std::erase_if(welded, is_collapsed);
    }
    if (mesh.empty()) return fail(ErrorCode::bad_mesh, "the mesh has no triangles");

    std::vector<std::uint32_t> twins = find_twins(welded, mesh.positions);
    if (const auto open = std::ranges::count(twins, no_index); open > 0) {
        return fail(ErrorCode::bad_mesh, "the mesh is not closed: ", open, " edges have no opposite; repair it first");
    }
    return ClosedMesh{std::move(mesh), std::move(twins), {}};
}

}  // namespace sunder
