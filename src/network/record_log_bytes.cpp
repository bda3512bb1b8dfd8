#include "network/record_log_bytes.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Format object_damage_format{"object's damage", {'S', 'O', 'B', 'J'}, 1};

Status check_replica(const RecordLog& record_log) {
    return record_log.decides() ? invalid("an authority takes no records or poses: set WorldDef::role to replica")
                                : Status();
}

/// Its high bits put it after any key but the very greatest, so that an error names the object itself.
ObjectName saved_name(const ObjectPart& part) {
    return {part.shape | 0xFFFF'0000'0000'0000, true};
}

}  // namespace

Status receive_record(RecordLog& record_log, std::span<const std::byte> packet) {
    SUNDER_TRY(check_replica(record_log));
    Result<Record> record = unpack_record(packet);
    SUNDER_TRY(record);
    return record_log.receive(*std::move(record));
}

Status receive_poses(RecordLog& record_log, std::span<const std::byte> packet) {
    SUNDER_TRY(check_replica(record_log));
    PoseStamp stamp;
    std::vector<PoseEntry> entries;
    SUNDER_TRY(unpack_poses(packet, stamp, entries));
    for (const PoseEntry& entry : entries) record_log.receive(entry, stamp.step);
    return {};
}

Packet save_object_damage(RecordLog& record_log, const ObjectName& name, std::span<const ObjectPart> parts,
                          bool lasting) {
    DamageState saved{.records = {record_log.save_object(name, lasting)}};
    for (const ObjectPart& part : parts) {
        if (std::ranges::count(saved.records, saved_name(part), &Record::name) != 0) continue;
        saved.records.emplace_back(record_log.save_object(part.name, lasting)).name = saved_name(part);
    }
    saved.count = std::ranges::max_element(saved.records, {}, &Record::version)->version;
    std::ranges::sort(saved.records, {}, &Record::name);
    return seal_damage(object_damage_format, saved);
}

Status load_object_damage(RecordLog& record_log, const ObjectName& name, std::span<const ObjectPart> parts,
                          std::span<const std::byte> bytes) {
    Result<Archive> archive = Archive::open(object_damage_format, bytes);
    SUNDER_TRY(archive);
    Result<DamageState> saved = read_damage(*archive);
    SUNDER_TRY(saved);
    std::vector<Record>& records = saved->records;
    if (records.empty() || std::ranges::any_of(records, [](const Record& each) { return each.after.has_value(); })) {
        return fail(ErrorCode::bad_data, "the object's damage is damaged: it does not hold states");
    }
    const auto own = std::ranges::find(records, name, &Record::name);
    Record state = own != records.end() ? *own : records.front();
    if ((name.keyed || state.name.keyed) && state.name != name) {
        return fail(ErrorCode::bad_data, "the damage is that of ", describe(state.name), ", not of ", describe(name));
    }
    state.name = name;
    SUNDER_TRY(record_log.load_object(std::move(state)));
    for (const ObjectPart& part : parts) {
        const auto found = std::ranges::find(records, saved_name(part), &Record::name);
        if (found == records.end()) continue;
        state = *found;
        state.name = part.name;
        SUNDER_TRY(record_log.load_object(std::move(state)));
    }
    return {};
}

}  // namespace sunder
