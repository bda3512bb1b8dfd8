#pragma once

#include "mesh/repair/surface.h"

namespace sunder {

/// A loop of open half-edges that passes no position twice, in the order in which its cap runs.
struct Hole {
    std::vector<std::uint32_t> edges;  ///< Edge `i` runs from point `i + 1` to point `i`.
    std::vector<DVec3> points;
    DVec3 normal{0};  ///< Of the cap, as long as twice the area that it shows along it.
    bool planar = false;
    std::vector<Triangle> cap;  ///< Over `points`.
};

std::vector<Hole> find_holes(const Surface& surface, const Scale& scale);

/// A hole that lies within another in one plane and runs the other way makes one cap with it, as at the end of a pipe.
void cap_holes(Surface& surface, std::span<const Hole> holes, const Scale& scale);

/// Triangles of about the least area whose boundary is a loop in space.
std::vector<Triangle> span_loop(std::span<const DVec3> loop);

}  // namespace sunder
