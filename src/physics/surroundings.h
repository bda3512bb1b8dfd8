// What a solver that runs beside the physics, as that of cables, must know beyond the queries.
#pragma once

#include "sunder/physics/physics.h"

#include <span>

namespace sunder {

/// The boxes in which the physics woke bodies before the last step, since something there had changed or gone.
std::span<const Aabb> disturbed_places(const Physics& physics);

/// Whether a body can only spin: it turns freely about its centre of mass, on a hinge to something that is not dynamic.
bool is_mounted_wheel(const Physics& physics, BodyId body);

}  // namespace sunder
