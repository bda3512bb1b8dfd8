// What a game can ask of its records and saves.
#include "core/errors.h"
#include "network/record_log_bytes.h"
#include "world/panes/pane_system.h"
#include "world/replication/replicator.h"
#include "world/version_1/version_1.h"

namespace sunder {
namespace {

Status check_breakable(const WorldCore& core, ObjectId object) {
    if (!core.contains(object)) return fail(ErrorCode::stale_id, "the object was removed, or never added");
    return can_break(object.kind) ? Status() : invalid("only a destructible, pane, cable or link has damage");
}

std::vector<ObjectPart> panes_of(WorldCore& core, ObjectId object) {
    auto& system = core.system<PaneSystem>(ObjectKind::pane);
    std::vector<ObjectPart> panes;
    for (const PaneId pane : system.calls().fitted_in(object.as<DestructibleId>()))
        panes.push_back({core.replicator().name_of(pane), system.fingerprint(pane)});
    return panes;
}

Status load_state(WorldCore& core, std::span<const std::byte> bytes, bool gradually) {
    Result<Archive> archive = Archive::open(damage_state_format, bytes);
    SUNDER_TRY(archive);
    if (archive->version() == 1) return version_1::load_damage_state(core, *archive);
    Result<DamageState> state = read_damage(*archive);
    SUNDER_TRY(state);
    Replicator& replicator = core.replicator();
    const std::uint64_t seeds_drawn = state->seeds_drawn;
    SUNDER_TRY(replicator.finish(replicator.record_log.load(*std::move(state), replicator.breakables(), gradually)));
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
    return core_.replicator().record_log.count();
}

std::size_t Replication::waiting_count() const {
    return core_.replicator().record_log.ahead_count();
}

std::size_t Replication::joining_count() const {
    return core_.replicator().record_log.loading_count();
}

OutboxPackets Replication::send(Outbox& outbox) const {
    const Replicator& replicator = core_.replicator();
    return outbox.data().fill(replicator.record_log, replicator.offers(0), {core_.step_count(), core_.origin()},
                              core_.time());
}

Packet Replication::welcome(Outbox& outbox) const {
    Packet state = damage_state({.lasting = false});
    outbox.data().start_at(record_count(), core_.replicator().offers(0), core_.time());
    return state;
}

std::vector<Packet> Replication::records(std::uint64_t first) const {
    std::vector<Packet> packets;
    for (; first < record_count(); ++first) packets.push_back(core_.replicator().record_log.packet_of(first));
    return packets;
}

std::vector<Packet> Replication::poses(std::uint64_t since) const {
    std::vector<PoseEntry> entries;
    for (const LumpOffer& offer : core_.replicator().offers(since)) entries.push_back(offer.entry);
    return pack_poses({core_.step_count(), core_.origin()}, std::move(entries));
}

Status Replication::apply_record(std::span<const std::byte> record) {
    return core_.replicator().finish(receive_record(core_.replicator().record_log, record));
}

Status Replication::apply_poses(std::span<const std::byte> packet) {
    return receive_poses(core_.replicator().record_log, packet);
}

Packet Replication::damage_state(const SaveDef& def) const {
    DamageState state = core_.replicator().record_log.save(core_.replicator().breakables(), def.lasting);
    state.step = core_.step_count();
    state.seeds_drawn = core_.seeds_drawn;
    return seal_damage(damage_state_format, std::move(state));
}

Status Replication::catch_up(std::span<const std::byte> damage_state) {
    return load_state(core_, damage_state, false);
}

Status Replication::join(std::span<const std::byte> damage_state) {
    return load_state(core_, damage_state, true);
}

Result<Packet> Replication::damage_of(ObjectId object, const SaveDef& def) const {
    SUNDER_TRY(check_breakable(core_, object));
    return save_object_damage(core_.replicator().record_log, core_.replicator().name_of(object),
                              panes_of(core_, object), def.lasting);
}

Status Replication::load_damage(ObjectId object, std::span<const std::byte> damage) {
    SUNDER_TRY(check_breakable(core_, object));
    Replicator& replicator = core_.replicator();
    return replicator.finish(
        load_object_damage(replicator.record_log, replicator.name_of(object), panes_of(core_, object), damage));
}

Status Replication::forget(std::uint64_t key) {
    if (core_.find(key)) return invalid("an object has the key ", key, ": remove it first");
    core_.replicator().record_log.forget({key, true});
    return {};
}

}  // namespace sunder
