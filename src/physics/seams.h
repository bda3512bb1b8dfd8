// A body of many hulls that slides along a flat cut meets, at every seam, the side of the next hull. That face lies
// inside the other body, but it stops the slide dead.
#pragma once

#include "physics/data.h"

namespace sunder {

/// Whether two parts of one thing are still turned alike, so that faces which were cut together are parallel.
bool may_share_a_cut(const JPH::Body& a, const BodyRecord* first, const JPH::Body& b, const BodyRecord* second);

/// Whether the two hulls of a contact lie on either side of a plane that each has a face in, and yet the contact
/// pushes across that plane's normal. Hulls that a plane parts need no such push.
bool is_at_a_seam(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeResult& contact);

}  // namespace sunder
