// Turns what happens in the world into changes to a pane.
#include "core/errors.h"
#include "world/debris/debris_part.h"
#include "world/panes/pane.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sunder {
namespace {

using Kind = PaneChange::Kind;

// For glass 4 mm thick, in joules. Both grow with the square of the thickness.
constexpr float energy_to_crack = 1;
constexpr float energy_through_laminate = 60;

/// What a body that nothing can stop counts as, in kg.
constexpr float heaviest_projectile = 1000;

/// A blast cracks glass as a light projectile would, at this many times the speed at which it throws things.
constexpr float blast_sharpness = 25;

/// Whether any of a ring, placed by `pose`, lies in a box. It is clipped to each side in turn.
bool reaches_into(std::span<const DVec2> ring, const Pose& pose, const Aabb& box) {
    std::vector<Vec3> points;
    std::vector<Vec3> kept;
    for (const DVec2& point : ring) points.push_back(pose.apply(Vec3(point, 0)));
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto depth = [&](const Vec3& p) {
            return side % 2 == 0 ? p[axis] - box.min[axis] : box.max[axis] - p[axis];
        };
        kept.clear();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3& from = points[i];
            const Vec3& to = points[(i + 1) % points.size()];
            if (depth(from) >= 0) kept.push_back(from);
            if ((depth(from) >= 0) == (depth(to) >= 0)) continue;
            kept.push_back(glm::mix(from, to, depth(from) / (depth(from) - depth(to))));
        }
        points.swap(kept);
    }
    return !points.empty();
}

/// The middle and the radius of the way that a body takes through a pane.
std::pair<Vec3, float> way_through(const Physics& physics, const Contact& contact, const Pose& pane) {
    const Result<BodyDef> body = physics.def(contact.b.body);
    if (!body) return {contact.point, 0.1F};
    const Aabb own = body->setup.bounds();
    const Vec3 half = glm::abs(own.size() * body->scale) / 2.0F;
    const Vec3 center = pane.unapply(body->pose.apply(own.center() * body->scale));
    const Vec3 way = glm::conjugate(pane.rotation) * normalize_or(contact.b.velocity, -contact.normal);
    const float steepness = std::max(std::abs(way.z), 0.5F);
    // A ball gets a little room. A box needs more, to pass at any angle.
    const std::vector<SetupShape>& shapes = body->setup.def().simple;
    const bool is_ball = shapes.size() == 1 && std::holds_alternative<Sphere>(shapes[0].shape.geometry());
    const float radius = (is_ball ? 1.15F * std::max({half.x, half.y, half.z}) : glm::length(half)) / steepness;
    return {pane.apply(center + way * (std::abs(center.z) / steepness)), radius};
}

}  // namespace

Result<Pane::Outcome> Pane::hit(const PaneHit& hit, ObjectId cause) {
    if (!is_finite(hit.point)) return invalid("a hit's point must be finite");
    GlassHit local{.point = Vec2(def_.pose.unapply(hit.point)),
                   .direction = glm::conjugate(def_.pose.rotation) * hit.direction,
                   .speed = hit.speed,
                   .mass = hit.mass,
                   .radius = hit.radius};
    SUNDER_TRY(validate(local));
    if (!core_->decides()) return Outcome{};
    local.seed = hit.seed ? *hit.seed : core_->next_seed();
    return decide({.hit = local}, cause);
}

Status Pane::shatter() {
    if (!core_->decides() || !body_) return {};
    const auto held_area = [](const Shard& shard) { return shard.state == ShardState::held ? shard.area : 0; };
    const Shard& largest = *std::ranges::max_element(glass_->shards(), {}, held_area);
    const GlassHit twist{.point = Vec2(largest.center), .speed = 60, .mass = 0.2F, .seed = core_->next_seed()};
    SUNDER_TRY(decide({.kind = Kind::shatter, .hit = twist}, mount_.object));
    return {};
}

float Pane::on_shot(const ShotImpact& shot) {
    const float along = def_.glass.push.along;
    if (const BodyId shard = body_of(shot.hit.tag.part)) {
        const float mass = physics().mass(shard)->mass;
        const float impulse = std::min(along * shot.mass * shot.speed, mass * def_.glass.push.max_speed);
        DebrisPart::of(*core_).thaw(shard);
        (void)physics().add_impulse(shard, shot.direction * impulse);
        return shot.speed - impulse / shot.mass;
    }
    if (!core_->decides()) return shot.speed * (1 - along);
    const Result<Outcome> outcome =
        hit({.point = shot.hit.point, .direction = shot.direction, .speed = shot.speed, .mass = shot.mass});
    return outcome ? shot.speed - outcome->impulse / shot.mass : shot.speed;
}

