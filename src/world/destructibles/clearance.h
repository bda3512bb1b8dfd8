// Rigid pieces lock together where real ones would grind past each other. So some new lumps do not collide with the
// body that they came from until they have had time to get clear.
#pragma once

#include "world/destructibles/destructible.h"

namespace sunder {

/// For a lump that was knocked out of a hole, or crushed out from under a weight. Zero for any other.
float seconds_to_clear(const Mover& mover);

/// For a lump that has just left the standing body and hangs on it only by its sides, as the span of a bridge does:
/// the time that it takes to drop past the cracks. Zero for any other.
float seconds_to_drop(const Physics& physics, const Destructible& object, std::span<const std::uint32_t> pieces,
                      const Vec3& center);

/// A rigid chip that is pinched under a falling lump shoots out far faster than that falls, where a real one would
/// crumble. This slows `contact.a` if it is such a chip.
Status limit_squirt(Physics& physics, const Contact& contact);

/// Whether a point lies inside the ground, which would squeeze a lump there out.
bool is_buried(const Physics& physics, ObjectId id, const Vec3& point);

}  // namespace sunder
