// The damage of one destructible, as outcomes: its wreck, and which of its islands are bodies of what form.
#include "core/errors.h"
#include "sunder/network/outbox.h"
#include "world/destructibles/destructible_system.h"
#include "world/destructibles/rubble.h"
#include "world/loads/loads.h"

#include <numeric>

namespace sunder {

std::vector<std::uint32_t> DestructibleSystem::shared_lumps(ObjectId id) const {
    std::vector<std::uint32_t> pieces;
    const Destructible& object = *find(id);
    for (const auto& [body, lump] : object.lumps) {
        if (body != object.standing && !lump.cosmetic && !lump.buried)
            pieces.push_back(core().physics().tag(body)->part);
    }
    return pieces;
}

SharedBytes DestructibleSystem::write_damage(ObjectId id, Archive& archive, bool lasting) {
    Destructible& object = *find(id);
    if (PendingDamage edits; !object.structure().at_rest()) loosen(id.as<DestructibleId>(), object, edits);
    if (object.is_untouched()) return nullptr;

    SavedLumps saved{object.whole, object.collapse_started};
    std::vector<std::uint32_t> islands;
    for (const auto& [body, lump] : object.lumps) {
        if (object.whole || lump.cosmetic) continue;
        object.list_islands(body, islands);
        for (const std::uint32_t island : islands) {
            const std::uint32_t piece = object.structure().pieces_of(island).front();
            if (body != object.standing) {
                saved.loose.push_back(
                    {piece, lump.buried, lump.floats_from.has_value(), save_wrapping(core().physics(), body)});
            } else if (!object.structure().is_held(island)) {
                saved.waiting.push_back(piece);
            }
        }
    }
    std::uint64_t asset = fingerprint(id);
    archive(asset);
    transfer_damage(archive, *object.wreck, saved);
    return lasting || object.wreck->asset() != object.def.asset ? object.shapes->embedded() : nullptr;
}

Result<DamageLoader> DestructibleSystem::read_damage(ObjectId id, Archive& archive, const SharedBytes& embedded) {
    const Destructible& old = *find(id);
    const bool whole = archive.at_end();
    if (whole && old.is_untouched()) return DamageLoader([] {});

    AssetPtr asset = old.def.asset;
    if (!whole) {
        std::uint64_t wanted = 0;
        archive(wanted);
        SUNDER_TRY(find_asset(asset, wanted, embedded));
    }
    const auto object =
        std::make_shared<Destructible>(Destructible{.def = old.def, .first_gravity = gravity_in(old.def.pose)});
    SUNDER_TRY(make_wreck(*object, asset));
    SavedLumps saved;
    if (!whole) transfer_damage(archive, *object->wreck, saved);
    object->whole = saved.whole;
    object->collapse_started = saved.collapse_started;
    object->history = whole ? 0 : 1;
    return DamageLoader([=, this] { replace(id.as<DestructibleId>(), std::move(*object), saved); });
}

/// Turns the game's `asset` into the one that a save was made with. Objects share that too.
Status DestructibleSystem::find_asset(AssetPtr& asset, std::uint64_t wanted, const SharedBytes& embedded) {
    const auto shapes = shapes_.contains(wanted) ? shapes_[wanted].lock() : nullptr;
    if (wanted != asset->fingerprint() && shapes && is_same_model(*asset, *shapes->asset())) {
        asset = shapes->asset();
        return {};
    }
    const Result<SavedAsset> found = saved_asset(std::span(&asset, 1), wanted, embedded ? *embedded : Packet());
    SUNDER_TRY(found);
    asset = found->saved;
    return {};
}

void DestructibleSystem::replace(DestructibleId id, Destructible loaded, const SavedLumps& saved) {
    Destructible& object = *find(id);
    const AssetPtr before = object.wreck->asset();
    Event changed{.type = EventType::changed, .object = id, .bounds = remove_bodies(object)};
    object = std::move(loaded);
    object.cook_subpieces();
    object.cuts_recorded = static_cast<std::uint32_t>(object.wreck->cuts().size());
    object.locations.resize(object.wreck->piece_count());
    const Structure& structure = object.structure();

    const std::vector<std::uint32_t> first_pieces = saved.first_pieces(structure);
    if (!first_pieces.empty() && !core().check(add_first_body(id, object, first_pieces), id)) object.whole = false;

    NewDebris loosened;
    std::vector<Lump> lumps;
    for (const SavedLump& each : saved.loose) {
        const Mover mover = mover_of(*object.wreck, structure.island_of(each.piece));
        const Result<BodySetup> setup =
            !each.wrapping.empty() ? load_wrapping(each.wrapping)
                                   : object.shapes->setup_of(*object.wreck, object.subpiece_shapes, mover.pieces);
        if (!core().check(setup, id)) continue;
        const Event event = object.describe({.object = id}, mover.pieces, mover.mass, {.pose = object.def.pose});
        lumps.push_back({.island = mover.island, .buried = each.buried});
        if (each.floats) lumps.back().floats_from = event.point;
        loosened.add(object.lump_body(core(), id, lumps.back(), mover, *setup), event, event.size);
    }
    const std::vector<BodyId> bodies = release_debris(core(), loosened);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        object.lumps[bodies[i]] = lumps[i];
        object.assign_pieces(bodies[i], structure.pieces_of(lumps[i].island));
    }

    core().loads().mark(object.standing);
    if (!structure.at_rest()) make_busy(id);
    changed.body = object.standing;
    changed.bounds.include(transformed(object.wreck->asset()->bounds(), object.def.pose));
    changed.point = changed.bounds.center();
    core().emit(std::move(changed));
    repin_attachments(id, object, before == object.wreck->asset() ? before->piece_count() : 0);
}

/// Pieces from `first_piece` on may be others now. What is attached to one keeps its point, on the piece that is there.
void DestructibleSystem::repin_attachments(DestructibleId id, const Destructible& object, std::uint32_t first_piece) {
    std::vector<std::uint32_t> pieces(object.wreck->asset()->piece_count());
    std::iota(pieces.begin(), pieces.end(), 0U);
    for (const auto& system : core().systems()) {
        system->visit_attachments([&](Attachment& attachment) {
            if (attachment.object != id || attachment.part < first_piece) return;
            attachment.part = object.wreck->nearest_of(pieces, attachment.frame.position).second;
        });
    }
}

}  // namespace sunder
