// Blasts on a wreck that something may shield. Everything is in the asset's space.
#pragma once

#include "sunder/asset/hits.h"

#include <functional>

namespace sunder {

/// The pieces of `islands` that a blast will leave in their places, and that so shield what is behind them. Pieces
/// beyond its reach shield nothing.
std::vector<std::uint32_t> pieces_that_withstand(const Wreck& wreck, std::span<const std::uint32_t> islands,
                                                 const BlastDef& blast);

/// The work that a blast may still cause.
struct BlastBudget {
    std::uint32_t lumps = no_index;
    std::uint32_t cuts = no_index;  ///< Second fractures.
    std::uint32_t least_lumps = 1;  ///< For each island, however many others there are.
};

struct ShieldedBlast {
    BlastDef blast;
    std::function<bool(const Vec3&)> exposes;  ///< Whether it has a clear line to a point. Empty is always.
    bool breaks = true;                        ///< If not, it only pushes.
};

/// As take_blast().
Status take_shielded_blast(Wreck& wreck, std::span<const std::uint32_t> islands, const ShieldedBlast& blast,
                           BlastBudget& budget, HitEffects& effects, Executor* executor);

}  // namespace sunder
