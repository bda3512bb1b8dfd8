// Simple shapes round clouds of points.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/shape.h"

#include <span>

namespace sunder {

/// A box round all but the stray few of some points.
struct FittedBox {
    Pose pose;
    Vec3 size{0};  ///< Y is the longest side.

    float volume() const { return size.x * size.y * size.z; }
};

/// The tightest of the boxes that lie along the axes, along `hint`, or along the points' own spread. No side is
/// under `least_side`. There must be points.
FittedBox fit_box(std::span<const Vec3> points, const Vec3& hint, float least_side);

/// A capsule or sphere where the points are round in section, and otherwise the box.
Shape rounded_shape(const FittedBox& box, std::span<const Vec3> points);

// A hull counts as its bounding box in these.

float shape_volume(const Shape& shape);
Aabb shape_bounds(const Shape& shape, const Pose& body);
/// Whether two shapes, on bodies so placed, come within `margin` of each other.
bool shapes_touch(const Shape& a, const Pose& body_a, const Shape& b, const Pose& body_b, float margin);

}  // namespace sunder
