#pragma once

#include "capi/world.h"

namespace sunder::capi {

SUNDER_HELD(BodySetup, BodySetup);
SUNDER_ENUM(Motion::dynamic, SUNDER_MOTION_DYNAMIC);
SUNDER_MIRROR(MassDef, mass, center, inertia);
SUNDER_MIRROR(LockedAxes, translation, rotation);

void take(Frame&, const std::uint32_t& bits, glm::bvec3& axes);
void give(Giver, const glm::bvec3& axes, std::uint32_t& bits);

}  // namespace sunder::capi
