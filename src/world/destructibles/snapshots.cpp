#include "physics/transfer.h"
#include "world/destructibles/destructible_part.h"

#include <algorithm>

namespace sunder {

template <>
inline constexpr bool is_plain<Seat> = true;
template <>
inline constexpr bool is_plain<Kick> = true;
template <>
inline constexpr bool is_plain<Parting> = true;
template <>
inline constexpr bool is_plain<Launch> = true;

static void transfer(Archive& archive, Cause& cause) {
    archive(cause.other, cause.point, cause.normal, cause.speed, cause.impulse);
}

namespace {

/// All but the asset.
void transfer_def(Archive& archive, DestructibleDef& def) {
    Activation& on = def.activation;
    archive(def.pose, def.anchors, def.stress, def.solidity, on.by_contact, on.by_damage, on.by_lost_connection,
            on.by_call, on.floating, on.speed, on.offset, def.refracture.depth, def.refracture.pieces,
            def.refracture.least_size, def.collapse.order, def.collapse.duration, def.collapse.share, def.collapse.seed,
            def.collapse_below, def.least_size, def.cosmetic_size, def.collision, def.debris_collision);
}

void transfer_pending(Archive& archive, Pending& pending) {
    archive(pending.kicks, pending.blasted, pending.partings, pending.launches, pending.struck, pending.freed_anchors,
            pending.release_all, pending.cause);
    pending.blasts.resize(archive.count(pending.blasts.size(), sizeof(BlastDef)));
    for (BlastDef& blast : pending.blasts) archive(blast.center, blast.radius, blast.speed, blast.falloff);
}

void transfer_lumps(Archive& archive, std::map<BodyId, Lump>& lumps) {
    std::vector<std::pair<BodyId, Lump>> list(lumps.begin(), lumps.end());
    list.resize(archive.count(list.size(), sizeof(BodyId)));
    for (auto& [body, lump] : list) {
        archive(body, lump.island, lump.pieces, lump.pieces_off, lump.cosmetic, lump.buried, lump.floats_from);
    }
    if (archive.reading()) lumps = {list.begin(), list.end()};
}

void transfer_state(Archive& archive, Destructible& object) {
    archive(*object.wreck, object.seats, object.standing, object.whole, object.collapse_started, object.cuts_recorded,
            object.history, object.loaders, object.loads_stale, object.next_weighing);
    object.loads.resize(archive.count(object.loads.size(), sizeof(PointLoad)));
    for (PointLoad& load : object.loads) archive(load.node, load.point, load.force);
    transfer_lumps(archive, object.lumps);
    transfer_pending(archive, object.pending);
}

bool is_sound(const Pending& pending, const Wreck& wreck) {
    const auto known = [&](std::uint32_t piece) { return piece < wreck.piece_count(); };
    return std::ranges::all_of(pending.kicks, known, &Kick::piece) &&
           std::ranges::all_of(pending.launches, known, &Launch::piece) &&
           std::ranges::all_of(pending.freed_anchors, known);
}

bool is_sound(const Destructible& object, const Physics& physics) {
    for (const auto& [body, lump] : object.lumps) {
        if (!physics.contains(body)) return false;
    }
    const auto known = [&](BodyId body) { return !body || object.lumps.contains(body); };
    return object.seats.size() >= object.def.asset->piece_count() &&
           object.seats.size() <= object.wreck->piece_count() && object.cuts_recorded <= object.wreck->cuts().size() &&
           known(object.standing) && (!object.whole || object.lumps.size() == 1) &&
           std::ranges::all_of(object.seats, known, &Seat::body) && is_sound(object.pending, *object.wreck);
}

}  // namespace

void DestructiblePart::hash(Hasher& hasher) const {
    std::uint64_t all = 0;
    objects_.for_each([&](DestructibleId id, const Destructible& object) {
        if (object.history != 0) all = scramble(all + object.history) + id.index;
    });
    hasher.add(all);
}

void DestructiblePart::transfer(Archive& archive) {
    // Reading drops the old objects, and this keeps their shapes for the new.
    std::vector<std::shared_ptr<AssetShapes>> kept;
    kept.reserve(shapes_.size());
    for (const auto& [fingerprint, shapes] : shapes_) kept.push_back(shapes.lock());

    objects_.transfer_with(archive, [&](Destructible& object) {
        core().transfer_asset(archive, object.def.asset);
        transfer_def(archive, object.def);
        archive(object.first_gravity);
        if (archive.reading() && !archive.require(archive.ok() && validate(object.def) && make_wreck(object))) return;
        transfer_state(archive, object);
        if (archive.reading() && archive.require(archive.ok() && is_sound(object, core().physics())))
            object.cook_parts();
    });
    archive(busy_, gravity_, watch_loads_, any_floating_);
    passages_.resize(archive.count(passages_.size(), sizeof(Passage)));
    for (Passage& passage : passages_) archive(passage.lump, passage.wall, passage.last_step);
}

}  // namespace sunder
