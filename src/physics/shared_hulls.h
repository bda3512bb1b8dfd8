// Cooked hulls that keep no copy of their geometry, for the pieces of an asset.
#pragma once

#include "sunder/physics/setup.h"

#include <memory>

namespace sunder {

/// As cook_shape(). One that is `seldom_touched` leaves part of that work, and of the memory, until it first is.
Result<CookedShape> cook_shared(std::shared_ptr<const Hull> hull, bool seldom_touched);

/// For any cooked hull. CookedShape::geometry() has to copy one that is shared.
const Hull& hull_of(const CookedShape& shape);

}  // namespace sunder
