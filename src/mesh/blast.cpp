#include "sunder/mesh/blast.h"

#include "core/errors.h"
#include "core/portable_math.h"

namespace sunder {

Status validate(const BlastDef& blast) {
    if (!is_finite(blast.center)) return invalid("a blast's centre must be finite");
    SUNDER_TRY(require_between("a blast's radius", blast.radius, 1e-6, 1e6));
    SUNDER_TRY(require_between("a blast's speed", blast.speed, 0, 1e5));
    return require_between("a blast's falloff", blast.falloff, 0, 100);
}

Vec3 blast_velocity(const BlastDef& blast, const Vec3& point) {
    const Vec3 outward = point - blast.center;
    const float nearness = 1 - glm::length(outward) / blast.radius;
    if (!(nearness > 0)) return Vec3(0);
    const float share = blast.falloff == 1 ? nearness : portable::pow(nearness, blast.falloff);
    return blast.speed * share * normalize_or(outward, Vec3(0, 1, 0));
}

}  // namespace sunder
