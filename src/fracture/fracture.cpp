#include "sunder/fracture/fracture.h"

#include "core/errors.h"
#include "fracture/cells.h"
#include "fracture/kit.h"
#include "fracture/solid_data.h"

namespace sunder {
namespace {

template <class Made>
Result<Fragments> fragments_in(Result<Made> made) {
    SUNDER_TRY(made);
    return std::move(made->fragments);
}

}  // namespace

Result<Fragments> shatter(const Solid& solid, const PatternDef& pattern, const CutDef& cut, Executor* executor) {
    return fragments_in(shatter_kit(Kit{.groups = {FractureGroup{pattern, cut}}, .parts = {KitPart{solid}}}, executor));
}

Result<Fragments> shatter_parts(const Mesh& mesh, const PatternDef& pattern, const RepairDef& repair, const CutDef& cut,
                                Executor* executor) {
    const Result<Kit> kit = kit_of_parts(mesh, pattern, repair, cut, executor);
    SUNDER_TRY(kit);
    return fragments_in(shatter_kit(*kit, executor));
}

Result<Fragments> slice(const Solid& solid, const DVec3& point, const DVec3& normal, const CutDef& cut,
                        Executor* executor) {
    const DVec3 unit = normalize_or(normal, DVec3(0));
    if (unit == DVec3(0)) return invalid("the plane's normal must be finite and not zero");
    if (!is_finite(point)) return invalid("the plane's point must be finite");

    const CutSurface& surface = solid.data().surface;
    const double offset = glm::dot(unit, point - surface.origin);
    if (!(std::abs(offset) < surface.radius)) return separate(solid, cut);
    const Sites sites{{unit * (offset - surface.radius), unit * (offset + surface.radius)}};
    return fragments_in(cut_into_cells(solid, sites, cut, executor));
}

Result<Fragments> separate(const Solid& solid, const CutDef& cut) {
    return fragments_in(cut_into_cells(solid, Sites{{DVec3(0)}}, cut, nullptr));
}

}  // namespace sunder
