// The life of a loose shard, from its place in the pane to its end.
#include "core/saturate.h"
#include "glass/bevel.h"
#include "physics/owned_bodies.h"
#include "sunder/asset/wreck.h"
#include "world/debris/debris_system.h"
#include "world/panes/pane.h"

#include "world/debris/settings.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

CollisionProfile for_queries(CollisionProfile profile) {
    const bool queried = profile.mode == CollisionMode::both || profile.mode == CollisionMode::query_only;
    profile.mode = queried ? CollisionMode::query_only : CollisionMode::off;
    return profile;
}

}  // namespace

void Pane::add_shards(GlassBreak& result, const Source& source) {
    NewDebris loosened;
    for (ReleasedShard& shard : result.released) {
        if (core_->catching_up() && is_cosmetic(shard.id)) continue;
        std::optional<BodyDef> body = shard_body(shard, source);
        Event event = event_about(EventType::dust, shard.id);
        if (!body) {
            core_->emit(std::move(event));
            continue;
        }
        event.point = body->pose.position;
        event.velocity = body->motion == Motion::dynamic ? body->velocity : Vec3(0);
        event.bounds = transformed(shards_[shard.id].bounds, body->pose);
        loosened.add(*std::move(body), std::move(event), size_of_volume(shard.piece.volume));
    }
    const std::vector<BodyId> bodies = release_debris(*core_, loosened);
    for (std::size_t i = 0; i < loosened.bodies.size(); ++i) {
        const std::uint32_t id = loosened.bodies[i].tag.part;
        if (bodies.empty()) {
            shards_[id].mesh = nullptr;
            continue;
        }
        shards_[id].body = bodies[i];
        if (!shards_[id].waiting) clear_pane(id);
        timed_.push_back(id);
    }
}

std::optional<BodyDef> Pane::shard_body(ReleasedShard& shard, const Source& source) {
    Piece& piece = shard.piece;
    if (!def_.glass.surface) bevel(piece.hulls);  // Curved hulls are made so.
    BodySetup setup = glass_setup(std::move(piece.hulls));
    if (!setup) return std::nullopt;
    const Pose pose{source.pose.apply(Vec3(piece.center)), source.pose.rotation};
    // Glass that is on the move cannot leave shards standing in the air behind it.
    const bool can_wait = !source.motion.awake && !core_->catching_up();
    const auto wait = saturate_to_int<std::uint64_t>(can_wait ? shard.release_time / core_->step_seconds() : 0);
    LooseShard& loose = shards_[shard.id];
    loose = {.mesh = keep(std::move(piece.mesh)),
             .bounds = setup.bounds(),
             .velocity = source.motion.velocity_at(pose.position) + pose.rotation * shard.velocity,
             .spin = source.motion.angular_velocity + pose.rotation * shard.spin,
             .release_step = core_->step_count() + wait,
             .depth = source.depth,
             .waiting = wait > 0};

    const ShardDef& def = def_.shards;
    const float mass = def.mass.value_or(static_cast<float>(piece.mass));
    return BodyDef{.setup = std::move(setup),
                   .pose = pose,
                   .motion = wait > 0 ? Motion::fixed : Motion::dynamic,
                   .velocity = loose.velocity,
                   .angular_velocity = loose.spin,
                   .material = *def_.material,
                   .mass = {mass, Vec3(0), piece.inertia * (mass / static_cast<float>(piece.mass))},
                   .properties = {.linear_damping = def.linear_damping,
                                  .angular_damping = def.angular_damping,
                                  .gravity_scale = def.gravity_scale,
                                  .cosmetic = is_cosmetic(shard.id)},
                   .collision = wait > 0 ? for_queries(def.collision) : def.collision,
                   .tag = tag(shard.id)};
}

/// For a shard whose body has just become dynamic. Glass can lie on a skylight, but on an upright pane it could only
/// snag.
void Pane::clear_pane(std::uint32_t shard) {
    const Vec3 normal = glass_->nearest(Vec3(glass_->shards()[shard].place())).normal;
    const float flatness = glm::dot(def_.pose.rotation * normal, normalize_or(physics().gravity(), Vec3(0)));
    DebrisSystem::of(*core_).ignore_collision(shards_[shard].body, body_,
                                              std::abs(flatness) > 0.5F ? debris_tuning.longest_passage : infinity);
}

void Pane::release(std::uint32_t shard) {
    LooseShard& loose = shards_[shard];
    loose.waiting = false;
    loose.release_step = core_->step_count();
    check(physics().set_motion(loose.body, Motion::dynamic));
    CollisionProfile collision = physics().def(loose.body)->collision;  // As the budget had it.
    collision.mode = def_.shards.collision.mode;
    check(physics().set_collision(loose.body, collision));
    check(physics().set_velocity(loose.body, loose.velocity, loose.spin));
    const double volume = glass_->shards()[shard].area * glass_->def().thickness;
    DebrisSystem::of(*core_).track(loose.body, size_of_volume(volume), is_cosmetic(shard));
    clear_pane(shard);
}

void Pane::advance_shards() {
    std::erase_if(timed_, [&](std::uint32_t shard) { return !advance(shard); });
}

/// False once there is nothing more to wait for.
bool Pane::advance(std::uint32_t shard) {
    LooseShard& loose = shards_[shard];
    if (!loose.body) return false;
    if (loose.waiting) {
        if (core_->step_count() >= loose.release_step) release(shard);
        return true;
    }
    if (def_.shards.lifetime == infinity || (!core_->decides() && !is_cosmetic(shard))) return false;
    const float age = static_cast<float>(core_->step_count() - loose.release_step) * core_->step_seconds();
    if (age < def_.shards.lifetime) return true;
    DebrisSystem::of(*core_).fade(loose.body);
    return false;
}

void Pane::remove_shards(std::span<const std::uint32_t> shards, bool reported) {
    DebrisSystem& debris = DebrisSystem::of(*core_);
    std::vector<BodyId> bodies;
    for (const std::uint32_t shard : shards) {
        const BodyId body = body_of(shard);
        if (!body) continue;
        if (reported) core_->emit(event_about(EventType::removed, shard));
        debris.forget(body);
        bodies.push_back(body);
        shards_[shard].body = {};
        shards_[shard].mesh = nullptr;
    }
    if (!bodies.empty()) remove_owned(physics(), bodies);
}

}  // namespace sunder
