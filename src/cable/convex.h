// Signed distances from points and segments to convex shapes, in the shape's own space.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/shape.h"

#include <array>
#include <variant>

namespace sunder {

using TriangleCorners = std::array<Vec3, 3>;
using ConvexShape = std::variant<Sphere, Box, Capsule, const Hull*, TriangleCorners>;

/// The plane that touches a shape where it is nearest.
struct Nearest {
    double distance = 0;  ///< Negative inside.
    DVec3 normal{0};      ///< Out of the shape. Zero where no way out is better than its opposite.
    double along = 0;     ///< The place on a segment, from zero to one.
    DVec3 surface{0};
};

struct Segment {
    DVec3 a{0};
    DVec3 b{0};

    DVec3 at(double along) const { return a + along * (b - a); }
};

Aabb bounds_of(const ConvexShape& shape);

Nearest nearest(const ConvexShape& shape, const DVec3& point);
Nearest nearest(const ConvexShape& shape, const Segment& segment);

/// For a segment, which may be a point, that moves from `before` to `after`. It is nearest(after), unless the segment
/// has gone into or through the shape: then it is the last plane that kept the two apart.
Nearest nearest_on_the_way(const ConvexShape& shape, const Segment& before, const Nearest& at_first,
                           const Segment& after, const Nearest& at_last);

}  // namespace sunder
