#pragma once

#include "sunder/mesh/drawable.h"
#include "sunder/physics/physics.h"

#include <vector>

namespace sunder {

/// Appends an overlay of every joint: its child's axis in white, a hinge's or twist's arc in green, a swing's cone in
/// orange, and a rope's line in yellow. `size` is the radius of the arcs and cones, in metres.
void joint_lines(const Physics& physics, std::vector<Line>& lines, float size = 0.15F);

}  // namespace sunder
