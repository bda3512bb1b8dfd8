#include "fracture/faces.h"

#include <glm/matrix.hpp>

namespace sunder {

Aabb bounds_in_source(const Piece& piece) {
    const Aabb box = bounds(piece.mesh);
    return {box.min + Vec3(piece.center), box.max + Vec3(piece.center)};
}

std::vector<PlacedFace> faces_in(const Mesh& mesh, const Vec3& shift, const Aabb& region) {
    std::vector<PlacedFace> faces;
    for (const Triangle& triangle : mesh.triangles) {
        PlacedFace face;
        for (std::size_t k = 0; k < 3; ++k) face.box.include(face.corners[k] = mesh.positions[triangle[k]] + shift);
        if (!face.box.overlaps(region)) continue;
        const auto& [a, b, c] = face.corners;
        face.normal = normalize_or(glm::cross(b - a, c - a), Vec3(0));
        faces.push_back(face);
    }
    return faces;
}

ClippedTriangle part_over(const PlacedFace& face, const PlacedFace& other, float gap) {
    ClippedTriangle part(other.corners[0], other.corners[1], other.corners[2]);
    const float height = glm::dot(face.normal, face.corners[0]);
    part.clip(face.normal, height + gap);
    part.clip(-face.normal, gap - height);
    for (std::size_t k = 0; k < 3 && !part.empty(); ++k) {
        const Vec3 outward = glm::cross(face.corners[(k + 1) % 3] - face.corners[k], face.normal);
        part.clip(outward, glm::dot(outward, face.corners[k]));
    }
    return part;
}

Vec3 nearest_on(const std::array<Vec3, 3>& triangle, const Vec3& point) {
    const Vec3 normal = normalize_or(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), Vec3(0));
    Vec3 nearest = triangle[0];
    bool is_over = true;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3 edge = triangle[(k + 1) % 3] - triangle[k];
        const Vec3 offset = point - triangle[k];
        if (glm::dot(glm::cross(edge, offset), normal) > 0) continue;
        is_over = false;
        const float along = glm::dot(offset, edge);
        const Vec3 on_edge = triangle[k] + edge * (along > 0 ? std::min(along / length_squared(edge), 1.0F) : 0);
        if (length_squared(on_edge - point) < length_squared(nearest - point)) nearest = on_edge;
    }
    return is_over ? point - normal * glm::dot(normal, point - triangle[0]) : nearest;
}

void AreaMoments::add(std::span<const Vec3> polygon, const Vec3& facing) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const DVec3 a = polygon[0];
        const DVec3 b = polygon[i - 1];
        const DVec3 c = polygon[i];
        const DVec3 sum = a + b + c;
        const double part = std::abs(glm::dot(glm::cross(b - a, c - a), DVec3(facing))) / 2;
        area += part;
        first += sum * (part / 3);
        normal += DVec3(facing) * part;
        for (const DVec3& point : {a, b, c, sum}) second += glm::outerProduct(point, point) * (part / 12);
    }
}

Bond AreaMoments::to_bond(const Piece& a, const Piece& b) const {
    const DVec3 center = first / area;
    const Vec3 shift(b.center - a.center);
    return {.area = static_cast<float>(area),
            .center = center + a.center,
            .normal = normalize_or(normal, normalize_or(DVec3(shift), DVec3(0, 1, 0))),
            .section = Mat3(second - glm::outerProduct(center, center) * area)};
}

}  // namespace sunder
