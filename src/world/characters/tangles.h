// Animations often put a hand inside a hip. Were the two to collide as soon as one is simulated, they would fly apart.
#pragma once

#include "world/characters/character.h"

namespace sunder {

// `world` has each bone in world space.

/// Lets a body that has just become dynamic pass through those of its character that it is inside.
void note_tangles(Physics& physics, Character& character, std::span<const Transform> world, std::uint32_t body);
void drop_parted_tangles(Physics& physics, Character& character, std::span<const Transform> world);

}  // namespace sunder
