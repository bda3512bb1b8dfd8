// Brings an object's bodies up to date with its wreck, and says so in events.
#pragma once

#include "world/destructibles/destructible.h"

#include <vector>

namespace sunder {

/// A lump on its way out of a hole in `wall`, which it would be wedged in if the two collided.
struct Passage {
    BodyId lump;
    BodyId wall;
    std::uint64_t last_step = 0;
};

/// Finds the islands, gives them bodies, and completes `hits.record`. A replica takes the form of each lump from that.
std::vector<Passage> regroup(WorldCore& core, DestructibleId id, Destructible& object, Hits& hits);

}  // namespace sunder
