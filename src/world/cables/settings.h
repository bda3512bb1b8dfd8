// The tuning of what passes between cables and bodies. A change to any value changes the pinned hashes of their scenes.
#pragma once

#include <cstddef>

namespace sunder {

struct CouplingSettings {
    /// m/s². A force wakes a body if it changes by as much as would accelerate it by this. Less keeps loads awake.
    float waking_acceleration = 0.2F;
    /// m/s². A body that is pulled harder than this is taken to hand its load on, as a hook does,
    float hook_acceleration = 30;
    /// if the body at the other end is this many times as heavy. Its joint then gets more passes of the solver:
    float hook_ratio = 4;
    /// so many for each time. Fewer are cheaper, and let the rope stretch.
    float hook_passes = 5;
    /// m. A sleeping cable wakes if what it lies on changes this near one of its contacts. Less may leave it in the
    /// air.
    float support_reach = 0.1F;
    /// Strands that have come to rest are searched one by one, until there are more than this to put into the tree.
    std::size_t most_newly_resting = 16;
};

inline constexpr CouplingSettings coupling_tuning;

}  // namespace sunder
