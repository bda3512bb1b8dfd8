// Integrals over the glass behind a curved front.
#pragma once

#include "glass/crack_map.h"
#include "glass/curved/face_tree.h"

#include <algorithm>

namespace sunder {

/// Calls `visit(point, volume)` for six points that stand for the wall behind a triangle. They give its volume and
/// centre exactly: the middles of the sides, at the two depths of Gauss's rule.
template <class Visit>
void sample_wall(const FaceCorners& front, const FaceCorners& through, Visit visit) {
    for (const double depth : {0.21132486540518713, 0.78867513459481287}) {
        const FaceCorners layer{front[0] + through[0] * depth, front[1] + through[1] * depth,
                                front[2] + through[2] * depth};
        const DVec3 normal = glm::cross(layer[1] - layer[0], layer[2] - layer[0]);
        for (std::size_t k = 0; k < 3; ++k) {
            const double volume = -glm::dot(normal, through[k] + through[(k + 1) % 3]) / 24;
            visit((layer[k] + layer[(k + 1) % 3]) / 2.0, std::max(volume, 0.0));
        }
    }
}

/// Calls `visit(vertices)` for triangles that cover a cell of a curved map, which is convex.
template <class Visit>
void for_fan_of(const CrackMap& map, std::uint32_t cell, Visit visit) {
    const std::uint32_t hub = map.edges[map.cells[cell].edge].from;
    map.for_edges_of(cell, [&](std::uint32_t edge) {
        const Triangle corners{hub, map.edges[edge].from, map.edges[CrackMap::twin(edge)].from};
        if (corners[1] != hub && corners[2] != hub) visit(corners);
    });
}

inline FaceCorners fronts_of(const CrackMap& map, const Triangle& t) {
    return {map.front(t[0]), map.front(t[1]), map.front(t[2])};
}

inline FaceCorners depths_of(const CrackMap& map, const Triangle& t) {
    return {map.through(t[0]), map.through(t[1]), map.through(t[2])};
}

template <class Visit>
void sample_wall(const CrackMap& map, std::uint32_t cell, Visit visit) {
    for_fan_of(map, cell, [&](const Triangle& t) { sample_wall(fronts_of(map, t), depths_of(map, t), visit); });
}

}  // namespace sunder
