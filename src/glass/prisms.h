// Colliders for a flat shape, made straight from its outline.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/shape.h"

#include <span>
#include <vector>

namespace sunder {

struct PrismDef {
    float thickness = 0;
    double straight = 0;   ///< A corner this near the line between its neighbours is no corner.
    double tolerance = 0;  ///< The deepest notch that a prism may bridge.
};

/// Adds convex prisms that together cover a counter-clockwise ring. They are centred on the XY plane.
void add_prisms(std::span<const DVec2> ring, const PrismDef& def, std::vector<Hull>& hulls);

/// The corners of the convex hull of some points, counter-clockwise from the first of them.
std::vector<std::size_t> hull_corners(std::span<const DVec2> ring);

}  // namespace sunder
