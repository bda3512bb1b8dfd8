// A charge follows the fits for TNT in free air of Kinney and Graham, "Explosive Shocks in Air" (1985). Pressure and
// impulse are both raised by the reflection of a normal shock.
#include "sunder/mesh/blast.h"

#include "core/errors.h"
#include "core/portable_math.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr double air_pressure = 101'325;
// Scaled distances, in metres for the cube root of a kilogram.
constexpr double charge_radius = 0.053;
constexpr float farthest_felt = 40;
constexpr float fastest_throw = 300;  ///< m/s. Nothing outruns the air that pushes it.

}  // namespace

Status validate(const BlastDef& blast) {
    if (!is_finite(blast.center)) return invalid("a blast's centre must be finite");
    SUNDER_TRY(require_between("a blast's radius", blast.radius, 1e-6, 1e6));
    SUNDER_TRY(require_between("a blast's speed", blast.speed, 0, 1e5));
    SUNDER_TRY(require_between("a blast's charge", blast.charge, 0, 1e9));
    return require_between("a blast's falloff", blast.falloff, 0, 100);
}

float blast_reach(const BlastDef& blast) {
    return blast.charge > 0 ? farthest_felt * portable::cbrt(blast.charge) : blast.radius;
}

BlastWave blast_wave(float charge, float distance) {
    const double scale = portable::cbrt(double{charge});
    const double z = std::max(distance / scale, charge_radius);
    const auto squared = [z](double knee) { return z * z / (knee * knee); };
    const double overpressure =
        808 * (1 + squared(4.5)) / std::sqrt((1 + squared(0.048)) * (1 + squared(0.32)) * (1 + squared(1.35)));
    const double impulse = 6.7 * scale * std::sqrt(1 + squared(0.23) * squared(0.23)) /
                           (z * z * portable::cbrt(1 + squared(1.55) * z / 1.55));
    const double reflection = 2 * (7 + 4 * overpressure) / (7 + overpressure);
    return {static_cast<float>(reflection * overpressure * air_pressure), static_cast<float>(reflection * impulse)};
}

Vec3 blast_velocity(const BlastDef& blast, const Vec3& point, float areal_mass) {
    const Vec3 outward = point - blast.center;
    const float nearness = 1 - glm::length(outward) / blast_reach(blast);
    if (!(nearness > 0)) return Vec3(0);
    const Vec3 way = normalize_or(outward, Vec3(0, 1, 0));
    if (blast.charge > 0) {
        return std::min(blast_wave(blast.charge, glm::length(outward)).impulse / areal_mass, fastest_throw) * way;
    }
    const float share = blast.falloff == 1 ? nearness : portable::pow(nearness, blast.falloff);
    return blast.speed * share * way;
}

}  // namespace sunder
