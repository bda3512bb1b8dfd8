#include "network/packets.h"

#include "core/errors.h"
#include "core/hasher.h"

#include <cstring>

namespace sunder {
namespace {

// The first byte holds the version, above two bits of type.
constexpr unsigned packet_version = 2;
constexpr std::size_t checksum_bytes = sizeof(std::uint32_t);

std::uint32_t checksum(std::span<const std::byte> bytes) {
    Hasher hasher;
    hasher.add_bytes(bytes);
    return static_cast<std::uint32_t>(hasher.value());
}

}  // namespace

Packet seal_packet(PacketType type, const Archive& contents, std::uint32_t algorithms) {
    Archive archive;
    auto head = static_cast<std::uint8_t>(packet_version << 2 | static_cast<unsigned>(type));
    archive(head);
    archive.compact(algorithms);
    Packet body = contents.written();
    archive.raw(body.data(), body.size());
    std::uint32_t sum = checksum(archive.written());
    archive(sum);
    return archive.written();
}

Result<Archive> open_packet(PacketType type, std::span<const std::byte> packet) {
    const std::string_view name = type == PacketType::record ? "record" : "packet of poses";
    if (packet.size() <= checksum_bytes) return fail(ErrorCode::bad_data, "the ", name, " is empty or cut off");
    const std::span<const std::byte> body = packet.first(packet.size() - checksum_bytes);
    std::uint32_t sum = 0;
    std::memcpy(&sum, packet.last(checksum_bytes).data(), checksum_bytes);
    if (sum != checksum(body))
        return fail(ErrorCode::bad_data, "the ", name, " is damaged: its checksum does not match");
    const auto head = std::to_integer<unsigned>(body.front());
    if (head >> 2 > packet_version)
        return fail(ErrorCode::newer_version, "the ", name, " is from a later Sunder: upgrade");
    if ((head & 3) != static_cast<unsigned>(type)) return fail(ErrorCode::bad_data, "this is not a ", name);
    Archive archive(body.subspan(1), head >> 2);
    std::uint32_t algorithms = 0;
    if (archive.version() == packet_version) archive.compact(algorithms);
    if (algorithms == algorithms_id) return archive;
    return fail(ErrorCode::incompatible, "the ", name, " is from a Sunder that breaks things in another way: its ",
                "algorithms_id is ", algorithms, ", and this one's is ", algorithms_id,
                "; give all peers the same version");
}

}  // namespace sunder
