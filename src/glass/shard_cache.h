// Something for each held shard of a sheet, kept from one hit to the next so that few are made again.
#pragma once

#include "glass/sheet.h"

#include <span>
#include <vector>

namespace sunder {

/// It is for one sheet as that goes on breaking, and is to be emptied when another takes that one's place.
template <class Value>
class ShardCache {
public:
    /// Drops what is no longer held, and calls `make(shard, value)` for each shard that is new or has new corners. The
    /// value is then the earlier one, if any. False if nothing has changed.
    template <class Make>
    bool update(const GlassSheet& sheet, Make make) {
        const std::size_t before = entries_.size();
        std::erase_if(entries_, [&](const Entry& entry) { return !sheet.is_held(entry.shard); });
        bool changed = entries_.size() != before;
        for (; shards_seen_ < sheet.shard_count(); ++shards_seen_) {
            if (sheet.is_held(shards_seen_)) entries_.push_back({shards_seen_});
        }
        for (Entry& entry : entries_) {
            const std::uint32_t revision = sheet.revisions[entry.shard].corners;
            if (entry.revision == revision) continue;
            make(entry.shard, entry.value);
            entry.revision = revision;
            changed = true;
        }
        return changed;
    }

    struct Entry {
        std::uint32_t shard = 0;
        std::uint32_t revision = no_index;
        Value value{};
    };
    /// In the order of the shards.
    std::span<Entry> entries() { return entries_; }
    std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
    std::uint32_t shards_seen_ = 0;  ///< One that is not held never will be.
};

}  // namespace sunder
