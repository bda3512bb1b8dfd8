// From a model to the solids of a kit.
#include "core/errors.h"
#include "core/parallel.h"
#include "fracture/cells.h"
#include "fracture/crumbs.h"
#include "fracture/kit.h"
#include "fracture/mesh_copier.h"
#include "fracture/near_bonds.h"
#include "fracture/shells.h"

#include <algorithm>

namespace sunder {
namespace {

std::vector<Mesh> shell_meshes(const Mesh& mesh) {
    MeshCopier copier(mesh);
    std::vector<Mesh> meshes;
    for (const std::vector<std::uint32_t>& shell : find_shells(mesh)) meshes.push_back(copier.extract(shell));
    return meshes;
}

void add_up(RepairReport& total, const RepairReport& report) {
    using R = RepairReport;
    for (const auto count :
         {&R::open_edges, &R::non_manifold_edges, &R::vertices_welded, &R::degenerate_faces, &R::doubled_faces,
          &R::t_junctions, &R::faces_flipped, &R::holes_capped, &R::sheets_thickened, &R::flat_details,
          &R::shells_united, &R::shells_overlapping, &R::parts, &R::cavities}) {
        total.*count += report.*count;
    }
    if (report.volume > total.volume) total.warnings = report.warnings;
    total.volume += report.volume;
}

/// A board is not hollowed along with the box that it is nailed to.
Result<Solid> prepare_shell(const Mesh& shell, RepairDef repair) {
    if (oriented_box(shell).size[2] < 5 * repair.hollow) repair.hollow = repair.floors = 0;
    return Solid::prepare(shell, repair);
}

/// The six walls of a hollow solid, mitred along the edges of its box, so that each has a grain of its own.
Result<std::vector<Solid>> walls_of(const Solid& solid, const CutDef& look) {
    const OrientedBox box = oriented_box(solid.surface().mesh);
    const DVec3 half = box.size / 2.0;
    PatternDef pattern;
    for (int axis = 0; axis < 3; ++axis) {
        const double offset = half[axis] - std::sqrt(half[axis] * half[axis] - 0.75 * half[2] * half[2]);
        for (const double side : {-offset, offset}) pattern.sites.push_back(box.center + side * box.axes[axis]);
    }
    Result<CutCells> cut =
        cut_into_cells(solid, pattern, {.inner_material = look.inner_material, .uv_scale = look.uv_scale}, nullptr);
    SUNDER_TRY(cut);
    std::vector<PieceOrigin> piece_origins(cut->fragments.pieces.size(), {.spare_below = solid.volume() / 50});
    merge_crumbs(cut->fragments, piece_origins, {}, 0);
    std::vector<Solid> walls;
    for (Piece& piece : cut->fragments.pieces) {
        for (Mesh* mesh : {&piece.mesh, &piece.detail}) {
            for (Vec3& position : mesh->positions) position = Vec3(DVec3(position) + piece.center);
        }
        const Result<Solid> wall = Solid::prepare(piece);
        SUNDER_TRY(wall);
        walls.push_back(*wall);
    }
    return walls;
}

void add_shell(Kit& kit, const Solid& solid) {
    const FractureGroup& group = kit.groups.back();
    std::vector<Solid> solids{solid};
    if (solid.repairs().cavities > 0 && group.pattern.kind == Pattern::splinters && !group.pattern.axis &&
        !group.whole) {
        if (Result<std::vector<Solid>> walls = walls_of(solid, group.cut)) solids = *std::move(walls);
    }
    const auto number = static_cast<std::uint32_t>(kit.groups.size() - 1);
    for (const Solid& part : solids)
        kit.parts.push_back({part, number, oriented_box(part.surface().mesh), solids.size() > 1});
}

}  // namespace

Status Kit::add(const Mesh& mesh, const FractureGroup& group, const RepairDef& repair, Executor* executor) {
    if (group.split > Split::parts) return invalid("there is no such way to split a model");
    groups.push_back(group);
    const auto take = [&](const Mesh& source, const Result<Solid>& solid) -> Status {
        if (!solid) {
            if (solid.error().code != ErrorCode::bad_mesh || repair.strict) return solid.error();
            if (!no_solid) no_solid = solid.error();
            add_decoration(source);
            return {};
        }
        add_up(repairs, solid->repairs());
        if (group.split == Split::parts) {
            add_shell(*this, *solid);
        } else {
            parts.push_back({*solid, static_cast<std::uint32_t>(groups.size() - 1)});
        }
        return {};
    };
    SUNDER_TRY(validate(mesh));
    const std::vector<Mesh> shells = group.split == Split::parts ? shell_meshes(mesh) : std::vector<Mesh>();
    if (shells.empty()) return take(mesh, Solid::prepare(mesh, repair));

    std::vector<Result<Solid>> solids(shells.size(), Error{});
    parallel_for(executor, static_cast<std::uint32_t>(shells.size()),
                 [&](std::uint32_t i, std::uint32_t) { solids[i] = prepare_shell(shells[i], repair); });
    for (std::size_t i = 0; i < shells.size(); ++i) SUNDER_TRY(take(shells[i], solids[i]));
    return {};
}

void Kit::add_decoration(const Mesh& mesh) {
    if (mesh.empty()) return;
    for (Mesh& shell : shell_meshes(mesh)) decorations.push_back(std::move(shell));
}

Status Kit::check_solid() const {
    return parts.empty() ? no_solid.value_or(fail(ErrorCode::bad_mesh, "the mesh has no volume")) : Status();
}

float Kit::bridged_gap() const {
    Aabb box;
    for (const KitPart& part : parts) box.include(part.solid.bounds());
    return gap > 0 ? gap : usual_gap(box);
}

Result<Kit> kit_of_parts(const Mesh& mesh, const PatternDef& pattern, const RepairDef& repair, const CutDef& cut,
                         Executor* executor) {
    SUNDER_TRY(validate(mesh));
    FractureGroup group{pattern, cut, Split::parts};
    group.cut.inner_material = cut.inner_material.value_or(inner_material_of(mesh));
    Kit kit;
    SUNDER_TRY(kit.add(mesh, group, repair, executor));
    return kit;
}

std::uint16_t inner_material_of(const Mesh& mesh) {
    std::uint16_t highest = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        if (mesh.group_of(i) == cut_group) return mesh.material_of(i);
        highest = std::max(highest, mesh.material_of(i));
    }
    return highest + 1;
}

}  // namespace sunder
