#include "asset/shared_face.h"

#include "core/portable_math.h"

namespace sunder {
namespace {

/// Faces whose normals are further than about 18 degrees from opposite do not lie against each other.
constexpr float least_opposition = 0.95F;

/// `faces` are some of those of `a`, and `reach` holds all that is within `gap` of them.
std::optional<Bond> bond_over(std::span<const PlacedFace* const> faces, const Aabb& reach, const Piece& a,
                              const Piece& b, float gap) {
    const std::vector<PlacedFace> others = faces_in(b.mesh, Vec3(b.center - a.center), reach);
    AreaMoments moments;
    for (const PlacedFace* face : faces) {
        const Aabb near = face->box.grown(gap);
        for (const PlacedFace& other : others) {
            if (glm::dot(face->normal, other.normal) > -least_opposition || !near.overlaps(other.box)) continue;
            moments.add(part_over(*face, other, gap).points(), face->normal);
        }
    }
    if (moments.area == 0) return {};

    // Pieces that meet only along an edge share a strip as wide as the rounding of their corners.
    const double size = size_of_volume(std::min(a.volume, b.volume));
    if (moments.area <= 1e-4 * size * size) return {};
    return moments.to_bond(a, b);
}

}  // namespace

float size_of_volume(double volume) {
    return static_cast<float>(portable::cbrt(volume));
}

std::optional<Bond> shared_face(const Piece& a, const Piece& b, float gap) {
    const Aabb box = bounds(b.mesh);
    return shared_faces(a, std::span(&b, 1), std::span(&box, 1), gap).front();
}

std::vector<std::optional<Bond>> shared_faces(const Piece& a, std::span<const Piece> others,
                                              std::span<const Aabb> boxes, float gap) {
    const auto region_of = [&](std::size_t i) {
        const Vec3 shift(others[i].center - a.center);
        const Aabb box = boxes[i].grown(gap);
        return Aabb{box.min + shift, box.max + shift};
    };
    Aabb all;
    for (std::size_t i = 0; i < others.size(); ++i) all.include(region_of(i));
    const std::vector<PlacedFace> faces = faces_in(a.mesh, Vec3(0), all);

    std::vector<std::optional<Bond>> bonds(others.size());
    std::vector<const PlacedFace*> near;
    for (std::size_t i = 0; i < others.size(); ++i) {
        const Aabb region = region_of(i);
        Aabb reach;
        near.clear();
        for (const PlacedFace& face : faces) {
            if (!face.box.overlaps(region)) continue;
            near.push_back(&face);
            reach.include(face.box.grown(gap));
        }
        if (!near.empty()) bonds[i] = bond_over(near, reach, a, others[i], gap);
    }
    return bonds;
}

}  // namespace sunder
