// What an authority has sent to one replica, and what it may send next: see Replication::send().
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace sunder {

using Packet = std::vector<std::byte>;

/// Stands for the crack patterns, the fractures and the other rules by which a replica works out a record. Peers must
/// have the same, and refuse each other's packets with ErrorCode::incompatible if they do not. Saves do not depend on
/// it.
inline constexpr std::uint32_t algorithms_id = 2;

struct OutboxDef {
    Vec3 place{0};            ///< Where the player is, in the authority's space. Large, near lumps go first.
    float radius = infinity;  ///< Metres. The poses of lumps that are further off wait until the player comes nearer.
    /// Of records and poses together, in any one second of the world's time: 500 or more. Only a single record that
    /// is larger than this goes over it.
    std::uint32_t bytes_per_second = 8000;
};

struct OutboxPackets {
    std::vector<Packet> records;  ///< Each must arrive at least once, in any order.
    std::vector<Packet> poses;    ///< These may be lost: a resting lump's pose is repeated, ever more rarely.
};

class Outbox {
public:
    Outbox();
    Outbox(Outbox&&) noexcept;
    Outbox& operator=(Outbox&&) noexcept;
    ~Outbox();

    const OutboxDef& def() const;
    /// Call this as the player moves.
    Status set_def(const OutboxDef& def);
    /// Sends the records from this number on again: for a replica that has lost one, its record_count().
    void resend_from(std::uint64_t record);

    /// For Sunder's own use.
    struct Data;
    Data& data() const { return *data_; }

private:
    std::unique_ptr<Data> data_;
};

}  // namespace sunder
