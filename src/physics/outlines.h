#pragma once

#include "sunder/mesh/drawable.h"
#include "sunder/mesh/shape.h"

#include <vector>

namespace sunder {

/// Appends the edges of a valid geometry, or the circles that show a round one.
void add_outline(const Geometry& geometry, const Pose& pose, const Vec4& color, std::vector<Line>& lines);

}  // namespace sunder
