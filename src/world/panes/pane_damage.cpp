// Turns what happens in the world into changes to a pane.
#include "core/errors.h"
#include "physics/blast_cover.h"
#include "sunder/glass/blows.h"
#include "world/debris/debris_system.h"
#include "world/debris/settings.h"
#include "world/panes/pane.h"

#include <algorithm>

namespace sunder {
namespace {

using Kind = GlassDamage::Kind;

/// A contact as the glass takes it.
GlassContact in_pane(const Physics& physics, const Contact& contact, const Pose& pane) {
    const Pose to_pane = inverse(pane);
    GlassContact local{to_pane.apply(contact.point),
                       to_pane.rotation * contact.normal,
                       contact.speed,
                       to_pane.rotation * contact.b.velocity,
                       contact.b.mass,
                       to_pane.apply(contact.point)};
    const Result<BodyDef> body = physics.def(contact.b.body);
    if (!body) return local;
    const Aabb own = body->setup.bounds();
    const Vec3 half = glm::abs(own.size() * body->scale) / 2.0F;
    // A ball gets a little room. A box needs more, to pass at any angle.
    const std::vector<SetupShape>& shapes = body->setup.def().simple;
    const bool is_ball = shapes.size() == 1 && std::holds_alternative<Sphere>(shapes[0].shape.geometry());
    local.center = to_pane.apply(body->pose.apply(own.center() * body->scale));
    local.radius = is_ball ? 1.15F * std::max({half.x, half.y, half.z}) : glm::length(half);
    return local;
}

/// Moves a hit that cover hides to the nearest of some points of the pane that it does not. False if there is none.
template <class IsExposed>
bool aim_at_exposed(const Glass& glass, IsExposed is_exposed, GlassHit& hit) {
    if (is_exposed(hit.place())) return true;
    constexpr int across = 4;
    const int layers = glass.def().surface ? across : 1;
    const Aabb pane = glass.bounds();
    const Vec3 hidden = hit.place();
    float nearest = infinity;
    for (int cell = 0; cell < across * across * layers; ++cell) {
        const Vec3 share =
            (Vec3(cell % across, cell / across % across, cell / (across * across)) + 0.5F) / float{across};
        const Vec3 point = glass.nearest(pane.min + share * pane.size()).point;
        if (glm::distance(point, hidden) >= nearest || !is_exposed(point)) continue;
        nearest = glm::distance(point, hidden);
        hit.aim_at(point);
    }
    return nearest < infinity;
}

}  // namespace

GlassHit Pane::aimed(GlassHit hit, const Pose& space, const Vec3& point) const {
    hit.aim_at(space.unapply(point));
    if (!def_.glass.surface) hit.z = 0;
    return hit;
}

Result<Pane::Outcome> Pane::hit(const PaneHit& hit, ObjectId cause) {
    if (!is_finite(hit.point)) return invalid("a hit's point must be finite");
    const Vec3 direction = glm::conjugate(def_.pose.rotation) * hit.direction;
    GlassHit local = aimed({.direction = direction, .speed = hit.speed, .mass = hit.mass, .radius = hit.radius},
                           def_.pose, hit.point);
    SUNDER_TRY(validate(local));
    if (!core_->decides()) return Outcome{};
    local.seed = hit.seed ? *hit.seed : core_->next_seed();
    return decide({.hit = local}, cause);
}

Status Pane::shatter() {
    if (!core_->decides() || !body_) return {};
    const auto held_area = [](const Shard& shard) { return shard.state == ShardState::held ? shard.area : 0; };
    const Shard& largest = *std::ranges::max_element(glass_->shards(), {}, held_area);
    GlassHit twist{.speed = 60, .mass = 0.2F, .seed = core_->next_seed()};
    twist.aim_at(Vec3(largest.place()));
    twist.direction = glass_->nearest(twist.place()).normal;
    SUNDER_TRY(decide({.kind = Kind::shatter, .hit = twist}, mount_.object));
    return {};
}

float Pane::on_shot(const ShotImpact& shot) {
    const float along = def_.glass.push.along;
    if (const BodyId shard = body_of(shot.hit.tag.part)) {
        const float mass = physics().mass(shard)->mass;
        const float impulse = std::min(along * shot.mass * shot.speed, mass * def_.glass.push.max_speed);
        check(physics().add_impulse(shard, shot.direction * impulse));
        return shot.speed - impulse / shot.mass;
    }
    if (!core_->decides()) return shot.speed * (1 - along);
    const Result<Outcome> outcome =
        hit({.point = shot.hit.point, .direction = shot.direction, .speed = shot.speed, .mass = shot.mass});
    return check(outcome) ? shot.speed - outcome->impulse / shot.mass : shot.speed;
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
    auto blow = blow_of(glass_->def(), in_pane(physics(), contact, def_.pose), core_->def().settings.glass);
    if (!blow) return;
    blow->hit.seed = core_->next_seed();
    const Result<Outcome> outcome = decide({.hit = blow->hit}, other);
    if (!check(outcome) || !blow->passes) return;
    check(core_->rebounds().carry_through(physics(), contact, blow->loss(outcome->touched, outcome->impulse)));
}

void Pane::on_landing(const Contact& contact) {
    const std::uint32_t shard = contact.a.tag.part;
    if (shards_[shard].depth >= def_.shards.rebreak_depth || contact.b.mass < contact.a.mass) return;
    if (glass_->shards()[shard].area < def_.shards.rebreak_area || def_.glass.kind == GlassKind::laminated) return;
    const DebrisSystem& debris = DebrisSystem::of(*core_);
    if (debris.is_fading(contact.a.body) || debris.crowding() > debris_tuning.crowds_after_a_blast) return;
    const GlassHit landing =
        aimed({.speed = contact.speed, .seed = core_->next_seed()}, *shard_space(shard), contact.point);
    check(decide({.kind = Kind::rebreak, .hit = landing, .shards = {shard}}, owner_of(contact.b.body, contact.b.tag)));
}

std::optional<BlastDef> Pane::felt(const BlastDef& blast) const {
    BlastDef local = blast;
    local.center = def_.pose.unapply(blast.center);
    return blast_on_glass(glass_->def(), local, def_.material->solidity);
}

void Pane::add_cover(const BlastDef& blast, BlastCover& cover) const {
    if (body_ && !felt(blast)) cover.add(body_);
}

bool Pane::on_blast(const BlastDef& blast, const BlastCover& cover, std::uint8_t coarseness) {
    const float areal_mass = glass_->def().density * glass_->def().thickness;
    for (const std::uint32_t id : timed_) {
        LooseShard& shard = shards_[id];
        if (!shard.body || !shard.waiting) continue;
        const Vec3 place = physics().pose(shard.body)->position;
        if (cover.exposes(place)) shard.velocity += blast_velocity(blast, place, areal_mass);
    }
    if (!core_->decides() || !body_) return false;

    const std::optional<BlastDef> local = felt(blast);
    std::optional<GlassHit> shock = local ? blow_of(glass_->def(), *local, core_->def().settings.glass) : std::nullopt;
    const auto is_exposed = [&](const Vec3& place) {
        return glm::distance(place, local->center) < local->radius && cover.exposes(def_.pose.apply(place));
    };
    if (!shock || !aim_at_exposed(*glass_, is_exposed, *shock)) return false;
    shock->seed = core_->next_seed();
    check(decide({.kind = Kind::blast, .hit = *shock, .blast = *local, .coarseness = coarseness}));
    return true;
}

void Pane::remove_pieces(const Aabb& box) {
    GlassDamage change{.kind = Kind::remove};
    std::vector<std::uint32_t> cosmetic;
    for (std::uint32_t id = 0; id < glass_->shards().size(); ++id) {
        const bool is_held = glass_->shards()[id].state == ShardState::held;
        const BodyId body = is_held ? body_ : body_of(id);
        if (!body || !physics().bounds(body)->overlaps(box)) continue;
        if (!reaches_into(*glass_, id, is_held ? def_.pose : *shard_space(id), box)) continue;
        (is_held || !is_cosmetic(id) ? change.shards : cosmetic).push_back(id);
    }
    remove_shards(cosmetic, true);
    if (!change.shards.empty()) check(decide(std::move(change)));
}

void Pane::discard(std::uint32_t shard) {
    if (!body_of(shard)) return;
    if (is_cosmetic(shard)) {
        remove_shards(std::span(&shard, 1), true);
    } else {
        check(decide({.kind = Kind::remove, .shards = {shard}}));
    }
}

}  // namespace sunder
