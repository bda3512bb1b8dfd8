// Absurd masses, sizes or forces can make the solver overflow. One NaN would then spread to all that it touches.
#pragma once

#include "sunder/physics/physics.h"

namespace sunder {

struct BodyRecord;

/// Puts a body that is not finite, or is past limits::coordinate, back where it was, at rest, and lists it. Call it
/// before its record is brought up to date.
void stop_if_runaway(Physics::Data& data, BodyId id, const BodyRecord& record);

/// Whether any body is such a one now.
bool has_runaways(const Physics::Data& data);

/// Those of the last step.
std::span<const BodyId> runaways(const Physics& physics);

}  // namespace sunder
