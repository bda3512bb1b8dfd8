#include "asset/saved_asset.h"
#include "physics/transfer.h"
#include "world/debris/debris_system.h"
#include "world/destructibles/destructible_system.h"
#include "world/loads/loads.h"
#include "world/version_1/version_1.h"

#include <algorithm>

namespace sunder {

template <>
inline constexpr bool is_plain<PieceLocation> = true;

namespace {

/// All but the asset.
void transfer_def(Archive& archive, DestructibleDef& def) {
    Activation& on = def.activation;
    archive(def.pose, def.anchors, def.stress, def.solidity, on.by_contact, on.by_damage, on.by_lost_connection,
            on.by_call, on.floating, on.speed, on.offset, def.refracture.depth, def.refracture.pieces,
            def.refracture.least_size, def.collapse.order, def.collapse.duration, def.collapse.share, def.collapse.seed,
            def.collapse_below, def.least_size, def.cosmetic_size, def.collision, def.debris_collision);
    if (archive.version() != 1) archive(def.foundations, def.shot_damage, def.refracture_by_contact);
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
    archive.version() == 1 ? version_1::read_wreck(archive, *object.wreck) : archive(*object.wreck);
    archive(object.locations, object.standing, object.whole, object.collapse_started, object.cuts_recorded,
            object.history);
    archive.version() == 1 ? version_1::skip_loaders(archive) : archive(object.old_integrity);
    object.loads.resize(archive.count(object.loads.size(), sizeof(PointLoad)));
    for (PointLoad& load : object.loads) archive(load.node, load.point, load.force);
    transfer_lumps(archive, object.lumps);
}

bool is_sound(const Destructible& object, const Physics& physics) {
    for (const auto& [body, lump] : object.lumps) {
        if (!physics.contains(body)) return false;
    }
    const auto known = [&](BodyId body) { return !body || object.lumps.contains(body); };
    return object.locations.size() >= object.wreck->asset()->piece_count() &&
           object.locations.size() <= object.wreck->piece_count() &&
           object.cuts_recorded <= object.wreck->cuts().size() && known(object.standing) &&
           (!object.whole || object.lumps.size() == 1) &&
           std::ranges::all_of(object.locations, known, &PieceLocation::body);
}

}  // namespace

void DestructibleSystem::hash(Hasher& hasher) const {
    std::uint64_t all = 0;
    objects_.for_each([&](DestructibleId id, const Destructible& object) {
        if (object.history != 0) all = scramble(all + object.history) + id.index;
    });
    hasher.add(all);
}

/// Each asset is embedded where it is first named. Reading gives the object this world's own, and returns the saved
/// one.
AssetPtr DestructibleSystem::transfer_asset(Archive& archive, Destructible& object, SavedAssets& assets) {
    std::uint64_t fingerprint = archive.reading() ? 0 : object.wreck->asset()->fingerprint();
    archive(fingerprint);
    const auto [entry, first] = assets.try_emplace(fingerprint);
    if (first) {
        std::vector<std::byte> embedded;
        const bool wanted = core().assets().embedding || !core().assets().find(fingerprint);
        if (!archive.reading() && wanted) embedded = *object.shapes->embedded();
        if (archive.version() != 1) archive(embedded);
        if (!archive.reading() || !archive.ok()) return nullptr;
        std::vector<AssetPtr> known;
        for (const std::uint64_t each : fingerprints_) {
            if (auto own = core().assets().find(each)) known.push_back(std::static_pointer_cast<const Asset>(own));
        }
        const Result<SavedAsset> found = saved_asset(known, fingerprint, embedded);
        if (found) entry->second = *found;
        if (!found) core().assets().missed = true;
    }
    if (archive.reading()) object.def.asset = entry->second.own;
    return entry->second.saved;
}

void DestructibleSystem::transfer_object(Archive& archive, Destructible& object, SavedAssets& assets) {
    const AssetPtr asset = transfer_asset(archive, object, assets);
    transfer_def(archive, object.def);
    archive(object.first_gravity);
    if (archive.reading() && !archive.require(archive.ok() && validate(object.def) && make_wreck(object, asset)))
        return;
    transfer_state(archive, object);
    if (archive.version() == 1) {
        const DestructibleId id = objects_.id_at(objects_.slot_count() - 1);
        version_1::read_pending(archive, *object.wreck, core().physics(), hits_[id]);
    }
    if (archive.reading() && archive.require(archive.ok() && is_sound(object, core().physics())))
        object.cook_subpieces();
}

std::uint64_t DestructibleSystem::fingerprint(ObjectId object) const {
    return find(object)->wreck->asset()->fingerprint();
}

void DestructibleSystem::shift_origin(const Vec3& offset) {
    objects_.for_each([&](DestructibleId /*id*/, Destructible& object) {
        object.def.pose.position -= offset;
        for (Particle& particle : object.particles) {
            particle.pose.position -= offset;
            particle.previous_pose.position -= offset;
        }
        for (auto& [body, lump] : object.lumps) {
            if (lump.floats_from) *lump.floats_from -= offset;
        }
    });
}

void DestructibleSystem::transfer(Archive& archive) {
    // Reading drops the old objects, and this keeps their shapes for the new.
    std::vector<std::shared_ptr<AssetShapes>> kept;
    kept.reserve(shapes_.size());
    for (const auto& [fingerprint, shapes] : shapes_) kept.push_back(shapes.lock());

    SavedAssets assets;
    hits_.clear();
    if (archive.reading()) blast_cuts_ = 0;
    objects_.transfer_with(archive, [&](Destructible& object) { transfer_object(archive, object, assets); });
    archive(busy_, gravity_);
    if (bool watched_loads = false; archive.version() == 1) archive(watched_loads);
    archive(any_floating_);
    archive.version() == 1 ? DebrisSystem::of(core()).transfer_passages(archive) : archive(blast_cuts_);
}

void DestructibleSystem::finish_version_1() {
    objects_.for_each([&](DestructibleId /*id*/, Destructible& object) {
        const bool anchored = !object.def.anchors.empty() || !object.wreck->asset()->data().anchors.empty();
        object.old_integrity = version_1::integrity_of(*object.wreck, anchored);
        core().loads().mark(object.standing);
    });
}

}  // namespace sunder
