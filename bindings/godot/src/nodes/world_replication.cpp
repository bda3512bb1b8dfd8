// Saved games, and the bytes that keep peers' wrecks the same.
#include "bridge/worlds.h"
#include "core/errors.h"
#include "nodes/world.h"
#include "sunder/world/replication.h"

#include <algorithm>

namespace sunder::godot {
namespace {

Var array_of(const std::vector<Packet>& packets) {
    return Var::array(std::vector<Var>(packets.begin(), packets.end()));
}

}  // namespace

Bytes WorldCalls::save_damage() {
    Simulation* simulation = live("save_damage");
    return simulation != nullptr ? simulation->world().replication().damage_state() : Bytes();
}

bool WorldCalls::load_damage(const Bytes& bytes) {
    Simulation* simulation = live("load_damage");
    return simulation != nullptr && check("load_damage", simulation->world().replication().catch_up(bytes));
}

bool WorldCalls::is_replica() {
    Simulation* simulation = simulation_of(host());
    return simulation != nullptr && simulation->world().def().role == NetworkRole::replica;
}

void WorldCalls::set_replica(bool replica) {
    change_role(host(), replica ? NetworkRole::replica : NetworkRole::authority);
}

Bytes WorldCalls::welcome(int peer) {
    Simulation* simulation = live("welcome");
    if (simulation == nullptr) return {};
    return simulation->world().replication().welcome(simulation->outboxes()[peer] = Outbox());
}

Dictionary WorldCalls::collect(int peer, const Vec3& position, int bytes_per_second) {
    OutboxPackets packets;
    if (Simulation* simulation = live("collect")) {
        const auto found = simulation->outboxes().find(peer);
        const OutboxDef def{.place = position,
                            .bytes_per_second = static_cast<std::uint32_t>(std::max(bytes_per_second, 0))};
        if (check("collect", found != simulation->outboxes().end()
                                 ? found->second.set_def(def)
                                 : invalid("call welcome() for peer ", peer, " first"))) {
            packets = simulation->world().replication().send(found->second);
        }
    }
    Dictionary both;
    both.set("records", array_of(packets.records));
    both.set("poses", array_of(packets.poses));
    return both;
}

void WorldCalls::forget_peer(int peer) {
    if (Simulation* simulation = live("forget_peer")) simulation->outboxes().erase(peer);
}

bool WorldCalls::join(const Bytes& bytes) {
    Simulation* simulation = live("join");
    return simulation != nullptr && check("join", simulation->world().replication().join(bytes));
}

bool WorldCalls::apply_record(const Bytes& bytes) {
    Simulation* simulation = live("apply_record");
    return simulation != nullptr && check("apply_record", simulation->world().replication().apply_record(bytes));
}

bool WorldCalls::apply_poses(const Bytes& bytes) {
    Simulation* simulation = live("apply_poses");
    return simulation != nullptr && check("apply_poses", simulation->world().replication().apply_poses(bytes));
}

void WorldCalls::declare_replication(Class& c) {
    using Self = WorldCalls;
    c.method<&Self::save_damage>("save_damage", {},
                                 "All that is broken, and where the large lumps lie, for a saved game.");
    c.method<&Self::load_damage>(
        "load_damage", {"bytes"},
        "Jumps to what [method save_damage] gave, with no fall and no signals. The damage of a "
        "node that is not in the tree waits for it. Damaged bytes change nothing.");
    c.method<&Self::set_replica>("set_replica", {"replica"},
                                 "A replica breaks only what it is told to. Becoming one makes everything whole. The "
                                 "[code]SunderSync[/code] node makes this call and those that follow.");
    c.method<&Self::is_replica>("is_replica", {}, "See [method set_replica].");
    c.method<&Self::welcome>("welcome", {"peer"}, "On the server: all damage, for a peer's [method join].");
    c.method<&Self::collect>(
        "collect", {"peer", {"position", Vec3(0)}, {"bytes_per_second", 8000}},
        "On the server, about ten times a second: what a peer at that position needs most. Each of "
        "[code]records[/code] must reach its [method apply_record]. Each of [code]poses[/code] is "
        "for its [method apply_poses], and may be lost.");
    c.method<&Self::forget_peer>("forget_peer", {"peer"}, "On the server, for a peer that has left.");
    c.method<&Self::join>("join", {"bytes"}, "On a replica: see [method welcome].");
    c.method<&Self::apply_record>("apply_record", {"bytes"}, "On a replica: see [method collect].");
    c.method<&Self::apply_poses>("apply_poses", {"bytes"}, "On a replica: see [method collect].");
}

}  // namespace sunder::godot
