// What a game can ask of its destructibles.
#include "core/errors.h"
#include "core/float_mode.h"
#include "sunder/asset/cut_job.h"
#include "world/debris/debris_system.h"
#include "world/destructibles/destructible_system.h"

#include <algorithm>

namespace sunder {
namespace {

Error stale() {
    return fail(ErrorCode::stale_id, "there is no such destructible: it was removed, or never added");
}

Status check_piece(const Destructible& object, std::uint32_t piece) {
    if (piece < object.wreck->piece_count()) return {};
    return invalid("there is no piece ", piece, ": the destructible has ", object.wreck->piece_count());
}

Status check_blow(float amount, const Vec3& impulse) {
    constexpr float greatest = 1e14F;
    if (!(glm::length(impulse) <= greatest)) return invalid("an impulse must be finite, and at most ", greatest);
    return require_not_negative("an amount of damage", amount);
}

/// no_index if there is none.
std::uint32_t piece_nearest(const Physics& physics, const Destructible& object, const Vec3& point) {
    std::pair<float, std::uint32_t> nearest{infinity, no_index};
    std::vector<std::uint32_t> pieces;
    for (const auto& [body, lump] : object.lumps) {
        const auto pose = physics.pose(body);
        if (!pose) continue;
        object.list_pieces(body, pieces);
        nearest = std::min(nearest, object.wreck->nearest_of(pieces, pose->unapply(point)));
    }
    return nearest.second;
}

}  // namespace

void Destructibles::list(std::vector<DestructibleId>& objects) const {
    objects = system_.objects_.ids();
}

const Wreck* Destructibles::wreck(DestructibleId id) const {
    const Destructible* object = system_.find(id);
    return object != nullptr ? &*object->wreck : nullptr;
}

BodyId Destructibles::whole_body(DestructibleId id) const {
    const Destructible* object = system_.find(id);
    return object != nullptr && object->whole ? object->lumps.begin()->first : BodyId{};
}

BodyId Destructibles::body_of(DestructibleId id, std::uint32_t piece) const {
    const Destructible* object = system_.find(id);
    return object != nullptr ? object->body_of(piece) : BodyId{};
}

Result<std::vector<LumpInfo>> Destructibles::lumps(DestructibleId id) const {
    const Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    std::vector<LumpInfo> lumps;
    for (const auto& [body, lump] : object->lumps) {
        lumps.push_back({body, body == object->standing});
        object->list_pieces(body, lumps.back().pieces);
        std::ranges::sort(lumps.back().pieces);
    }
    return lumps;
}

Status Destructibles::piece_transforms(DestructibleId id, std::vector<Transform>& transforms) const {
    const Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    const WorldCore& core = system_.core();
    transforms.assign(object->wreck->piece_count(), {.scale = Vec3(0)});
    for (std::uint32_t island = 0; island < object->structure().island_count(); ++island) {
        const auto pieces = object->structure().pieces_of(island);
        const BodyId body = pieces.empty() ? BodyId{} : object->body_of(pieces.front());
        if (!body) continue;
        const auto pose = core.physics().interpolated_pose(body, core.blend());
        if (!pose) continue;
        const float scale = DebrisSystem::of(core).calls().scale_of(body);
        const Vec3 shift = scale < 1 ? core.physics().mass(body)->center * (1 - scale) : Vec3(0);
        for (const std::uint32_t piece : pieces) transforms[piece] = {pose->apply(shift), pose->rotation, Vec3(scale)};
    }
    return {};
}

Result<float> Destructibles::integrity(DestructibleId id) const {
    const Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    return object->integrity();
}

Status Destructibles::damage(DestructibleId id, const DamageDef& damage) {
    const KeepSubnormals exact;
    const Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    SUNDER_TRY(check_blow(damage.amount, damage.impulse));
    SUNDER_TRY(validate(Blow{0, damage.point, damage.amount, damage.radius}));
    if (damage.piece != no_index) SUNDER_TRY(check_piece(*object, damage.piece));
    if (!system_.core().decides()) return {};
    DamageDef aimed = damage;
    if (aimed.piece == no_index) aimed.piece = piece_nearest(system_.core().physics(), *object, damage.point);
    return system_.finish(system_.deal(id, aimed, {}));
}

Result<std::uint32_t> Destructibles::strike(const HitboxDef& hitbox) {
    const KeepSubnormals exact;
    SUNDER_TRY(check_blow(hitbox.amount, hitbox.impulse));
    std::vector<Hit> hits;
    SUNDER_TRY(system_.core().physics().overlap(hitbox.shape, {.channel = Channel::projectile}, hits));
    if (!system_.core().decides()) return 0U;

    std::map<ObjectId, std::map<std::uint32_t, const Hit*>> pieces;
    for (const Hit& hit : hits) {
        const ObjectId owner = owner_of(hit.body, hit.tag);
        if (owner != hitbox.source && system_.contains(owner)) pieces[owner].emplace(hit.tag.part, &hit);
    }
    for (const auto& [owner, struck] : pieces) {
        const auto share = 1 / static_cast<float>(struck.size());
        for (const auto& [piece, hit] : struck) {
            const Vec3 local = system_.core().physics().pose(hit->body)->unapply(hit->point);
            const DamageDef damage{.piece = system_.find(owner)->wreck->heir_of(piece, local),
                                   .point = hit->point,
                                   .amount = hitbox.amount * share,
                                   .impulse = hitbox.impulse * share};
            system_.core().check(system_.deal(owner.as<DestructibleId>(), damage, hitbox.source), owner);
        }
    }
    return system_.finish(static_cast<std::uint32_t>(pieces.size()));
}

Status Destructibles::slice(DestructibleId id, const Blade& blade, float speed) {
    const KeepSubnormals exact;
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    SUNDER_TRY(validate(blade));
    SUNDER_TRY(require_between("the speed at which the sides of a cut part", speed, 0, 1000));

    PendingDamage& hits = system_.hits_[id];
    hits.note_cause({.point = blade.point, .normal = glm::normalize(blade.normal), .speed = speed});
    std::vector<std::uint32_t> islands;
    Status status;
    for (const auto& [body, lump] : object->lumps) {
        if (!status || !system_.can_damage(*object, body)) continue;
        object->list_islands(body, islands);
        const Blade local = transformed(blade, inverse(*system_.core().physics().pose(body)));
        status = take_slice(*object->wreck, islands, local, speed, hits.bodies[body]);
    }
    return system_.finish(status);
}

Result<CutJob> Destructibles::cut_later(DestructibleId id, const CutRequest& request) const {
    const Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    if (!is_finite(request.point) || !is_finite(request.normal)) {
        return invalid("the point and the normal of a cut must be finite");
    }
    const Physics& physics = system_.core().physics();
    const std::uint32_t piece =
        request.piece != no_index ? request.piece : piece_nearest(physics, *object, request.point);
    const auto pose = physics.pose(object->body_of(piece));
    if (!pose) return fail(ErrorCode::stale_id, "the destructible has no such piece to cut");
    const Vec3 normal = glm::conjugate(pose->rotation) * normalize_or(request.normal, Vec3(0));
    return object->wreck->cut_later({piece, pose->unapply(request.point), normal, request.parts, request.seed});
}

Result<std::uint32_t> Destructibles::apply(DestructibleId id, const CutJob& job, float speed) {
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    SUNDER_TRY(require_between("the speed at which the parts of a cut fly apart", speed, 0, 1000));
    if (!system_.core().decides() || !object->def.activation.by_call) return 0U;
    const BodyId body = object->body_of(job.cut().piece);
    const auto pose = system_.core().physics().pose(body);
    if (!pose) return fail(ErrorCode::stale_id, "piece ", job.cut().piece, " has been cut or removed since");
    if (object->lumps[body].cosmetic) return 0U;

    PendingDamage& hits = system_.hits_[id];
    hits.note_cause(
        {.point = pose->apply(job.cut().point), .normal = pose->rotation * job.cut().normal, .speed = speed});
    return system_.finish(take_cut(*object->wreck, job, speed, hits.bodies[body], system_.core().executor()));
}

Status Destructibles::collapse(DestructibleId id, const std::optional<CollapseDef>& def) {
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    if (def) SUNDER_TRY(validate(*def));
    if (!system_.core().decides()) return {};
    system_.start_collapse(*object, def.value_or(object->def.collapse));
    system_.make_busy(id);
    return {};
}

Status Destructibles::activate(DestructibleId id, std::uint32_t piece) {
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    SUNDER_TRY(check_piece(*object, piece));
    Structure& structure = object->structure();
    if (!system_.core().decides() || !object->def.activation.by_call || !structure.has_piece(piece)) return {};
    if (structure.is_anchor(piece)) {
        SUNDER_TRY(structure.set_anchor(piece, false));
        system_.hits_[id].record.freed_anchors.push_back(piece);
    }
    if (const BodyId body = object->body_of(piece)) system_.release(*object, body);
    system_.hits_[id].bodies[object->body_of(piece)].struck.push_back(piece);
    return system_.finish(structure.loosen(piece));
}

Status Destructibles::activate(DestructibleId id) {
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    if (!system_.core().decides() || !object->def.activation.by_call) return {};
    system_.hits_[id].record.release_all = true;
    return system_.finish(Status());
}

Status Destructibles::remove_piece(DestructibleId id, std::uint32_t piece) {
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    if (!system_.core().decides()) return check_piece(*object, piece);
    system_.make_busy(id);
    return object->structure().remove_piece(piece);
}

Status Destructibles::break_bond(DestructibleId id, std::uint32_t bond) {
    Destructible* object = system_.find(id);
    if (object == nullptr) return stale();
    if (!system_.core().decides()) return {};
    system_.make_busy(id);
    return object->structure().break_bond(bond);
}

}  // namespace sunder
