// The shape in which a chain is drawn. Simulated links drift apart a little, so only their directions are used: the
// bones are laid out again from the root, each at its exact length, with its -Y towards the next.
#pragma once

#include "sunder/core/math.h"

#include <span>
#include <vector>

namespace sunder {

inline Vec3 link_direction(const Quat& link) {
    return link * Vec3(0, -1, 0);
}

/// `link`, turned the shortest way to point along `direction`.
Quat aimed_link(const Quat& link, const Vec3& direction);

/// Where a chain is in its throat.
struct Throat {
    Pose mouth;
    std::span<const float> arcs;  ///< For each bone, the length of chain from the root to it.
    float inside = 0;             ///< The length from the root to the mouth.
    float room = 0;               ///< How far off the axis the chain may pass the mouth.
    float fade = 1;               ///< How far past the mouth a bone is free of the throat.
    float depth = infinity;       ///< How far behind the mouth the throat ends. Bones are drawn no deeper.

    Vec3 axis() const { return link_direction(mouth.rotation); }
    /// Below zero in the throat.
    float past_mouth(std::size_t bone) const { return arcs[bone] - inside; }
    Pose on_axis(std::size_t bone) const { return {mouth.position + axis() * past_mouth(bone), mouth.rotation}; }
    /// From 0 at the mouth to 1 past the fade.
    float freedom(std::size_t bone) const;
};

/// Turns the poses of a chain's bodies into its bones, in place. `guide` is the animated rotation of each link, or
/// empty for straight ones; `weight` is that of physics against it.
void shape_chain(const Throat& throat, std::span<const Quat> guide, float weight, std::span<Pose> bones);

/// Turns the free links towards `direction` by a share from 0 to 1, as a load does.
void pull_taut(const Throat& throat, const Vec3& direction, float share, std::span<Pose> bones);

/// Blends by a share from 0 to 1 towards the chain that runs tight along `way`, which leads from the lips to the tip.
/// What that leaves over is drawn into the throat.
void lay_along(Throat& throat, std::span<const Vec3> way, float share, std::span<Pose> bones);

/// Bends the chain as little as it can, and slides it in the throat, to put its tip on `goal`.
void pin_tip(Throat throat, const Vec3& goal, std::span<Pose> bones);

}  // namespace sunder
