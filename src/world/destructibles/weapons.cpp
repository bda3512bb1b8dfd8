// Shots, blasts and blows.
#include "core/errors.h"
#include "world/destructibles/destructible_part.h"

#include <algorithm>

namespace sunder {
namespace {

/// No impulse that a caller gives throws a chip faster, in m/s.
constexpr float most_kicked_speed = 50;

}  // namespace

template <class Visit>
void DestructiblePart::for_bodies_in(const Aabb& box, Visit visit) {
    std::vector<BodyId> bodies;
    core().physics().bodies_in(box, bodies);
    for (const BodyId body : bodies) {
        const ObjectId id = owner_of(body, *core().physics().tag(body));
        Destructible* object = find(id);
        if (object != nullptr && object->lumps.contains(body)) visit(id, *object, body);
    }
}

float DestructiblePart::on_shot(const ShotImpact& shot) {
    Destructible* object = find(shot.object);
    const auto pose = core().physics().pose(shot.hit.body);
    if (object == nullptr || !pose || !object->lumps.contains(shot.hit.body)) return shot.speed;
    Wreck& wreck = *object->wreck;
    const Vec3 point = pose->unapply(shot.hit.point);
    const std::uint32_t piece = wreck.heir_of(shot.hit.tag.part, point);
    if (piece == no_index) return shot.speed;
    const Structure& structure = wreck.structure();
    const bool on_its_way_out = structure.damage(piece) >= 1 &&
                                structure.pieces_of(structure.island_of(piece)).size() > 1 &&
                                structure.bearing(piece) == 0;
    if (on_its_way_out) return shot.speed;

    ImpactOutcome outcome;
    if (core().decides() && object->def.activation.by_damage && !object->lumps[shot.hit.body].cosmetic) {
        if (auto pierced = wreck.pierce({piece, point, shot.speed, shot.mass}, core().executor())) outcome = *pierced;
    }
    const Quat to_asset = glm::conjugate(pose->rotation);
    const float impulse = shot.mass * (shot.speed - outcome.exit_speed);
    Kick kick{.body = shot.hit.body,
              .piece = wreck.heir_of(piece, point),
              .point = point,
              .reach = outcome.reach,
              .impulse = to_asset * shot.direction * impulse,
              .most_speed = shot.speed};
    if (outcome.blow.bonds_broken > 0) {
        const Vec3 way_out = outcome.exit_speed > 0 ? shot.direction : shot.hit.normal;
        kick.spray = to_asset * way_out * wreck.solidity_of(piece);  // The speed that the shot has paid for.
    }
    make_busy(shot.object);
    object->note_blow(kick, outcome.blow, {{}, shot.hit.point, shot.hit.normal, shot.speed, impulse});
    return outcome.exit_speed;
}

void DestructiblePart::on_blast(const BlastDef& blast) {
    std::vector<ObjectId> reached;
    std::vector<std::uint32_t> islands;
    const Aabb box = Aabb{blast.center, blast.center}.grown(blast.radius);
    for_bodies_in(box, [&](ObjectId id, Destructible& object, BodyId body) {
        if (std::ranges::find(reached, id) == reached.end()) {
            reached.push_back(id);
            object.pending.blasts.push_back(blast);
            make_busy(id);
        }
        object.pending.blasted.push_back(body);
        if (!core().decides() || !object.def.activation.by_damage || object.lumps[body].cosmetic) return;

        Structure& structure = object.structure();
        const Vec3 center = core().physics().pose(body)->unapply(blast.center);
        object.list_islands(body, islands);
        for (const std::uint32_t island : islands) {
            (void)object.wreck->blast(island, center, blast.radius, core().executor());
            for (const std::uint32_t piece : structure.pieces_of(island)) {
                if (glm::distance(structure.graph().piece(piece).center, center) >= blast.radius) continue;
                object.pending.struck.push_back(piece);
            }
        }
        object.blame({.point = blast.center, .speed = blast.speed});
    });
}

void DestructiblePart::on_remove_pieces(const Aabb& box) {
    if (!core().decides()) return;
    std::vector<std::uint32_t> pieces;
    for_bodies_in(box, [&](ObjectId id, Destructible& object, BodyId body) {
        const Pose box_pose = inverse(*core().physics().pose(body));
        object.list_pieces(body, pieces);
        for (const std::uint32_t piece : pieces) {
            if (object.wreck->reaches_into(piece, box, box_pose)) (void)object.structure().remove_piece(piece);
        }
        make_busy(id);
    });
}

Status DestructiblePart::deal(DestructibleId id, const DamageDef& damage, ObjectId source) {
    Destructible& object = *find(id);
    const BodyId body = object.body_of(damage.piece);
    const auto pose = core().physics().pose(body);
    if (!pose) return {};
    Wreck& wreck = *object.wreck;
    const Vec3 point = pose->unapply(damage.point);
    BlowOutcome outcome;
    if (object.def.activation.by_damage && !object.lumps[body].cosmetic) {
        const auto struck = wreck.strike({damage.piece, point, damage.amount, damage.radius}, core().executor());
        SUNDER_TRY(struck);
        outcome = *struck;
    }
    const float density = wreck.structure().graph().material_of(damage.piece).density;
    const Kick kick{.body = body,
                    .piece = wreck.heir_of(damage.piece, point),
                    .point = point,
                    .reach = std::min(damage.radius, size_of_volume(outcome.mass_freed / density)),
                    .impulse = glm::conjugate(pose->rotation) * damage.impulse,
                    .most_speed = most_kicked_speed};
    const Vec3 normal = -normalize_or(damage.impulse, Vec3(0));
    make_busy(id);
    object.note_blow(kick, outcome, {source, damage.point, normal, 0, glm::length(damage.impulse)});
    return {};
}

}  // namespace sunder
