// Brings an object's bodies up to date with its wreck, and says so in events.
#pragma once

#include "world/destructibles/destructible.h"

namespace sunder {

/// Finds the islands, gives them bodies, and completes `hits.record`. A replica takes the form of each lump from that.
void regroup(WorldCore& core, DestructibleId id, Destructible& object, PendingDamage& hits);

}  // namespace sunder
