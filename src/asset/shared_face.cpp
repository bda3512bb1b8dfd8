#include "asset/shared_face.h"

#include "core/portable_math.h"

namespace sunder {
namespace {

/// Faces whose normals are further than about 18 degrees from opposite do not lie against each other.
constexpr float least_opposition = 0.95F;

}  // namespace

float size_of_volume(double volume) {
    return static_cast<float>(portable::cbrt(volume));
}

std::optional<Bond> shared_face(const Piece& a, const Piece& b, float gap) {
    const Vec3 shift(b.center - a.center);
    const Aabb box_b = bounds(b.mesh).grown(gap);
    const std::vector<PlacedFace> faces_a = faces_in(a.mesh, Vec3(0), {box_b.min + shift, box_b.max + shift});
    if (faces_a.empty()) return {};
    const std::vector<PlacedFace> faces_b = faces_in(b.mesh, shift, bounds(a.mesh).grown(gap));

    AreaMoments moments;
    for (const PlacedFace& face : faces_a) {
        const Aabb near = face.box.grown(gap);
        for (const PlacedFace& other : faces_b) {
            if (glm::dot(face.normal, other.normal) > -least_opposition || !near.overlaps(other.box)) continue;
            moments.add(part_over(face, other, gap).points(), face.normal);
        }
    }

    // Pieces that meet only along an edge share a strip as wide as the rounding of their corners.
    const double size = size_of_volume(std::min(a.volume, b.volume));
    if (moments.area <= 1e-4 * size * size) return {};
    return moments.to_bond(a, b);
}

}  // namespace sunder
