// Where lumps lie, in few bytes.
#pragma once

#include "core/archive.h"
#include "sunder/network/outbox.h"

#include <compare>
#include <span>
#include <vector>

namespace sunder {

/// What all peers call an object: its key or, with none, its packed id.
struct ObjectName {
    std::uint64_t value = 0;  ///< Zero names nothing.
    bool keyed = false;
    auto operator<=>(const ObjectName&) const = default;
};

void transfer(Archive& archive, ObjectName& name);
/// "the object with key 7"
std::string describe(const ObjectName& name);

/// The pose of the space of one piece, which stands for the whole body that carries it.
struct LumpPose {
    std::uint32_t part = 0;
    DVec3 position{0};  ///< With the world's origin added, so that it means the same to every peer.
    Quat rotation = no_rotation;
    bool resting = false;
    Vec3 velocity{0};
    Vec3 spin{0};
};

/// Exactly, for a position that is `origin` and a float.
void transfer_exactly(Archive& archive, LumpPose& pose, const DVec3& origin);
/// Zero takes a byte.
void transfer_origin(Archive& archive, DVec3& origin);

struct PoseEntry {
    ObjectName name;
    std::uint64_t version = 0;  ///< Of the object: see Record.
    LumpPose pose;
};

/// The authority's, when it took the poses.
struct PoseStamp {
    std::uint64_t step = 0;
    DVec3 origin{0};
};

/// In packets of at most 1,200 bytes. A resting pose is exact, as a ray that grazes a lump must hit or miss on every
/// peer alike. A moving one is rounded to 4 mm and half a milliradian.
std::vector<Packet> pack_poses(PoseStamp stamp, std::vector<PoseEntry> entries);
Status unpack_poses(std::span<const std::byte> packet, PoseStamp& stamp, std::vector<PoseEntry>& entries);

}  // namespace sunder
