#include "core/errors.h"
#include "core/saturate.h"
#include "network/outbox_data.h"

#include <algorithm>

namespace sunder {
namespace {

/// Of the budget. The rest is kept free, so that a record seldom waits.
constexpr double share_of_poses = 0.75;
constexpr double longest_saving = 0.25;  ///< Seconds of the budget that one call may spend on poses.
constexpr std::size_t least_pose_bytes = 14;
constexpr float first_patience = 1;  ///< Seconds. It triples with each repeat.

std::size_t bytes_in(std::span<const Packet> packets) {
    std::size_t bytes = 0;
    for (const Packet& packet : packets) bytes += packet.size();
    return bytes;
}

bool lies_as_sent(const LumpPose& now, const LumpPose& sent) {
    return now.resting && sent.resting && now.position == sent.position && now.rotation == sent.rotation;
}

}  // namespace

Outbox::Outbox() : data_(std::make_unique<Data>()) {}
Outbox::Outbox(Outbox&&) noexcept = default;
Outbox& Outbox::operator=(Outbox&&) noexcept = default;
Outbox::~Outbox() = default;

const OutboxDef& Outbox::def() const {
    return data_->def;
}

Status Outbox::set_def(const OutboxDef& def) {
    if (!is_finite(def.place)) return invalid("an outbox's place of interest must be finite");
    if (!(def.radius >= 0)) return invalid("an outbox's radius cannot be below zero");
    SUNDER_TRY(require_between("an outbox's bytes_per_second", def.bytes_per_second, 500, 4e9));
    data_->def = def;
    return {};
}

void Outbox::resend_from(std::uint64_t record) {
    data_->next_record = std::min(data_->next_record, record);
}

/// About how wrong the lump looks to the player by now. Zero if nothing is to be sent.
float Outbox::Data::priority_of(const LumpOffer& lump, const Sent& last, double now) const {
    const LumpPose& pose = lump.entry.pose;
    const float distance = glm::distance(lump.center, def.place);
    const auto waited = static_cast<float>(now - last.time);
    if (distance > def.radius + lump.size / 2) return 0;

    float error = 0;
    if (lies_as_sent(pose, last.pose)) {
        error = waited >= last.patience ? 0.02F * waited / last.patience : 0;
    } else if (!pose.resting) {
        error = (waited + 0.05F) * (0.5F + std::min(glm::length(pose.velocity), 4.0F) / 4);
    } else if (!last.pose.resting) {
        error = 2 * (waited + 0.05F);  // One pose now settles it for good.
    } else if (!lump.awake || waited > 2) {
        error = std::min(waited, 10.0F) * 0.05F + static_cast<float>(glm::distance(pose.position, last.pose.position));
    }
    return error * lump.size / (1 + distance);
}

std::vector<Packet> Outbox::Data::choose_poses(std::span<const LumpOffer> lumps, const PoseStamp& stamp, double now,
                                               std::size_t allowance) {
    struct Candidate {
        float priority;
        const PoseEntry* entry;
        Sent* last;
    };
    std::vector<Candidate> candidates;
    ++round;
    for (const LumpOffer& lump : lumps) {
        Sent& last = sent.try_emplace({lump.entry.name, lump.entry.pose.part}, Sent{.time = now}).first->second;
        last.round = round;
        if (const float priority = priority_of(lump, last, now); priority > 0) {
            candidates.push_back({priority, &lump.entry, &last});
        }
    }
    std::erase_if(sent, [&](const auto& entry) { return entry.second.round != round; });
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::priority);

    std::vector<Packet> packets;
    for (std::size_t count = allowance / least_pose_bytes;;) {
        candidates.resize(std::min(count, candidates.size()));
        std::vector<PoseEntry> entries;
        entries.reserve(candidates.size());
        for (const Candidate& candidate : candidates) entries.push_back(*candidate.entry);
        packets = pack_poses(stamp, std::move(entries));
        if (bytes_in(packets) <= allowance) break;
        count = candidates.size() * allowance / bytes_in(packets);
    }
    for (const auto& [priority, entry, last] : candidates) {
        const float patience = lies_as_sent(entry->pose, last->pose) ? 3 * last->patience : first_patience;
        *last = {entry->pose, now, patience, round};
    }
    return packets;
}

OutboxPackets Outbox::Data::fill(const RecordLog& record_log, std::span<const LumpOffer> lumps, const PoseStamp& stamp,
                                 double now) {
    if (now < std::exchange(last_call, now)) {  // The world has been restored to an earlier time.
        spent.clear();
        sent.clear();
        last_poses.reset();
    }
    while (!spent.empty() && spent.front().time < now - 1) spent.pop_front();
    std::size_t used = 0;
    for (const Spending& spending : spent) used += spending.bytes;
    const std::size_t used_before = used;

    OutboxPackets packets;
    for (; next_record < record_log.count(); ++next_record) {
        Packet record = record_log.packet_of(next_record);
        if (used > 0 && used + record.size() > def.bytes_per_second) break;
        used += record.size();
        packets.records.push_back(std::move(record));
    }
    if (next_record >= record_log.count()) {
        const double budget = share_of_poses * def.bytes_per_second;
        const double saved = std::min(now - last_poses.value_or(now - longest_saving), longest_saving);
        const auto allowance =
            saturate_to_int<std::size_t>(std::min(budget * saved, budget - static_cast<double>(used)));
        packets.poses = choose_poses(lumps, stamp, now, allowance);
        used += bytes_in(packets.poses);
        if (!packets.poses.empty()) last_poses = now;
    }
    if (used > used_before) spent.push_back({now, used - used_before});
    return packets;
}

void Outbox::Data::start_at(std::uint64_t record, std::span<const LumpOffer> lumps, double now) {
    next_record = record;
    last_call = now;
    sent.clear();
    for (const LumpOffer& lump : lumps) {
        // A damage state is not lost, so what rests in it needs no repeating.
        if (!lump.awake) sent[{lump.entry.name, lump.entry.pose.part}] = {lump.entry.pose, now, infinity};
    }
}

}  // namespace sunder
