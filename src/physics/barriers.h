// The solver sees only what a body touched as the step began, and leaves errors. So after each step a body is taken
// back to where it met the ground, or anything else that it would have passed through. It keeps its velocity, and the
// next step has the collision at full speed.
#pragma once

#include "physics/data.h"

namespace sunder {

/// For a dynamic body whose record still has the pose from before the step.
void stop_at_barriers(Physics::Data& data, BodyId id, const BodyRecord& record);

}  // namespace sunder
