#include "world/destructibles/destructible_system.h"

#include "asset/bond_lines.h"
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/owned_bodies.h"
#include "world/debris/debris_system.h"
#include "world/destructibles/rubble.h"
#include "world/panes/fitted_panes.h"

#include <algorithm>
#include <numeric>

namespace sunder {

Destructibles& World::destructibles() {
    return core_->system<DestructibleSystem>(ObjectKind::destructible).calls();
}

const Destructibles& World::destructibles() const {
    return core_->system<DestructibleSystem>(ObjectKind::destructible).calls();
}

Result<DestructibleId> World::add(const DestructibleDef& def) {
    Result<DestructibleId> id = core_->add(core_->system<DestructibleSystem>(ObjectKind::destructible), def);
    SUNDER_TRY(id);
    const Status fitted = fit_panes(*core_, *id, def);
    if (fitted) return id;
    SUNDER_TRY(remove(*id));
    return fitted.error();
}

Status validate(const DestructibleDef& def) {
    if (!def.asset) return invalid("a destructible needs an asset: see Asset::shatter()");
    SUNDER_TRY(check_pose("a destructible", def.pose));
    if (!(def.activation.speed >= 0) || !(def.activation.offset >= 0)) {
        return invalid("the speed and the offset that activate a floating lump cannot be below zero");
    }
    SUNDER_TRY(require_between("a destructible's shot damage", def.shot_damage, 0, 1e9));
    SUNDER_TRY(validate(def.collapse));
    SUNDER_TRY(require_between("the integrity under which a collapse starts", def.collapse_below, 0, 100));
    SUNDER_TRY(require_not_negative("the least size of a lump", def.least_size.value_or(0)));
    return require_not_negative("the size of cosmetic lumps", def.cosmetic_size);
}

Status DestructibleSystem::make_wreck(Destructible& object, const AssetPtr& asset) {
    const DestructibleDef& def = object.def;
    std::erase_if(shapes_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<AssetShapes>& known = shapes_[asset->fingerprint()];
    object.shapes = known.lock();
    if (!object.shapes || object.shapes->asset() != asset) {
        known = object.shapes = std::make_shared<AssetShapes>(asset, core().executor());
    }
    auto wreck = object.shapes->new_wreck({.asset = asset,
                                           .anchors = def.anchors,
                                           .stress = def.stress && core().decides(),
                                           .stress_def = {.gravity = object.first_gravity},
                                           .solidity = def.solidity * core().def().solidity,
                                           .refracture = def.refracture,
                                           .settings = core().def().settings.wrecks,
                                           .foundations = def.foundations,
                                           .refracture_by_contact = def.refracture_by_contact},
                                          object.shapes->clusters().prepared_grain());
    SUNDER_TRY(wreck);
    object.wreck = *std::move(wreck);
    return object.shapes->cook(*object.wreck);
}

Status DestructibleSystem::add_first_body(DestructibleId id, Destructible& object,
                                          std::span<const std::uint32_t> pieces) {
    const DestructibleDef& def = object.def;
    const Result<BodySetup> setup =
        object.whole ? object.shapes->whole() : object.shapes->setup_of(*object.wreck, object.subpiece_shapes, pieces);
    SUNDER_TRY(setup);
    const bool stands = !object.whole || !def.anchors.empty() || !def.foundations.empty() ||
                        !object.wreck->asset()->data().anchors.empty();
    const LumpMass& mass = object.shapes->mass();
    Lump lump;
    if (def.activation.floating && !stands) lump.floats_from = def.pose.apply(mass.center);
    const auto body =
        core().physics().add(BodyDef{.setup = *setup,
                                     .pose = def.pose,
                                     .motion = stands ? Motion::fixed : Motion::dynamic,
                                     .velocity = def.velocity,
                                     .angular_velocity = def.angular_velocity,
                                     .material = object.structure().graph().material_of(0),
                                     .mass = mass_def(mass),
                                     .properties = object.properties_of(lump, stands ? 0 : pieces.size(), core().def()),
                                     .collision = def.collision,
                                     .tag = {ObjectId(id).packed(), pieces.front()}});
    SUNDER_TRY(body);
    object.lumps[*body] = lump;
    object.assign_pieces(*body, pieces);
    if (stands) object.standing = *body;
    return {};
}

Result<DestructibleId> DestructibleSystem::add(const DestructibleDef& def) {
    SUNDER_TRY(validate(def));
    Destructible made{.def = def};
    made.def.pose.rotation = glm::normalize(def.pose.rotation);
    made.first_gravity = gravity_in(made.def.pose);
    SUNDER_TRY(make_wreck(made, def.asset));
    std::vector<std::uint32_t> pieces(def.asset->piece_count());
    std::iota(pieces.begin(), pieces.end(), 0U);
    made.locations.resize(pieces.size());
    SUNDER_TRY(add_first_body(objects_.next_id(), made, pieces));

    const DestructibleId id = objects_.add(std::move(made));
    Destructible& object = *find(id);
    fingerprints_.insert(def.asset->fingerprint());
    core().remember_asset(def.asset->fingerprint(), def.asset);
    core().check(object.structure().check_strength(), id);
    if (def.collapse_at_start && core().decides()) start_collapse(object, def.collapse);
    if (!object.structure().at_rest()) make_busy(id);
    any_floating_ = any_floating_ || def.activation.floating;
    return id;
}

Aabb DestructibleSystem::remove_bodies(Destructible& object) {
    DebrisSystem& debris = DebrisSystem::of(core());
    std::vector<BodyId> bodies;
    Aabb all;
    for (const auto& [body, lump] : object.lumps) {
        debris.forget(body);
        bodies.push_back(body);
        all.include(*core().physics().bounds(body));
    }
    remove_owned(core().physics(), bodies);
    return all;
}

void DestructibleSystem::remove(ObjectId object) {
    remove_bodies(*find(object));
    objects_.remove(object.as<DestructibleId>());
}

Status DestructibleSystem::pin(Attachment& attachment) const {
    const Destructible& object = *find(attachment.object);
    if (attachment.part == no_index) attachment.part = object.wreck->piece_at(attachment.frame.position);
    if (attachment.part >= object.wreck->piece_count() || !locate(attachment)) {
        return fail(ErrorCode::stale_id, "the destructible has no such piece to attach to");
    }
    return {};
}

std::optional<AttachmentPlace> DestructibleSystem::locate(const Attachment& attachment) const {
    const Destructible& object = *find(attachment.object);
    const Vec3& point = attachment.frame.position;
    const BodyId body = object.body_of(attachment.part == no_index ? object.wreck->piece_at(point)
                                                                   : object.wreck->heir_of(attachment.part, point));
    if (!body) return {};
    return AttachmentPlace{body, attachment.frame};
}

void DestructibleSystem::discard(ObjectId id, BodyId body) {
    Destructible& object = *find(id);
    if (!object.lumps.contains(body)) return;
    std::vector<std::uint32_t> pieces;
    object.list_pieces(body, pieces);
    if (core().decides()) {
        for (const std::uint32_t piece : pieces) core().check(object.structure().remove_piece(piece), id);
        make_busy(id);
    }
    // On a replica the pieces stay in the graph, unseen, which keeps it the same as the authority's.
    Event event{.type = EventType::removed, .object = id, .body = body};
    event.count = static_cast<std::uint32_t>(pieces.size());
    event.bounds = *core().physics().bounds(body);
    event.point = event.bounds.center();
    event.mass = object.wreck->mass_of(pieces).mass;
    core().emit(std::move(event));
    for (const std::uint32_t piece : pieces) {
        if (piece < object.locations.size()) object.locations[piece] = {};
    }
    object.lumps.erase(body);
    remove_owned(core().physics(), body);
}

void DestructibleSystem::make_busy(ObjectId object) {
    core().feeds().note_change(object);
    const auto id = object.as<DestructibleId>();
    const auto place = std::ranges::lower_bound(busy_, id);
    if (place == busy_.end() || *place != id) busy_.insert(place, id);
}

void DestructibleSystem::start_collapse(Destructible& object, const CollapseDef& def) {
    core().check(object.structure().collapse(def));
    object.collapse_started = true;
}

void DestructibleSystem::after_step(float seconds) {
    blast_cuts_ = 0;
    if (objects_.size() == 0) return;
    move_particles(seconds);
    take_all_contacts();
    if (any_floating_) release_floaters();
    follow_gravity();

    for (const DestructibleId id : busy_) {
        if (find(id) != nullptr) hits_.try_emplace(id);
    }
    busy_.clear();
    for (auto& [id, hits] : hits_) {
        Destructible& object = *find(id);
        hits.crumbling = object.structure().collapsing() && !object.def.activation.floating;
        hits.strained = object.structure().stress() != nullptr && hits.bodies.empty();
        hits.record.release_all = hits.crumbling && !object.def.activation.by_lost_connection;
        core().check(object.structure().advance(seconds, core().executor(), grain_of_a_collapse(core(), object)), id);
    }
    after_damage();
}

void DestructibleSystem::move_particles(float seconds) {
    std::erase_if(dusty_, [&](DestructibleId id) {
        Destructible* object = find(id);
        if (object == nullptr) return true;
        const bool fewer = advance(object->particles, core().physics(), seconds);
        fewer ? core().feeds().note_change(id) : core().feeds().note_move(id);
        return object->particles.empty();
    });
}

void DestructibleSystem::after_damage() {
    for (auto& [id, hits] : std::exchange(hits_, decltype(hits_)(&hits_pool_))) loosen(id, *find(id), hits);
}

void DestructibleSystem::loosen(DestructibleId id, Destructible& object, PendingDamage& hits) {
    if (hits.record.release_all) {
        for (const auto& [body, lump] : object.lumps) release(object, body);
    }
    regroup(core(), id, object, hits);
    if (!object.particles.empty() && std::ranges::count(dusty_, id) == 0) dusty_.push_back(id);

    float energy = 0;
    for (const auto& [body, effects] : hits.bodies) energy += effects.energy;
    if (energy > 0 || !hits.record.empty()) {
        Archive record;
        record(hits.record);
        Hasher hasher;
        hasher.add(object.history, energy);
        hasher.add_bytes(record.written());
        object.history = hasher.value();
        if (!hits.record.empty()) object.old_integrity.reset();
        if (!hits.record.empty()) core().record_bytes(id, record.written());
    }

    const float threshold = object.def.collapse_below;
    if (threshold > 0 && !object.collapse_started && core().decides() && object.integrity() < threshold) {
        start_collapse(object, object.def.collapse);
    }
    if (!object.structure().at_rest()) make_busy(id);
}

void DestructibleSystem::overlay_lines(Overlay overlay, std::vector<Line>& lines) const {
    const bool by_stress = overlay == Overlay::stress;
    std::vector<std::uint32_t> pieces;
    objects_.for_each([&](DestructibleId /*id*/, const Destructible& object) {
        if (overlay == Overlay::collision || (by_stress && object.structure().stress() == nullptr)) return;
        for (const auto& [body, lump] : object.lumps) {
            if (by_stress && body != object.standing) continue;
            object.list_pieces(body, pieces);
            add_bond_lines(object.structure(), pieces, *core().physics().interpolated_pose(body, core().blend()),
                           by_stress, lines);
        }
    });
}

void DestructibleSystem::release_floaters() {
    const Physics& physics = core().physics();
    for (const BodyId body : physics.report().moved) {
        const auto tag = physics.tag(body);
        Destructible* object = tag ? find(owner_of(body, *tag)) : nullptr;
        if (object == nullptr || !object->lumps.contains(body)) continue;
        const std::optional<Vec3>& start = object->lumps[body].floats_from;
        const BodyState state = *physics.state(body);
        const Activation& limits = object->def.activation;
        if (start &&
            (glm::length(state.velocity) > limits.speed || glm::distance(state.center, *start) > limits.offset)) {
            release(*object, body);
        }
    }
}

void DestructibleSystem::release(Destructible& object, BodyId body) {
    Lump& lump = object.lumps[body];
    if (!lump.floats_from) return;
    lump.floats_from.reset();
    std::vector<std::uint32_t> pieces;
    object.list_pieces(body, pieces);
    core().check(core().physics().set_properties(body, object.properties_of(lump, pieces.size(), core().def())));
}

}  // namespace sunder
