#include "sunder/mesh/repair.h"

#include "core/errors.h"
#include "mesh/hollow/hollow.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/self_intersections.h"
#include "mesh/repair/stages.h"
#include "mesh/repair/visibility.h"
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

/// Those that are outside the solid after all, as a pane in a frame is.
Mesh exposed(const Mesh& partitions, const Mesh& solid, const Scale& scale) {
    if (partitions.empty()) return {};
    const Probe faces(partitions);
    const Probe probe(solid);
    std::vector<std::uint32_t> seen = numbers_below(partitions.triangles.size());
    std::erase_if(seen, [&](std::uint32_t t) {
        return probe.is_within(faces.middle_of(t), 10 * scale.noise) || probe.winding(faces.middle_of(t)) > 0;
    });
    return submesh(partitions, seen);
}

/// Just off the faces under them. Cutting rounds the two differently, so they would flicker in one plane.
Mesh lifted(Mesh overlays, const Scale& scale) {
    for (Triangle& t : overlays.triangles) {
        const Vec3 step(1e-4 * scale.size * normalize_or(area_normal(overlays.positions, t), DVec3(0)));
        for (std::uint32_t& vertex : t) {
            vertex = add_vertex_copy(overlays, vertex);
            overlays.positions[vertex] += step;
        }
    }
    drop_unused_vertices(overlays);
    return overlays;
}

/// `mesh` is `given` without its collapsed faces. Gives the closed surface, and in `detail` all else that shows.
Surface make_solid(const Mesh& given, Mesh mesh, const RepairDef& def, Mesh& detail, RepairReport& report) {
    const Scale scale(mesh);
    Surface surface;
    SpareFaces spare;
    surface.twins = survey(mesh, report);
    if (std::ranges::count(surface.twins, no_index) == 0) {
        surface.origins.resize(mesh.triangles.size(), FaceOrigin::given);
        surface.mesh = std::move(mesh);
        const std::vector<Shell> shells = measure_shells(surface);
        if (shells.size() == 1 && shells[0].volume > 0 && !is_flat(surface, shells[0], scale) &&
            !counts_twice(surface.mesh))
            return surface;
    } else {
        // Doubles hide cracks, by making an open edge look like one with two faces, and welding makes more doubles.
        drop_doubles(mesh, def, spare, report);
        close_cracks(mesh, scale, report);
        if (report.vertices_welded + report.t_junctions > 0) drop_doubles(mesh, def, spare, report);
        surface = wind_consistently(std::move(mesh), spare, report);
    }

    const TwoSided two_sided(given, spare.backs, scale);
    detail = close_shells(surface, two_sided, def, scale, report);
    if (surface.mesh.empty()) return surface;
    const auto carry = [&](const Mesh& faces) {
        report.flat_details += faces.empty() ? 0 : 1;
        append(detail, faces);
    };
    const Scale solid_scale = def.thickness > 0 ? Scale(surface.mesh) : scale;
    face_outward(surface, two_sided, solid_scale, report);
    if (!def.see_through.empty())
        carry(submesh(surface.mesh,
                      VisibilityTest(surface, surface.triangle_count(), two_sided, def, scale).seen_within()));
    glue_shells(surface, solid_scale, report);
    if (!surface.mesh.empty()) unite_shells(surface, solid_scale, report);
    if (report.shells_overlapping > 0 || counts_twice(surface.mesh))
        append(detail, untangle(surface, solid_scale, report));
    carry(exposed(spare.partitions, surface.mesh, scale));
    carry(lifted(std::move(spare.overlays), scale));
    return surface;
}

void measure(const Surface& surface, RepairReport& report) {
    report.parts = report.cavities = 0;
    report.volume = 0;
    for (const Shell& shell : measure_shells(surface)) {
        ++(shell.volume > 0 ? report.parts : report.cavities);
        report.volume += shell.volume;
    }
}

Status check_settings(const RepairDef& def) {
    SUNDER_TRY(require_between("the thickness", def.thickness, 0, limits::coordinate));
    SUNDER_TRY(require_between("the wall of a hollow", def.hollow, 0, limits::coordinate));
    SUNDER_TRY(require_between("the spacing of floors", def.floors, 0, limits::coordinate));
    if (def.floors > 0 && def.hollow == 0)
        return invalid("floors need a hollow: give --hollow (RepairDef::hollow) too");
    if (def.floors > 0 && def.floors <= def.hollow)
        return invalid("floors ", def.floors, " m apart leave no room, as each is ", def.hollow, " m thick");
    return {};
}

Status check_outcome(const RepairDef& def, const RepairReport& report) {
    if (!(report.volume > 0)) {
        if (report.sheets_thickened > 0)
            return invalid("a thickness of ", def.thickness, " m is too thin for a mesh of this size");
        if (report.flat_details == 0) return fail(ErrorCode::bad_mesh, "the mesh has no triangles with an area");
        return fail(ErrorCode::bad_mesh,
                    "the mesh has no volume: give --thickness (RepairDef::thickness) to treat it as a sheet");
    }
    if (!def.strict || !report.repaired()) return {};
    std::string faults;
    for (const std::string& fault : list_faults(report)) faults += text(faults.empty() ? "" : ", ", fault);
    return fail(ErrorCode::bad_mesh, "the mesh has ", faults, ": leave out --strict (RepairDef::strict) to repair it");
}

}  // namespace

RepairDef with_looks(RepairDef def, const Palette& palette) {
    for (std::uint32_t m = 0; m < palette.size(); ++m) {
        if (palette[m].double_sided) def.double_sided.push_back(m);
        if (palette[m].alpha_mode != AlphaMode::opaque || palette[m].transmission > 0) def.see_through.push_back(m);
    }
    return def;
}

Result<RepairedMesh> repair(const Mesh& mesh, const RepairDef& def) {
    SUNDER_TRY(check_settings(def));
    SUNDER_TRY(validate(mesh));
    Mesh faces = mesh;
    RepairReport report{.degenerate_faces = drop_collapsed(faces)};
    if (faces.empty()) return fail(ErrorCode::bad_mesh, "the mesh has no triangles with an area");

    Mesh detail;
    Surface surface = make_solid(mesh, std::move(faces), def, detail, report);
    measure(surface, report);
    SUNDER_TRY(check_outcome(def, report));
    if (def.thickness > 0 && report.sheets_thickened == 0) {
        report.warnings.emplace_back(
            "thickness has no effect, as no surface is open and has room for such a wall: to leave only a wall inside "
            "a "
            "closed model, give --hollow (RepairDef::hollow)");
    }
    if (report.repaired()) drop_unused_vertices(surface.mesh);
    if (def.hollow > 0) {
        SUNDER_TRY(hollow_out(surface, def, report));
        drop_unused_vertices(surface.mesh);
        measure(surface, report);
    }
    SUNDER_TRY(validate(surface.mesh));
    return RepairedMesh{{std::move(surface.mesh), std::move(surface.twins), std::move(detail)}, std::move(report)};
}

}  // namespace sunder
