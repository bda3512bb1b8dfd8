#pragma once

#include "io/json_reader.h"
#include "sunder/rig/physics_asset.h"

namespace sunder {

/// From this object's `swing1`, `swing2` and `twist`, in degrees. Those that are absent stay as they are.
void read_limits(const JsonField& keys, BoneLimits& limits);

}  // namespace sunder
