#include "world/panes/pane.h"

#include "core/errors.h"
#include "glass/glass_state.h"
#include "glass/stored_def.h"
#include "physics/owned_bodies.h"
#include "world/debris/debris_system.h"
#include "world/panes/pane_def.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunder {

using Kind = GlassDamage::Kind;

Result<Pane> Pane::create(WorldCore& core, const PaneDef& def) {
    SUNDER_TRY(validate(def));
    Pane pane;
    pane.core_ = &core;
    pane.def_ = def;
    pane.first_scale_ = def.scale;
    if (!def.material) pane.def_.material = *built_in_material("glass");
    pane.def_.material->density = def.glass.density;
    pane.fingerprint_ = fingerprint_of(scaled(def.glass, def.scale));
    Result<Glass> glass = pane.make_glass(def.scale);
    SUNDER_TRY(glass);
    pane.take_glass(*std::move(glass));
    return pane;
}

Status Pane::start(PaneId id, bool fitted) {
    id_ = id;
    fitted_ = fitted;
    SUNDER_TRY(hold_glass());
    def_.pose = *physics().pose(body_);
    return take_mount();
}

Result<Glass> Pane::make_glass(const Vec3& scale) const {
    GlassDef glass = scaled(def_.glass, scale);
    glass.meshes = !core_->def().server;
    return Glass::create(glass);
}

std::shared_ptr<const Mesh> Pane::keep(Mesh mesh) {
    return mesh.empty() ? nullptr : std::make_shared<const Mesh>(std::move(mesh));
}

void Pane::take_glass(Glass glass) {
    glass_ = std::move(glass);
    state_of(*glass_).makes_remainder = false;
    portions_ = {};
    collider_ = {};
}

void Pane::remove_bodies() {
    std::vector<std::uint32_t> all(shards_.size());
    std::iota(all.begin(), all.end(), 0);
    remove_shards(all, false);
    check(set_held({}));
}

Status Pane::hold_glass() {
    const BodySetup setup = collider_.setup(*glass_);
    if (!setup && glass_->held_area() > 0) return invalid("the pane is too small or too thin to collide with");
    return set_held(setup);
}

Status Pane::set_held(const BodySetup& setup) {
    if (!setup) {
        if (body_) remove_owned(physics(), std::exchange(body_, {}));
        return {};
    }
    if (body_) return physics().set_setup(body_, setup);
    const Result<BodyId> body = physics().add(BodyDef{.setup = setup,
                                                      .pose = def_.pose,
                                                      .motion = Motion::fixed,
                                                      .material = *def_.material,
                                                      .collision = def_.collision,
                                                      .tag = tag(no_index)});
    SUNDER_TRY(body);
    body_ = *body;
    return {};
}

Status Pane::replace(Glass glass, const Vec3& scale) {
    Event changed = event_about(EventType::changed, no_index);
    remove_bodies();
    take_glass(std::move(glass));
    def_.scale = scale;
    shards_.assign(glass_->shards().size(), {});
    timed_.clear();
    SUNDER_TRY(hold_glass());
    if (body_) place_on_mount();
    if (body_) changed.bounds.include(*physics().bounds(body_));
    changed.body = body_;
    core_->emit(std::move(changed));
    return {};
}

Result<Pane::Outcome> Pane::decide(GlassDamage change, ObjectId cause) {
    if (!core_->decides()) return Outcome{};
    Result<Outcome> outcome = apply(change, cause);
    if (outcome && outcome->touched) change.kind == Kind::reset ? core_->record_state(id_) : core_->record(id_, change);
    return outcome;
}

Result<Pane::Outcome> Pane::apply(const GlassDamage& change, ObjectId cause) {
    if (change.kind == Kind::reset) {
        Result<Glass> whole = make_glass(change.scale);
        SUNDER_TRY(whole);
        SUNDER_TRY(replace(*std::move(whole), change.scale));
        return Outcome{.touched = true};
    }
    const std::optional<Source> source = source_of(change);
    Result<GlassBreak> result = apply_damage(*glass_, change);
    SUNDER_TRY(result);
    remove_shards(change.shards, change.kind == Kind::remove);
    if (!result->touched) return Outcome{.touched = change.kind == Kind::remove};

    shards_.resize(glass_->shards().size());
    if (change.kind == Kind::remove) {
        std::erase_if(result->released, [&](const ReleasedShard& shard) {
            if (shard.burst) core_->emit(event_about(EventType::removed, shard.id));
            return shard.burst;
        });
    }
    if (change.kind != Kind::rebreak) {
        core_->emit(event_about(EventType::changed, no_index));
        check(set_held(collider_.setup(*glass_)));  // Slivers that are too fine to collide with are no fault here.
    }
    if (source) {
        report(*result, change, *source, cause);
        add_shards(*result, *source);
    }
    return Outcome{true, result->impulse};
}

