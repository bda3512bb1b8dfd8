// The same wreck on every machine. An authority decides what breaks and keeps each decision as a small numbered
// record; replicas apply the records, and ease their large lumps to the authority's poses. The game carries the bytes.
//
// Every world must add and remove the same destructibles, panes, cables and links in the same order.
#pragma once

#include "sunder/core/result.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

class WorldCore;

using Packet = std::vector<std::byte>;

/// Damaged bytes, or those for another asset, are an error and leave the world as it was.
class Replication {
public:
    explicit Replication(WorldCore& core) : core_(core) {}

    /// How many records this world has made or applied. They are numbered from zero.
    std::uint64_t record_count() const;

    // On the authority

    /// The records from number `first` on. Each must reach every replica at least once, in any order.
    std::vector<Packet> records(std::uint64_t first = 0) const;
    /// The poses of the large lumps that have moved since World::step_count() was `since`; with zero, of them all.
    /// No packet is over 1,200 bytes. They may be lost, repeated or reordered, as long as a lump's last one arrives.
    std::vector<Packet> poses(std::uint64_t since = 0) const;
    /// All damage so far, and where the large lumps lie: for a late joiner, or a saved game.
    Packet damage_state() const;

    // On a replica

    /// One that was applied before does nothing. One that is early waits for those before it.
    Status apply_record(std::span<const std::byte> record);
    /// How many records are waiting. If it stays above zero, ask the authority for number record_count().
    std::size_t waiting_count() const;
    /// Poses wait for the records that came before them. A lump at rest is kinematic until the authority moves it.
    Status apply_poses(std::span<const std::byte> packet);

    /// Jumps to a damage state, with no fall and no small debris. An authority that has broken nothing yet may call
    /// this too, to load a saved game.
    Status catch_up(std::span<const std::byte> damage_state);

private:
    WorldCore& core_;
};

}  // namespace sunder
