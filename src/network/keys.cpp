#include "network/keys.h"

#include <utility>

namespace sunder {

template <>
inline constexpr bool is_plain<Keys::Entry> = true;

static std::uint32_t slot_of(std::uint64_t object) {
    return static_cast<std::uint32_t>(object);
}

void Keys::enter(const Entry& entry) {
    Entry& slot = by_slot_[slot_of(entry.object)];
    by_key_.erase(slot.key);
    slot = entry;
    if (entry.key == 0) return;
    const std::uint64_t before = std::exchange(by_key_[entry.key], entry.object);
    if (before != 0) by_slot_[slot_of(before)].key = 0;
}

Keys::Entry Keys::of(std::uint64_t object) const {
    const auto found = by_slot_.find(slot_of(object));
    return found != by_slot_.end() && found->second.object == object ? found->second : Entry{};
}

std::uint64_t Keys::find(std::uint64_t key) const {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? found->second : 0;
}

bool Keys::has_seen(std::uint64_t object) const {
    const auto found = by_slot_.find(slot_of(object));
    return found != by_slot_.end() && found->second.object >= object;
}

void transfer(Archive& archive, Keys& keys) {
    std::vector<Keys::Entry> entries;
    entries.reserve(keys.by_slot_.size());
    for (const auto& [slot, entry] : keys.by_slot_) entries.push_back(entry);
    archive(entries);
    if (!archive.reading()) return;
    keys = {};
    for (const Keys::Entry& entry : entries) keys.enter(entry);
}

}  // namespace sunder
