#include "sunder/mesh/repair.h"

#include "core/errors.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/stages.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

/// Counts the edges that are amiss, and pairs those that have two faces which agree.
std::vector<std::uint32_t> survey(const Mesh& mesh, RepairReport& report) {
    const std::vector<Triangle> welded = renamed(mesh.triangles, first_equal(mesh.positions));
    std::vector<std::uint32_t> twins(3 * welded.size(), no_index);
    EdgeTable(welded, mesh.positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
        report.open_edges += edges.size() == 1 ? 1 : 0;
        report.non_manifold_edges += edges.size() > 2 ? 1 : 0;
        pair_if_opposite(edges, welded, twins);
    });
    return twins;
}

/// Gives flat details back the reverse sides that were dropped as doubles, so that a leaf shows from both sides.
void restore_backs(Mesh& detail, const Mesh& backs, RepairReport& report) {
    if (detail.empty() || backs.empty()) return;
    const std::size_t fronts = detail.triangles.size();
    append(detail, backs);
    std::vector<Triangle> welded = renamed(detail.triangles, first_equal(detail.positions));
    for (Triangle& corners : welded) std::ranges::sort(corners);
    const auto first_back = welded.begin() + static_cast<std::ptrdiff_t>(fronts);
    std::sort(welded.begin(), first_back);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t t = 0; t < welded.size(); ++t) {
        if (t < fronts || std::binary_search(welded.begin(), first_back, welded[t])) kept.push_back(t);
    }
    report.doubled_faces -= static_cast<std::uint32_t>(kept.size() - fronts);
    detail = submesh(std::move(detail), kept);
}

RepairedMesh finish(Surface surface, const std::vector<Shell>& shells, Mesh detail, RepairReport report) {
    if (report.repaired()) drop_unused_vertices(surface.mesh);
    for (const Shell& shell : shells) {
        ++(shell.volume > 0 ? report.parts : report.cavities);
        report.volume += shell.volume;
    }
    return {{std::move(surface.mesh), std::move(surface.twins), std::move(detail)}, report};
}

RepairedMesh run_stages(Mesh mesh, float thickness, RepairReport report) {
    const Scale scale(mesh);
    Surface surface;
    Mesh backs;
    surface.twins = survey(mesh, report);
    if (std::ranges::count(surface.twins, no_index) == 0) {
        surface.origins.resize(mesh.triangles.size(), FaceOrigin::given);
        surface.mesh = std::move(mesh);
        const std::vector<Shell> shells = measure_shells(surface);
        if (shells.size() == 1 && shells[0].volume > 0 && !is_flat(surface, shells[0], scale)) {
            return finish(std::move(surface), shells, {}, report);
        }
    } else {
        // Doubles hide cracks, by making an open edge look like one with two faces, and welding makes more doubles.
        backs = drop_doubles(mesh, report);
        close_cracks(mesh, scale, report);
        if (report.vertices_welded + report.t_junctions > 0) append(backs, drop_doubles(mesh, report));
        surface = wind_consistently(std::move(mesh), report);
    }

    Mesh detail = close_shells(surface, scale, thickness, report);
    restore_backs(detail, backs, report);
    if (!surface.mesh.empty()) {
        const Scale solid_scale = thickness > 0 ? Scale(surface.mesh) : scale;
        face_outward(surface, solid_scale, report);
        glue_shells(surface, solid_scale, report);
        if (!surface.mesh.empty()) unite_shells(surface, solid_scale, report);
    }
    const std::vector<Shell> shells = measure_shells(surface);
    return finish(std::move(surface), shells, std::move(detail), report);
}

}  // namespace

Result<RepairedMesh> repair(const Mesh& mesh, const RepairDef& def) {
    SUNDER_TRY(require_between("the thickness", def.thickness, 0, limits::coordinate));
    SUNDER_TRY(validate(mesh));
    Mesh faces = mesh;
    const RepairReport found{.degenerate_faces = drop_collapsed(faces)};
    if (faces.empty()) return fail(ErrorCode::bad_mesh, "the mesh has no triangles with an area");

    RepairedMesh repaired = run_stages(std::move(faces), def.thickness, found);
    const RepairReport& report = repaired.report;
    if (!(report.volume > 0)) {
        if (report.sheets_thickened > 0)
            return invalid("a thickness of ", def.thickness, " m is too thin for a mesh of this size");
        if (report.flat_details == 0) return fail(ErrorCode::bad_mesh, "the mesh has no triangles with an area");
        return fail(ErrorCode::bad_mesh,
                    "the mesh has no volume: give --thickness (RepairDef::thickness) to treat it as a sheet");
    }
    if (def.strict && report.repaired()) {
        std::string faults;
        for (const std::string& fault : list_faults(report)) faults += text(faults.empty() ? "" : ", ", fault);
        return fail(ErrorCode::bad_mesh, "the mesh has ", faults,
                    ": leave out --strict (RepairDef::strict) to repair it");
    }
    SUNDER_TRY(validate(repaired.closed.mesh));
    return repaired;
}

}  // namespace sunder
