#pragma once

#include "mesh/box_tree.h"
#include "mesh/repair/surface.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// A closed surface in general position. Each shell is swollen by its own tiny amount and each point is shaken, so
/// what touched now overlaps, and nothing lies in one plane with anything else. Lengths are shares of the model's
/// size, from its centre, on a grid on which differences are exact.
struct PerturbedSurface {
    PerturbedSurface(const Surface& surface, const Components& shells, const Scale& scale, std::uint64_t seed);

    /// A face that a ray passes through: +1 on the way out of it, -1 on the way in.
    struct Passage {
        std::uint32_t triangle;
        int sign;
    };

    /// Those of a ray that leaves the front of a triangle at `from`. Their signs add up to the winding number there.
    std::vector<Passage> passages(std::uint32_t triangle, const DVec3& from) const;

    /// Six times the volume between a triangle and a point, above zero in front of it.
    double height(std::uint32_t triangle, std::uint32_t point) const;
    double height_sign(std::uint32_t triangle, std::uint32_t point) const;

    DVec3 middle(std::uint32_t triangle) const;

    std::vector<Triangle> triangles;
    std::vector<DVec3> points;
    std::vector<Vec3> true_points;  ///< Where they are in the surface.
    std::vector<Aabb> boxes;        ///< Of the triangles.
    BoxTree tree;
    double swell;  ///< In metres. No point has moved by over three times this.
};

/// Six times the signed volume of a tetrahedron, good to nine digits even when it is nearly flat, provided that the
/// differences of the points are exact.
double orientation(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d);

/// A number of the same sign, found sooner.
double orientation_sign(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d);

}  // namespace sunder
