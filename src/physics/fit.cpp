// Fits simple shapes round a mesh.
#include "core/errors.h"
#include "sunder/physics/setup.h"

#include <algorithm>

namespace sunder {
namespace {

/// The least size of a box or sphere round something flat, in metres.
constexpr float thinnest = 1e-3F;

Shape fit_sphere(const Mesh& mesh, const Vec3& center) {
    float squared = 0;
    for (const Vec3& point : mesh.positions) squared = std::max(squared, length_squared(point - center));
    return {Sphere{std::max(std::sqrt(squared), thinnest)}, {center}};
}

/// Along the longest side of the bounds: as thin as can be, then as short.
Shape fit_capsule(const Mesh& mesh, const Aabb& box) {
    const Vec3 size = box.size();
    Vec3 axis(0);
    axis[size.x > size.y && size.x > size.z ? 0 : (size.z > size.y ? 2 : 1)] = 1;
    const auto off_axis = [&](const Vec3& point) { return length_squared((point - box.center()) * (1.0F - axis)); };

    float squared = thinnest * thinnest;
    for (const Vec3& point : mesh.positions) squared = std::max(squared, off_axis(point));
    float half_length = 0;
    for (const Vec3& point : mesh.positions) {
        const float along = std::abs(glm::dot(point - box.center(), axis));
        half_length = std::max(half_length, along - std::sqrt(squared - off_axis(point)));
    }
    return {Capsule{std::sqrt(squared), 2 * half_length}, {box.center(), rotation_between({0, 1, 0}, axis)}};
}

Result<std::vector<Shape>> fit_shapes(const Mesh& mesh, const SetupFitDef& def) {
    using Shapes = std::vector<Shape>;
    const Aabb box = bounds(mesh);
    switch (def.fit) {
        case SetupFit::box:
            return Shapes{{Box{glm::max(box.size(), thinnest)}, {box.center()}}};
        case SetupFit::sphere:
            return Shapes{fit_sphere(mesh, box.center())};
        case SetupFit::capsule:
            return Shapes{fit_capsule(mesh, box)};
        case SetupFit::hull: {
            Result<Hull> hull = convex_hull(mesh.positions, def.colliders.max_points);
            SUNDER_TRY(hull);
            return Shapes{{*std::move(hull)}};
        }
        case SetupFit::hulls: {
            Result<std::vector<Hull>> hulls = fit_hulls(mesh, def.colliders);
            SUNDER_TRY(hulls);
            Shapes shapes;
            for (Hull& hull : *hulls) shapes.push_back({std::move(hull)});
            return shapes;
        }
        case SetupFit::triangles:
            return Shapes{{TriangleMesh{mesh.positions, mesh.triangles}}};
    }
    return invalid("the fit is not a SetupFit");
}

}  // namespace

Result<BodySetup> fit_setup(const Mesh& mesh, const SetupFitDef& def) {
    SUNDER_TRY(validate(mesh));
    if (mesh.empty()) return fail(ErrorCode::bad_mesh, "a setup cannot be fitted to a mesh with no triangles");
    const Result<std::vector<Shape>> shapes = fit_shapes(mesh, def);
    SUNDER_TRY(shapes);
    Result<BodySetup> simple = make_setup(std::span<const Shape>(*shapes));
    if (!simple || !def.keep_triangles || def.fit == SetupFit::triangles) return simple;

    const Result<CookedShape> triangles = cook_shape(TriangleMesh{mesh.positions, mesh.triangles});
    SUNDER_TRY(triangles);
    return make_setup(BodySetupDef{.simple = simple->def().simple, .complex = {{*triangles}}});
}

}  // namespace sunder
