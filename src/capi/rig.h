#pragma once

#include "capi/mesh.h"
#include "sunder/capi/rig.h"
#include "sunder/rig/physics_asset.h"

namespace sunder::capi {

SUNDER_HELD(Rig, Rig);
SUNDER_HELD(PhysicsAsset, PhysicsAsset);

SUNDER_MIRROR(BoneLimits, swing1, swing2, twist);

}  // namespace sunder::capi
