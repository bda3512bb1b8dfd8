#include "sunder/glass/blows.h"

#include "core/errors.h"
#include "core/random.h"
#include "glass/curved/face_tree.h"
#include "mesh/half_edges.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr float fastest_shards = 60;  ///< m/s, from a charge. The air soon slows so light a thing to this.

/// Where a blast first reaches the glass.
GlassPlace first_reached(const GlassDef& def, const Vec3& center) {
    const Aabb box = pane_bounds(def);
    if (!def.surface) return {.point = Vec3(glm::clamp(Vec2(center), Vec2(box.min), Vec2(box.max)), 0), .bounds = box};
    GlassPlace place{.point = Vec3(infinity), .bounds = box};
    const std::vector<Vec3>& positions = def.surface->positions;
    for (const Triangle& t : def.surface->triangles) {
        const FaceCorners corners{DVec3(positions[t[0]]), DVec3(positions[t[1]]), DVec3(positions[t[2]])};
        const Vec3 point(weighted(corners, nearest_weights(corners, DVec3(center))));
        if (length_squared(point - center) >= length_squared(place.point - center)) continue;
        place.point = point;
        place.normal = Vec3(normalize_or(area_normal(positions, t), DVec3(0, 0, 1)));
    }
    return place;
}

}  // namespace

Status validate(const GlassSettings& settings) {
    SUNDER_TRY(require_positive("the glass setting energy_to_crack", settings.energy_to_crack));
    SUNDER_TRY(require_positive("the glass setting energy_through_laminate", settings.energy_through_laminate));
    SUNDER_TRY(require_between("the glass setting heaviest_projectile", settings.heaviest_projectile, 1e-3, 1e6));
    SUNDER_TRY(require_between("the glass setting most_loss", settings.most_loss, 0, 1));
    SUNDER_TRY(require_between("the glass setting blast_sharpness", settings.blast_sharpness, 0, 1e4));
    SUNDER_TRY(require_between("the glass setting stopping_distance", settings.stopping_distance, 1e-4, 1000));
    SUNDER_TRY(require_between("the glass setting cracked_strength", settings.cracked_strength, 1e-3, 1));
    return require_not_negative("the glass setting frame_cushion", settings.frame_cushion);
}

std::optional<GlassBlow> blow_of(const GlassDef& def, const GlassContact& contact, const GlassSettings& settings) {
    const float mass = std::min(contact.mass, settings.heaviest_projectile);
    const float sturdiness = def.thickness / 0.004F;
    const float energy = mass * contact.speed * contact.speed / (2 * sturdiness * sturdiness);
    if (energy < settings.energy_to_crack) return std::nullopt;

    const float needed = def.kind == GlassKind::laminated ? settings.energy_through_laminate : settings.energy_to_crack;
    GlassBlow blow{.hit = {.point = Vec2(contact.point),
                           .direction = contact.velocity,
                           .speed = std::max(contact.speed, glm::length(contact.velocity)),
                           .mass = mass,
                           .seed = contact.seed},
                   .passes = energy >= needed};
    if (def.surface) blow.hit.z = contact.point.z;
    if (!blow.passes) return blow;

    // The hole is where its middle will cross the pane, and wider the more it slants.
    const Vec3 way = normalize_or(contact.velocity, -contact.normal);
    const float steepness = std::max(std::abs(def.surface ? glm::dot(way, contact.normal) : way.z), 0.5F);
    const float height = def.surface ? glm::dot(contact.center - contact.point, contact.normal) : contact.center.z;
    const Vec3 crossing = contact.center + way * (std::abs(height) / steepness);
    blow.hit.aim_at({Vec2(crossing), def.surface ? crossing.z : 0});
    blow.hit.radius = contact.radius / steepness;
    blow.toll = mass * contact.speed * (1 - std::sqrt(1 - needed / energy));
    blow.most_loss = settings.most_loss * mass * contact.speed;
    return blow;
}

std::optional<BlastDef> blast_on_glass(const GlassDef& def, const BlastDef& blast, float solidity) {
    if (blast.charge == 0) return blast;
    const GlassPlace place = first_reached(def, blast.center);
    const Vec3& nearest = place.point;
    const float distance = glm::distance(nearest, blast.center);
    // Glass that is seen on edge still takes the wave's own pressure, which is half of a weak one's reflection.
    const float facing =
        distance > 0 ? std::max(std::abs(glm::dot(blast.center - nearest, place.normal)) / distance, 0.5F) : 1;
    const float speed = facing * glm::length(blast_velocity(blast, nearest, def.density * def.thickness));
    if (speed <= solidity) return {};
    return BlastDef{blast.center, distance + glm::length(place.bounds.size()), std::min(speed, fastest_shards), 0};
}

std::optional<GlassHit> blow_of(const GlassDef& def, const BlastDef& blast, const GlassSettings& settings) {
    const GlassPlace place = first_reached(def, blast.center);
    const Vec3& nearest = place.point;
    const float distance = glm::distance(nearest, blast.center);
    if (distance >= blast.radius) return std::nullopt;
    const float reach = std::sqrt((blast.radius - distance) * (blast.radius + distance));
    const float speed = std::max(glm::length(blast_velocity(blast, nearest)), 0.1F * blast.speed);
    return GlassHit{.point = Vec2(nearest),
                    .direction = nearest - blast.center,
                    .speed = std::min(settings.blast_sharpness * speed, 1e4F),
                    .radius = std::min(reach, glm::length(place.bounds.size())),
                    .z = nearest.z};
}

void throw_shards(GlassBreak& result, const BlastDef& blast, std::uint32_t seed) {
    Random random(seed);
    const auto thrown = [&](const Vec3& center, const Vec3& own) {
        return blast_velocity(blast, center) * random.between(0.6F, 1.0F) + 0.2F * own;
    };
    for (ReleasedShard& shard : result.released) shard.velocity = thrown(Vec3(shard.piece.center), shard.velocity);
    for (GlassDust& dust : result.dust) dust.velocity = thrown(dust.center, dust.velocity);
}

Result<GlassBreak> take_contact(Glass& glass, const GlassContact& contact, const GlassSettings& settings) {
    SUNDER_TRY(validate(settings));
    SUNDER_TRY(require_not_negative("the speed of a contact", contact.speed));
    if (!(contact.mass > 0)) return invalid("the mass of a body that strikes glass must be above zero");
    const std::optional<GlassBlow> blow = blow_of(glass.def(), contact, settings);
    if (!blow) return GlassBreak{};
    Result<GlassBreak> result = glass.hit(blow->hit);
    if (result && result->touched) {
        result->impulse = blow->passes ? blow->loss(true, result->impulse) : blow->hit.mass * contact.speed;
    }
    return result;
}

Result<GlassBreak> take_blast(Glass& glass, const BlastDef& blast, std::uint32_t seed, const GlassSettings& settings) {
    SUNDER_TRY(validate(settings));
    SUNDER_TRY(validate(blast));
    const std::optional<BlastDef> felt = blast_on_glass(glass.def(), blast);
    std::optional<GlassHit> hit = felt ? blow_of(glass.def(), *felt, settings) : std::nullopt;
    if (!hit) return GlassBreak{};
    hit->seed = seed;
    Result<GlassBreak> result = glass.hit(*hit);
    if (result) throw_shards(*result, *felt, seed);
    return result;
}

}  // namespace sunder
