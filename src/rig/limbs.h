// The ragdoll generator's picture of a figure, and the joints that suit it. No bone is known by its name.
#pragma once

#include "sunder/rig/physics_asset.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// One body of a ragdoll in the making.
struct Limb {
    std::uint32_t bone = 0;
    std::uint32_t parent = no_index;  ///< The limb that it is joined to.
    Shape shape;
    /// The body's space in the model: as bound, then at rest, then at moments of the animations.
    std::vector<Pose> poses;
    std::uint32_t twin = no_index;  ///< The same limb on the other side.

    const Pose& bound() const { return poses[0]; }
};

/// The poses of a Limb before those from animations.
inline constexpr std::size_t still_poses = 2;

/// The frames and limits of the joint from a limb to its parent, which it must have. Twins get joints of one kind,
/// with the same limits.
BoneJoint fit_joint(std::span<const Limb> limbs, std::uint32_t limb);

/// What each limb's mass is in proportion to: its volume, evened out between twins and held down for a head.
std::vector<float> weighed_volumes(std::span<const Limb> limbs);

}  // namespace sunder
