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
        saved.records.emplace_back(record_log.save_object(part.name, lasting)).name = {part.shape, true};
    }
    saved.count = std::ranges::max_element(saved.records, {}, &Record::version)->version;
    return seal_damage(object_damage_format, saved);
}

Status load_object_damage(RecordLog& record_log, const ObjectName& name, std::span<const ObjectPart> parts,
                          std::span<const std::byte> bytes) {
    Result<Archive> archive = Archive::open(object_damage_format, bytes);
    SUNDER_TRY(archive);
    Result<DamageState> saved = read_damage(*archive);
    SUNDER_TRY(saved);
    if (saved->records.empty() ||
        std::ranges::any_of(saved->records, [](const Record& r) { return r.after.has_value(); })) {
        return fail(ErrorCode::bad_data, "the object's damage is damaged: it does not hold states");
    }
    Record& state = saved->records[0];
    if ((name.keyed || state.name.keyed) && state.name != name) {
        return fail(ErrorCode::bad_data, "the damage is that of ", describe(state.name), ", not of ", describe(name));
    }
    state.name = name;
    SUNDER_TRY(record_log.load_object(std::move(state)));

    const std::span<Record> others = std::span(saved->records).subspan(1);
    for (const ObjectPart& part : parts) {
        const auto own = std::ranges::find(others, ObjectName{part.shape, true}, &Record::name);
        if (own == others.end()) continue;
        own->name = part.name;
        SUNDER_TRY(record_log.load_object(*own));
    }
    return {};
}

}  // namespace sunder
