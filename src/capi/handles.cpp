#include "capi/handles.h"

#include "core/slot_map.h"

#include <mutex>
#include <shared_mutex>

namespace sunder::capi {
namespace {

using HandleId = Id<Entry>;

struct Table {
    std::shared_mutex mutex;
    SlotMap<HandleId, Entry> entries;
};

/// Never destroyed: at exit, the hooks of a context that was left alive may be gone.
Table& table() {
    const AllocatorScope for_good(nullptr);
    static Table& only = *new Table;
    return only;
}

HandleId id_of(std::uint64_t bits) {
    return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
}

}  // namespace

std::uint64_t add_handle(Entry entry) {
    const AllocatorScope for_good(nullptr);
    const std::unique_lock lock(table().mutex);
    const HandleId id = table().entries.add(std::move(entry));
    return std::uint64_t{id.generation} << 32 | id.index;
}

Entry find_handle(std::uint64_t bits, std::string_view type) {
    auto& [mutex, entries] = table();
    const std::shared_lock lock(mutex);
    const Entry* entry = entries.find(id_of(bits));
    return entry != nullptr && entry->type == type ? *entry : Entry{};
}

void remove_handle(std::uint64_t bits) {
    const AllocatorScope for_good(nullptr);
    std::vector<Entry> removed;  // They die after the lock is let go.
    const std::unique_lock lock(table().mutex);
    SlotMap<HandleId, Entry>& entries = table().entries;
    const auto remove = [&](HandleId id, Entry& entry) {
        removed.push_back(std::move(entry));
        entries.remove(id);
    };
    Entry* named = entries.find(id_of(bits));
    if (named == nullptr) return;
    if (named->type != Held<SunderContext>::name) return remove(id_of(bits), *named);
    entries.for_each([&, context = named->context.get()](HandleId id, Entry& entry) {
        if (entry.context.get() == context) remove(id, entry);
    });
}

}  // namespace sunder::capi
