// Pieces that have become dust are still seen for a moment: each flies, bounces off what is at rest, and shrinks away.
// They have no bodies, act on nothing, and are in no save.
#pragma once

#include "sunder/asset/wreck.h"
#include "sunder/physics/physics.h"

#include <vector>

namespace sunder {

struct Particle {
    std::uint32_t piece = 0;
    Pose pose;  ///< Of the piece's own space, which is about its centre.
    Vec3 velocity{0};
    Vec3 spin{0};
    float radius = 0;
    float seconds_left = 0;
    Pose previous_pose = pose;

    /// Between the last two steps, which are `step_seconds` long.
    Transform transform(float blend, float step_seconds) const;
};

/// `pose` is that of the body which the piece has left.
Particle particle_of(const Wreck& wreck, std::uint32_t piece, const Pose& pose, const Vec3& velocity, const Vec3& spin);

/// Moves them on by a step, and drops those whose time is up. Says whether there were any such.
bool advance(std::vector<Particle>& particles, const Physics& physics, float seconds);

}  // namespace sunder
