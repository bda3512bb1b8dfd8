// How a great collapse is kept cheap. What it costs is mostly the pairs of hulls that touch, so contacts then free
// whole clusters, which break no further and collide as one hull each.
#pragma once

#include "asset/saved_lumps.h"
#include "world/destructibles/destructible.h"
#include "world/system.h"

#include <span>

namespace sunder {

/// Whether much is moving already, or will be if this object's lump of so many pieces breaks up.
bool breaks_coarsely(const WorldCore& core, const Destructible& object, std::size_t pieces);
/// As in Blow. Zero unless it has more pieces than may move at once, or that many are moving.
std::uint8_t grain_of_a_collapse(const WorldCore& core, const Destructible& object);
/// A lump of no more pieces is too small to break at that grain, which is as in Blow.
std::size_t most_pieces_in_rubble(std::uint8_t grain);
/// Whether a lump that is too large for one hull should collide as those of its clusters, with `born` lumps on the way.
bool wraps_clusters(const WorldCore& core, const Destructible& object, std::size_t pieces, std::size_t born);

/// For each lump, one hull round it or else, with `by_clusters`, one round each of its clusters. Null if those would be
/// mostly air. The order of its pieces makes no difference.
std::vector<BodySetup> wrap_rubble(const Destructible& object, std::span<const Mover> lumps, bool by_clusters,
                                   Executor* executor);
/// How many shapes a lump's body has, if it is wrapped so. Otherwise zero.
std::size_t wrapped_shapes(const Physics& physics, BodyId body);

/// Empty for a body that is not wrapped.
std::vector<SavedHull> save_wrapping(const Physics& physics, BodyId body);
Result<BodySetup> load_wrapping(std::span<const SavedHull> hulls);

}  // namespace sunder
