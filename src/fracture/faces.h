// Where the faces of two pieces lie against each other.
#pragma once

#include "fracture/clipped_triangle.h"
#include "sunder/mesh/piece.h"

#include <array>
#include <span>
#include <vector>

namespace sunder {

/// The box round a piece, in its source's space.
Aabb bounds_in_source(const Piece& piece);

struct PlacedFace {
    std::array<Vec3, 3> corners;
    Vec3 normal;  ///< Zero if it has no area.
    Aabb box;
};

/// The faces that reach into `region` once they are moved by `shift`.
std::vector<PlacedFace> faces_in(const Mesh& mesh, const Vec3& shift, const Aabb& region);

/// The part of `other` that lies over `face`, within `gap` of it.
ClippedTriangle part_over(const PlacedFace& face, const PlacedFace& other, float gap);

/// The point of a triangle that is nearest to `point`.
Vec3 nearest_on(const std::array<Vec3, 3>& triangle, const Vec3& point);

struct AreaMoments {
    double area = 0;
    DVec3 first{0};
    DMat3 second{0};
    DVec3 normal{0};

    /// Adds a convex polygon, as it is seen along `facing`.
    void add(std::span<const Vec3> polygon, const Vec3& facing);
    /// From `a` to `b`, for an area above zero in the space of `a`. Its piece numbers are left at zero.
    Bond to_bond(const Piece& a, const Piece& b) const;
};

}  // namespace sunder
