#include "glass/launch.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

/// In rad/s. Faster than this, a shard strobes on screen and its tips pass through things.
constexpr double max_spin = 20;

/// The share of the push that reaches even the farthest shard, so that it leaves the plane and does not land on the
/// edge of the glass below.
constexpr double least_weight = 0.06;

/// The speed at the tips of a shard that tips over as it lets go, in m/s.
constexpr double tipping_speed = 0.35;

DVec3 offset_of(const ReleasedShard& shard, const GlassBreak& result) {
    return shard.piece.center - DVec3(result.place());
}

/// A shard tumbles as if pushed on the end that is nearer the hit, and the more slowly the larger it is.
Vec3 spin_of(const Piece& piece, const Vec3& normal, const DVec3& outward, double speed_through, Random& random) {
    const double size = 2 * std::sqrt(glm::dot(normal, piece.inertia * normal) / piece.mass);
    const double tip_speed = 0.5 * speed_through + std::copysign(tipping_speed, speed_through);
    const DVec3 axis = glm::cross(DVec3(normal), outward) + random.in_ball() * DVec3(0.8, 0.8, 0.2);
    const double rate = tip_speed / std::max(size, 1e-9);
    return Vec3(axis * (std::clamp(rate, -max_spin, max_spin) / std::max(glm::length(axis), 1.0)));
}

}  // namespace

void launch(GlassBreak& result, const GlassDef& def, const GlassHit& hit, double falloff, Random& random) {
    const GlassPhases& phases = def.phases;
    const DVec3 direction = normalize_or(DVec3(hit.direction), DVec3(result.normal));

    // Velocities are first worked out for a speed of 1 m/s at the hit.
    double moved_mass = 0;
    const auto push = [&](const DVec3& offset, double mass) {
        const double weight = least_weight + (1 - least_weight) / (1 + length_squared(offset) / (falloff * falloff));
        const double along = weight * random.between(0.55, 1.0);
        const double radial = weight * def.push.radial * random.between(0.3, 1.0);
        const DVec3 velocity = direction * along + normalize_or(offset, DVec3(0)) * radial;
        moved_mass += mass * along;
        return Vec3(velocity);
    };
    double farthest = falloff;
    for (ReleasedShard& shard : result.released) {
        shard.velocity = push(offset_of(shard, result), shard.piece.mass);
        farthest = std::max(farthest, glm::length(offset_of(shard, result)));
    }
    for (GlassDust& dust : result.dust) dust.velocity = push(DVec3(dust.center) - DVec3(result.place()), dust.mass);
    if (moved_mass <= 0) return;

    const double offered = double{def.push.along} * hit.mass * hit.speed;
    const auto bounded =
        static_cast<float>(std::clamp<double>(offered / moved_mass, def.push.min_speed, def.push.max_speed));
    const float speed = std::min(bounded, hit.speed);
    result.impulse = static_cast<float>(std::min(offered, speed * moved_mass));

    for (ReleasedShard& shard : result.released) {
        const DVec3 offset = offset_of(shard, result);
        const double distance = glm::length(offset);
        shard.velocity *= speed;
        shard.spin = def.push.spin * spin_of(shard.piece, result.normal, normalize_or(offset, DVec3(1, 0, 0)),
                                             glm::dot(shard.velocity, result.normal), random);
        const double wait = shard.burst ? 0 : phases.fall_delay + phases.fall_spread * distance / farthest;
        shard.release_time = static_cast<float>(distance / phases.crack_speed + phases.burst_delay + wait);
    }
    for (GlassDust& dust : result.dust) {
        dust.velocity *= speed;
        dust.release_time = glm::distance(dust.center, result.place()) / phases.crack_speed + phases.burst_delay;
    }
}

void scatter(GlassBreak& result, const GlassDef& def, const GlassHit& hit) {
    const double speed = def.push.radial * std::min(0.3 * hit.speed, double{def.push.max_speed});
    DVec3 momentum{0};
    double mass = 0;
    for (ReleasedShard& shard : result.released) {
        const DVec3 velocity = normalize_or(offset_of(shard, result), DVec3(0)) * speed;
        shard.velocity = Vec3(velocity);
        momentum += velocity * shard.piece.mass;
        mass += shard.piece.mass;
    }
    for (ReleasedShard& shard : result.released) shard.velocity -= Vec3(momentum / mass);
}

}  // namespace sunder
