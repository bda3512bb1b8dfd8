#pragma once

#include "sunder/physics/physics.h"

namespace sunder {

/// That of a shape's material, unless its body has one of its own.
float friction_of(const Physics& physics, const BodyShape& shape);

}  // namespace sunder
