#pragma once

#include "capi/mesh.h"
#include "sunder/cable/properties.h"
#include "sunder/cable/tube.h"
#include "sunder/capi/cable.h"

namespace sunder::capi {

SUNDER_MIRROR(CableProperties, mass, width, damping, bending, elasticity, friction, gravity_scale, force, wind, gusts,
              end_mass, tear_tension, can_sleep);
SUNDER_MIRROR(TubeDef, width, taper, sides, smoothing, tiling, caps, color);

}  // namespace sunder::capi
