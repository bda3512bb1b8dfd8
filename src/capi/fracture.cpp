// Solids, and the fragments that they are cut into.
#include "capi/fracture.h"

#include "fracture/kit.h"

namespace sunder::capi {

void give(Giver, const Piece& piece, SunderPiece& c) {
    c = {given<SunderDVec3>(piece.center),
         piece.volume,
         piece.mass,
         given<SunderMat3>(piece.inertia),
         given<std::uint32_t>(piece.mesh.positions.size()),
         given<std::uint32_t>(piece.mesh.triangles.size()),
         given<std::uint32_t>(piece.hulls.size())};
}

namespace {

void log_repairs(const RepairReport& report, Context& context) {
    if (report.repaired()) context.log(SUNDER_LOG_INFO, describe(report).c_str());
    for (const std::string& warning : report.warnings) context.log(SUNDER_LOG_WARNING, warning.c_str());
}

Result<Solid> prepare(const Mesh& mesh, const RepairDef& def, Context* context) {
    Result<Solid> solid = Solid::prepare(mesh, def);
    if (solid) log_repairs(solid->repairs(), *context);
    return solid;
}

Result<Fragments> split_and_shatter(const Mesh& mesh, const PatternDef& pattern, const RepairDef& repair,
                                    const CutDef& cut, Context* context) {
    const Result<Kit> kit = kit_of_parts(mesh, pattern, repair, cut, context);
    SUNDER_TRY(kit);
    log_repairs(kit->repairs, *context);
    Result<KitPieces> made = shatter_kit(*kit, context);
    SUNDER_TRY(made);
    return std::move(made->fragments);
}

Result<Solid> prepare_piece(const Fragments& fragments, std::uint32_t piece) {
    SUNDER_TRY(check_index("piece", piece, fragments.pieces.size()));
    return Solid::prepare(fragments.pieces[piece]);
}

template <Mesh Piece::* Member>
Result<const Mesh*> mesh_of(const Fragments& fragments, std::uint32_t piece) {
    SUNDER_TRY(check_index("piece", piece, fragments.pieces.size()));
    return &(fragments.pieces[piece].*Member);
}

Result<Mesh> hull_of(const Fragments& fragments, std::uint32_t piece, std::uint32_t number) {
    SUNDER_TRY(check_index("piece", piece, fragments.pieces.size()));
    SUNDER_TRY(check_index("hull", number, fragments.pieces[piece].hulls.size()));
    const Hull& hull = fragments.pieces[piece].hulls[number];
    Mesh mesh{.positions = hull.points};
    for (const HullFace& face : hull.faces) {
        const auto corners = std::span(hull.corners).subspan(face.first, face.count);
        for (std::size_t i = 2; i < corners.size(); ++i)
            mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    }
    return mesh;
}

Result<Fragments> convert_fragments(const Fragments& fragments, const Conventions& host) {
    const Result<Conversion> conversion = Conversion::to_host(host);
    SUNDER_TRY(conversion);
    return conversion->fragments(fragments);
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(collider_def, ColliderDef)
SUNDER_INIT(repair_def, RepairDef)
SUNDER_INIT(pattern_def, PatternDef)
SUNDER_INIT(cut_def, CutDef)
SUNDER_DESTROY(fragments, Fragments)
SUNDER_DESTROY(solid, Solid)

SunderStatus sunder_fragments_pieces(SunderFragments fragments, SunderPiece* pieces, uint32_t capacity,
                                     uint32_t* count) {
    const auto work = [](const Fragments& all) { return std::span(all.pieces); };
    return SUNDER_CALL(fragments, work, List(pieces, capacity, count));
}

SunderStatus sunder_fragments_bonds(SunderFragments fragments, SunderBond* bonds, uint32_t capacity, uint32_t* count) {
    const auto work = [](const Fragments& all) { return std::span(all.bonds); };
    return SUNDER_CALL(fragments, work, List(bonds, capacity, count));
}

SunderStatus sunder_fragments_mesh(SunderFragments fragments, uint32_t piece, SunderMeshBuffer* buffer) {
    return SUNDER_CALL(fragments, &mesh_of<&Piece::mesh>, Buffer(buffer), piece);
}

SunderStatus sunder_fragments_detail(SunderFragments fragments, uint32_t piece, SunderMeshBuffer* buffer) {
    return SUNDER_CALL(fragments, &mesh_of<&Piece::detail>, Buffer(buffer), piece);
}

SunderStatus sunder_fragments_hull(SunderFragments fragments, uint32_t piece, uint32_t hull, SunderMeshBuffer* buffer) {
    return SUNDER_CALL(fragments, &hull_of, Buffer(buffer), piece, hull);
}

SunderStatus sunder_add_colliders(SunderFragments fragments, const SunderColliderDef* def) {
    const auto work = [](Fragments& all, const ColliderDef& colliders, Executor* executor) {
        return add_colliders(all.pieces, colliders, executor);
    };
    return SUNDER_CALL(fragments, work, none, def, own_context);
}

SunderStatus sunder_convert_fragments(SunderFragments fragments, const SunderConventions* host,
                                      SunderFragments* converted) {
    return SUNDER_CALL(fragments, &convert_fragments, Made(converted), host);
}

SunderStatus sunder_solid_prepare(SunderContext context, const SunderMesh* mesh, const SunderRepairDef* def,
                                  SunderSolid* solid) {
    return SUNDER_CALL(context, &prepare, Made(solid), mesh, def, own_context);
}

SunderStatus sunder_solid_prepare_piece(SunderFragments fragments, uint32_t piece, SunderSolid* solid) {
    return SUNDER_CALL(fragments, &prepare_piece, Made(solid), piece);
}

SunderStatus sunder_solid_volume(SunderSolid solid, double* volume) {
    return SUNDER_CALL(solid, &Solid::volume, Into(volume));
}

SunderStatus sunder_solid_bounds(SunderSolid solid, SunderAabb* bounds) {
    return SUNDER_CALL(solid, &Solid::bounds, Into(bounds));
}

SunderStatus sunder_solid_contains(SunderSolid solid, SunderDVec3 point, SunderFlag* inside) {
    return SUNDER_CALL(solid, &Solid::contains, Into(inside), point);
}

SunderStatus sunder_shatter(SunderSolid solid, const SunderPatternDef* pattern, const SunderCutDef* cut,
                            SunderFragments* fragments) {
    return SUNDER_CALL(solid, &shatter, Made(fragments), pattern, cut, own_context);
}

SunderStatus sunder_shatter_parts(SunderContext context, const SunderMesh* mesh, const SunderPatternDef* pattern,
                                  const SunderRepairDef* repair, const SunderCutDef* cut, SunderFragments* fragments) {
    return SUNDER_CALL(context, &split_and_shatter, Made(fragments), mesh, pattern, repair, cut, own_context);
}

SunderStatus sunder_preset_settings(SunderContext context, SunderPreset preset, float size,
                                    SunderPresetSettings* settings) {
    return SUNDER_CALL(context, &preset_settings, Into(settings), preset, size);
}

SunderStatus sunder_slice(SunderSolid solid, SunderDVec3 point, SunderDVec3 normal, const SunderCutDef* cut,
                          SunderFragments* fragments) {
    return SUNDER_CALL(solid, &slice, Made(fragments), point, normal, cut, own_context);
}

SunderStatus sunder_separate(SunderSolid solid, const SunderCutDef* cut, SunderFragments* fragments) {
    return SUNDER_CALL(solid, &separate, Made(fragments), cut);
}
