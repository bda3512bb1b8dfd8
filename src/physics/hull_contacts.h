// Finds where a HullShape touches another convex shape.
#pragma once

namespace sunder {

/// Jolt's own search takes GJK's direction on trust. Between small hulls that all but touch, GJK can stall with one
/// that points anywhere, and the contact's points then lie as deep as the hulls are wide: chips leap, sink and never
/// rest. After this call the direction is checked, and EPA finds it where it is wrong.
void register_hull_contacts();

}  // namespace sunder
