#include "sunder/fracture/solid.h"

#include "core/errors.h"
#include "fracture/solid_data.h"
#include "sunder/mesh/attributes.h"
#include "sunder/mesh/mass.h"

#include <algorithm>

namespace sunder {
namespace {

std::uint16_t choose_inner_material(const ClosedMesh& closed) {
    const auto cut = std::ranges::find(closed.mesh.groups, cut_group);
    if (cut != closed.mesh.groups.end()) return closed.mesh.material_of(cut - closed.mesh.groups.begin());
    std::uint16_t last = 0;
    for (const Mesh* mesh : {&closed.mesh, &closed.detail}) {
        for (const std::uint16_t material : mesh->materials) last = std::max(last, material);
    }
    return last == 0xFFFF ? last : last + 1;
}

/// Cut faces have normals and UVs, so the rest of a piece needs them too.
void complete_attributes(Mesh& mesh) {
    if (mesh.normals.empty() && !mesh.empty()) recompute_normals(mesh);
    if (mesh.uv_sets.empty()) mesh.uv_sets.emplace_back(mesh.positions.size(), Vec2(0));
}

Result<std::shared_ptr<const SolidData>> index_solid(ClosedMesh closed, const RepairReport& repairs) {
    auto data = std::make_shared<SolidData>();
    data->volume = volume_properties(closed.mesh).volume;
    if (!(data->volume > 0)) return fail(ErrorCode::bad_mesh, "the mesh has no volume");
    data->repairs = repairs;
    data->inner_material = choose_inner_material(closed);
    data->bounds = bounds(closed.mesh);
    data->bounds.include(bounds(closed.detail));
    data->half_size = 0.5 * (DVec3(data->bounds.max) - DVec3(data->bounds.min));

    const DVec3 origin = DVec3(data->bounds.min) + data->half_size;
    const double radius = glm::length(data->half_size);
    std::vector<std::uint32_t> no_twins;
    complete_attributes(closed.mesh);
    complete_attributes(closed.detail);
    data->surface = index_surface(closed.mesh, closed.twins, origin, radius);
    data->detail = index_surface(closed.detail, no_twins, origin, radius);
    data->closed = std::move(closed);
    return std::shared_ptr<const SolidData>(std::move(data));
}

}  // namespace

Result<Solid> Solid::prepare(const Mesh& mesh, const RepairDef& def) {
    Result<RepairedMesh> repaired = repair(mesh, def);
    SUNDER_TRY(repaired);
    auto data = index_solid(std::move(repaired->closed), repaired->report);
    SUNDER_TRY(data);
    return Solid(*std::move(data));
}

Result<Solid> Solid::prepare(const Piece& piece) {
    SUNDER_TRY(validate(piece.detail));
    Result<ClosedMesh> closed = pair_edges(piece.mesh);
    SUNDER_TRY(closed);
    closed->detail = piece.detail;
    auto data = index_solid(*std::move(closed), {});
    SUNDER_TRY(data);
    return Solid(*std::move(data));
}

const ClosedMesh& Solid::surface() const {
    return data_->closed;
}

const RepairReport& Solid::repairs() const {
    return data_->repairs;
}

Aabb Solid::bounds() const {
    return data_->bounds;
}

double Solid::volume() const {
    return data_->volume;
}

bool Solid::contains(const DVec3& point) const {
    return is_finite(point) && data_->holds(point - data_->surface.origin);
}

}  // namespace sunder
