// The life of a loose shard, from its place in the pane to its end.
#include "core/portable_math.h"
#include "world/debris/debris_part.h"
#include "world/panes/pane.h"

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
    std::vector<BodyDef> defs;
    defs.reserve(result.released.size());
    for (ReleasedShard& shard : result.released) {
        if (core_->catching_up() && is_cosmetic(shard.id)) continue;
        if (std::optional<BodyDef> def = shard_body(shard, source)) {
            defs.push_back(*std::move(def));
        } else {
            core_->emit(event_about(EventType::dust, shard.id));
        }
    }
    const Result<std::vector<BodyId>> bodies = physics().add(defs);
    if (!bodies) core_->emit({.type = EventType::warning, .object = id_, .message = bodies.error().message});
    for (std::size_t i = 0; i < defs.size(); ++i) {
        const std::uint32_t id = defs[i].tag.part;
        if (!bodies) {
            shards_[id].mesh = nullptr;
            core_->emit(event_about(EventType::dust, id));
            continue;
        }
        shards_[id].body = (*bodies)[i];
        if (shards_[id].stage != Stage::waiting) set_moving(id);
        timed_.push_back(id);
        core_->emit(event_about(EventType::created, id));
    }
}

std::optional<BodyDef> Pane::shard_body(ReleasedShard& shard, const Source& source) {
    Piece& piece = shard.piece;
    BodySetup setup = setup_of(std::move(piece.hulls));
    if (!setup) return std::nullopt;
    const Pose pose{source.pose.apply(Vec3(piece.center)), source.pose.rotation};
    // Glass that is on the move cannot leave shards standing in the air behind it.
    const bool can_wait = !source.motion.awake && !core_->catching_up();
    const auto wait = static_cast<std::uint64_t>(can_wait ? shard.release_time / core_->step_seconds() : 0);
    LooseShard& loose = shards_[shard.id];
    loose = {.mesh = keep(std::move(piece.mesh)),
             .bounds = setup.bounds(),
             .velocity = source.motion.velocity_at(pose.position) + pose.rotation * shard.velocity,
             .spin = source.motion.angular_velocity + pose.rotation * shard.spin,
             .release_step = core_->step_count() + wait,
             .depth = source.depth,
             .stage = wait > 0 ? Stage::waiting : Stage::leaving};

    const ShardDef& def = def_.shards;
    const float mass = def.mass.value_or(static_cast<float>(piece.mass));
    return BodyDef{.setup = std::move(setup),
                   .pose = pose,
                   .motion = wait > 0 ? Motion::fixed : Motion::dynamic,
                   .velocity = loose.velocity,
                   .angular_velocity = loose.spin,
                   .material = *def_.material,
                   .mass = {mass, Vec3(0), piece.inertia * static_cast<float>(mass / piece.mass)},
                   .properties = {.linear_damping = def.linear_damping,
                                  .angular_damping = def.angular_damping,
                                  .gravity_scale = def.gravity_scale,
                                  .continuous = true,
                                  .cosmetic = is_cosmetic(shard.id)},
                   .collision = wait > 0 ? for_queries(def.collision) : def.collision,
                   .tag = tag(shard.id)};
}

/// For a shard whose body has just become dynamic.
void Pane::set_moving(std::uint32_t shard) {
    LooseShard& loose = shards_[shard];
    const double volume = glass_->shards()[shard].area * glass_->def().thickness;
    DebrisPart::of(*core_).track(loose.body, static_cast<float>(portable::cbrt(volume)), is_cosmetic(shard));
    loose.stage = body_ ? Stage::leaving : Stage::free;
    if (body_) (void)physics().set_excluded(loose.body, body_);
}

void Pane::release(std::uint32_t shard) {
    LooseShard& loose = shards_[shard];
    loose.release_step = core_->step_count();
    (void)physics().set_motion(loose.body, Motion::dynamic);
    (void)physics().set_collision(loose.body, def_.shards.collision);
    (void)physics().set_velocity(loose.body, loose.velocity, loose.spin);
    set_moving(shard);
}

void Pane::advance_shards() {
    std::erase_if(timed_, [&](std::uint32_t shard) { return !advance(shard); });
}

/// False once there is nothing more to wait for.
bool Pane::advance(std::uint32_t shard) {
    LooseShard& loose = shards_[shard];
    if (!loose.body) return false;
    if (loose.stage == Stage::waiting) {
        if (core_->step_count() >= loose.release_step) release(shard);
        return true;
    }
    if (loose.stage == Stage::leaving) {
        const bool is_clear = !body_ || is_clear_of_pane(loose);
        if (is_clear && body_) (void)physics().set_excluded(loose.body, body_, false);
        if (is_clear || !physics().state(loose.body)->awake) loose.stage = Stage::free;
    }
    if (def_.shards.lifetime == infinity || (!core_->decides() && !is_cosmetic(shard))) {
        return loose.stage != Stage::free;
    }
    const float age = static_cast<float>(core_->step_count() - loose.release_step) * core_->step_seconds();
    if (age < def_.shards.lifetime) return true;
    DebrisPart::of(*core_).fade(loose.body);
    return false;
}

bool Pane::is_clear_of_pane(const LooseShard& shard) const {
    const Pose in_pane = inverse(def_.pose) * *physics().pose(shard.body);
    return !transformed(shard.bounds, in_pane).overlaps(pane_bounds(glass_->def()));
}

void Pane::remove_shards(std::span<const std::uint32_t> shards, bool reported) {
    DebrisPart& debris = DebrisPart::of(*core_);
    std::vector<BodyId> bodies;
    for (const std::uint32_t shard : shards) {
        const BodyId body = body_of(shard);
        if (!body) continue;
        if (reported) core_->emit(event_about(EventType::removed, shard));
        debris.forget(body);
        debris.thaw(*physics().bounds(body));
        bodies.push_back(body);
        shards_[shard].body = {};
        shards_[shard].mesh = nullptr;
    }
    if (!bodies.empty()) (void)physics().remove(bodies);
}

}  // namespace sunder
