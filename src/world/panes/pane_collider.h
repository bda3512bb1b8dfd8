// The colliders of glass.
#pragma once

#include "glass/shard_cache.h"
#include "sunder/physics/setup.h"

#include <vector>

namespace sunder {

/// Null if there is nothing to make it from.
BodySetup glass_setup(std::vector<Hull> hulls);

/// The collider of what one Glass holds, as that goes on breaking.
class HeldCollider {
public:
    /// As glass_setup(). Only the hulls that have changed since the last call are made and cooked.
    BodySetup setup(const Glass& glass);

private:
    ShardCache<std::vector<CookedShape>> shapes_;
};

}  // namespace sunder
