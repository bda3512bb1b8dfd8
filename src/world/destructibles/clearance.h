// How long a new lump takes to get clear of the body that it came from. See DebrisSystem::ignore_collision().
#pragma once

#include "world/destructibles/destructible.h"

namespace sunder {

/// For a lump that was knocked out of a hole, or crushed out from under a weight. Zero for any other.
float seconds_to_clear(const Mover& mover);

/// For a lump that has just left the standing body and hangs on it only by its sides, as the span of a bridge does:
/// the time that it takes to drop past the cracks. Zero for any other.
float seconds_to_drop(const Physics& physics, const Destructible& object, std::span<const std::uint32_t> pieces,
                      const Vec3& center);

/// Whether a point lies inside the ground, which would squeeze a lump there out.
bool is_buried(const Physics& physics, ObjectId id, const Vec3& point);

}  // namespace sunder
