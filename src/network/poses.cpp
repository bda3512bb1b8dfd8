#include "network/poses.h"

#include "core/compact.h"
#include "core/errors.h"
#include "network/packets.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float position_unit = 1.0F / 256;
constexpr float farthest_hop = 1e7F;
/// With one more entry at its longest, and the wrapping, it is under 1,200 bytes.
constexpr std::size_t full_packet = 1120;

void transfer_motion(Archive& archive, LumpPose& pose) {
    transfer_rounded(archive, pose.velocity, 1.0F / 16, 2000);
    transfer_rounded(archive, pose.spin, 1.0F / 8, 2000);
}

void transfer_place(Archive& archive, LumpPose& pose, const DVec3& origin) {
    Pose local{Vec3(pose.position - origin), pose.rotation};
    archive(local);
    if (!archive.reading()) return;
    archive.require(is_finite(local) && std::abs(glm::length(local.rotation) - 1) < 0.01F);
    pose.position = origin + DVec3(local.position);
    pose.rotation = local.rotation;
}

/// Each entry is stored as it differs from the one before.
class EntryCoder {
public:
    EntryCoder(Archive& archive, PoseStamp& stamp) : archive_(archive) {
        archive.compact(stamp.step);
        transfer_origin(archive, stamp.origin);
        origin_ = last_position_ = stamp.origin;
    }

    void transfer(PoseEntry& entry) {
        LumpPose& pose = entry.pose;
        std::uint64_t head = std::uint64_t{pose.part} << 2 | (pose.resting ? 2 : 0) | (entry.name != name_ ? 1 : 0);
        archive_.compact(head);
        pose.part = static_cast<std::uint32_t>(head >> 2);
        pose.resting = (head & 2) != 0;
        if ((head & 1) != 0) {
            archive_(entry.name);
            archive_.compact(entry.version);
            name_ = entry.name;
            version_ = entry.version;
        }
        entry.name = name_;
        entry.version = version_;
        pose.resting ? transfer_place(archive_, pose, origin_) : transfer_roughly(pose);
    }

private:
    void transfer_roughly(LumpPose& pose) {
        Vec3 hop(glm::round((pose.position - last_position_) / double{position_unit}) * double{position_unit});
        Vec3 turn = to_rotation_vector(pose.rotation);
        transfer_rounded(archive_, hop, position_unit, farthest_hop);
        transfer_rounded(archive_, turn, 1.0F / 2048, 4);
        transfer_motion(archive_, pose);
        pose.position = last_position_ += DVec3(glm::clamp(hop, -farthest_hop, farthest_hop));
        pose.rotation = from_rotation_vector(turn);
    }

    Archive& archive_;
    DVec3 origin_{0};
    DVec3 last_position_{0};
    ObjectName name_;
    std::uint64_t version_ = 0;
};

}  // namespace

void transfer(Archive& archive, ObjectName& name) {
    archive(name.keyed);
    archive.compact(name.value);
}

std::string describe(const ObjectName& name) {
    return name.keyed ? text("the object with key ", name.value) : "an object with no key";
}

void transfer_exactly(Archive& archive, LumpPose& pose, const DVec3& origin) {
    archive.compact(pose.part);
    archive(pose.resting);
    transfer_place(archive, pose, origin);
    if (!pose.resting) transfer_motion(archive, pose);
}

void transfer_origin(Archive& archive, DVec3& origin) {
    std::optional<DVec3> shifted = origin != DVec3(0) ? std::optional(origin) : std::nullopt;
    archive(shifted);
    origin = shifted.value_or(DVec3(0));
    archive.require(glm::length(origin) < 1e15);
}

std::vector<Packet> pack_poses(PoseStamp stamp, std::vector<PoseEntry> entries) {
    std::ranges::stable_sort(entries, {}, &PoseEntry::name);
    std::vector<Packet> packets;
    for (auto next = entries.begin(); next != entries.end();) {
        Archive archive;
        EntryCoder coder(archive, stamp);
        while (next != entries.end() && archive.written().size() < full_packet) coder.transfer(*next++);
        packets.push_back(seal_packet(PacketType::poses, archive));
    }
    return packets;
}

Status unpack_poses(std::span<const std::byte> packet, PoseStamp& stamp, std::vector<PoseEntry>& entries) {
    Result<Archive> archive = open_packet(PacketType::poses, packet);
    SUNDER_TRY(archive);
    EntryCoder coder(*archive, stamp);
    while (archive->ok() && !archive->at_end()) coder.transfer(entries.emplace_back());
    return archive->ok() ? Status() : fail(ErrorCode::bad_data, "the packet of poses is damaged");
}

}  // namespace sunder
