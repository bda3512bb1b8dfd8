// The record of what one hit, or one step, did to a wreck. A replica that applies it needs no solver.
#pragma once

#include "core/archive.h"
#include "sunder/asset/launch.h"

#include <vector>

namespace sunder {

/// It is applied in the order of its fields. Lists of numbers are ascending.
struct WreckDamage {
    std::vector<std::uint32_t> freed_anchors;
    std::vector<PieceCut> cuts;
    std::vector<std::uint32_t> bonds;
    std::vector<std::uint32_t> removed;
    std::vector<PieceVelocity>
        launches;              ///< By ascending piece. Velocities are stored to an eighth of a metre a second.
    bool release_all = false;  ///< Lets fall all that floats, or waits without support.
    /// The lumps that it made which collide as one hull, and those that are stuck in the ground, each by its lowest
    /// piece.
    std::vector<std::uint32_t> wrapped;
    std::vector<std::uint32_t> buried;
    std::vector<std::uint32_t> chips;     ///< Likewise, those that became dust because there was a crowd.
    std::vector<std::uint32_t> uprooted;  ///< Pieces that have parted from their foundations.

    bool empty() const {
        return freed_anchors.empty() && cuts.empty() && bonds.empty() && removed.empty() && launches.empty() &&
               !release_all && wrapped.empty() && buried.empty() && chips.empty() && uprooted.empty();
    }
    /// Puts its lists in order.
    void sort();
};

void transfer(Archive& archive, WreckDamage& damage);

/// Makes the cuts and breaks. After an error the wreck is as it was.
Status apply_damage(Wreck& wreck, const WreckDamage& damage, Executor* executor);

}  // namespace sunder
