// The record of what one step did to one object. It holds outcomes and no causes, so a replica needs no solver.
#pragma once

#include "core/archive.h"
#include "world/destructibles/destructible.h"

#include <vector>

namespace sunder {

/// It is applied in the order of its fields. Lists of numbers are ascending.
struct Breakage {
    std::vector<std::uint32_t> freed_anchors;
    std::vector<PieceCut> cuts;
    std::vector<std::uint32_t> bonds;
    std::vector<std::uint32_t> removed;
    std::vector<Launch> launches;  ///< By ascending piece. Velocities are stored to an eighth of a metre a second.
    bool release_all = false;

    bool empty() const {
        return freed_anchors.empty() && cuts.empty() && bonds.empty() && removed.empty() && launches.empty() &&
               !release_all;
    }
};

void transfer(Archive& archive, Breakage& breakage);

}  // namespace sunder
