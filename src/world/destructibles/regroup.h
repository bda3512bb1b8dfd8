// Brings an object's bodies up to date with its wreck, and says so in events.
#pragma once

#include "world/destructibles/breakage.h"
#include "world/destructibles/destructible.h"
#include "world/part.h"

#include <vector>

namespace sunder {

struct Regrouped {
    /// A lump that needs some steps to get clear of the body that it was knocked out of.
    struct Passage {
        BodyId lump;
        BodyId wall;
        std::uint32_t steps = 0;
    };

    Breakage breakage;
    std::vector<Passage> passages;
};

/// Finds the islands, and uses up `object.pending`.
Regrouped regroup(WorldCore& core, DestructibleId id, Destructible& object);

}  // namespace sunder
