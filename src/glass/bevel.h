#pragma once

#include "sunder/mesh/shape.h"

#include <span>

namespace sunder {

/// Slants the edges of a shard's prisms, by shrinking their fronts towards its centre, which is the origin. A shard
/// with square edges can stand on one, as no real shard does.
void bevel(std::span<Hull> prisms);

}  // namespace sunder
