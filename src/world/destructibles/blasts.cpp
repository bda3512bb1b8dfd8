// Hands blasts to a wreck, in its own space, and tells them which of it is cover.
#include "asset/blasts.h"

#include "physics/blast_cover.h"
#include "world/destructibles/destructible_system.h"
#include "world/destructibles/rubble.h"

namespace sunder {
namespace {

Aabb reach_of(const BlastDef& blast) {
    return Aabb{blast.center, blast.center}.grown(blast_reach(blast));
}

BlastDef seen_from(const Pose& pose, BlastDef blast) {
    blast.center = pose.unapply(blast.center);
    return blast;
}

}  // namespace

void DestructibleSystem::add_cover(const BlastDef& blast, BlastCover& cover) {
    std::vector<std::uint32_t> islands;
    for_bodies_in(reach_of(blast), [&](DestructibleId /*id*/, Destructible& object, BodyId body) {
        const Physics& physics = core().physics();
        const bool loose = body != object.standing;
        if (loose && physics.mass(body)->mass < core().def().settings.least_cover_mass) return;
        if (!object.def.activation.by_damage) return cover.add(body);
        object.list_islands(body, islands);
        const auto pieces = pieces_that_withstand(*object.wreck, islands, seen_from(*physics.pose(body), blast));
        if (pieces.empty()) return;
        const Lump& lump = object.lumps[body];
        if (pieces.size() == lump.pieces - lump.pieces_off) return cover.add(body);
        if (const auto shapes = object.shapes->setup_of(*object.wreck, object.subpiece_shapes, pieces))
            cover.add(body, *shapes);
    });
}

void DestructibleSystem::on_blast(const BlastDef& blast, const BlastCover& cover) {
    std::vector<std::uint32_t> islands;
    BlastBudget budget = budget_of_a_blast(core(), blast_cuts_);
    const std::uint32_t cuts_allowed = budget.cuts;
    for_bodies_in(reach_of(blast), [&](DestructibleId id, Destructible& object, BodyId body) {
        const Pose pose = *core().physics().pose(body);
        // All of a loose lump takes the push on its front.
        const BodyId ignored = body == object.standing ? BodyId() : body;
        const ShieldedBlast local{seen_from(pose, blast),
                                  [&](const Vec3& point) { return cover.exposes(pose.apply(point), ignored); },
                                  can_damage(object, body)};
        object.list_islands(body, islands);
        core().check(
            take_shielded_blast(*object.wreck, islands, local, budget, hits_[id].bodies[body], core().executor()), id);
        hits_[id].note_cause({.point = blast.center, .speed = glm::length(blast_velocity(blast, blast.center))});
    });
    blast_cuts_ += cuts_allowed - budget.cuts;
}

}  // namespace sunder
