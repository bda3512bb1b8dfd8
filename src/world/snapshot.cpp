// The state of a whole world: its hash, and its bytes.
#include "core/errors.h"
#include "mesh/transfer.h"
#include "physics/transfer.h"
#include "world/loads/loads.h"
#include "world/replication/replicator.h"
#include "world/version_1/version_1.h"

namespace sunder {
namespace {

constexpr Format snapshot_format{"snapshot", {'S', 'N', 'A', 'P'}, 2};

void transfer_event(Archive& archive, Event& event, Physics& physics) {
    archive(event.type, event.object, event.part, event.other, event.other_part, event.body, event.joint, event.point,
            event.normal, event.velocity, event.speed, event.impulse, event.size, event.mass, event.count, event.depth,
            event.bounds, event.message, event.time);
    std::optional<Material> material;
    if (event.material != nullptr) material = *event.material;
    archive(material);
    if (archive.require(event.type <= EventType::warning) && material)
        event.material = kept_material(physics, *material);
}

}  // namespace

std::uint64_t World::hash() const {
    Hasher hasher;
    hasher.add(step_count());
    hash_bodies(physics(), hasher);
    for (const auto& system : core_->systems_) system->hash(hasher);
    return hasher.value();
}

std::vector<std::byte> World::snapshot(const SaveDef& def) const {
    return core_->snapshot(def);
}

Status World::restore(std::span<const std::byte> snapshot) {
    SUNDER_TRY(core_->restore(snapshot));
    core_->events_.clear();
    return {};
}

bool WorldCore::transfer(Archive& archive) {
    archive(def_.rate, def_.seed, def_.solidity, step_count_, blend_);
    if (!archive.require(validate(def_) && blend_ >= 0 && blend_ <= 1)) return false;
    const bool is_old = archive.version() == 1;
    version_1::Log old_log;
    archive(physics_);
    if (is_old) old_log = version_1::read_log(archive, replicator_->lumps);
    archive(seeds_drawn, unspent_seconds_);
    archive.require(unspent_seconds_ >= 0 && unspent_seconds_ <= 1);

    const std::size_t events = archive.count(coming_events_.size(), sizeof(Aabb));
    if (archive.reading()) coming_events_.assign(events, {});
    for (Event& event : coming_events_) transfer_event(archive, event, physics_);

    is_old ? loads_->clear() : loads_->transfer(archive);
    archive.require(archive.count(systems_.size()) == systems_.size());
    for (const auto& system : systems_) {
        ObjectKind kind = system->kind();
        archive(kind);
        if (archive.require(kind == system->kind())) system->transfer(archive);
    }
    if (!is_old) {
        transfer_origin(archive, origin_);
        if (archive.ok()) archive(keys_, replicator_->lumps, replicator_->record_log);
    }
    if (!archive.require(archive.at_end()) || !is_old) return archive.ok();
    origin_ = DVec3(0);
    version_1::finish_snapshot(*this, old_log);
    return true;
}

std::vector<std::byte> WorldCore::snapshot(const SaveDef& def) {
    assets_.embedding = def.lasting;
    Archive archive;
    transfer(archive);
    return archive.seal(snapshot_format);
}

Status WorldCore::replay(const std::function<Status()>& work) {
    const std::vector<std::byte> before = snapshot({.lasting = false});
    const NetworkRole role = std::exchange(def_.role, NetworkRole::replica);
    catching_up_ = true;
    Status status = work();
    catching_up_ = false;
    def_.role = role;
    if (!status) SUNDER_TRY(restore(before));
    return status;
}

Status WorldCore::restore(std::span<const std::byte> snapshot) {
    if (updating_) return invalid("a step is under way: call after_update() before restore()");
    Result<Archive> wanted = Archive::open(snapshot_format, snapshot);
    SUNDER_TRY(wanted);

    // The systems let go of their assets as they are read.
    const auto held = assets_.hold();
    const std::vector<std::byte> before = this->snapshot({.lasting = false});
    assets_.missed = false;
    feeds_.note_everything();
    if (transfer(*wanted)) return {};
    Archive undo = *Archive::open(snapshot_format, before);
    transfer(undo);
    if (assets_.missed) {
        return fail(ErrorCode::bad_data, "the snapshot is for another asset: before you restore it, add an object of ",
                    "each asset that the saved world had");
    }
    return fail(ErrorCode::bad_data, "the snapshot does not fit this world: it is damaged, was taken in ",
                "another NetworkRole, or needs a higher max_bodies or max_contacts");
}

}  // namespace sunder
