// The same wreck on every machine, and in a saved game. An authority decides what breaks and keeps each decision as a
// small numbered record; replicas apply the records, and ease their large lumps to the authority's poses. The game
// carries the bytes.
//
// Objects go by the `key` of their defs. Destructibles, panes, cables and links that have none must be added and
// removed in the same order, and at the same places, in every world.
#pragma once

#include "sunder/core/result.h"
#include "sunder/network/outbox.h"
#include "sunder/world/world.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Damaged bytes, or those for another object, are an error and leave the world as it was.
class Replication {
public:
    explicit Replication(WorldCore& core) : core_(core) {}

    /// How many records this world has made, or has received with none missing. They are numbered from zero.
    std::uint64_t record_count() const;

    // On the authority

    /// What one replica needs most, within its budget. Call it about ten times a second.
    OutboxPackets send(Outbox& outbox) const;
    /// A damage state for a replica that joins now, with no copies of assets that it has. send() goes on from there.
    Packet welcome(Outbox& outbox) const;

    /// With no budget: the records from number `first` on. Each must reach every replica at least once, in any order.
    std::vector<Packet> records(std::uint64_t first = 0) const;
    /// With no budget: the poses of the large lumps that have moved since World::step_count() was `since`; with zero,
    /// of them all. No packet is over 1,200 bytes. They may be lost, repeated or reordered, as long as a lump's last
    /// one arrives.
    std::vector<Packet> poses(std::uint64_t since = 0) const;

    // On a replica

    /// One that was applied before does nothing. One that is early waits for those of its object that came before it,
    /// and one for an absent object waits for that to be added.
    Status apply_record(std::span<const std::byte> record);
    /// How many records have come ahead of a missing one. If it stays above zero, ask for number record_count().
    std::size_t waiting_count() const;
    /// Poses wait for their object and its records. A lump at rest is kinematic until the authority moves it.
    Status apply_poses(std::span<const std::byte> packet);
    /// As catch_up(), but each step takes only a few objects: see WorldSettings::joining_lumps. Records and poses may
    /// come in the meantime. An object that does not fit is then a `warning` event.
    Status join(std::span<const std::byte> damage_state);
    /// How many objects join() has yet to load.
    std::size_t joining_count() const;

    // Saved games and streaming

    /// All damage, as it is now, and where the large lumps lie.
    Packet damage_state(const SaveDef& def = {}) const;
    /// Jumps to a damage state, with no fall and no small debris. On an authority this loads a saved game, in place of
    /// any damage of its own. What is for an absent key waits until an object is added with that.
    Status catch_up(std::span<const std::byte> damage_state);

    /// The same for one pane, cable, link, or destructible with its own panes: take it before the object is removed,
    Result<Packet> damage_of(ObjectId object, const SaveDef& def = {}) const;
    /// and give it to the one that is added in its place. A replica ignores it if it knows better.
    Status load_damage(ObjectId object, std::span<const std::byte> damage);
    /// Drops the damage that is waiting for a key that no object has. A replica keeps that of every keyed object that
    /// it removes: call this for one that will never come back.
    Status forget(std::uint64_t key);

private:
    WorldCore& core_;
};

}  // namespace sunder
