#include "sunder/mesh/colliders.h"

#include "core/errors.h"
#include "core/in_range.h"
#include "core/parallel.h"
#include "mesh/colliders/hull_fitter.h"

#include <memory>

namespace sunder {
namespace {

Status check_max_points(std::uint32_t max_points) {
    return require_between("the most points in a hull", max_points, 8, 255);
}

Status check(const ColliderDef& def) {
    SUNDER_TRY(check_max_points(def.max_points));
    SUNDER_TRY(require_between("the most hulls in a collider", def.max_hulls, 1, 256));
    return require_not_negative("a collider's tolerance", def.tolerance);
}

Status check(const Mesh& mesh) {
    if (mesh.empty()) return fail(ErrorCode::bad_mesh, "a collider needs a mesh with triangles");
    return validate(mesh);
}

}  // namespace

Result<Hull> convex_hull(std::span<const Vec3> points, std::uint32_t max_points) {
    SUNDER_TRY(check_max_points(max_points));
    if (points.empty()) return invalid("a hull needs at least one point");
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!in_range(points[i])) return invalid("point ", i, " of a hull is NaN, infinite or too far away");
    }
    return HullBuilder().build(points, max_points);
}

Result<std::vector<Hull>> fit_hulls(const Mesh& mesh, const ColliderDef& def) {
    SUNDER_TRY(check(def));
    SUNDER_TRY(check(mesh));
    return HullFitter(def).fit(mesh);
}

Status add_colliders(std::span<Piece> pieces, const ColliderDef& def, Executor* executor) {
    SUNDER_TRY(check(def));
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (const Status status = check(pieces[i].mesh); !status) return within(text("piece ", i), status.error());
    }
    std::vector<std::unique_ptr<HullFitter>> fitters(worker_count(executor));
    parallel_for(executor, static_cast<std::uint32_t>(pieces.size()), [&](std::uint32_t i, std::uint32_t worker) {
        if (!fitters[worker]) fitters[worker] = std::make_unique<HullFitter>(def);
        pieces[i].hulls = fitters[worker]->fit(pieces[i].mesh, (1 + 4.0 * def.tolerance) * pieces[i].volume);
    });
    return {};
}

}  // namespace sunder