void Pane::on_contact(const Contact& contact) {
    if (!core_->decides() || contact.b.cosmetic) return;
    if (contact.speed < def_.material->solidity * core_->def().solidity) return;
    if (contact.a.tag.part == no_index) {
        on_body(contact);
    } else if (contact.a.body == body_of(contact.a.tag.part)) {
        on_landing(contact);
    }
}

void Pane::on_body(const Contact& contact) {
    const ObjectId other = owner_of(contact.b.body, contact.b.tag);
    if (other == ObjectId(id_)) return;
    const float mass = std::min(contact.b.mass, heaviest_projectile);
    const float sturdiness = glass_->def().thickness / 0.004F;
    const float energy = mass * contact.speed * contact.speed / (2 * sturdiness * sturdiness);
    if (energy < energy_to_crack) return;

    PaneHit blow{.point = contact.point,
                 .direction = contact.b.velocity,
                 .speed = std::max(contact.speed, glm::length(contact.b.velocity)),
                 .mass = mass};
    const bool is_laminated = def_.glass.kind == GlassKind::laminated;
    const bool passes = !is_laminated || energy >= energy_through_laminate;
    if (passes) std::tie(blow.point, blow.radius) = way_through(physics(), contact, def_.pose);
    const Result<Outcome> outcome = hit(blow, other);
    if (!outcome || !passes) return;

    // It pays for the cracks as well as for the glass that it sets moving.
    const float spent = (is_laminated ? energy_through_laminate : energy_to_crack) / energy;
    const float lost = mass * contact.speed * (1 - std::sqrt(1 - spent)) + outcome->impulse;
    core_->check(core_->rebounds().carry_through(physics(), contact,
                                                 outcome->touched ? std::min(lost, 0.75F * mass * contact.speed) : 0));
}

void Pane::on_landing(const Contact& contact) {
    const std::uint32_t shard = contact.a.tag.part;
    if (shards_[shard].depth >= def_.shards.rebreak_depth || contact.b.mass < contact.a.mass) return;
    if (glass_->shards()[shard].area < def_.shards.rebreak_area || def_.glass.kind == GlassKind::laminated) return;
    if (DebrisPart::of(*core_).is_fading(contact.a.body)) return;
    const GlassHit landing{
        .point = Vec2(shard_space(shard)->unapply(contact.point)), .speed = contact.speed, .seed = core_->next_seed()};
    (void)decide({.kind = Kind::rebreak, .hit = landing, .shards = {shard}}, owner_of(contact.b.body, contact.b.tag));
}

void Pane::on_blast(const BlastDef& blast) {
    for (const std::uint32_t id : timed_) {
        LooseShard& shard = shards_[id];
        if (!shard.body || shard.stage != Stage::waiting) continue;
        shard.velocity += blast_velocity(blast, physics().pose(shard.body)->position);
    }
    if (!core_->decides() || !body_) return;

    BlastDef local = blast;
    local.center = def_.pose.unapply(blast.center);
    const Aabb box = pane_bounds(glass_->def());
    const Vec3 nearest(glm::clamp(Vec2(local.center), Vec2(box.min), Vec2(box.max)), 0);
    const float distance = glm::distance(nearest, local.center);
    if (distance >= blast.radius) return;
    const float reach = std::sqrt((blast.radius - distance) * (blast.radius + distance));
    const float speed = std::max(glm::length(blast_velocity(local, nearest)), 0.1F * std::abs(blast.speed));
    const GlassHit shock{.point = Vec2(nearest),
                         .direction = nearest - local.center,
                         .speed = std::min(blast_sharpness * speed, 1e4F),
                         .radius = std::min(reach, glm::length(box.size())),
                         .seed = core_->next_seed()};
    (void)decide({.kind = Kind::blast, .hit = shock, .blast = local});
}

void Pane::remove_pieces(const Aabb& box) {
    const Aabb reach = box.grown(glass_->def().thickness / 2);
    PaneChange change{.kind = Kind::remove};
    std::vector<std::uint32_t> cosmetic;
    for (std::uint32_t id = 0; id < glass_->shards().size(); ++id) {
        const bool is_held = glass_->shards()[id].state == ShardState::held;
        const BodyId body = is_held ? body_ : body_of(id);
        if (!body || !physics().bounds(body)->overlaps(box)) continue;
        if (!reaches_into(glass_->outline(id)->outline, is_held ? def_.pose : *shard_space(id), reach)) continue;
        (is_held || !is_cosmetic(id) ? change.shards : cosmetic).push_back(id);
    }
    remove_shards(cosmetic, true);
    if (!change.shards.empty()) (void)decide(std::move(change));
}

void Pane::discard(std::uint32_t shard) {
    if (!body_of(shard)) return;
    if (is_cosmetic(shard)) {
        remove_shards(std::span(&shard, 1), true);
    } else {
        (void)decide({.kind = Kind::remove, .shards = {shard}});
    }
}

}  // namespace sunder
