// The life of a loose shard, from its place in the pane to its end.
#include "core/whole.h"
#include "physics/owned_bodies.h"
#include "sunder/asset/wreck.h"
#include "world/debris/debris_part.h"
#include "world/debris/steady_inertia.h"
#include "world/panes/pane.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr float resting_speed = 0.003F;  // m/s.
constexpr float largest_chip = 0.2F;     // Metres across.
constexpr std::uint8_t most_wakings = 4;

CollisionProfile for_queries(CollisionProfile profile) {
    const bool queried = profile.mode == CollisionMode::both || profile.mode == CollisionMode::query_only;
    profile.mode = queried ? CollisionMode::query_only : CollisionMode::off;
    return profile;
}

}  // namespace

void Pane::add_shards(GlassBreak& result, const Source& source) {
    Loosened loosened;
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
        if (shards_[id].stage != Stage::waiting) set_moving(id);
        timed_.push_back(id);
    }
}

std::optional<BodyDef> Pane::shard_body(ReleasedShard& shard, const Source& source) {
    Piece& piece = shard.piece;
    BodySetup setup = setup_of(std::move(piece.hulls));
    if (!setup) return std::nullopt;
    const Pose pose{source.pose.apply(Vec3(piece.center)), source.pose.rotation};
    // Glass that is on the move cannot leave shards standing in the air behind it.
    const bool can_wait = !source.motion.awake && !core_->catching_up();
    const auto wait = to_whole<std::uint64_t>(can_wait ? shard.release_time / core_->step_seconds() : 0);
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
    return BodyDef{
        .setup = std::move(setup),
        .pose = pose,
        .motion = wait > 0 ? Motion::fixed : Motion::dynamic,
        .velocity = loose.velocity,
        .angular_velocity = loose.spin,
        .material = *def_.material,
        .mass = {mass, Vec3(0), mass * steady_gyration(*core_, piece.inertia / static_cast<float>(piece.mass))},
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
    if (body_) check(physics().set_excluded(loose.body, body_));
    // Glass can lie on a skylight, but on an upright pane it could only snag.
    const float flatness = glm::dot(def_.pose.rotation * Vec3(0, 0, 1), normalize_or(physics().gravity(), Vec3(0)));
    loose.stage = body_ && std::abs(flatness) > 0.5F ? Stage::leaving : Stage::free;
}

/// The physics puts to sleep whatever stays within a centimetre or two, as a shard does while it topples.
void Pane::on_sleep(std::uint32_t shard) {
    if (!body_of(shard)) return;
    LooseShard& loose = shards_[shard];
    const Pose now = *physics().pose(loose.body);
    const Pose before = *physics().interpolated_pose(loose.body, 0);
    const float turn = glm::length(to_rotation_vector(now.rotation * glm::conjugate(before.rotation)));
    const float moved = glm::distance(now.position, before.position) + turn * glm::length(loose.bounds.size()) / 2;
    if (moved < resting_speed * core_->step_seconds() || loose.wakings >= most_wakings) return;
    check(physics().wake(loose.body));
    if (++loose.wakings == 1 || glm::length(loose.bounds.size()) > largest_chip) return;

    // A chip on its edge can rock from corner to corner for ever, half sunk in the floor. This tips it over.
    const Vec3 up = -normalize_or(physics().gravity(), Vec3(0));
    const Vec3 normal = now.rotation * Vec3(0, 0, 1);
    const Vec3 flattening = glm::cross(normal, glm::dot(normal, up) < 0 ? -up : up);
    check(physics().set_velocity(loose.body, 0.4F * up * glm::length(flattening), 15.0F * flattening));
}

void Pane::release(std::uint32_t shard) {
    LooseShard& loose = shards_[shard];
    loose.release_step = core_->step_count();
    check(physics().set_motion(loose.body, Motion::dynamic));
    check(physics().set_collision(loose.body, def_.shards.collision));
    check(physics().set_velocity(loose.body, loose.velocity, loose.spin));
    const double volume = glass_->shards()[shard].area * glass_->def().thickness;
    DebrisPart::of(*core_).track(loose.body, size_of_volume(volume), is_cosmetic(shard));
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
        if (is_clear && body_) check(physics().set_excluded(loose.body, body_, false));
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
    if (!bodies.empty()) remove_owned(physics(), bodies);
}

}  // namespace sunder
