// Where bodies run into the static bodies of a world's objects. Jolt makes no contact between those and a kinematic
// body, and only one for all the shapes that a flat face meets.
#pragma once

#include "sunder/physics/physics.h"

#include <span>
#include <vector>

namespace sunder {

/// One shape that a body presses on. In world space.
struct Intrusion {
    BodyId by;
    BodyShape into;
    Vec3 point{0};
    Vec3 normal{0};    ///< Out of that shape.
    Vec3 velocity{0};  ///< Of the intruder, there.
};

/// Replaces the list with what kinematic bodies were driven into in the last step, in order of `by` and then of
/// `into`. To slide along a surface, or to be sunk a little into it, is not enough.
void find_intrusions(const Physics& physics, std::vector<Intrusion>& intrusions);

/// Appends all the shapes of `contact.a` that are in the way of `contact.b`.
void find_intrusions(const Physics& physics, const Contact& contact, std::vector<Intrusion>& intrusions);

/// The contacts of the last step in which another object's dynamic body closed on such a static one too slowly to be
/// reported. In no fixed order.
std::span<const Contact> nudges(const Physics& physics);

}  // namespace sunder
