// An explosion, as a plain value that glass, wrecks and worlds all take.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

namespace sunder {

/// Breaks what is within the radius, and throws it outward.
struct BlastDef {
    Vec3 center{0};
    float radius = 1;
    float speed = 10;   ///< m/s at the centre.
    float falloff = 1;  ///< The speed is that times (1 - distance / radius) to this power.
};

Status validate(const BlastDef& blast);

/// The velocity that a blast gives to what is at `point`. Zero outside its radius.
Vec3 blast_velocity(const BlastDef& blast, const Vec3& point);

}  // namespace sunder
