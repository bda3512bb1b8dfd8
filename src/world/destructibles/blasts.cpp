// Hands blasts to a wreck, in its own space and with its share of their budget, and tells them which of it is cover.
#include "asset/blasts.h"

#include "core/saturate.h"
#include "physics/blast_cover.h"
#include "world/debris/debris_system.h"
#include "world/debris/settings.h"
#include "world/destructibles/destructible_system.h"

#include <algorithm>

namespace sunder {
namespace {

Aabb reach_of(const BlastDef& blast) {
    return Aabb{blast.center, blast.center}.grown(blast_reach(blast));
}

BlastDef seen_from(const Pose& pose, BlastDef blast) {
    blast.center = pose.unapply(blast.center);
    return blast;
}

/// A body that a blast reaches. They share its budget, by their claims.
struct Target {
    DestructibleId id;
    BodyId body;
    std::uint32_t pieces = 0;  ///< That it could break off.
    double claim = 0;          ///< Those count for more that are nearer.

    void add(const Structure& structure, std::uint32_t island, const BlastDef& blast) {
        const float reach = blast_reach(blast);
        for (const std::uint32_t piece : structure.pieces_of(island)) {
            const float nearness = 1 - glm::distance(structure.graph().piece(piece).center, blast.center) / reach;
            pieces += nearness > 0 ? 1 : 0;
            claim += nearness > 0 ? nearness * nearness : 0;
        }
    }
};

/// The `stirred` bodies are about to be woken, and other blasts have made so many cuts in this step.
BlastBudget budget_of_a_blast(const WorldCore& core, std::size_t stirred, std::uint32_t cuts_made) {
    DebrisSystem& debris = DebrisSystem::of(core);
    const auto crowd = static_cast<float>(debris.crowd());
    const float room = (debris_tuning.crowds_after_a_blast - debris.crowding()) * crowd - static_cast<float>(stirred);
    const auto cuts = saturate_to_int<std::uint32_t>(std::ceil(debris_tuning.crowds_cut_by_blasts * crowd));
    return {saturate_to_int<std::uint32_t>(std::max(room, debris_tuning.least_crowds_of_a_blast * crowd)),
            cuts - std::min(cuts_made, cuts)};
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
    std::vector<Target> targets;
    std::size_t sleepers = 0;
    std::vector<std::uint32_t> islands;
    for_bodies_in(reach_of(blast), [&](DestructibleId id, Destructible& object, BodyId body) {
        Target target{id, body};
        sleepers += body != object.standing && !core().physics().state(body)->awake ? 1 : 0;
        const BlastDef local = seen_from(*core().physics().pose(body), blast);
        object.list_islands(body, islands);
        for (const std::uint32_t island : islands) target.add(object.structure(), island, local);
        if (target.pieces < 2 || !can_damage(object, body)) target = {id, body};
        targets.push_back(target);
    });
    std::ranges::stable_sort(targets, std::greater(), &Target::claim);

    BlastBudget budget = budget_of_a_blast(core(), sleepers, blast_cuts_);
    const std::uint32_t cuts_allowed = budget.cuts;
    Target rest;
    for (const Target& target : targets)
        rest = {.pieces = rest.pieces + target.pieces, .claim = rest.claim + target.claim};
    for (const auto& [id, body, pieces, claim] : targets) {
        Destructible& object = *find(id);
        const bool is_rubble = !object.whole && body != object.standing;
        const double share = budget.lumps * (claim < rest.claim ? claim / rest.claim : 1);
        rest = {.pieces = rest.pieces - pieces, .claim = rest.claim - claim};
        const std::uint32_t room =
            std::max(saturate_to_int<std::uint32_t>(share), budget.lumps - std::min(rest.pieces, budget.lumps));
        // An object of one piece has no other way to break.
        const std::uint32_t cuts = std::max(budget.cuts, object.wreck->piece_count() == 1 ? 1U : 0U);
        BlastBudget own{room, cuts, is_rubble ? 1 : debris_tuning.least_lumps_of_a_blast};
        const Pose pose = *core().physics().pose(body);
        // All of a loose lump takes the push on its front.
        const BodyId ignored = body == object.standing ? BodyId() : body;
        const ShieldedBlast local{seen_from(pose, blast),
                                  [&](const Vec3& point) { return cover.exposes(pose.apply(point), ignored); },
                                  can_damage(object, body)};
        object.list_islands(body, islands);
        core().check(take_shielded_blast(*object.wreck, islands, local, own, hits_[id].bodies[body], core().executor()),
                     id);
        hits_[id].note_cause({.point = blast.center, .speed = glm::length(blast_velocity(blast, blast.center))});
        // A lump that stays whole adds nothing.
        budget = {budget.lumps - std::min(std::max(room - own.lumps, 1U) - 1, budget.lumps),
                  std::min(own.cuts, budget.cuts)};
    }
    blast_cuts_ += cuts_allowed - budget.cuts;
}

}  // namespace sunder
