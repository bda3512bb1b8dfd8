// The wrapping of small messages: five bytes, where that of a file takes 24.
#pragma once

#include "core/archive.h"
#include "sunder/world/replication.h"

namespace sunder {

enum class PacketType : std::uint8_t { record = 1, poses };

Packet seal_packet(PacketType type, const Archive& contents);
/// Checks the checksum, type and version, and gives a reader of what is inside.
Result<Archive> open_packet(PacketType type, std::span<const std::byte> packet);

}  // namespace sunder
