// An explosion, as a plain value that glass, wrecks and worlds all take.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

namespace sunder {

/// Breaks what is within the radius, and throws it outward. Or, with a `charge`, does what that much explosive would.
struct BlastDef {
    Vec3 center{0};
    float radius = 1;
    float speed = 10;   ///< m/s at the centre.
    float falloff = 1;  ///< The speed is that times (1 - distance / radius) to this power.
    float charge = 0;   ///< Kilograms of TNT. Above zero, it takes the place of the three before it.
};

Status validate(const BlastDef& blast);

/// Metres beyond which it does nothing.
float blast_reach(const BlastDef& blast);

/// The velocity that a blast gives to what is at `point`. Zero beyond its reach. That of a charge depends on the
/// kilograms that lie behind each square metre which faces it.
Vec3 blast_velocity(const BlastDef& blast, const Vec3& point, float areal_mass = 100);

/// What a charge in free air does to a surface that faces it.
struct BlastWave {
    float pressure = 0;  ///< The peak above that of the air, in pascals.
    float impulse = 0;   ///< N s for each square metre.
};

/// For `charge` kilograms of TNT, above zero, at `distance` metres.
BlastWave blast_wave(float charge, float distance);

}  // namespace sunder
