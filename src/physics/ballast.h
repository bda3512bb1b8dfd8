// An iterative solver cannot hold a great weight up on a pebble: it presses the pebble into the ground, and the weight
// bobs. So a lump that lies still under a far heavier body is simulated with more mass. This is the mass scaling of
// explicit finite elements. All of the lump's contacts see the same mass, so no energy is gained, and each layer of a
// heap passes a share of its load on to the next.
#pragma once

#include "core/initial_capacity.h"
#include "physics/body_table.h"
#include "physics/touches.h"

namespace sunder {

class Ballast {
public:
    Ballast(const JoltSystem& system, BodyTable& bodies) : system_(system), bodies_(bodies) {
        reserve_initial_capacity(ballasted_);
    }

    /// Round Jolt's update, outside which every body has its true mass. The solver starts from the last step's
    /// impulses, which would fling a body that is now far lighter, or no longer frozen. That one starts cold.
    void take_on(std::span<const BodyId> bodies);
    void remove_ballast();

    /// Sets BodyRecord::ballast for the next step.
    void weigh(std::span<const BodyId> moved, std::span<const Touch> touches);

private:
    struct BallastedBody {
        JPH::MotionProperties* motion;
        float inverse_mass;
        JPH::Vec3 inverse_inertia;
    };

    /// Gives the kilograms that it has added.
    float load(const BodyRecord& record);

    const JoltSystem& system_;
    BodyTable& bodies_;
    std::vector<BallastedBody> ballasted_;
};

}  // namespace sunder
