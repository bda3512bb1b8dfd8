// Which bodies have changed, and what they are now: what the feed asks of the physics. Bodies go by their slots, which
// are the indices of their ids, so that one that is gone can be named too.
#pragma once

#include "core/dirty_set.h"
#include "sunder/physics/physics.h"

#include <span>

namespace sunder {

/// Flags of the journal.
namespace body_change {
inline constexpr std::uint8_t moved = 1;     ///< By a call. Those that a step moves are in its report.
inline constexpr std::uint8_t altered = 2;   ///< Its motion, collision or properties.
inline constexpr std::uint8_t reshaped = 4;  ///< It came or went, or has other shapes or another tag.
inline constexpr std::uint8_t all = moved | altered | reshaped;
}  // namespace body_change

/// Its one reader clears it. It does not tell of a snapshot that is read.
DirtySet& journal(Physics& physics);

std::uint32_t body_slot_count(const Physics& physics);

/// Valid until the physics is changed.
struct BodySummary {
    BodyId id;  ///< Null for a vacant slot.
    BodyTag tag;
    Motion motion = Motion::fixed;
    CollisionProfile collision;
    bool matters = false;  ///< It can stop something, and is neither cosmetic nor a proxy.
    const Material* material = nullptr;
    const BodySetup* setup = nullptr;      ///< At its scale.
    std::span<const CollisionMode> modes;  ///< Of its simple shapes. Empty while they are those of the setup.
};
BodySummary facts_of(const Physics& physics, std::uint32_t slot);

struct BodyPoses {
    Pose pose;
    Pose blended;  ///< As Physics::interpolated_pose() gives it.
};
/// The body must be one of Sunder's own, and there.
BodyPoses poses_of(const Physics& physics, BodyId body, float blend);
/// Asks for the memory that that reads. The id may be null.
void prefetch_poses(const Physics& physics, BodyId body);

}  // namespace sunder
