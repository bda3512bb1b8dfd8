// Shots, blasts and removals, which the world hands to the systems that they reach.
#include "core/errors.h"
#include "core/float_mode.h"
#include "physics/blast_cover.h"
#include "physics/checks.h"
#include "world/panes/fitted_panes.h"
#include "world/system.h"

#include <algorithm>

namespace sunder {
namespace {

/// Gives the speed at which the shot goes on.
float strike(WorldCore& core, const ShotImpact& impact) {
    std::vector<Event>& events = core.coming_events();
    const std::size_t place = events.size();
    core.emit({.type = EventType::hit,
               .object = impact.object,
               .part = impact.hit.tag.part,
               .body = impact.hit.body,
               .point = impact.hit.point,
               .normal = impact.hit.normal,
               .speed = impact.speed,
               .material = impact.hit.material});
    if (!core.contains(impact.object)) return 0;
    const float exit_speed = std::clamp(core.find_system(impact.object.kind)->on_shot(impact), 0.0F, impact.speed);
    events[place].impulse = impact.mass * (impact.speed - exit_speed);
    return exit_speed;
}

}  // namespace

Result<std::vector<ShotHit>> World::shoot(const ShotDef& shot) {
    const KeepSubnormals exact;
    SUNDER_TRY(check_vector("a shot's start", shot.from));
    SUNDER_TRY(require_between("a shot's speed", shot.speed, 1e-3, 1e5));
    SUNDER_TRY(require_between("a shot's mass", shot.mass, 1e-9, 1e9));
    SUNDER_TRY(require_between("a shot's damage", shot.damage, 0, 1e9));
    if (!(shot.range > 0)) return invalid("a shot's range must be above zero");
    const Vec3 direction = normalize_or(shot.direction, Vec3(0));
    if (direction == Vec3(0)) return invalid("a shot's direction must be finite and not zero");

    std::vector<Hit> hits;
    SUNDER_TRY(physics().cast_ray({shot.from, direction, shot.range}, {.channel = shot.channel, .cables = true}, hits));
    std::erase_if(hits, [&](const Hit& hit) {
        const Result<BodyDef> body = physics().def(hit.body);
        return owner_of(hit.body, hit.tag) == shot.shooter || (body && body->properties.cosmetic);
    });
    look_through_openings(*core_, direction, hits);

    std::vector<ShotHit> struck;
    float speed = shot.speed;
    for (const Hit& hit : hits) {
        const float exit_speed =
            strike(*core_, {hit, owner_of(hit.body, hit.tag), direction, speed, shot.mass, shot.damage});
        struck.push_back({hit, speed, exit_speed});
        speed = exit_speed;
        if (speed == 0) break;
    }
    core_->after_damage();
    return struck;
}

Status World::explode(const BlastDef& blast) {
    const KeepSubnormals exact;
    SUNDER_TRY(check_vector("a blast's centre", blast.center));
    SUNDER_TRY(validate(blast));
    BlastCover cover(physics(), blast.center, blast_reach(blast), def().settings.least_cover_mass);
    for (const auto& system : core_->systems_) system->add_cover(blast, cover);
    for (const auto& system : core_->systems_) system->on_blast(blast, cover);
    core_->after_damage();
    return {};
}

Status World::remove_pieces(const Aabb& box) {
    const KeepSubnormals exact;
    SUNDER_TRY(check_vector("the least corner of the box", box.min));
    SUNDER_TRY(check_vector("the greatest corner of the box", box.max));
    if (box.empty()) return invalid("the box is inside out: its min must not be above its max on any axis");
    for (const auto& system : core_->systems_) system->on_remove_pieces(box);
    core_->after_damage();
    return {};
}

}  // namespace sunder
