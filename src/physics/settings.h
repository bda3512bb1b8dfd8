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
    float gjk_tolerance = 5e-4F;
    /// Two faces of one cut are parallel within the angle that has this cosine, 2°, and no more than `seam_gap` metres
    /// apart or overlapping. More of either lets lumps slide into each other, and less makes them snag on seams.
    float seam_cosine = 0.9994F;
    float seam_gap = 0.003F;
    /// Metres. Lumps of one thing that are deeper in each other are pushed apart as if they were this deep: at about a
    /// third of a metre a second. More makes a wedged lump leap about in its socket.
    float deepest_penetration = 0.015F;
    /// A lump's one hull that holds this many times its volume is a wrapping. To sink into that is to meet only air.
    float least_swelling = 1.1F;
    float interlocking = 1.5F;  ///< Multiplies the friction of such lumps on each other, as they meet as smooth boxes.
    /// How exactly the depth of an overlap is found, as a share of its square. Less costs more in a heap.
    float overlap_tolerance = 0.1F;
    float barrier_tolerance = 0.01F;
    /// Metres. Two dynamic bodies at rest have a contact across a gap this wide. Wider costs more in a heap.
    float least_reach = 0.004F;
    /// m/s. Lumps in flight that close no faster count as parting. More lets them sink into each other.
    float unfelt_closing = 0.1F;

    // Barriers

    /// Metres that a step may take a body into the ground, at most. Less makes rolling lumps lose more of their way.
    float deepest_entry = 0.002F;
    /// Metres. A corner that a turn has dipped into the ground lifts a large lump by up to this. Further, the turn is
    /// cut short.
    float greatest_lift = 0.005F;
    /// The same as a share of a shape's inner radius. It must be under one: a triangle is met only from the side that a
    /// shape's centre is on.
    float entry_share = 0.6F;
    /// m/s. A barrier has friction for a body that slips faster. With less, a lump can walk from corner to corner.
    float least_barrier_slip = 0.5F;
    /// Metres in a step. A slower body is not checked against dynamic ones, which the solver sees in time.
    float least_swept_travel = 0.05F;
    /// A lump of more hulls is large. It is not checked against what stands of its own wreck, as it cannot pass
    /// through.
    std::uint32_t most_hulls_of_a_small_lump = 8;

    // Ballast

    /// A lump is made heavy enough that what lies on it weighs at most this many times as much. At 20 the weight sags
    /// by some millimetres. Near one, a deep heap would have the same great mass all the way down.
    float most_mass_ratio = 4;
    /// m/s. A faster lump has less ballast. More lets a slab that skids on chips throw them harder.
    float ballast_speed = 0.3F;
    /// The share of its ballast that a lump keeps from one step to the next, once its load has gone.
    float ballast_kept = 0.25F;
    /// A body that is this many times lighter than in the last step starts without that step's impulses.
    float cold_start_ratio = 5;

    // Rest

    /// A body is calm while no point of it strays further than this share of its radius, or `calm_distance` metres.
    /// More stops things that have only begun to topple.
    float calm_share = 0.04F;
    float calm_distance = 0.01F;
    /// How long debris, or a body in a heap, is calm before it rests.
    float calm_seconds = 0.2F;
    /// The same for debris that lies by itself. That costs little, and may yet topple from a fine balance.
    float lone_calm_seconds = 0.6F;
    float jitter_speed = 0.02F;  ///< m/s. It must be slower than this, times the square of its calm seconds.
    /// For each `tolerance_growth_seconds` that a body has been slower than `slow_speed` m/s, it may stray as far
    /// again, up to `most_tolerance_scale` times `calm_distance`. Without that a heap creeps for ever on the solver's
    /// errors.
    float slow_speed = 1;
    float tolerance_growth_seconds = 0.5F;
    float most_tolerance_scale = 4;
    /// With more bodies unsettled, a heap rests sooner, and rubble is harder for rubble to stir. At twice as many it
    /// may stray `crowd_tolerance_scale` times further again, and needs `crowd_momentum_scale` times the momentum
    /// again. More of either stops lumps that are still sliding; less keeps a fallen building awake for seconds longer.
    float least_crowd = 200;
    float least_awake_in_a_crowd = 3;  ///< The others may be frozen.
    float crowd_tolerance_scale = 3;
    float crowd_momentum_scale = 20;
    /// With more bodies awake, a lump stops once it lies on something still and under something else, if it fell at
    /// `falling_speed` m/s within `burial_seconds`. At twice as many it may still have `burial_speed` m/s by then.
    /// More of that makes the heap of a tower steeper, and cheaper.
    float least_avalanche = 400;
    float falling_speed = 5;
    float burial_seconds = 3;
    float burial_speed = 4;
    /// So many touching bodies are a heap, which comes to rest bit by bit. Fewer sleep all at once, which is exact.
    std::uint32_t least_heap = 32;
    /// Bodies that are joined freeze together, if there are no more than this.
    std::uint32_t largest_frozen_rig = 64;
    float dropping_speed = 0.25F;  ///< m/s. A support that sinks faster from under a frozen lump wakes it.
    /// m/s. A slower body frees no frozen lump before it touches it.
    float pushing_speed = 0.8F;
    /// m/s. A frozen lump gives way to what has the momentum to move it this fast. To less it is a wall.
    float yielding_speed = 1.5F;
    /// m/s. A body that the game drives has the momentum of this speed, at least.
    float driven_speed = 6;
    /// m/s². A body is driven if the game's forces give it this much.
    float driving_acceleration = 1;
    /// N s. With more, a body that is no debris shoves deep into a heap, as one that is driven does.
    float shoving_momentum = 1000;
    /// kg/m³, and metres. These say how far into a heap a body can shove. Further costs more, where it changes nothing.
    float heap_density = 1000;
    float deepest_shove = 3;
    /// A lump does not stay awake for a chip that trembles under it, if it is this many times as heavy.
    float negligible_mass_ratio = 20;

    // Ropes

    /// m/s. A limit that comes in faster has jumped: the load is moved there, and not flung.
    float fastest_reel = 20;
    /// Metres that one pass takes out of a rope that is too long. More can drag its load through a wall.
    float greatest_rope_correction = 0.2F;
    /// The share of its length by which a rope in a linkage may stay too long. Less makes a tightrope pull harder.
    float rope_give = 1e-4F;
    /// The most of friction times angle that counts at one wrap. It holds 160,000 times what pulls on the other side.
    float greatest_grip = 12;

    // Linkages

    /// Guesses at which ropes are taut and which slip, in one pass of the solver. Fewer may leave a jerk unanswered.
    int linkage_rounds = 12;
    /// Metres or radians by which joints may be off, and left so.
    float linkage_tolerance = 2e-5F;
    /// A rope's sideways stiffness is left out where a step of it would change a speed by less than this share.
    float least_stiffening = 0.05F;
    /// Multiplications that factoring a linkage may take, in all and for each joint. A broader one is left to Jolt.
    float linkage_work = 2e6F;
    float linkage_work_a_joint = 5000;

    // Queries

    /// Metres that sweep_by() leaves before what stopped the body. With none, the next sweep starts in contact.
    float sweep_skin = 5e-4F;
    /// Metres. In resting_loads(), a body lies on what is this near.
    float resting_gap = 0.005F;
    /// The upward part of a surface's normal from which it bears weight. A steeper one is taken for a wall.
    float least_upward = 0.2F;

    // Loads

    /// kg/m³ of a kinematic body that is given no mass. A person in a capsule is about this, and so is a vehicle.
    float driven_density = 200;
    float traction = 9.81F;        ///< m/s². Times its mass, the steady force of one that is given no greatest force.
    float greatest_drive = 1e12F;  ///< N. It stands for an infinite one.
    /// Metres that a kinematic body may be sunk into a floor or a wall that it slides along, and not press on it.
    float grazing_depth = 0.02F;
    int most_probes = 32;  ///< Places along its way at which it is tried in a step. With fewer a fast one tunnels.
    /// Metres. A dynamic body that a kinematic one has sunk this far into cannot get away, and takes its whole force.
    float squeezing_depth = 0.01F;
    float fastest_weighed = 0.3F;  ///< m/s. A faster loose body is not at rest, and its loads are not worked out.
    /// Rubble that has overhung its support for so long is taken to be wedged. Sooner, a tower that has only begun to
    /// topple would burst its hinge.
    float wedged_seconds = 0.7F;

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
