#include "network/record_log.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::size_t most_waiting_records = 1 << 20;

}  // namespace

std::uint64_t RecordLog::version_of(const ObjectName& name) const {
    const auto found = tracks_.find(name);
    return found != tracks_.end() ? found->second.version : 0;
}

bool RecordLog::is_ready(const ObjectName& name) const {
    return host_.presence(name) == RecordLogHost::Presence::there && !loading_.contains(name);
}

void RecordLog::drop_records(Track& track, std::uint64_t up_to) {
    if (track.state && track.state->version <= up_to) {
        owners_.erase(track.state->version);
        track.state.reset();
        track.state_due = false;
    }
    for (auto next = track.changes.begin(); next != track.changes.end() && next->first <= up_to;) {
        owners_.erase(next->first);
        next = track.changes.erase(next);
    }
}

/// A state takes the place of all before it, and is due.
void RecordLog::keep(Record record) {
    Track& track = tracks_[record.name];
    const std::uint64_t version = record.version;
    if (!record.after) drop_records(track, version);
    if (version > 0) owners_[version] = record.name;
    if (record.after) {
        track.changes[version] = std::move(record);
        return;
    }
    track.base = version;
    track.state = std::move(record);
    track.state_due = true;
    std::erase_if(track.poses, [&](const auto& entry) { return entry.second.version < version; });
}

Record RecordLog::state_of(const ObjectName& name, bool lasting) {
    // Capturing may finish a break, which makes a record.
    Record state = host_.capture(name, lasting);
    state.version = version_of(name);
    return state;
}

void RecordLog::took_state(const ObjectName& name, Track& track) {
    track.version = track.state->version;
    track.state_due = false;
    for (auto& [part, seen] : track.poses) seen.used = false;
    // An authority's replicas need no copy of an asset that they have.
    if (decides_) track.state = state_of(name, false);
    if (!decides_) drop_records(track, track.version);
}

/// Applies the records whose turn has come. One that fails is dropped.
Status RecordLog::advance(const ObjectName& name, Track& track) {
    if (!is_ready(name)) return {};
    if (track.state_due) {
        const Result<std::function<void()>> load = host_.prepare_state(*track.state);
        if (!load) drop_records(track, track.state->version);
        SUNDER_TRY(load);
        (*load)();
        took_state(name, track);
    }
    for (auto next = track.changes.upper_bound(track.version);
         next != track.changes.end() && next->second.after == track.version;
         next = track.changes.upper_bound(track.version)) {
        const std::uint64_t version = next->first;
        const Status applied = host_.apply_change(next->second);
        if (!applied || !decides_) drop_records(track, version);
        SUNDER_TRY(applied);
        track.version = version;
    }
    use_poses(name, track);
    return {};
}

void RecordLog::use_poses(const ObjectName& name, Track& track) {
    for (auto& [part, seen] : track.poses) {
        if (seen.used || seen.version > track.version) continue;
        seen.used = true;
        host_.steer(name, seen.pose, seen.step);
    }
}

Status RecordLog::added(const ObjectName& name) {
    const auto found = tracks_.find(name);
    if (found != tracks_.end()) return advance(name, found->second);
    if (decides_ && name.keyed && keys_reused_) note_state(name);
    return {};
}

// A replica keeps what it knows of a key, so that the object is as the authority has it whenever it comes back.
void RecordLog::removing(const ObjectName& name) {
    if (decides_ || !name.keyed) return forget(name);
    if (loading_.contains(name)) return;
    Record state = state_of(name, false);
    if (!tracks_.contains(name) && state.contents.empty()) return;
    Track& track = tracks_[name];
    // Its own state is no news, so it makes no pose stale.
    const std::uint64_t base = track.base;
    auto poses = std::move(track.poses);
    keep(std::move(state));
    track.base = base;
    track.poses = std::move(poses);
}

void RecordLog::forget(const ObjectName& name) {
    const auto found = tracks_.find(name);
    if (found == tracks_.end()) return;
    keys_reused_ = keys_reused_ || name.keyed;
    drop_records(found->second, std::numeric_limits<std::uint64_t>::max());
    tracks_.erase(found);
    loading_.erase(name);
}

void RecordLog::note_change(const ObjectName& name, std::uint32_t fingerprint, std::span<const std::byte> contents) {
    const std::uint64_t after = std::exchange(tracks_[name].version, ++count_);
    keep({name, count_, after, fingerprint, {contents.begin(), contents.end()}});
}

void RecordLog::note_state(const ObjectName& name) {
    Record state = state_of(name, false);
    state.version = ++count_;
    keep(std::move(state));
    tracks_[name].version = count_;
    tracks_[name].state_due = false;
    loading_.erase(name);
}

Packet RecordLog::packet_of(std::uint64_t number) const {
    const auto owner = owners_.find(number + 1);
    const auto found = owner != owners_.end() ? tracks_.find(owner->second) : tracks_.end();
    if (found != tracks_.end()) {
        const Track& track = found->second;
        if (track.state && track.state->version == number + 1) return pack_record(*track.state);
        if (const auto change = track.changes.find(number + 1); change != track.changes.end()) {
            return pack_record(change->second);
        }
    }
    return pack_record({.version = number + 1});
}

void RecordLog::count_arrivals() {
    for (; !ahead_.empty() && *ahead_.begin() <= count_; ahead_.erase(ahead_.begin())) {
        count_ = std::max(count_, *ahead_.begin() + 1);
    }
}

Status RecordLog::receive(Record record) {
    const std::uint64_t number = record.version - 1;
    if (number < count_ || ahead_.contains(number)) return {};
    if (number > count_ && ahead_.size() >= most_waiting_records) {
        return fail(ErrorCode::limit_exceeded, "too many records are waiting: send number ", count_, " again");
    }
    const ObjectName name = record.name;
    const auto presence = name.value != 0 ? host_.presence(name) : RecordLogHost::Presence::gone_for_good;
    const auto known = tracks_.find(name);
    const bool is_new = known == tracks_.end();
    Status status;
    if (presence != RecordLogHost::Presence::gone_for_good &&
        (is_new || record.version > std::max(known->second.version, known->second.base))) {
        keep(std::move(record));
        Track& track = tracks_[name];
        status = advance(name, track);
        if (!status && track.version <= number) {
            if (is_new) tracks_.erase(name);
            return status;
        }
    }
    ahead_.insert(number);
    count_arrivals();
    if (presence != RecordLogHost::Presence::absent || name.keyed) return status;
    return fail(ErrorCode::not_found, "record ", number,
                " is for an object with no key that this world does not have, ",
                "and waits for it: add the same objects in the same order, or give them keys");
}

void RecordLog::receive(const PoseEntry& entry, std::uint64_t step) {
    if (entry.name.value == 0 || host_.presence(entry.name) == RecordLogHost::Presence::gone_for_good) return;
    Track& track = tracks_[entry.name];
    if (entry.version < track.base || step < track.first_step) return;
    SeenPose& seen = track.poses[entry.pose.part];
    if (step < seen.step) return;
    seen = {step, entry.version, entry.pose, is_ready(entry.name) && entry.version <= track.version};
    if (seen.used) host_.steer(entry.name, entry.pose, step);
}

}  // namespace sunder
