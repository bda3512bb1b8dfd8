#include "world/keys.h"

namespace sunder {

void transfer(Archive& archive, ObjectId& object) {
    std::uint64_t place = std::uint64_t{object.index} << 4 | static_cast<std::uint64_t>(object.kind);
    archive.compact(place);
    archive.compact(object.generation);
    object.kind = static_cast<ObjectKind>(place & 15);
    object.index = static_cast<std::uint32_t>(place >> 4);
    if (!archive.require(object.kind <= ObjectKind::debris)) object = {};
}

void transfer(Archive& archive, Attachment& attachment) {
    archive(attachment.object, attachment.part, attachment.frame);
    archive.require(is_finite(attachment.frame));
}

void Keys::enter(const Entry& entry) {
    Entry& slot = by_slot_[{entry.object.kind, entry.object.index}];
    if (find(slot.key) == slot.object) by_key_.erase(slot.key);
    slot = entry;
    if (entry.key == 0) return;
    const ObjectId before = std::exchange(by_key_[entry.key], entry.object);
    if (before) by_slot_[{before.kind, before.index}].key = 0;
}

Keys::Entry Keys::of(ObjectId object) const {
    const auto found = by_slot_.find({object.kind, object.index});
    return found != by_slot_.end() && found->second.object == object ? found->second : Entry{};
}

ObjectId Keys::find(std::uint64_t key) const {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? found->second : ObjectId();
}

bool Keys::has_seen(ObjectId object) const {
    const auto found = by_slot_.find({object.kind, object.index});
    return found != by_slot_.end() && found->second.object.generation >= object.generation;
}

static void transfer(Archive& archive, Keys::Entry& entry) {
    archive(entry.object, entry.key, entry.place);
}

void transfer(Archive& archive, Keys& keys) {
    std::vector<Keys::Entry> entries;
    for (const auto& [slot, entry] : keys.by_slot_) entries.push_back(entry);
    archive(entries);
    if (!archive.reading()) return;
    keys = {};
    for (const Keys::Entry& entry : entries) keys.enter(entry);
}

}  // namespace sunder
