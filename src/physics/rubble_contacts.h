// Contacts between lumps of one wreck, of which one collides as a loose hull round its pieces. Such hulls overlap from
// the start, and how deep is costly to find and says little. So among themselves they meet as boxes that have their
// proportions and about the volume of what is in them.
#pragma once

#include "physics/body_record.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeFilter.h>

#include <array>

namespace sunder {

/// For two siblings.
bool meet_as_boxes(const BodyRecord& first, const BodyRecord& second);

/// Gives `found` the contacts that are within `reach` metres. `frames` place the bodies' centres of mass.
void collide_as_boxes(const BodyRecord& first, const BodyRecord& second, const std::array<JPH::Mat44, 2>& frames,
                      float reach, const JPH::ShapeFilter& filter, JPH::CollideShapeCollector& found);

}  // namespace sunder
