// What the systems share, and what they do unless they say otherwise.
#include "core/errors.h"
#include "core/initial_capacity.h"
#include "physics/owned_bodies.h"
#include "physics/transfer.h"
#include "world/feed/view.h"
#include "world/hits/body_blasts.h"
#include "world/loads/loads.h"
#include "world/replication/replicator.h"

#include <algorithm>

namespace sunder {

void transfer(Archive& archive, ObjectId& object) {
    std::uint64_t place = std::uint64_t{object.index} << 4 | static_cast<std::uint64_t>(object.kind);
    archive.compact(place);
    archive.compact(object.generation);
    object.kind = static_cast<ObjectKind>(place & 15);
    object.index = static_cast<std::uint32_t>(place >> 4);
    if (!archive.require(object.kind <= ObjectKind::debris)) object = {};
}

void transfer(Archive& archive, Attachment& attachment) {
    archive(attachment.object, attachment.part, attachment.frame);
    archive.require(is_finite(attachment.frame));
}

Status WorldSystem::pin(Attachment& /*attachment*/) const {
    return invalid("only a body, destructible, pane, character or chain can have something attached to it");
}

std::optional<AttachmentPlace> WorldSystem::locate(const Attachment& /*attachment*/) const {
    return {};
}

std::unique_ptr<View> WorldSystem::make_view() const {
    return nullptr;
}

float WorldSystem::on_shot(const ShotImpact& shot) {
    Physics& physics = core_.physics();
    if (const Result<BodyMass> body = physics.mass(shot.hit.body)) {
        // The projectile lodges, so that even the lightest body leaves no faster than it came.
        const float impulse = shot.speed * shot.mass * body->mass / (shot.mass + body->mass);
        core_.check(physics.add_impulse(shot.hit.body, impulse * shot.direction, shot.hit.point), shot.object);
    }
    return 0;
}

void WorldSystem::on_blast(const BlastDef& blast, const BlastCover& cover) {
    throw_bodies(core_, blast, cover, kind_);
}

Status WorldSystem::apply_record(ObjectId /*object*/, Archive& /*record*/) {
    return fail(ErrorCode::bad_data, "the record is for a kind of object that cannot break");
}

Result<DamageLoader> WorldSystem::read_damage(ObjectId /*object*/, Archive& /*archive*/, const SharedBytes& /*asset*/) {
    return fail(ErrorCode::bad_data, "it is for a kind of object that cannot break");
}

WorldCore::WorldCore(const WorldDef& def, Physics physics)
    : def_(def),
      physics_(std::move(physics)),
      replicator_(std::make_unique<Replicator>(*this)),
      loads_(std::make_unique<Loads>(*this)),
      systems_(make_systems(*this)) {
    std::ranges::sort(systems_, {}, &WorldSystem::kind);
    protect_owned_bodies(physics_);
    reserve_initial_capacity(coming_events_, events_);
}

WorldCore::~WorldCore() = default;

WorldSystem* WorldCore::find_system(ObjectKind kind) const {
    const auto found = std::ranges::find(systems_, kind, &WorldSystem::kind);
    return found != systems_.end() ? found->get() : nullptr;
}

bool WorldCore::contains(ObjectId object) const {
    const WorldSystem* system = find_system(object.kind);
    return system != nullptr && system->contains(object);
}

Result<Attachment> WorldCore::pinned(const Attachment& attachment) const {
    const float squared = glm::dot(attachment.frame.rotation, attachment.frame.rotation);
    if (!is_finite(attachment.frame) || squared < 0.25F || squared > 4) {
        return invalid("an attachment's frame must be finite, with a rotation of unit length");
    }
    if (!attachment.object) return attachment;
    if (!contains(attachment.object)) {
        return fail(ErrorCode::stale_id, "the id of the object to attach to is stale: it was removed, or never added");
    }
    Attachment chosen = attachment;
    SUNDER_TRY(find_system(attachment.object.kind)->pin(chosen));
    return chosen;
}

std::optional<AttachmentPlace> WorldCore::locate(const Attachment& attachment) const {
    if (!attachment.object) return AttachmentPlace{{}, attachment.frame, attachment.frame};
    const WorldSystem* system = find_system(attachment.object.kind);
    if (system == nullptr || !system->contains(attachment.object)) return {};
    std::optional<AttachmentPlace> place = system->locate(attachment);
    if (!place) return {};
    place->world = place->local;
    if (!place->body) return place;
    const Result<Pose> pose = physics_.pose(place->body);
    if (!pose) return {};
    place->world = *pose * place->local;
    return place;
}

void WorldCore::emit(Event event) {
    const bool passing =
        event.type == EventType::hit || event.type == EventType::broke || event.type == EventType::dust;
    if (catching_up_ && passing) return;
    event.time = time();
    if (event.material != nullptr) event.material = kept_material(physics_, *event.material);
    coming_events_.push_back(std::move(event));
}

bool WorldCore::check(const Status& status, ObjectId object) {
    if (!status) emit({.type = EventType::warning, .object = object, .message = status.error().message});
    return static_cast<bool>(status);
}

std::uint32_t WorldCore::next_seed() {
    return static_cast<std::uint32_t>(Random(def_.seed, seeds_drawn++).bits());
}

void WorldCore::after_damage() {
    for (const auto& system : systems_) system->after_damage();
}

void WorldCore::record_bytes(ObjectId object, std::span<const std::byte> decision) {
    if (decides())
        replicator_->record_log.note_change(replicator_->name_of(object), replicator_->fingerprint(object, true),
                                            decision);
}

void WorldCore::record_state(ObjectId object) {
    if (decides()) replicator_->record_log.note_state(replicator_->name_of(object));
}

Status WorldCore::check_key(std::uint64_t key) const {
    return find(key) ? invalid("another object has the key ", key, ": remove that first, or choose another") : Status();
}

void WorldCore::enter_key(ObjectId object, std::uint64_t key) {
    // To a centimetre, and off the round numbers, so that rounding errors do not tell two worlds apart.
    const auto rounded = [](const DVec3& point) { return glm::floor(100.0 * point + 0.371) + 0.0; };
    Hasher place;
    for (const Attachment& home : key == 0 ? find_system(object.kind)->home(object) : std::vector<Attachment>()) {
        const Keys::Entry holder = can_break(home.object.kind) ? keys_.of(home.object.packed()) : Keys::Entry();
        place.add(holder.key, holder.place, rounded(DVec3(home.frame.position) + (home.object ? DVec3(0) : origin_)),
                  rounded(home.frame.rotation * Vec3(1, 0, 0)), rounded(home.frame.rotation * Vec3(0, 1, 0)));
    }
    keys_.enter({object.packed(), key, place.value()});
}

void WorldCore::register_object(ObjectId object, std::uint64_t key) {
    feeds_.note_change(object);
    if (key != 0 || can_break(object.kind)) enter_key(object, key);
    if (can_break(object.kind)) check(replicator_->added(object), object);
}

}  // namespace sunder
