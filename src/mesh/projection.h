#pragma once

#include "sunder/core/math.h"

namespace sunder {

/// The axis along which `v` reaches furthest, either way.
template <class T>
int largest_axis(const glm::vec<3, T>& v) {
    const glm::vec<3, T> size = glm::abs(v);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

/// Flattens points by dropping the axis nearest to a normal. Nothing is rounded, and what is counter-clockwise
/// about the normal stays so.
class AxisProjection {
public:
    explicit AxisProjection(const DVec3& normal) : axis_(largest_axis(normal)), sign_(normal[axis_] < 0 ? -1 : 1) {}

    DVec2 operator()(const DVec3& point) const { return {sign_ * point[(axis_ + 1) % 3], point[(axis_ + 2) % 3]}; }
    int axis() const { return axis_; }
    double sign() const { return sign_; }

private:
    int axis_;
    double sign_;
};

}  // namespace sunder
