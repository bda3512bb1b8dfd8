// Hands shots, contacts and records to the rules of a wreck, in its own space.
#include "core/errors.h"
#include "core/stack_vector.h"
#include "world/destructibles/destructible_system.h"
#include "world/destructibles/rubble.h"
#include "world/loads/loads.h"

#include <algorithm>
#include <tuple>

namespace sunder {

bool DestructibleSystem::can_damage(const Destructible& object, BodyId body) const {
    return core().decides() && object.def.activation.by_damage && !object.lumps.find(body)->second.cosmetic;
}

float DestructibleSystem::on_shot(const ShotImpact& shot) {
    Destructible& object = *find(shot.object);
    const BodyId body = shot.hit.body;
    if (!object.lumps.contains(body)) return shot.speed;
    const Pose to_asset = inverse(*core().physics().pose(body));
    std::uint32_t piece = shot.hit.tag.part;
    if (wrapped_shapes(core().physics(), body) > 0) {
        const auto pieces = object.structure().pieces_of(object.lumps[body].island);
        if (!pieces.empty()) piece = object.wreck->nearest_of(pieces, to_asset.apply(shot.hit.point)).second;
    }
    const WreckShot local{piece,
                          to_asset.apply(shot.hit.point),
                          to_asset.rotation * shot.direction,
                          to_asset.rotation * shot.hit.normal,
                          shot.speed,
                          shot.mass,
                          can_damage(object, body),
                          shot.damage * object.def.shot_damage};
    PendingDamage& hits = hits_[shot.object.as<DestructibleId>()];
    const Result<float> exit_speed = take_shot(*object.wreck, local, hits.bodies[body], core().executor());
    if (!core().check(exit_speed, shot.object)) return 0;
    hits.note_cause({{}, shot.hit.point, shot.hit.normal, shot.speed, shot.mass * (shot.speed - *exit_speed)});
    if (*exit_speed == 0) report_chip(shot, object, local.damage);
    return *exit_speed;
}

/// The chip is as large as what the shot could free, were the pieces that small. It takes nothing from them.
void DestructibleSystem::report_chip(const ShotImpact& shot, const Destructible& object, float damage) {
    const std::uint32_t piece = shot.hit.tag.part;
    const float solidity = object.wreck->solidity_of(piece);
    const float mass = damage * shot.mass * (shot.speed - solidity) / solidity;
    if (!(mass > 0) || !object.def.activation.by_damage) return;
    const Material& material = object.structure().graph().material_of(piece);
    const float size = size_of_volume(std::min<double>(mass / material.density, object.wreck->piece(piece).volume));
    core().emit({.type = EventType::dust,
                 .object = shot.object,
                 .part = piece,
                 .body = shot.hit.body,
                 .point = shot.hit.point,
                 .normal = shot.hit.normal,
                 .velocity = shot.hit.normal * solidity,
                 .speed = shot.speed,
                 .size = size,
                 .bounds = Aabb{shot.hit.point, shot.hit.point}.grown(size / 2),
                 .material = &material});
}

void DestructibleSystem::on_remove_pieces(const Aabb& box) {
    if (!core().decides()) return;
    std::vector<std::uint32_t> pieces;
    for_bodies_in(box, [&](DestructibleId id, Destructible& object, BodyId body) {
        const Pose box_pose = inverse(*core().physics().pose(body));
        object.list_pieces(body, pieces);
        for (const std::uint32_t piece : pieces) {
            if (object.wreck->reaches_into(piece, box, box_pose)) core().check(object.structure().remove_piece(piece));
        }
        hits_.try_emplace(id);
    });
}

Status DestructibleSystem::deal(DestructibleId id, const DamageDef& damage, ObjectId source) {
    Destructible& object = *find(id);
    const BodyId body = object.body_of(damage.piece);
    if (!body) return {};
    const Pose to_asset = inverse(*core().physics().pose(body));
    const float energy = can_damage(object, body) ? damage.amount : 0;
    const Vec3 normal = -normalize_or(damage.impulse, Vec3(0));
    hits_[id].note_cause({source, damage.point, normal, 0, glm::length(damage.impulse)});
    return take_blow(*object.wreck, {damage.piece, to_asset.apply(damage.point), energy, damage.radius},
                     to_asset.rotation * damage.impulse, hits_[id].bodies[body], core().executor());
}

void DestructibleSystem::on_contact(ObjectId id, const Contact& contact) {
    const Destructible& object = *find(id);
    if (!core().decides() || contact.a.cosmetic || !(contact.impulse > 0)) return;
    if (object.whole && !object.standing && object.def.stress) core().loads().mark(contact.a.body);
    const std::uint32_t piece = contact.a.tag.part;
    const bool alone = !object.whole && object.structure().has_piece(piece) &&
                       object.structure().pieces_of(object.structure().island_of(piece)).size() == 1;
    const std::uint32_t depth = object.def.refracture_by_contact ? object.def.refracture.depth : 0;
    const bool spent = alone && contact.a.body != object.standing && object.wreck->depth_of(piece) >= depth;
    if (object.def.activation.by_contact && !spent) contacts_.push_back(contact);
}

void DestructibleSystem::take_all_contacts() {
    // The hardest contact of a pair goes first, or a graze would take the piece that it was to break through.
    std::ranges::sort(contacts_, {}, [](const Contact& c) {
        return std::tuple(c.a.body, c.b.body, -c.impulse * c.speed, c.a.shape, c.b.shape, c.speed, c.point.x, c.point.y,
                          c.point.z, c.normal.x, c.normal.y);
    });
    for (auto first = contacts_.begin(); first != contacts_.end();) {
        const auto last = std::find_if(first, contacts_.end(), [&](auto& c) { return c.a.body != first->a.body; });
        const auto id = ObjectId::unpacked(first->a.tag.owner).as<DestructibleId>();
        if (find(id) != nullptr && find(id)->lumps.contains(first->a.body)) collide(id, *find(id), {first, last});
        first = last;
    }
    contacts_.clear();
    core().check(core().rebounds().apply(core().physics()));
}

/// Nothing, if its contacts are not worth a look.
std::optional<StruckBody> DestructibleSystem::struck_body(Destructible& object, std::span<const Contact> contacts) {
    const ContactSide& before = contacts.front().a;
    const std::uint32_t own_island = object.lumps[before.body].island;
    const std::uint32_t island = own_island == no_index && object.structure().island_count() == 1 ? 0 : own_island;
    const std::size_t pieces = before.body == object.standing ? 0 : object.structure().pieces_of(island).size();
    // What stands is no finer to what lands on it than that is to itself.
    std::size_t involved = pieces;
    for (const Contact& contact : contacts) {
        const auto other = object.lumps.find(contact.b.body);
        if (before.body == object.standing && other != object.lumps.end())
            involved = std::max<std::size_t>(involved, other->second.pieces);
    }
    const std::uint8_t grain = breaks_coarsely(core(), object, involved) ? object.shapes->clusters().rubble_grain() : 0;
    const auto is_rubble = [&] {
        return pieces <= most_pieces_in_rubble(grain) || wrapped_shapes(core().physics(), before.body) == 1;
    };
    if (grain > 0 && own_island != no_index && is_rubble()) return {};

    const BodyState now = *core().physics().state(before.body);
    const bool moves = now.motion == Motion::dynamic;
    const bool hard = std::ranges::any_of(contacts, [&](const Contact& contact) {
        return contact.speed > object.wreck->solidity_of(contact.a.tag.part);
    });
    const float weight = glm::length(core().physics().gravity()) * core().step_seconds();
    const bool due = glm::distance(now.velocity, before.velocity) > 2 * weight ||
                     (core().step_count() + before.body.index) % core().def().settings.steps_between_strains == 0;
    if (moves && !hard && !(due && object.bears_weight(pieces, core().def()))) return {};

    const BodyMass mass = *core().physics().mass(before.body);
    return StruckBody{.pose = now.pose,
                      .moves = moves,
                      .island = island,
                      .mass = {.mass = mass.mass, .center = mass.center, .inertia = mass.inertia},
                      .velocity_change = now.velocity - before.velocity,
                      .spin_change = now.angular_velocity - before.angular_velocity,
                      .step_seconds = core().step_seconds(),
                      .grain = grain,
                      .whole = object.whole};
}

void DestructibleSystem::collide(DestructibleId id, Destructible& object, std::span<const Contact> contacts) {
    const auto is_known = [&](const Contact& contact) { return contact.a.tag.part < object.wreck->piece_count(); };
    const auto body = std::ranges::all_of(contacts, is_known) ? struck_body(object, contacts) : std::nullopt;
    if (!body) return;
    StackVector<WreckContact, 64> plain;
    plain.reserve(contacts.size());
    for (const Contact& c : contacts) {
        const Result<Aabb> bounds = core().physics().bounds(c.b.body);
        plain.push_back({c.a.tag.part, c.point, c.normal, c.speed, c.impulse, ObjectId(c.b.body).packed(), c.b.mass,
                         bounds ? *bounds : Aabb(), owner_of(c.b.body, c.b.tag).kind == ObjectKind::destructible});
    }
    HitEffects effects;
    const Result<ContactOutcome> outcome = take_contacts(*object.wreck, *body, plain, effects, core().executor());
    if (!core().check(outcome, id)) return make_busy(id);
    for (const Rebound& rebound : outcome->rebounds) {
        core().rebounds().add(contacts[rebound.contact], rebound.kept, rebound.snapped);
    }
    if (outcome->cause == no_index) return;
    const Contact& cause = contacts[outcome->cause];
    hits_[id].bodies[cause.a.body] = std::move(effects);
    hits_[id].note_cause({owner_of(cause.b.body, cause.b.tag), cause.point, cause.normal, cause.speed, cause.impulse});
}

Status DestructibleSystem::apply_record(ObjectId id, Archive& record) {
    PendingDamage hits;
    record(hits.record);
    if (!record.require(record.at_end())) return fail(ErrorCode::bad_data, "the record of a break is damaged");
    Destructible& object = *find(id);
    SUNDER_TRY(apply_damage(*object.wreck, hits.record, core().executor()));
    for (const PieceVelocity& launch : std::exchange(hits.record.launches, {})) {
        HitEffects& effects = hits.bodies[object.body_of(launch.piece)];
        effects.struck.push_back(launch.piece);
        if (!core().catching_up()) effects.pushes.emplace_back(launch);
    }
    loosen(id.as<DestructibleId>(), object, hits);
    return {};
}

}  // namespace sunder
