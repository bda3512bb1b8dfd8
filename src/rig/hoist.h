// A load on a rope, as one point. The chain's light links never carry it, so no weight can stretch them, and its
// acceleration is bounded by construction.
#pragma once

#include "sunder/core/math.h"

namespace sunder {

/// The rope as it will be at the end of a step.
struct HoistRope {
    Vec3 pivot{0};
    Vec3 pivot_velocity{0};
    float length = 0;
    float damping = 0;  ///< Of the swing, 1/s.
};

struct Hoist {
    Vec3 position{0};
    Vec3 velocity{0};
    float slack = 0;  ///< After the last step. Below zero where the load could not keep up.

    /// Changes the velocity for a step. Returns the rope's pull, in m/s². The caller then moves the load, as far as
    /// it can go, and calls measure().
    float accelerate(const HoistRope& rope, const Vec3& gravity, float seconds);
    /// Changes the velocity, however hard, so that the step ends no further than `reach` from `pivot`.
    void keep_within(const Vec3& pivot, float reach, float seconds);
    void measure(const HoistRope& rope) { slack = rope.length - glm::distance(position, rope.pivot); }
};

}  // namespace sunder
