#include "network/records.h"

#include "core/errors.h"
#include "network/packets.h"

#include <algorithm>

namespace sunder {
namespace {

/// No count of records comes near it, so that adding to one never overflows.
constexpr std::uint64_t highest_version = std::uint64_t{1} << 62;

}  // namespace

void RecordCoder::transfer(Record& record) {
    Archive& archive = archive_;
    archive.compact(record.version);
    archive(record.name);
    if (!archive.require(record.version < highest_version) || record.name.value == 0) return;
    std::uint64_t back = record.after ? record.version - *record.after : 0;
    archive.compact(back);
    if (archive.require(back <= record.version) && back > 0) record.after = record.version - back;
    archive(record.fingerprint, record.contents);
    if (record.after) return;

    // An asset is stored as its place among those before, followed by itself if it is new.
    auto place = static_cast<std::uint64_t>(std::ranges::find(assets_, record.asset) - assets_.begin());
    archive.compact(place);
    if (place == assets_.size()) {
        std::vector<std::byte> bytes = archive.reading() ? std::vector<std::byte>() : *record.asset;
        archive(bytes);
        assets_.push_back(archive.reading() ? std::make_shared<std::vector<std::byte>>(std::move(bytes))
                                            : record.asset);
    }
    if (archive.require(place < assets_.size())) record.asset = assets_[place];

    transfer_origin(archive, record.origin);
    record.poses.resize(archive.count(record.poses.size(), sizeof(Pose)));
    for (LumpPose& pose : record.poses) transfer_exactly(archive, pose, record.origin);
}

void RecordCoder::transfer(std::vector<Record>& records) {
    const std::size_t count = archive_.count(records.size());
    for (std::size_t i = 0; i < count && archive_.ok(); ++i) {
        transfer(archive_.reading() ? records.emplace_back() : records[i]);
    }
}

Packet pack_record(Record record) {
    Archive archive;
    RecordCoder(archive).transfer(record);
    return seal_packet(PacketType::record, archive);
}

Result<Record> unpack_record(std::span<const std::byte> packet) {
    Result<Archive> archive = open_packet(PacketType::record, packet);
    SUNDER_TRY(archive);
    Record record;
    RecordCoder(*archive).transfer(record);
    if (archive->require(archive->at_end() && record.version > 0)) return record;
    return fail(ErrorCode::bad_data, "the record is damaged");
}

static void transfer(Archive& archive, DamageState& state) {
    archive.compact(state.step);
    archive.compact(state.count);
    archive.compact(state.seeds_drawn);
    RecordCoder(archive).transfer(state.records);
}

Packet seal_damage(const Format& format, DamageState state) {
    Archive archive;
    archive(state);
    return archive.seal(format);
}

Result<DamageState> read_damage(Archive& archive) {
    DamageState state;
    archive(state);
    const auto is_sound = [&](const Record& record) { return record.name.value != 0 && record.version <= state.count; };
    const auto order = [](const Record& record) { return std::pair(record.name, record.version); };
    const auto out_of_order = [&](const Record& a, const Record& b) {
        return order(a) >= order(b) || (a.name == b.name && !b.after);
    };
    if (archive.require(archive.at_end() && state.count < highest_version &&
                        std::ranges::all_of(state.records, is_sound) &&
                        std::ranges::adjacent_find(state.records, out_of_order) == state.records.end())) {
        return state;
    }
    return fail(ErrorCode::bad_data, "the saved damage is damaged: its contents do not fit together");
}

}  // namespace sunder
