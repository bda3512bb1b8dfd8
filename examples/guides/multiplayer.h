#pragma once

#include <sunder/world/replication.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

inline Result<World> create_world(bool is_server) {
    return World::create({.role = is_server ? NetworkRole::authority : NetworkRole::replica});
}

/// What your transport carries from the server to one client.
struct Message {
    enum class Kind : std::uint8_t { welcome, record, poses };
    Kind kind = Kind::welcome;
    Packet bytes;

    bool reliable() const { return kind != Kind::poses; }
};

/// On the server, when a client connects. Keep the outbox for as long as that client stays.
inline Message greet(const World& server, Outbox& outbox) {
    return {Message::Kind::welcome, server.replication().welcome(outbox)};
}

/// On the server, for each client, about ten times a second.
inline Result<std::vector<Message>> updates_for(const World& server, Outbox& outbox, const Vec3& player) {
    if (const Status set = outbox.set_def({.place = player, .bytes_per_second = 8000}); !set) return set.error();
    OutboxPackets packets = server.replication().send(outbox);
    std::vector<Message> messages;
    messages.reserve(packets.records.size() + packets.poses.size());
    for (Packet& record : packets.records) messages.push_back({Message::Kind::record, std::move(record)});
    for (Packet& poses : packets.poses) messages.push_back({Message::Kind::poses, std::move(poses)});
    return messages;
}

/// On the client, for each message that arrives.
inline Status receive(World& client, const Message& message) {
    if (message.kind == Message::Kind::welcome) return client.replication().join(message.bytes);
    if (message.kind == Message::Kind::record) return client.replication().apply_record(message.bytes);
    return client.replication().apply_poses(message.bytes);
}

}  // namespace game
