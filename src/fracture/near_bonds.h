// Bonds between the parts of a model that touch, overlap or nearly touch.
#pragma once

#include "sunder/core/tasks.h"
#include "sunder/mesh/piece.h"

#include <vector>

namespace sunder {

/// The gap that is bridged by default, in a model with this box.
float usual_gap(const Aabb& bounds);

/// New bonds, between pieces that those of `fragments` do not connect. Faces that lie against each other or pass
/// through each other come first. What is then still loose is bonded to anything within `gap`, if only by a corner.
std::vector<Bond> find_near_bonds(const Fragments& fragments, float gap, Executor* executor);

/// Sorts bonds as those of a fracture, and makes one of those that join the same two pieces.
void settle_bonds(std::vector<Bond>& bonds);

}  // namespace sunder
