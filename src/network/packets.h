// The wrapping of small messages: six bytes, where that of a file takes 24.
#pragma once

#include "core/archive.h"
#include "sunder/network/outbox.h"

namespace sunder {

enum class PacketType : std::uint8_t { record = 1, poses };

Packet seal_packet(PacketType type, const Archive& contents, std::uint32_t algorithms = algorithms_id);
/// Checks the checksum, type, version and algorithms, and gives a reader of what is inside.
Result<Archive> open_packet(PacketType type, std::span<const std::byte> packet);

}  // namespace sunder
