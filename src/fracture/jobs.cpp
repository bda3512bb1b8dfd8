#include "sunder/fracture/jobs.h"

#include "core/errors.h"

namespace sunder {
namespace {

Result<Fragments> with_hulls(Result<Fragments> fragments, const std::optional<ColliderDef>& def, Executor* executor) {
    if (fragments && def) SUNDER_TRY(add_colliders(fragments->pieces, *def, executor));
    return fragments;
}

}  // namespace

FractureJob shatter_later(const Solid& solid, const PatternDef& pattern, const CutDef& cut,
                          const std::optional<ColliderDef>& colliders) {
    return FractureJob(
        [=](Executor* executor) { return with_hulls(shatter(solid, pattern, cut, executor), colliders, executor); });
}

FractureJob slice_later(const Solid& solid, const DVec3& point, const DVec3& normal, const CutDef& cut,
                        const std::optional<ColliderDef>& colliders) {
    return FractureJob([=](Executor* executor) {
        return with_hulls(slice(solid, point, normal, cut, executor), colliders, executor);
    });
}

}  // namespace sunder
