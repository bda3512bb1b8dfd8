// The state of a whole world: its hash, and its bytes.
#include "core/errors.h"
#include "mesh/transfer.h"
#include "physics/transfer.h"
#include "world/books.h"

namespace sunder {
namespace {

constexpr Format snapshot_format{"snapshot", {'S', 'N', 'A', 'P'}, 1};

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

void transfer_contents(Archive& archive, WorldCore& core) {
    WorldCore::Books& books = core.books();
    archive(core.physics(), books.records, books.lumps, books.seeds_drawn, books.unspent_seconds);
    archive.require(books.unspent_seconds >= 0 && books.unspent_seconds <= 1);

    const std::size_t events = archive.count(books.coming_events.size(), sizeof(Aabb));
    if (archive.reading()) books.coming_events.assign(events, {});
    for (Event& event : books.coming_events) transfer_event(archive, event, core.physics());

    const std::size_t parts = archive.count(books.parts.size());
    for (std::size_t i = 0; i < parts && archive.ok(); ++i) {
        ObjectKind kind = archive.reading() ? ObjectKind::none : books.parts[i]->kind();
        archive(kind);
        if (archive.require(i < books.parts.size() && books.parts[i]->kind() == kind))
            books.parts[i]->transfer(archive);
    }
    archive.require(parts == books.parts.size());
}

}  // namespace

std::uint64_t World::hash() const {
    Hasher hasher;
    hasher.add(step_count());
    hash_bodies(physics(), hasher);
    for (const auto& part : core_->parts_) part->hash(hasher);
    return hasher.value();
}

std::vector<std::byte> World::snapshot() const {
    return core_->snapshot();
}

Status World::restore(std::span<const std::byte> snapshot) {
    SUNDER_TRY(core_->restore(snapshot));
    core_->books().events.clear();
    return {};
}

bool WorldCore::transfer(Archive& archive) {
    archive(def_.rate, def_.seed, def_.solidity, step_count_, blend_);
    if (archive.require(validate(def_) && blend_ >= 0 && blend_ <= 1)) transfer_contents(archive, *this);
    return archive.require(archive.at_end());
}

std::vector<std::byte> WorldCore::snapshot() {
    Archive archive;
    transfer(archive);
    return archive.seal(snapshot_format);
}

Status WorldCore::restore(std::span<const std::byte> snapshot) {
    Books& books = *books_;
    if (books.updating) return invalid("a step is under way: call after_update() before restore()");
    Result<Archive> wanted = Archive::open(snapshot_format, snapshot);
    SUNDER_TRY(wanted);

    // The parts let go of their assets as they are read.
    std::vector<std::shared_ptr<const void>> held;
    for (const auto& [fingerprint, copies] : books.assets) {
        for (const std::weak_ptr<const void>& copy : copies) held.push_back(copy.lock());
    }
    const std::vector<std::byte> before = this->snapshot();
    books.asset_missing = false;
    if (transfer(*wanted)) return {};
    Archive undo = *Archive::open(snapshot_format, before);
    transfer(undo);
    if (books.asset_missing) {
        return fail(ErrorCode::bad_data, "the snapshot is for another asset: before you restore it, add an object of ",
                    "each asset that the saved world had");
    }
    return fail(ErrorCode::bad_data, "the snapshot does not fit this world: it is damaged, was taken in ",
                "another NetworkRole, or needs a higher max_bodies or max_contacts");
}

}  // namespace sunder
