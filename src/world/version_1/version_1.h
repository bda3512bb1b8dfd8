// Reads what release 8e8f662 saved. That stored causes, which are played again here with today's patterns and
// fractures. Where a layout has changed, its transfer function calls one of these for an archive of version 1.
#pragma once

#include "core/archive.h"
#include "sunder/world/ids.h"

namespace sunder {

class Glass;
class RemotePoses;
class Physics;
class WorldCore;
class Wreck;
struct PendingDamage;

namespace version_1 {

/// Each reads into one that is whole.
void read_wreck(Archive& archive, Wreck& wreck);
void read_cracks(Archive& archive, Glass& glass);
/// The bodies that lay on a destructible are found again.
void skip_loaders(Archive& archive);
/// The percentage of pieces that are attached: to an anchor, or else to the largest island.
float integrity_of(const Wreck& wreck, bool anchored);
/// What had been done to a destructible since its bodies were last brought up to date.
void read_pending(Archive& archive, const Wreck& wreck, const Physics& physics, PendingDamage& hits);

struct OldRecord {
    std::uint64_t number = 0;
    ObjectId object;
    std::uint32_t fingerprint = 0;
    std::vector<std::byte> decision;
};

struct Log {
    std::uint64_t count = 0;
    std::vector<OldRecord> kept;
};

Log read_log(Archive& archive, RemotePoses& lumps);
/// Once all of a snapshot has been read.
void finish_snapshot(WorldCore& core, const Log& log);

/// After an error the world is as it was.
Status load_damage_state(WorldCore& core, Archive& archive);

}  // namespace version_1
}  // namespace sunder
