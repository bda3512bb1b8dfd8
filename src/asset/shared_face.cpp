#include "asset/shared_face.h"

#include "asset/clipped_triangle.h"
#include "core/portable_math.h"

#include <glm/matrix.hpp>

namespace sunder {
namespace {

/// Faces whose normals are further than about 18 degrees from opposite do not lie against each other.
constexpr float least_opposition = 0.95F;

struct Face {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    Aabb box;
};

/// The faces that reach into `region` once they are moved by `shift`.
std::vector<Face> faces_in(const Mesh& mesh, const Vec3& shift, const Aabb& region) {
    std::vector<Face> faces;
    for (const Triangle& triangle : mesh.triangles) {
        Face face;
        for (std::size_t k = 0; k < 3; ++k) face.box.include(face.corners[k] = mesh.positions[triangle[k]] + shift);
        if (!face.box.overlaps(region)) continue;
        const auto& [a, b, c] = face.corners;
        face.normal = normalize_or(glm::cross(b - a, c - a), Vec3(0));
        faces.push_back(face);
    }
    return faces;
}

struct AreaMoments {
    double area = 0;
    DVec3 first{0};
    DMat3 second{0};
    DVec3 normal{0};

    void add(std::span<const Vec3> polygon, const Vec3& facing) {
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
};

/// The part of `other` that lies over `face`, within `gap` of it.
ClippedTriangle part_over(const Face& face, const Face& other, float gap) {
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

}  // namespace

float size_of_volume(double volume) {
    return static_cast<float>(portable::cbrt(volume));
}

Aabb bounds_in_source(const Piece& piece) {
    const Aabb box = bounds(piece.mesh);
    return {box.min + Vec3(piece.center), box.max + Vec3(piece.center)};
}

std::optional<Bond> shared_face(const Piece& a, const Piece& b, float gap) {
    const Vec3 shift(b.center - a.center);
    const Aabb box_b = bounds(b.mesh).grown(gap);
    const std::vector<Face> faces_a = faces_in(a.mesh, Vec3(0), {box_b.min + shift, box_b.max + shift});
    if (faces_a.empty()) return {};
    const std::vector<Face> faces_b = faces_in(b.mesh, shift, bounds(a.mesh).grown(gap));

    AreaMoments moments;
    for (const Face& face : faces_a) {
        const Aabb near = face.box.grown(gap);
        for (const Face& other : faces_b) {
            if (glm::dot(face.normal, other.normal) > -least_opposition || !near.overlaps(other.box)) continue;
            moments.add(part_over(face, other, gap).points(), face.normal);
        }
    }

    // Pieces that meet only along an edge share a strip as wide as the rounding of their corners.
    const double size = size_of_volume(std::min(a.volume, b.volume));
    if (moments.area <= 1e-4 * size * size) return {};
    const DVec3 center = moments.first / moments.area;
    return Bond{.area = static_cast<float>(moments.area),
                .center = center + a.center,
                .normal = normalize_or(moments.normal, normalize_or(DVec3(shift), DVec3(0, 1, 0))),
                .section = Mat3(moments.second - glm::outerProduct(center, center) * moments.area)};
}

}  // namespace sunder
