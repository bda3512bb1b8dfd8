// The numbers that debris is tuned by. Its launch is in WreckSettings, and its rest in physics/settings.h.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sunder {

struct DebrisTuning {
    float spin_damping = 0.3F;      ///< 1/s, for a lump. With less, round ones roll on and on.
    float floating_damping = 1.5F;  ///< 1/s, for a lump that hangs in the air until it is activated.

    // Clearance: for how long new debris passes through what it came from. With too little it is wedged in its socket,
    // and with too much it is seen to fall through a wall.

    float least_passing_speed = 1;  ///< m/s. A lump that is knocked out more slowly would not get clear anyway.
    float longest_passage = 0.3F;   ///< Seconds, for one that is faster, and for a shard that leaves a skylight.
    float crushed_passage = 0.5F;   ///< Seconds, for one that is squeezed out from under a weight.
    float longest_drop = 1.2F;  ///< Metres. A lump that hangs by taller cracks would sink too far into what it passes.
    float least_support_share =
        0.3F;  ///< A lump sits on what stands, and does not pass it, if this share of the cracks faces up.

    // Great collapses, in which contacts free whole clusters that collide as one hull each

    float coarse_crowding = 0.75F;           ///< That begins when this share of DebrisBudget::crowd is awake,
    std::size_t pieces_of_a_great_lump = 5;  ///< or for a lump with this many pieces for each of that crowd.
    /// The hull must hold all of a cluster, or what sticks out of it is drawn in the ground. Few need this many points.
    std::uint32_t wrap_points = 96;
    float most_swelling = 3;  ///< A cluster keeps its own hulls if one round it would have this many times its volume.
    float most_swelling_of_many = 2;     ///< The same for a lump of several clusters.
    std::uint32_t most_clusters = 2000;  ///< Rubble is made of the finest level of clusters that has no more.
    /// A lump with this many pieces for each of the crowd collides by its clusters, however little else moves.
    std::size_t pieces_of_a_vast_lump = 40;
    /// Of an asset with more pieces few ever collide by themselves, so each is made ready for that when it first does.
    std::uint32_t most_prepared_pieces = 20'000;

    // Flights, in which the lumps of one burst have no contacts while they part

    float crowds_of_a_burst = 0.25F;  ///< It throws at least this share of DebrisBudget::crowd.
    /// m/s. A lump whose velocity is this far from that of its free fall has landed. With more, those that follow sink
    /// into one that is slowly stopped. With less, every graze ends a flight.
    float deflection = 0.5F;
    float longest_flight = 0.75F;  ///< Seconds.

    // Particles, which are what is seen of dust

    float particle_seconds = 1.5F;    ///< Each is seen for this long, give or take a third,
    float particle_shrinking = 0.4F;  ///< and shrinks in the last so many seconds.
    float particle_bounce = 0.4F;     ///< The share of its speed that it keeps.
    /// In a crowd a thrown chip is dust too. It is under this many metres, and this share of the size of a piece.
    float largest_chip = 0.1F;
    float chip_share = 1.0F / 6;
    float most_chips_lost = 0.005F;  ///< As a share of an object's volume.

    // Great blasts, in which all but some pieces at the surface stay in their clusters

    /// A blast leaves at most this many times DebrisBudget::crowd awake, but may always add the second figure.
    float crowds_after_a_blast = 3;
    float least_crowds_of_a_blast = 0.5F;
    std::uint32_t least_lumps_of_a_blast = 5;  ///< In what stands or is whole, however many others it breaks.
    /// A blast cracks panes more coarsely, the nearest first, once this many crowds are awake. Each counts as so many.
    float crowds_of_fine_glass = 2;
    float shards_of_a_pane = 250;
    /// Once the blasts of one step have shattered this share of that crowd again, other lumps are spared that.
    float crowds_cut_by_blasts = 0.04F;
};

inline constexpr DebrisTuning debris_tuning;

}  // namespace sunder
