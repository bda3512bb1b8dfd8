// How wrecks answer to hits. The defaults suit masonry at the scale of a house.
#pragma once

#include "sunder/core/result.h"

#include <cstdint>

namespace sunder {

struct WreckSettings {
    // Craters

    /// The radius of a crater in what stands, over the side of the cube that its energy could loosen. More makes
    /// holes wide and shallow.
    float crater_share = 0.28F;
    float loose_crater_share = 0.5F;  ///< The same in a loose lump, which has nothing to pass a shock on to.
    /// Times its solidity: struck faster, a loose lump's cracks run further. Less makes dropped things burst.
    float ringing = 1.5F;
    float longest_run = 2.5F;  ///< How many times as far they may run: 1 or more.
    /// The momentum that a projectile loses, over that which it spends on freeing pieces. More makes walls stop shots.
    float boring_cost = 1;
    std::uint32_t most_cuts_by_a_blast = 8;  ///< Pieces of one lump that it shatters again. Each costs a fracture.

    // Contacts

    float shock_seconds = 1.0F / 60;  ///< How long a blow lasts. Less makes its force greater, and more things snap.
    float least_blow_speed = 1;       ///< m/s. A slower contact is a load, which lasts the whole step.
    float contact_margin = 0.02F;     ///< Metres. Pieces this near the plane of a large contact share it.
    std::uint32_t most_touches = 32;  ///< Pieces that share one contact. More spreads a landing, and costs more.
    std::uint32_t fewest_pieces_to_snap = 4;  ///< A smaller loose lump only dents where it is struck.

    // Launches

    float lead = 1.3F;  ///< What is knocked out of a wall flies at most this many times as fast as its striker.
    float most_kicked_speed = 50;  ///< m/s. No impulse that a caller gives throws a chip faster.
    float spray_spread = 0.45F;    ///< How far chips fan out from the line of a shot: sideways speed over forward.
    float tumble = 0.25F;          ///< The speed of a thrown piece's rim over that of its centre. Zero never turns.
    float crushed_share = 0.02F;   ///< Of a lump's mass: lighter pieces that it crushes burst out from under it.
    float burst_share = 0.4F;      ///< Their speed, over that of the crush,
    float least_burst = 1.5F;      ///< and its bounds in m/s. A collapse slips pieces out at the lower one.
    float most_burst = 5;
    std::uint32_t most_crumbling_pieces = 3;  ///< Larger lumps that a collapse loosens are left to fall by themselves.

    // Rams and charges

    /// Metres in which a body that runs into what stands is taken to stop. Less makes its force greater.
    float stopping_distance = 0.4F;
    /// Of its solidity: a charge breaks what it would throw faster than this. Less makes charges reach further.
    float charge_speed_share = 0.33F;

    bool operator==(const WreckSettings&) const = default;
};

Status validate(const WreckSettings& settings);

}  // namespace sunder
