// Chooses what to send to one replica. Records go first. What is left of the budget goes to the poses that matter most,
// by a priority that grows for as long as a lump waits, after Frohnmayer and Gift, "The TRIBES Engine Networking
// Model" (2000).
#pragma once

#include "network/record_log.h"

#include <deque>
#include <map>

namespace sunder {

/// A lump as the authority has it now.
struct LumpOffer {
    PoseEntry entry;
    Vec3 center{0};  ///< In the world's space.
    float size = 0;  ///< Metres across.
    bool awake = false;
};

struct Outbox::Data {
    /// `now` is the world's time.
    OutboxPackets fill(const RecordLog& record_log, std::span<const LumpOffer> lumps, const PoseStamp& stamp,
                       double now);
    /// For a replica that is given all this in a damage state.
    void start_at(std::uint64_t record, std::span<const LumpOffer> lumps, double now);

    /// The pose of one lump that was last sent.
    struct Sent {
        LumpPose pose;
        double time = 0;
        float patience = 0;  ///< Seconds after which a resting pose is repeated. Zero if none has been sent.
        std::uint64_t round = 0;
    };

    struct Spending {
        double time = 0;
        std::size_t bytes = 0;
    };

    float priority_of(const LumpOffer& lump, const Sent& last, double now) const;
    std::vector<Packet> choose_poses(std::span<const LumpOffer> lumps, const PoseStamp& stamp, double now,
                                     std::size_t allowance);

    OutboxDef def;
    std::uint64_t next_record = 0;
    std::map<std::pair<ObjectName, std::uint32_t>, Sent> sent;
    std::uint64_t round = 0;
    std::deque<Spending> spent;  ///< In the last second.
    std::optional<double> last_poses;
    double last_call = 0;
};

}  // namespace sunder
