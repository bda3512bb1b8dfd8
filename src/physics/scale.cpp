#include "physics/scale.h"

#include "core/errors.h"
#include "sunder/mesh/primitives.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder {
namespace {

bool about_equal(float a, float b) {
    return std::abs(a - b) <= 1e-5F * std::max(a, b);
}

/// The shape stretched along its own axes, if it is still of its kind afterwards.
std::optional<Geometry> stretched(const Geometry& geometry, const Vec3& by) {
    const bool round = about_equal(by.x, by.z);
    if (const auto* box = std::get_if<Box>(&geometry)) return Box{box->size * by};
    if (!round || !about_equal(by.x, by.y)) return {};
    if (const auto* sphere = std::get_if<Sphere>(&geometry)) return Sphere{sphere->radius * by.x};
    if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        return Capsule{capsule->radius * by.x, capsule->length * by.x};
    }
    return {};
}

Hull mapped(Hull hull, const Mat3& map) {
    const Mat3 for_normals = glm::transpose(glm::inverse(map));
    const bool mirrored = glm::determinant(map) < 0;
    for (Vec3& point : hull.points) point = map * point;
    for (HullFace& face : hull.faces) {
        const Vec3 normal = for_normals * face.normal;
        face.offset /= glm::length(normal);
        face.normal = glm::normalize(normal);
        if (mirrored) std::ranges::reverse(std::span(hull.corners).subspan(face.first, face.count));
    }
    return hull;
}

Mesh surface_of(const Geometry& geometry) {
    constexpr std::uint32_t segments = 20;
    if (const auto* sphere = std::get_if<Sphere>(&geometry)) return sphere_mesh(sphere->radius, segments);
    if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        return capsule_mesh(capsule->radius, capsule->length, segments);
    }
    return to_mesh(Shape{geometry});
}

Shape scaled_shape(const Geometry& geometry, const Pose& pose, const Vec3& scale) {
    const Mat3 rotation = to_matrix(pose.rotation);
    const Mat3 map(scale * rotation[0], scale * rotation[1], scale * rotation[2]);
    const Vec3 position = scale * pose.position;
    if (const auto* hull = std::get_if<Hull>(&geometry)) return {mapped(*hull, map), {position}};

    const Vec3 lengths(glm::length(map[0]), glm::length(map[1]), glm::length(map[2]));
    const Mat3 axes(map[0] / lengths.x, map[1] / lengths.y, map[2] / lengths.z);
    const Vec3 skew(glm::dot(axes[0], axes[1]), glm::dot(axes[1], axes[2]), glm::dot(axes[2], axes[0]));
    const Pose turned{position, to_rotation(Mat3(axes[0], axes[1], glm::cross(axes[0], axes[1])))};
    const auto* field = std::get_if<HeightField>(&geometry);
    if (length_squared(skew) < 1e-10F) {
        if (std::optional<Geometry> same_kind = stretched(geometry, lengths)) return {*std::move(same_kind), turned};
        if (field != nullptr && glm::determinant(map) > 0) {
            HeightField wider = *field;
            wider.spacing *= Vec2(lengths.x, lengths.z);
            for (float& height : wider.heights) height *= lengths.y;
            return {std::move(wider), turned};
        }
    }
    Mesh mesh = surface_of(geometry);
    transform(mesh, Mat4(map));
    if (field != nullptr || std::holds_alternative<TriangleMesh>(geometry)) {
        return {TriangleMesh{std::move(mesh.positions), std::move(mesh.triangles)}, {position}};
    }
    return {Hull{std::move(mesh.positions)}, {position}};
}

}  // namespace

Result<BodySetup> scaled_setup(const BodySetup& setup, const Vec3& scale) {
    BodySetupDef def = setup.def();
    for (std::vector<SetupShape>* form : {&def.simple, &def.complex}) {
        for (SetupShape& placed : *form) {
            Shape shape = scaled_shape(placed.shape.geometry(), placed.pose, scale);
            Result<CookedShape> cooked = cook_shape(std::move(shape.geometry));
            if (!cooked) return within("after scaling", cooked.error());
            placed.shape = *std::move(cooked);
            placed.pose = shape.pose;
        }
    }
    return make_setup(std::move(def));
}

}  // namespace sunder
