// The part of a piece that lies in a box is closed, so its surface there, seen along the way into the box, adds up to
// the section that the box cuts.
#include "asset/foundations.h"

#include "core/portable_math.h"
#include "fracture/clipped_triangle.h"

namespace sunder {
namespace {

/// Calls `visit(a, b, c)` for triangles that make up the piece's surface inside `box`. All is about the piece's centre.
template <class Visit>
void for_surface_in(const Piece& piece, const Aabb& box, Visit visit) {
    for (const Triangle& corners : piece.mesh.triangles) {
        ClippedTriangle inside = placed_triangle(piece.mesh, corners, {});
        for (int axis = 0; axis < 3; ++axis) {
            inside.clip(Mat3(1)[axis], box.max[axis]);
            inside.clip(-Mat3(1)[axis], -box.min[axis]);
        }
        const std::span<const Vec3> points = inside.points();
        for (std::size_t i = 2; i < points.size(); ++i) visit(DVec3(points[0]), DVec3(points[i - 1]), DVec3(points[i]));
    }
}

}  // namespace

Footing footing_in(const Piece& piece, std::uint32_t number, const Aabb& box) {
    const double size = portable::cbrt(piece.volume);
    // The margin keeps a face that lies on the box's own inside it.
    const Aabb local = Aabb{DVec3(box.min) - piece.center, DVec3(box.max) - piece.center}.grown(1e-4F * float(size));
    DVec3 facing(0);
    for_surface_in(piece, local,
                   [&](const DVec3& a, const DVec3& b, const DVec3& c) { facing += glm::cross(b - a, c - a) / 2.0; });
    const double area = glm::length(facing);
    if (area < 1e-5 * size * size) return {.piece = number};  // It lies wholly inside.

    const DVec3 normal = facing / area;
    DVec3 first(0);
    DMat3 second(0);
    for_surface_in(piece, local, [&](const DVec3& a, const DVec3& b, const DVec3& c) {
        const double seen = glm::dot(glm::cross(b - a, c - a), normal) / 2;
        first += seen * (a + b + c) / 3.0;
        for (const DVec3& point : {a, b, c, a + b + c}) second += glm::outerProduct(point, point) * (seen / 12);
    });
    const DVec3 center = first / area;
    const DMat3 flatten = DMat3(1) - glm::outerProduct(normal, normal);
    const DMat3 section = flatten * (second - glm::outerProduct(center, center) * area) * flatten;
    // A piece that leaves the box on several sides has no one section.
    const bool is_flat_face = glm::determinant(section + glm::outerProduct(normal, normal)) > 0 &&
                              section[0][0] + section[1][1] + section[2][2] > 0 && glm::length(center) < 10 * size;
    if (!is_flat_face) return {.piece = number, .normal = normal};
    return {number, static_cast<float>(area), piece.center + center, normal, Mat3(section)};
}

}  // namespace sunder
