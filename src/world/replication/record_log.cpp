#include "world/replication/record_log.h"

#include <algorithm>

namespace sunder {
namespace {

auto slot_of(const ObjectId& object) {
    return std::pair(object.kind, object.index);
}

}  // namespace

void transfer(Archive& archive, Record& record) {
    archive.compact(record.number);
    archive(record.object, record.fingerprint, record.decision);
}

void RecordLog::append(Record record) {
    count = record.number + 1;
    if (record.object && !was_removed(record.object)) kept.push_back(std::move(record));
}

void RecordLog::forget(ObjectId object) {
    // What was cut off a cable outlives it, and only the cable's records can make that.
    if (object.kind != ObjectKind::cable)
        std::erase_if(kept, [&](const Record& record) { return record.object == object; });
    const auto place = std::ranges::lower_bound(removed, slot_of(object), {}, slot_of);
    if (place != removed.end() && slot_of(*place) == slot_of(object)) {
        *place = object;
    } else {
        removed.insert(place, object);
    }
}

bool RecordLog::was_removed(ObjectId object) const {
    const auto place = std::ranges::lower_bound(removed, slot_of(object), {}, slot_of);
    return place != removed.end() && slot_of(*place) == slot_of(object) && object.generation <= place->generation;
}

void transfer(Archive& archive, RecordLog& log) {
    archive(log.count, log.kept, log.waiting, log.removed);
    archive.require(std::ranges::is_sorted(log.kept, {}, &Record::number) &&
                    (log.kept.empty() || log.kept.back().number < log.count));
}

}  // namespace sunder
