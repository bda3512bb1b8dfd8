// Absurd masses, sizes or forces can make the solver overflow. One NaN would then spread to all that it touches.
#pragma once

#include "sunder/physics/physics.h"

namespace sunder {

/// Of the bodies that moved in this step, puts those that are not finite, or are past limits::coordinate, back where
/// they were, at rest. Call it before their records are brought up to date.
void stop_runaways(Physics::Data& data);

/// Whether any body is such a one now.
bool has_runaways(const Physics::Data& data);

/// Those of the last step.
std::span<const BodyId> runaways(const Physics& physics);

}  // namespace sunder
