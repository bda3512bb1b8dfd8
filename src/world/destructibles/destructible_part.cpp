#include "world/destructibles/destructible_part.h"

#include "core/errors.h"
#include "physics/checks.h"
#include "physics/owned_bodies.h"
#include "world/debris/debris_part.h"
#include "world/destructibles/breakage.h"
#include "world/destructibles/clearance.h"
#include "world/destructibles/regroup.h"

#include <algorithm>
#include <numeric>

namespace sunder {

Destructibles& World::destructibles() {
    return core_->part<DestructiblePart>(ObjectKind::destructible).calls();
}

const Destructibles& World::destructibles() const {
    return core_->part<DestructiblePart>(ObjectKind::destructible).calls();
}

Result<DestructibleId> World::add(const DestructibleDef& def) {
    return core_->add(core_->part<DestructiblePart>(ObjectKind::destructible), def);
}

Status validate(const DestructibleDef& def) {
    if (!def.asset) return invalid("a destructible needs an asset: see Asset::shatter()");
    SUNDER_TRY(check_pose("a destructible", def.pose));
    if (!(def.activation.speed >= 0) || !(def.activation.offset >= 0)) {
        return invalid("the speed and the offset that activate a floating lump cannot be below zero");
    }
    SUNDER_TRY(validate(def.collapse));
    SUNDER_TRY(require_between("the integrity under which a collapse starts", def.collapse_below, 0, 100));
    SUNDER_TRY(require_not_negative("the least size of a lump", def.least_size.value_or(0)));
    return require_not_negative("the size of cosmetic lumps", def.cosmetic_size);
}

Status DestructiblePart::make_wreck(Destructible& object) {
    const DestructibleDef& def = object.def;
    std::erase_if(shapes_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<AssetShapes>& known = shapes_[def.asset->fingerprint()];
    object.shapes = known.lock();
    if (!object.shapes || object.shapes->asset() != def.asset) {
        auto made = AssetShapes::create(def.asset);
        SUNDER_TRY(made);
        known = object.shapes = *std::move(made);
    }
    auto wreck = object.shapes->new_wreck({.asset = def.asset,
                                           .anchors = def.anchors,
                                           .stress = def.stress && core().decides(),
                                           .stress_def = {.gravity = object.first_gravity},
                                           .solidity = def.solidity * core().def().solidity,
                                           .refracture = def.refracture});
    SUNDER_TRY(wreck);
    object.wreck = *std::move(wreck);
    return {};
}

Result<DestructibleId> DestructiblePart::add(const DestructibleDef& def) {
    SUNDER_TRY(validate(def));
    Destructible made{.def = def};
    made.def.pose.rotation = glm::normalize(def.pose.rotation);
    made.first_gravity = gravity_in(made.def.pose);
    SUNDER_TRY(make_wreck(made));

    const bool anchored = !def.anchors.empty() || !def.asset->data().anchors.empty();
    const LumpMass& mass = made.shapes->mass();
    Lump lump;
    if (def.activation.floating && !anchored) lump.floats_from = made.def.pose.apply(mass.center);
    const auto body = core().physics().add(
        BodyDef{.setup = made.shapes->whole(),
                .pose = def.pose,
                .motion = anchored ? Motion::fixed : Motion::dynamic,
                .velocity = def.velocity,
                .angular_velocity = def.angular_velocity,
                .material = made.structure().graph().material_of(0),
                .mass = mass_def(mass),
                .properties = made.properties_of(lump, size_of_volume(mass.volume),
                                                 anchored ? 0 : def.asset->piece_count(), core().def()),
                .collision = def.collision});
    SUNDER_TRY(body);

    std::vector<std::uint32_t> pieces(def.asset->piece_count());
    std::iota(pieces.begin(), pieces.end(), 0U);
    made.seats.resize(pieces.size());
    made.lumps[*body] = lump;
    made.seat(*body, pieces);
    if (anchored) made.standing = *body;
    if (def.collapse_at_start && core().decides()) start_collapse(made, def.collapse);

    const Status strong = made.structure().check_strength();
    const bool at_rest = made.structure().at_rest();
    const DestructibleId id = objects_.add(std::move(made));
    (void)core().physics().set_tag(*body, {ObjectId(id).packed(), 0});
    core().remember_asset(def.asset->fingerprint(), def.asset);
    if (!strong) core().emit({.type = EventType::warning, .object = id, .message = strong.error().message});
    if (!at_rest) make_busy(id);
    any_floating_ = any_floating_ || def.activation.floating;
    return id;
}

void DestructiblePart::remove(ObjectId object) {
    DebrisPart& debris = DebrisPart::of(core());
    std::vector<BodyId> bodies;
    Aabb all;
    for (const auto& [body, lump] : find(object)->lumps) {
        const auto bounds = core().physics().bounds(body);
        debris.forget(body);
        if (!bounds) continue;
        bodies.push_back(body);
        all.include(*bounds);
    }
    remove_owned(core().physics(), bodies);
    objects_.remove(object.as<DestructibleId>());
    if (!all.empty()) debris.thaw(all);
}

Status DestructiblePart::pin(Attachment& attachment) const {
    const Destructible& object = *find(attachment.object);
    if (attachment.part == no_index) attachment.part = object.wreck->piece_at(attachment.frame.position);
    if (attachment.part >= object.wreck->piece_count() || !locate(attachment)) {
        return fail(ErrorCode::stale_id, "the destructible has no such piece to attach to");
    }
    return {};
}

std::optional<AttachmentPlace> DestructiblePart::locate(const Attachment& attachment) const {
    const Destructible& object = *find(attachment.object);
    const Vec3& point = attachment.frame.position;
    const BodyId body = object.body_of(attachment.part == no_index ? object.wreck->piece_at(point)
                                                                   : object.wreck->heir_of(attachment.part, point));
    if (!body) return {};
    return AttachmentPlace{body, attachment.frame};
}

void DestructiblePart::discard(ObjectId id, BodyId body) {
    Destructible& object = *find(id);
    if (!object.lumps.contains(body)) return;
    std::vector<std::uint32_t> pieces;
    object.list_pieces(body, pieces);
    if (core().decides()) {
        for (const std::uint32_t piece : pieces) (void)object.structure().remove_piece(piece);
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
        if (piece < object.seats.size()) object.seats[piece] = {};
    }
    object.lumps.erase(body);
    remove_owned(core().physics(), body);
}

void DestructiblePart::make_busy(ObjectId object) {
    const auto id = object.as<DestructibleId>();
    const auto place = std::ranges::lower_bound(busy_, id);
    if (place == busy_.end() || *place != id) busy_.insert(place, id);
}

void DestructiblePart::start_collapse(Destructible& object, const CollapseDef& def) {
    (void)object.structure().collapse(def);
    object.collapse_started = true;
}

void DestructiblePart::on_contact(ObjectId id, const Contact& contact) {
    const Destructible& object = *find(id);
    if (!core().decides() || contact.a.cosmetic || !(contact.impulse > 0)) return;
    DebrisPart& debris = DebrisPart::of(core());
    if (debris.is_frozen(contact.a.body)) {
        if (owner_of(contact.b.body, contact.b.tag).kind != ObjectKind::destructible) debris.thaw(contact.a.body);
        return;
    }
    const std::uint32_t piece = contact.a.tag.part;
    const bool alone = !object.whole && object.structure().has_piece(piece) &&
                       object.structure().pieces_of(object.structure().island_of(piece)).size() == 1;
    const bool spent =
        alone && contact.a.body != object.standing && object.wreck->depth_of(piece) >= object.def.refracture.depth;
    if (spent) limit_squirt(core().physics(), contact);
    if (object.def.activation.by_contact && !spent) collisions_.add(contact);
}

void DestructiblePart::after_step(float seconds) {
    if (objects_.size() == 0) return;
    collisions_.resolve_each(core().physics(), [&](std::span<const Contact> contacts) {
        const ObjectId id = ObjectId::unpacked(contacts.front().a.tag.owner);
        if (Destructible* object = find(id); object != nullptr && collisions_.harm(core(), *object, contacts))
            make_busy(id);
    });
    end_passages();
    if (any_floating_) release_floaters();
    follow_gravity();
    weigh_loads();

    working_.swap(busy_);
    for (const DestructibleId id : working_) {
        if (Destructible* object = objects_.find(id)) advance(id, *object, seconds);
    }
    working_.clear();
}

void DestructiblePart::advance(DestructibleId id, Destructible& object, float seconds) {
    Structure& structure = object.structure();
    if (structure.collapsing() && !object.def.activation.floating) {
        object.pending.crumbling = true;
        object.pending.release_all = object.pending.release_all || !object.def.activation.by_lost_connection;
    }
    if (const Status advanced = structure.advance(seconds, core().executor()); !advanced) {
        core().emit({.type = EventType::warning, .object = id, .message = advanced.error().message});
    }
    update_bodies(id, object);
    const float threshold = object.def.collapse_below;
    if (threshold > 0 && !object.collapse_started && core().decides() && structure.integrity() < threshold) {
        start_collapse(object, object.def.collapse);
    }
    if (!structure.at_rest()) make_busy(id);
}

void DestructiblePart::update_bodies(DestructibleId id, Destructible& object) {
    if (object.pending.release_all) {
        for (const auto& [body, lump] : object.lumps) release(object, body);
    }
    Regrouped outcome = regroup(core(), id, object);
    for (const auto& [lump, wall, steps] : outcome.passages) {
        if (core().physics().set_excluded(lump, wall)) passages_.push_back({lump, wall, core().step_count() + steps});
    }
    if (outcome.breakage.empty()) return;
    Archive record;
    record(outcome.breakage);
    Hasher hasher;
    hasher.add(object.history);
    hasher.add_bytes(record.written());
    object.history = hasher.value();
    if (core().decides() && !core().catching_up()) core().record_bytes(id, record.written());
}

void DestructiblePart::end_passages() {
    std::erase_if(passages_, [&](const Passage& passage) {
        const bool over = passage.last_step <= core().step_count();
        if (over) (void)core().physics().set_excluded(passage.lump, passage.wall, false);
        return over;
    });
}

void DestructiblePart::release_floaters() {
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

void DestructiblePart::release(Destructible& object, BodyId body) {
    Lump& lump = object.lumps[body];
    if (!lump.floats_from) return;
    lump.floats_from.reset();
    std::vector<std::uint32_t> pieces;
    object.list_pieces(body, pieces);
    const float size = size_of_volume(object.wreck->mass_of(pieces).volume);
    (void)core().physics().set_properties(body, object.properties_of(lump, size, pieces.size(), core().def()));
}

}  // namespace sunder
