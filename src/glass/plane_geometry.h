// Points and segments in the plane of a pane.
#pragma once

#include "core/portable_math.h"
#include "sunder/core/math.h"

#include <algorithm>
#include <optional>

namespace sunder::flat {

/// Above zero if `b` points to the left of `a`.
inline double cross(const DVec2& a, const DVec2& b) {
    return a.x * b.y - a.y * b.x;
}

inline DVec2 left_of(const DVec2& v) {
    return {-v.y, v.x};
}

inline DVec2 heading(double angle) {
    return {portable::cos(angle), portable::sin(angle)};
}

inline double angle_of(const DVec2& v) {
    return portable::atan2(v.y, v.x);
}

inline DVec2 nearest_on_segment(const DVec2& point, const DVec2& a, const DVec2& b) {
    const DVec2 along = b - a;
    const double reach = glm::dot(point - a, along);
    if (reach <= 0) return a;
    const double squared = length_squared(along);
    return reach >= squared ? b : a + along * (reach / squared);
}

inline bool is_near_segment(const DVec2& point, const DVec2& a, const DVec2& b, double distance) {
    return length_squared(point - nearest_on_segment(point, a, b)) < distance * distance;
}

/// Where the line from `start` along `direction` crosses the segment from `p`, on its right, to `q`, on its left, in
/// multiples of `direction`. That is the way out of a counter-clockwise ring.
inline std::optional<double> exit_through(const DVec2& start, const DVec2& direction, const DVec2& p, const DVec2& q) {
    const double side_p = cross(direction, p - start);
    const double side_q = cross(direction, q - start);
    if (side_p > 0 || side_q <= 0) return std::nullopt;
    return cross(p - start, q - p) / (side_q - side_p);
}

/// Whether the segment from `p` to `q` crosses the line that runs from `point` towards +X.
inline bool passes_right_of(const DVec2& point, const DVec2& p, const DVec2& q) {
    return (p.y > point.y) != (q.y > point.y) && (cross(q - p, point - p) > 0) == (q.y > p.y);
}

}  // namespace sunder::flat
