// How a great collapse is kept cheap. What it costs is mostly the pairs of hulls that touch, so contacts then free
// whole clusters, which break no further and collide as one hull each.
#pragma once

#include "asset/blasts.h"
#include "world/destructibles/destructible.h"
#include "world/system.h"

#include <span>

namespace sunder {

inline constexpr std::size_t most_pieces_in_rubble = 20;

/// What a blast may add to the debris that is awake.
BlastBudget budget_of_a_blast(const WorldCore& core);

/// Whether much is moving already, or will be if this object's lump of so many pieces breaks up.
bool breaks_coarsely(const WorldCore& core, const Destructible& object, std::size_t pieces);

/// One hull round a cluster of `volume` in all. Null if that would be mostly air. Their order does not matter.
BodySetup wrap_rubble(const Wreck& wreck, std::span<const std::uint32_t> pieces, float volume);
/// That hull, if a lump's body is wrapped in one.
std::optional<Shape> wrapping_of(const Physics& physics, BodyId body);

}  // namespace sunder
