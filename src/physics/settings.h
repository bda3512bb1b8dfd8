// The numbers that the physics is tuned by. They are the same in every world, and any change alters its bits.
#pragma once

#include <cstdint>

namespace sunder {

struct PhysicsTuning {
    // Bodies

    float max_speed = 2000;  ///< m/s. A faster body is slowed to it.
    float max_spin = 100;    ///< rad/s. Likewise. Far above it a body turns so far in a step that contacts miss.
    /// No moment of inertia is simulated as less than this share of the greatest. A needle would spin without end.
    float least_inertia_share = 0.005F;
    /// Metres: a little more than Jolt's contacts reach. Sleeping bodies this near to a change are woken.
    float wake_reach = 0.03F;
    /// With fewer bodies awake a step runs on one thread, as waking others costs more than it saves.
    std::uint32_t least_bodies_for_threads = 24;

    // Contacts

    /// Metres that bodies may rest inside each other. Glass is 4 mm thick. With none, resting contacts flicker.
    float slop = 0.001F;
    /// Metres by which the edges of hulls and boxes are rounded, at most. While the cores stay apart a contact costs
    /// several times less. More blunts corners where the eye sees them sharp.
    float hull_rounding = 0.01F;
    float box_rounding = 0.004F;
    /// Metres by which two shapes may be nearer along a direction than GJK says. Past it the slower EPA is asked.
    float greatest_doubt = 5e-4F;
    /// Two faces of one cut are parallel within the angle that has this cosine, 2°, and no more than `seam_gap` metres
    /// apart or overlapping. More of either lets lumps slide into each other, and less makes them snag on seams.
    float seam_cosine = 0.9994F;
    float seam_gap = 0.003F;

    // Ropes

    /// m/s. A limit that comes in faster has jumped: the load is moved there, and not flung.
    float fastest_reel = 20;
    /// Metres that one pass takes out of a rope that is too long. More can drag its load through a wall.
    float greatest_rope_correction = 0.2F;

    // Queries

    /// Metres that sweep_by() leaves before what stopped the body. With none, the next sweep starts in contact.
    float sweep_skin = 5e-4F;
    /// Metres. In resting_loads(), a body lies on what is this near.
    float resting_gap = 0.005F;
    /// The upward part of a surface's normal from which it bears weight. A steeper one is taken for a wall.
    float least_upward = 0.2F;

    // Proxies

    /// m/s and rad/s. A host's body that is slower counts as still. It is the speed at which Jolt's bodies sleep.
    float still_speed = 0.03F;
    /// Metres. Engines let bodies rest up to 2 cm deep in each other. A still proxy that differs from the host's body
    /// by less is left where it is, or what lies on it could never sleep.
    float still_tolerance = 0.025F;
    /// m/s. A kinematic proxy that would have to go faster has been teleported, and pushes nothing on its way.
    float jump_speed = 100;
};

inline constexpr PhysicsTuning tuning;

}  // namespace sunder
