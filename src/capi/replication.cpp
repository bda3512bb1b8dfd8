// Records, poses and saved games.
#include "sunder/world/replication.h"

#include "capi/world.h"

namespace sunder::capi {

struct HostedOutbox {
    Outbox outbox;
    OutboxPackets latest;

    operator Outbox&() { return outbox; }
};

SUNDER_HELD(Packets, std::vector<Packet>);
SUNDER_HELD(Outbox, HostedOutbox);

SUNDER_MIRROR(SaveDef, lasting);
SUNDER_MIRROR(OutboxDef, place, radius, bytes_per_second);

namespace {

using OutboxPtr = std::shared_ptr<HostedOutbox>;

Result<std::span<const std::byte>> packet_bytes(const std::vector<Packet>& packets, std::uint32_t packet) {
    SUNDER_TRY(check_index("packet", packet, packets.size()));
    return std::span(packets[packet]);
}

Result<HostedOutbox> create_outbox(const OutboxDef& def) {
    HostedOutbox hosted;
    SUNDER_TRY(hosted.outbox.set_def(def));
    return hosted;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(save_def, SaveDef)
SUNDER_INIT(outbox_def, OutboxDef)
SUNDER_DESTROY(packets, Packets)
SUNDER_DESTROY(outbox, Outbox)

SunderStatus sunder_packets_count(SunderPackets packets, uint32_t* packet_count) {
    const auto work = [](const std::vector<Packet>& all) { return all.size(); };
    return SUNDER_CALL(packets, work, Into(packet_count));
}

SunderStatus sunder_packets_read(SunderPackets packets, uint32_t packet, uint8_t* bytes, uint32_t capacity,
                                 uint32_t* count) {
    return SUNDER_CALL(packets, &packet_bytes, List(bytes, capacity, count), packet);
}

SunderStatus sunder_replication_record_count(SunderWorld world, uint64_t* records) {
    return SUNDER_CALL(world, &Replication::record_count, Into(records));
}

SunderStatus sunder_replication_records(SunderWorld world, uint64_t first, SunderPackets* records) {
    return SUNDER_CALL(world, &Replication::records, Made(records), first);
}

SunderStatus sunder_replication_poses(SunderWorld world, uint64_t since, SunderPackets* poses) {
    return SUNDER_CALL(world, &Replication::poses, Made(poses), since);
}

SunderStatus sunder_replication_damage_state(SunderWorld world, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    const auto work = [](const Replication& of) { return of.damage_state(); };
    return SUNDER_CALL(world, work, List(bytes, capacity, count));
}

SunderStatus sunder_replication_apply_record(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count) {
    return SUNDER_CALL(world, &Replication::apply_record, none, Items(bytes, bytes_count));
}

SunderStatus sunder_replication_waiting_count(SunderWorld world, uint64_t* records) {
    return SUNDER_CALL(world, &Replication::waiting_count, Into(records));
}

SunderStatus sunder_replication_apply_poses(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count) {
    return SUNDER_CALL(world, &Replication::apply_poses, none, Items(bytes, bytes_count));
}

SunderStatus sunder_replication_catch_up(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count) {
    return SUNDER_CALL(world, &Replication::catch_up, none, Items(bytes, bytes_count));
}

SunderStatus sunder_world_snapshot_with(SunderWorld world, const SunderSaveDef* def, uint8_t* bytes, uint32_t capacity,
                                        uint32_t* count) {
    return SUNDER_CALL(world, &World::snapshot, List(bytes, capacity, count), def);
}

SunderStatus sunder_replication_damage_state_with(SunderWorld world, const SunderSaveDef* def, uint8_t* bytes,
                                                  uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &Replication::damage_state, List(bytes, capacity, count), def);
}

SunderStatus sunder_replication_join(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count) {
    return SUNDER_CALL(world, &Replication::join, none, Items(bytes, bytes_count));
}

SunderStatus sunder_replication_joining_count(SunderWorld world, uint64_t* objects) {
    return SUNDER_CALL(world, &Replication::joining_count, Into(objects));
}

SunderStatus sunder_replication_damage_of(SunderWorld world, SunderObjectId object, const SunderSaveDef* def,
                                          uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &Replication::damage_of, List(bytes, capacity, count), object, def);
}

SunderStatus sunder_replication_load_damage(SunderWorld world, SunderObjectId object, const uint8_t* bytes,
                                            uint32_t bytes_count) {
    return SUNDER_CALL(world, &Replication::load_damage, none, object, Items(bytes, bytes_count));
}

SunderStatus sunder_replication_forget(SunderWorld world, uint64_t key) {
    return SUNDER_CALL(world, &Replication::forget, none, key);
}

SunderStatus sunder_outbox_create(SunderContext context, const SunderOutboxDef* def, SunderOutbox* outbox) {
    return SUNDER_CALL(context, &create_outbox, Made(outbox), def);
}

SunderStatus sunder_outbox_set_def(SunderOutbox outbox, const SunderOutboxDef* def) {
    return SUNDER_CALL(outbox, &Outbox::set_def, none, def);
}

SunderStatus sunder_outbox_resend_from(SunderOutbox outbox, uint64_t record) {
    const auto work = [](Outbox& of, std::uint64_t first) {
        of.resend_from(first);
        return Status();
    };
    return SUNDER_CALL(outbox, work, none, record);
}

SunderStatus sunder_outbox_records(SunderOutbox outbox, SunderPackets* records) {
    const auto work = [](const HostedOutbox& of) { return of.latest.records; };
    return SUNDER_CALL(outbox, work, Made(records));
}

SunderStatus sunder_outbox_poses(SunderOutbox outbox, SunderPackets* poses) {
    const auto work = [](const HostedOutbox& of) { return of.latest.poses; };
    return SUNDER_CALL(outbox, work, Made(poses));
}

SunderStatus sunder_replication_send(SunderWorld world, SunderOutbox outbox) {
    const auto work = [](const Replication& from, const OutboxPtr& to) {
        to->latest = from.send(to->outbox);
        return Status();
    };
    return SUNDER_CALL(world, work, none, outbox);
}

SunderStatus sunder_replication_welcome(SunderWorld world, SunderOutbox outbox, SunderPackets* damage_state) {
    const auto work = [](const Replication& from, const OutboxPtr& to) {
        return std::vector<Packet>{from.welcome(to->outbox)};
    };
    return SUNDER_CALL(world, work, Made(damage_state), outbox);
}
