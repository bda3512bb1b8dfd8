// What a world keeps for its peers.
#pragma once

#include "sunder/world/replication.h"
#include "world/part.h"
#include "world/replication/lump_sharing.h"
#include "world/replication/record_log.h"

namespace sunder {

struct Replicator {
    explicit Replicator(WorldCore& core) : calls(core), lumps(core) {}

    Replication calls;
    RecordLog records;
    LumpSharing lumps;
};

}  // namespace sunder