/// Nothing for a shard that this world has removed, or never made.
std::optional<Pane::Source> Pane::source_of(const GlassDamage& change) const {
    if (change.kind != Kind::rebreak) return Source{def_.pose, mount_motion()};
    const std::uint32_t shard = change.shards[0];
    const std::optional<Pose> space = shard_space(shard);
    if (!space) return std::nullopt;
    return Source{*space, *physics().state(body_of(shard)), shards_[shard].depth + 1};
}

std::optional<Pose> Pane::shard_space(std::uint32_t shard) const {
    if (!body_of(shard)) return std::nullopt;
    return *physics().pose(body_of(shard)) * Pose{Vec3(-glass_->shards()[shard].place())};
}

/// About a shard, wherever it is, or with no shard about what is held.
Event Pane::event_about(EventType type, std::uint32_t shard) const {
    const bool is_held = shard == no_index;
    const Shard& glass = glass_->shards()[is_held ? 0 : shard];
    Event event{.type = type,
                .object = id_,
                .part = shard,
                .body = is_held ? body_ : body_of(shard),
                .size = static_cast<float>(std::sqrt(glass.area)),
                .mass = static_cast<float>(glass.area * glass_->def().thickness * def_.glass.density),
                .count = 1,
                .depth = is_held ? 0 : shards_[shard].depth,
                .material = &*def_.material};
    if (event.body) {
        const BodyState state = *physics().state(event.body);
        event.point = state.center;
        event.velocity = state.velocity;
        event.bounds = *physics().bounds(event.body);
    } else {
        event.point = def_.pose.apply(Vec3(glass.place()));
        event.bounds = transformed(glass_->bounds(), def_.pose);
    }
    return event;
}

void Pane::report(const GlassBreak& result, const GlassDamage& change, const Source& source, ObjectId cause) const {
    if (change.kind == Kind::remove && result.released.empty()) return;
    const float side = glm::dot(change.hit.direction, result.normal) > 0 ? -1 : 1;
    Event broke{.type = EventType::broke,
                .object = id_,
                .part = change.kind == Kind::rebreak ? change.shards[0] : no_index,
                .other = cause,
                .body = change.kind == Kind::rebreak ? BodyId() : body_,
                .point = source.pose.apply(result.place()),
                .normal = source.pose.rotation * (result.normal * side),
                .speed = change.kind <= Kind::rebreak ? change.hit.speed : 0,
                .impulse = result.impulse,
                .depth = source.depth,
                .material = &*def_.material};
    const auto about = [&](EventType type, const GlassSum& sum) {
        Event event = broke;
        event.type = type;
        if (sum.count == 0) return event;
        event.mass = sum.mass;
        event.count = sum.count;
        event.size = sum.size;
        event.velocity = source.motion.velocity_at(source.pose.apply(sum.center)) + source.pose.rotation * sum.velocity;
        event.bounds = transformed(sum.bounds, source.pose);
        return event;
    };
    Event shards = about(EventType::broke, sum_of(glass_->def(), result.released));
    shards.bounds.include(broke.point);
    core_->emit(std::move(shards));
    if (!result.dust.empty()) core_->emit(about(EventType::dust, sum_of(glass_->def(), result.dust)));
}

HeldPortions& Pane::held_portions() {
    portions_.update(*glass_);
    return portions_;
}

void Pane::list_pieces(std::vector<PanePiece>& pieces) {
    pieces.clear();
    const auto placed = [&](const Pose& pose, float scale) {
        return Transform{pose.position, pose.rotation, Vec3(scale)};
    };
    if (body_) pieces.push_back({no_index, body_, held_portions().whole_mesh(), placed(drawn_pose(), 1)});
    const Debris& debris = DebrisSystem::of(*core_).calls();
    for (std::uint32_t id = 0; id < shards_.size(); ++id) {
        const LooseShard& shard = shards_[id];
        if (!shard.body) continue;
        const Pose pose = *physics().interpolated_pose(shard.body, core_->blend());
        pieces.push_back({id, shard.body, shard.mesh, placed(pose, debris.scale_of(shard.body))});
    }
}

std::vector<std::uint32_t> Pane::shared_lumps() const {
    std::vector<std::uint32_t> lumps;
    for (std::uint32_t id = 0; id < shards_.size(); ++id) {
        if (shards_[id].body && !shards_[id].waiting && !is_cosmetic(id)) lumps.push_back(id);
    }
    return lumps;
}

std::optional<AttachmentPlace> Pane::locate(const Attachment& attachment) const {
    const std::uint32_t shard = heir_of(*glass_, attachment.part, attachment.frame.position);
    if (shard == no_index) return std::nullopt;
    const Shard& glass = glass_->shards()[shard];
    if (glass.state == ShardState::held && body_) return AttachmentPlace{body_, attachment.frame};
    if (!body_of(shard)) return std::nullopt;
    return AttachmentPlace{body_of(shard), Pose{Vec3(-glass.place())} * attachment.frame};
}

}  // namespace sunder
