// A flat map of all that lies round a hit, on which the patterns of flat glass can be drawn.
#pragma once

#include "glass/curved/surface.h"
#include "glass/shard_builder.h"

namespace sunder {

/// A point keeps its distance from the hit, and its bearing about the normal there. That leaves a plane as it is, and
/// for a sphere is Lambert's equal-area projection. It needs no seams: the one point at which it tears is where the
/// normal comes out on the far side, and cracks meet again there.
class Chart {
public:
    explicit Chart(const GlassSurface::Place& hit)
        : origin_(hit.point), across_(perpendicular(hit.normal)), up_(glm::cross(hit.normal, across_)) {}

    DVec2 operator()(const DVec3& point) const {
        const DVec3 offset = point - origin_;
        return normalize_or(DVec2(glm::dot(offset, across_), glm::dot(offset, up_)), DVec2(1, 0)) * glm::length(offset);
    }

private:
    DVec3 origin_;
    DVec3 across_;
    DVec3 up_;
};

/// Grows a box of the chart to hold a point, with room to spare on every side.
inline void make_room(PaneBounds& box, const DVec2& image) {
    const double room = 0.1 * glm::length(image) + 1e-4;
    box = {glm::min(box.min, glm::min(image, 0.0) - room), glm::max(box.max, glm::max(image, 0.0) + room)};
}

inline Polygon rectangle_of(const PaneBounds& box) {
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, {}};
}

inline Aabb box_round(const DVec2& a, const DVec2& b) {
    return {Vec3(glm::min(a, b), 0), Vec3(glm::max(a, b), 0)};
}

}  // namespace sunder
