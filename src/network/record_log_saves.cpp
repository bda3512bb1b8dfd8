// A record log in damage states and snapshots.
#include "core/errors.h"
#include "network/record_log.h"

#include <algorithm>

namespace sunder {

DamageState RecordLog::save(std::span<const ObjectName> present, bool lasting) {
    std::vector<Record> records;
    for (const ObjectName& name : present) {
        if (!is_ready(name)) continue;
        Record state = state_of(name, lasting);
        if (state.version > 0 || !state.contents.empty() || !state.poses.empty()) records.push_back(std::move(state));
    }
    // What waits for an absent object is part of the game too.
    for (const auto& [name, track] : tracks_) {
        if (track.state_due) records.push_back(*track.state);
        for (auto next = track.changes.upper_bound(track.version); next != track.changes.end(); ++next) {
            records.push_back(next->second);
        }
    }
    std::ranges::sort(records, {}, [](const Record& record) { return std::pair(record.name, record.version); });
    // A replica may hold records that came ahead of a missing one.
    std::uint64_t count = count_;
    for (const Record& record : records) count = std::max(count, record.version);
    return {.count = count, .records = std::move(records)};
}

Record RecordLog::save_object(const ObjectName& name, bool lasting) {
    const auto found = tracks_.find(name);
    return found != tracks_.end() && found->second.state_due ? *found->second.state : state_of(name, lasting);
}

/// An object with no key that was removed and added again is another, and would silently stay whole.
Status RecordLog::check_none_came_back(const DamageState& state, std::span<const ObjectName> present) const {
    for (const Record& record : state.records) {
        const auto is_twin = [&](const ObjectName& name) {
            return !name.keyed && host_.state_fingerprint(name) == record.fingerprint;
        };
        if (host_.presence(record.name) == RecordLogHost::Presence::gone_for_good &&
            std::ranges::any_of(present, is_twin)) {
            return fail(ErrorCode::not_found,
                        "the damage state is for an object that has been removed and added again: give it a key");
        }
    }
    return {};
}

/// An authority that has made records goes on from those. What the state does not name becomes whole.
void RecordLog::renumber(DamageState& state, std::span<const ObjectName> present) {
    std::set<ObjectName> named;
    for (const Record& record : state.records) named.insert(record.name);
    for (const ObjectName& name : present) {
        if (!named.contains(name) && tracks_.contains(name)) {
            state.records.push_back({.name = name, .fingerprint = host_.state_fingerprint(name)});
        }
    }
    state.count = count_;
    for (Record& record : state.records) record.version = ++state.count;
}

Status RecordLog::load(DamageState state, std::span<const ObjectName> present, bool gradually) {
    if (decides_ && gradually) return invalid("an authority loads a game all at once: call catch_up()");
    SUNDER_TRY(check_none_came_back(state, present));
    if (decides_) std::erase_if(state.records, [](const Record& record) { return record.after.has_value(); });
    if (decides_ && count_ > 0) renumber(state, present);
    std::erase_if(state.records, [&](const Record& record) {
        const auto known = tracks_.find(record.name);
        return host_.presence(record.name) == RecordLogHost::Presence::gone_for_good ||
               (known != tracks_.end() && record.version < std::max(known->second.version, known->second.base));
    });

    std::map<ObjectName, std::function<void()>> loads;
    for (const Record& record : state.records) {
        const bool is_there = host_.presence(record.name) == RecordLogHost::Presence::there;
        if (!is_there && !record.name.keyed) {
            return fail(ErrorCode::not_found, "the damage state is for an object with no key that this world does not ",
                        "have: add the same objects in the same order, or give them keys");
        }
        if (!is_there || record.after || gradually) continue;
        Result<std::function<void()>> prepared = host_.prepare_state(record);
        SUNDER_TRY(prepared);
        loads[record.name] = *std::move(prepared);
    }

    std::set<ObjectName> named;
    for (Record& record : state.records) {
        Track& track = tracks_[record.name];
        named.insert(record.name);
        if (!decides_) track.first_step = std::max(track.first_step, state.step);
        std::erase_if(track.poses, [&](const auto& entry) { return entry.second.step < state.step; });
        keep(std::move(record));
    }
    if (decides_) {
        const auto is_stale = [&](const auto& entry) { return entry.second.state_due && !named.contains(entry.first); };
        std::erase_if(tracks_, is_stale);
    }
    count_ = std::max(count_, state.count);
    count_arrivals();
    if (gradually) {
        loading_.merge(named);
        return {};
    }
    Status status;
    for (const auto& [name, load] : loads) {
        load();
        loading_.erase(name);
        took_state(name, tracks_[name]);
        if (const Status advanced = advance(name, tracks_[name]); !advanced) status = advanced;
    }
    return status;
}

Status RecordLog::go_on_loading(std::size_t lumps) {
    // Reading so many bytes takes about as long as making a lump.
    constexpr std::size_t bytes_for_a_lump = 200;
    for (std::size_t done = 0; done < lumps && !loading_.empty();) {
        const ObjectName name = loading_.extract(loading_.begin()).value();
        Track& track = tracks_[name];
        if (track.state_due && is_ready(name)) {
            done += 1 + track.state->poses.size() + track.state->contents.size() / bytes_for_a_lump;
        }
        SUNDER_TRY(advance(name, track));
    }
    return {};
}

Status RecordLog::load_object(Record state) {
    const ObjectName name = state.name;
    const Result<std::function<void()>> load = host_.prepare_state(state);
    SUNDER_TRY(load);
    if (decides_) {
        (*load)();
        note_state(name);
        return {};
    }
    Track& track = tracks_[name];
    if (state.version < track.base || (state.version <= track.version && track.version > 0)) return {};
    (*load)();
    keep(std::move(state));
    loading_.erase(name);
    took_state(name, track);
    return advance(name, track);
}

void RecordLog::start_over(std::uint64_t count, const std::map<ObjectName, std::uint64_t>& versions) {
    count_ = count;
    ahead_.clear();
    tracks_.clear();
    owners_.clear();
    loading_.clear();
    for (const auto& [name, version] : versions) {
        if (host_.presence(name) != RecordLogHost::Presence::there) continue;
        tracks_[name].version = std::min(version, count);
        if (decides_) keep(state_of(name, false));
        tracks_[name].state_due = false;
    }
}

void transfer(Archive& archive, RecordLog& record_log) {
    std::vector<std::uint64_t> ahead(record_log.ahead_.begin(), record_log.ahead_.end());
    std::vector<ObjectName> loading(record_log.loading_.begin(), record_log.loading_.end());
    std::vector<ObjectName> names;
    std::vector<Record> changes;
    for (const auto& [name, track] : record_log.tracks_) {
        names.push_back(name);
        for (const auto& [version, change] : track.changes) changes.push_back(change);
    }
    archive(record_log.count_, record_log.keys_reused_, ahead, loading, names);
    archive.require(record_log.count_ < std::uint64_t{1} << 62);
    if (archive.reading()) {
        record_log.start_over(record_log.count_, {});
        record_log.ahead_.insert(ahead.begin(), ahead.end());
        record_log.loading_.insert(loading.begin(), loading.end());
        changes.clear();
    }

    RecordCoder coder(archive);
    for (const ObjectName& name : names) {
        RecordLog::Track& track = record_log.tracks_[name];
        bool has_state = track.state.has_value();
        archive.compact(track.version);
        archive.compact(track.base);
        archive.compact(track.first_step);
        archive(has_state, track.state_due);
        if (has_state) coder.transfer(track.state ? *track.state : track.state.emplace());
        if (has_state) record_log.owners_[track.state->version] = name;
        archive.require((has_state ? track.state->name == name && !track.state->after : !track.state_due) &&
                        (!record_log.decides_ || track.version <= record_log.count_));

        std::vector<RecordLog::SeenPose> poses;
        poses.reserve(track.poses.size());
        for (const auto& [part, seen] : track.poses) poses.push_back(seen);
        poses.resize(archive.count(poses.size(), sizeof(Pose)));
        for (RecordLog::SeenPose& seen : poses) {
            DVec3 origin = seen.pose.position;
            archive(seen.step, seen.version, seen.used);
            transfer_origin(archive, origin);
            transfer_exactly(archive, seen.pose, origin);
            track.poses[seen.pose.part] = seen;
        }
    }

    // Changes are causes, which mean nothing to other algorithms. States then take their place.
    const bool kept = archive.chunk(algorithms_id, [&](Archive& chunk) { RecordCoder(chunk).transfer(changes); });
    if (!archive.reading() || !archive.ok()) return;
    for (Record& change : changes) {
        if (archive.require(change.after.has_value())) record_log.keep(std::move(change));
    }
    for (const ObjectName& name : names) {
        if (kept || !record_log.decides_ || !record_log.is_ready(name)) continue;
        record_log.keep(record_log.state_of(name, false));
        record_log.tracks_[name].state_due = false;
    }
}

}  // namespace sunder
