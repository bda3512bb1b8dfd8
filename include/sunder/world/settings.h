// The tuning of a world. It is the game's, so no save holds it; peers need not share it.
#pragma once

#include "sunder/asset/settings.h"
#include "sunder/glass/settings.h"

#include <cstdint>

namespace sunder {

struct WorldSettings {
    WreckSettings wrecks;
    GlassSettings glass;

    // Loads

    std::uint32_t fewest_pieces_to_bear_weight = 24;  ///< A smaller loose lump never breaks under its own weight.
    std::uint32_t steps_between_strains = 8;    ///< At which a larger one that lies still is checked. More saves time.
    std::uint32_t steps_between_weighings = 6;  ///< Of what lies on a structure. More lets it bear a new load longer.
    float least_load_share = 1e-3F;             ///< Of a structure's mass: lighter bodies do not load it.
    float same_load_share = 0.02F;              ///< Loads that change by less than this share leave its solver asleep.

    // Poses on replicas

    float ease_seconds = 0.2F;  ///< In which a lump makes up its error. Less is nearer the truth, and jerkier.
    float farthest_eased = 3;   ///< Metres. A lump that is further off jumps.
    /// A heap stays awake as a whole. A lump in it that stays within this many metres, and radians, for `calm_steps`
    /// is sent as resting, which saves bytes.
    float calm_distance = 0.004F;
    std::uint32_t calm_steps = 6;
    /// About how many lumps a step makes for Replication::join(), in whole objects. More joins sooner, in longer steps.
    std::uint32_t joining_lumps = 200;

    // Blasts

    float least_cover_mass = 5000;  ///< kg. A lighter loose thing is thrown aside, and shields nothing.
};

Status validate(const WorldSettings& settings);

}  // namespace sunder
