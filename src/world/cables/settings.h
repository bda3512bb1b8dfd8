// The tuning of what passes between cables and bodies. A change to any value changes the pinned hashes of their scenes.
#pragma once

#include <cstddef>

namespace sunder {

struct CouplingSettings {
    /// m/s². A force wakes a body if it changes by as much as would accelerate it by this. Less keeps loads awake.
    float waking_acceleration = 0.2F;
    /// s. Damps the sway of a rope with several loads on it, as they rub on their pins. With none a bridge bounces on.
    float sway_damping = 0.06F;
    /// m. A sleeping cable wakes if what it lies on changes this near one of its contacts. Less may leave it in the
    /// air.
    float support_reach = 0.1F;
    /// Strands that have come to rest are searched one by one, until there are more than this to put into the tree.
    std::size_t most_newly_resting = 16;

    /// m. So much of a cable takes a blow. More makes a slow, heavy shot cut it as a fast one does.
    float struck_length = 0.5F;
    /// m. A blow severs a cable if its energy is the cable's spare strength times this. More makes cables tougher.
    float severing_stretch = 0.1F;
    /// What a shot gives a cable, as a share of what it would if it lodged,
    float glancing_share = 0.25F;
    /// and the most speed, m/s. With more, a thin wire stops a bullet.
    float fastest_flick = 10;
};

inline constexpr CouplingSettings coupling_tuning;

}  // namespace sunder
