// What a game can ask of its records and saves.
#include "core/errors.h"
#include "world/replication/replicator.h"
#include "world/version_1/version_1.h"

#include <algorithm>

namespace sunder {
namespace {

Status check_replica(const WorldCore& core) {
    return core.decides() ? invalid("an authority takes no records or poses: set WorldDef::role to replica") : Status();
}

Status check_breakable(const WorldCore& core, ObjectId object) {
    if (!core.contains(object)) return fail(ErrorCode::stale_id, "the object was removed, or never added");
    return can_break(object.kind) ? Status() : invalid("only a destructible, pane, cable or link has damage");
}

/// An object with no key that was removed and added again is another, and would silently stay whole.
Status check_none_came_back(const Replicator& replicator, const WorldCore& core, const DamageState& state) {
    for (const Record& record : state.records) {
        if (replicator.presence(record.name) != LedgerHost::Presence::gone_for_good) continue;
        for (const ObjectId object : core.find_part(ObjectId::unpacked(record.name.value).kind)->breakables()) {
            if (core.key_of(object) != 0 || replicator.fingerprint(object, false) != record.fingerprint) continue;
            return fail(ErrorCode::not_found, "the damage state is for an object that has been removed and added ",
                        "again: give it a key");
        }
    }
    return {};
}

Status load_state(WorldCore& core, std::span<const std::byte> bytes, bool gradually) {
    Result<Archive> archive = Archive::open(damage_state_format, bytes);
    SUNDER_TRY(archive);
    if (archive->version() == 1) return version_1::load_damage_state(core, *archive);
    Result<DamageState> state = read_damage(*archive);
    SUNDER_TRY(state);
    Replicator& replicator = core.replicator();
    SUNDER_TRY(check_none_came_back(replicator, core, *state));
    const std::uint64_t seeds_drawn = state->seeds_drawn;
    SUNDER_TRY(replicator.finish(replicator.ledger.load(*std::move(state), replicator.breakables(), gradually)));
    core.seeds_drawn = seeds_drawn;
    return {};
}

}  // namespace

Replication& World::replication() {
    return core_->replicator().calls;
}

const Replication& World::replication() const {
    return core_->replicator().calls;
}

std::uint64_t Replication::record_count() const {
    return core_.replicator().ledger.count();
}

std::size_t Replication::waiting_count() const {
    return core_.replicator().ledger.ahead_count();
}

std::size_t Replication::joining_count() const {
    return core_.replicator().ledger.loading_count();
}

OutboxPackets Replication::send(Outbox& outbox) const {
    const Replicator& replicator = core_.replicator();
    return outbox.data().fill(replicator.ledger, replicator.offers(0), {core_.step_count(), core_.origin()},
                              core_.time());
}

Packet Replication::welcome(Outbox& outbox) const {
    Packet state = damage_state({.lasting = false});
    outbox.data().start_at(record_count(), core_.replicator().offers(0), core_.time());
    return state;
}

std::vector<Packet> Replication::records(std::uint64_t first) const {
    std::vector<Packet> packets;
    for (; first < record_count(); ++first) packets.push_back(core_.replicator().ledger.packet_of(first));
    return packets;
}

std::vector<Packet> Replication::poses(std::uint64_t since) const {
    std::vector<PoseEntry> entries;
    for (const LumpOffer& offer : core_.replicator().offers(since)) entries.push_back(offer.entry);
    return pack_poses({core_.step_count(), core_.origin()}, std::move(entries));
}

Status Replication::apply_record(std::span<const std::byte> record) {
    SUNDER_TRY(check_replica(core_));
    Result<Record> read = unpack_record(record);
    SUNDER_TRY(read);
    return core_.replicator().finish(core_.replicator().ledger.receive(*std::move(read)));
}

Status Replication::apply_poses(std::span<const std::byte> packet) {
    SUNDER_TRY(check_replica(core_));
    PoseStamp stamp;
    std::vector<PoseEntry> entries;
    SUNDER_TRY(unpack_poses(packet, stamp, entries));
    for (const PoseEntry& entry : entries) core_.replicator().ledger.receive(entry, stamp.step);
    return {};
}

Packet Replication::damage_state(const SaveDef& def) const {
    Replicator& replicator = core_.replicator();
    std::vector<Record> records = replicator.ledger.save(replicator.breakables(), def.lasting);
    std::uint64_t count = record_count();
    // A replica may hold records that came ahead of a missing one.
    for (const Record& record : records) count = std::max(count, record.version);
    return seal_damage(damage_state_format, {core_.step_count(), count, core_.seeds_drawn, std::move(records)});
}

Status Replication::catch_up(std::span<const std::byte> damage_state) {
    return load_state(core_, damage_state, false);
}

Status Replication::join(std::span<const std::byte> damage_state) {
    if (core_.decides()) return invalid("an authority loads a game all at once: call catch_up()");
    return load_state(core_, damage_state, true);
}

Result<Packet> Replication::damage_of(ObjectId object, const SaveDef& def) const {
    SUNDER_TRY(check_breakable(core_, object));
    const Record state = core_.replicator().ledger.save_object(core_.replicator().name_of(object), def.lasting);
    return seal_damage(object_damage_format, {.count = state.version, .records = {state}});
}

Status Replication::load_damage(ObjectId object, std::span<const std::byte> damage) {
    SUNDER_TRY(check_breakable(core_, object));
    Result<Archive> archive = Archive::open(object_damage_format, damage);
    SUNDER_TRY(archive);
    Result<DamageState> saved = read_damage(*archive);
    SUNDER_TRY(saved);
    if (saved->records.size() != 1 || saved->records[0].after)
        return fail(ErrorCode::bad_data, "the damage is damaged");
    Record& state = saved->records[0];
    const ObjectName name = core_.replicator().name_of(object);
    if ((name.keyed || state.name.keyed) && state.name != name) {
        return fail(ErrorCode::bad_data, "the damage is that of ", describe(state.name), ", not of ", describe(name));
    }
    state.name = name;
    return core_.replicator().finish(core_.replicator().ledger.load_object(std::move(state)));
}

Status Replication::forget(std::uint64_t key) {
    if (core_.find(key)) return invalid("an object has the key ", key, ": remove it first");
    core_.replicator().ledger.forget({key, true});
    return {};
}

}  // namespace sunder
