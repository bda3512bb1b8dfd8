// Lumps of one thing that are in flight together are not tested for contact while their centres draw apart. Just after
// a blast they all still touch, and those contacts, which do nothing, would be most of its cost.
#pragma once

#include "sunder/physics/physics.h"

namespace sunder {

/// The body must exist.
void set_flying(Physics& physics, BodyId body, bool flying);
bool is_flying(const Physics& physics, BodyId body);

}  // namespace sunder
