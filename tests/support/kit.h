// Boxes and quads, put together as a kit model is.
#pragma once

#include "sunder/mesh/primitives.h"
#include "support/mesh_checks.h"

namespace sunder::test::kit {

inline Mesh moved(Mesh mesh, const Vec3& position) {
    transform(mesh, to_matrix(Pose{position}));
    return mesh;
}

inline Mesh box(const Vec3& size, const Vec3& position = Vec3(0)) {
    return moved(box_mesh(size), position);
}

inline Mesh joined(Mesh mesh, const Mesh& other) {
    append(mesh, other);
    return mesh;
}

inline Mesh inside_out(Mesh mesh) {
    for (Triangle& t : mesh.triangles) std::swap(t[1], t[2]);
    for (Vec3& normal : mesh.normals) normal = -normal;
    return mesh;
}

/// Without the faces that look along `direction`.
inline Mesh opened(Mesh mesh, const Vec3& direction) {
    std::erase_if(mesh.triangles, [&](const Triangle& t) {
        const auto [a, b, c] = corners_from(DVec3(0), mesh, t);
        return glm::dot(glm::normalize(glm::cross(b - a, c - a)), DVec3(direction)) > 0.999;
    });
    mesh.groups.clear();
    return mesh;
}

inline Mesh quad(const Vec3& corner, const Vec3& u, const Vec3& v) {
    return {.positions = {corner, corner + u, corner + u + v, corner + v}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
}

inline Mesh painted(Mesh mesh, std::uint16_t material) {
    mesh.materials.assign(mesh.triangles.size(), material);
    return mesh;
}

}  // namespace sunder::test::kit
