// In a World, a body whose tag names an owner is that object's to remove: it counts on the body being there.
#pragma once

#include "sunder/physics/physics.h"

namespace sunder {

/// As the SetupShape::material of a lump's first shape, in a setup with no materials: its hulls are loose ones round
/// clusters of its pieces. See rubble_contacts.h.
inline constexpr std::uint16_t wrapping_mark = 0xFFFF;

/// From now on Physics::remove() refuses such bodies.
void protect_owned_bodies(Physics& physics);

/// For their owner. One that is gone already is passed over.
void remove_owned(Physics& physics, std::span<const BodyId> bodies);

inline void remove_owned(Physics& physics, BodyId body) {
    remove_owned(physics, std::span(&body, 1));
}

}  // namespace sunder
