// What the world keeps for itself, and its parts do not see.
#pragma once

#include "sunder/world/replication.h"
#include "world/part.h"
#include "world/replication/lump_sharing.h"
#include "world/replication/record_log.h"

#include <map>
#include <memory>
#include <vector>

namespace sunder {

Status validate(const WorldDef& def);

struct WorldCore::Books {
    explicit Books(WorldCore& core) : replication(core), lumps(core) {}

    /// What a body has lost in this step to the things that it broke.
    struct Slowing {
        BodyId body;
        Vec3 change{0};
    };

    Replication replication;
    std::span<const std::unique_ptr<WorldPart>> parts;
    std::map<std::uint64_t, std::vector<std::weak_ptr<const void>>> assets;  ///< By fingerprint.
    std::vector<Event> events;                                               ///< Those that World::events() gives.
    std::vector<Slowing> slowings;
    bool asset_missing = false;  ///< From the snapshot that is being read.
    bool updating = false;       ///< Between before_update() and after_update().

    // These are in a snapshot.
    std::vector<Event> coming_events;
    RecordLog records;
    LumpSharing lumps;
    std::uint64_t seeds_drawn = 0;
    double unspent_seconds = 0;
};

}  // namespace sunder
