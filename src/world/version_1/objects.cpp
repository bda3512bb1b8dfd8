#include "asset/subpiece.h"
#include "glass/glass_damage.h"
#include "world/destructibles/destructible.h"
#include "world/version_1/version_1.h"

#include <algorithm>

namespace sunder::version_1 {
namespace {

/// Reads a list, with `read()` for each entry.
template <class Read>
void read_each(Archive& archive, Read read) {
    for (std::size_t left = archive.count(0); left > 0 && archive.ok(); --left) read();
}

}  // namespace

void read_wreck(Archive& archive, Wreck& wreck) {
    std::vector<PieceCut> cuts;
    archive(cuts);
    for (const PieceCut& cut : cuts) {
        // The piece may have been an anchor at the start. What is one now is read below.
        const Result<std::uint32_t> parts = wreck.structure().set_anchor(cut.piece, false) ? wreck.cut(cut) : 0U;
        if (!archive.require(parts && *parts > 0)) return;
    }
    transfer_pieces(archive, wreck.structure());
    transfer_solver(archive, wreck.structure());
}

void read_cracks(Archive& archive, Glass& glass) {
    read_each(archive, [&] {
        GlassDamage change;
        archive(change);
        archive.require(archive.ok() && apply_damage(glass, change));
    });
}

void skip_loaders(Archive& archive) {
    std::vector<BodyId> loaders;
    bool stale = false;
    std::uint64_t next_weighing = 0;
    archive(loaders, stale, next_weighing);
}

float integrity_of(const Wreck& wreck, bool anchored) {
    const Structure& structure = wreck.structure();
    std::size_t attached = 0;
    for (std::uint32_t island = 0; island < structure.island_count(); ++island) {
        const std::size_t size = structure.pieces_of(island).size();
        attached = anchored ? attached + (structure.is_held(island) ? size : 0) : std::max(attached, size);
    }
    return 100 * static_cast<float>(attached) / static_cast<float>(wreck.piece_count() - wreck.cuts().size());
}

void read_pending(Archive& archive, const Wreck& wreck, const Physics& physics, PendingDamage& hits) {
    BodyId body;
    read_each(archive, [&] {
        ImpactPush kick;
        archive(body, kick.piece, kick.point, kick.reach, kick.impulse, kick.most_speed, kick.spray);
        hits.bodies[body].pushes.emplace_back(kick);
    });
    std::vector<BodyId> blasted;
    archive(blasted);
    read_each(archive, [&] {
        SlicePush parting;
        archive(body, parting.point, parting.velocity);
        hits.bodies[body].pushes.emplace_back(parting);
    });
    // A replica used up its launches before it could be saved.
    archive.require(archive.count(0) == 0);
    archive(hits.bodies[{}].struck, hits.record.freed_anchors, hits.record.release_all);
    const auto is_known = [&](std::uint32_t piece) { return piece < wreck.piece_count(); };
    archive.require(std::ranges::all_of(hits.record.freed_anchors, is_known));

    bool has_cause = false;
    HitCause cause;
    archive(has_cause);
    if (has_cause) archive(cause.other, cause.point, cause.normal, cause.speed, cause.impulse);
    if (has_cause) hits.note_cause(cause);

    std::ranges::sort(blasted);
    blasted.erase(std::unique(blasted.begin(), blasted.end()), blasted.end());
    read_each(archive, [&] {
        BlastDef blast;
        archive(blast.center, blast.radius, blast.speed, blast.falloff);
        for (const BodyId each : blasted) {
            const Result<Pose> pose = physics.pose(each);
            if (!pose) continue;
            hits.bodies[each].pushes.emplace_back(
                BlastDef{pose->unapply(blast.center), blast.radius, blast.speed, blast.falloff});
        }
    });
}

}  // namespace sunder::version_1
