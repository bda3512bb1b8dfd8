// What the parts share, and what they do unless they say otherwise.
#include "core/errors.h"
#include "core/portable_math.h"
#include "physics/owned_bodies.h"
#include "physics/transfer.h"
#include "world/books.h"

#include <algorithm>

namespace sunder {

Vec3 blast_velocity(const BlastDef& blast, const Vec3& point) {
    const Vec3 outward = point - blast.center;
    const float nearness = 1 - glm::length(outward) / blast.radius;
    if (!(nearness > 0)) return Vec3(0);
    const float share = blast.falloff == 1 ? nearness : portable::pow(nearness, blast.falloff);
    return blast.speed * share * normalize_or(outward, Vec3(0, 1, 0));
}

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

Status WorldPart::pin(Attachment& /*attachment*/) const {
    return invalid("only a body, destructible, pane, character or chain can have something attached to it");
}

std::optional<AttachmentPlace> WorldPart::locate(const Attachment& /*attachment*/) const {
    return {};
}

float WorldPart::on_shot(const ShotImpact& shot) {
    Physics& physics = core_.physics();
    if (const Result<BodyMass> body = physics.mass(shot.hit.body)) {
        // The projectile lodges, so that even the lightest body leaves no faster than it came.
        const float impulse = shot.speed * shot.mass * body->mass / (shot.mass + body->mass);
        (void)physics.add_impulse(shot.hit.body, impulse * shot.direction, shot.hit.point);
    }
    return 0;
}

void WorldPart::on_blast(const BlastDef& blast) {
    core_.push_bodies(blast, kind_);
}

Status WorldPart::apply_record(ObjectId /*object*/, Archive& /*record*/) {
    return fail(ErrorCode::bad_data, "the record is for a kind of object that cannot break");
}

WorldCore::WorldCore(const WorldDef& def, Physics physics)
    : def_(def), physics_(std::move(physics)), books_(std::make_unique<Books>(*this)), parts_(make_parts(*this)) {
    std::ranges::sort(parts_, {}, &WorldPart::kind);
    books_->parts = parts_;
    protect_owned_bodies(physics_);
}

WorldCore::~WorldCore() = default;

WorldPart* WorldCore::find_part(ObjectKind kind) const {
    const auto found = std::ranges::find(parts_, kind, &WorldPart::kind);
    return found != parts_.end() ? found->get() : nullptr;
}

bool WorldCore::contains(ObjectId object) const {
    const WorldPart* part = find_part(object.kind);
    return part != nullptr && part->contains(object);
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
    SUNDER_TRY(find_part(attachment.object.kind)->pin(chosen));
    return chosen;
}

std::optional<AttachmentPlace> WorldCore::locate(const Attachment& attachment) const {
    if (!attachment.object) return AttachmentPlace{{}, attachment.frame, attachment.frame};
    const WorldPart* part = find_part(attachment.object.kind);
    if (part == nullptr || !part->contains(attachment.object)) return {};
    std::optional<AttachmentPlace> place = part->locate(attachment);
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
    books_->coming_events.push_back(std::move(event));
}

bool WorldCore::check(const Status& status, ObjectId object) {
    if (!status) emit({.type = EventType::warning, .object = object, .message = status.error().message});
    return static_cast<bool>(status);
}

std::uint32_t WorldCore::next_seed() {
    return static_cast<std::uint32_t>(Random(def_.seed, books_->seeds_drawn++).bits());
}

void WorldCore::push_bodies(const BlastDef& blast, ObjectKind kind) {
    std::vector<BodyId> bodies;
    physics_.bodies_in(Aabb{blast.center, blast.center}.grown(blast.radius), bodies);
    for (const BodyId body : bodies) {
        const BodyState state = *physics_.state(body);
        if (state.motion != Motion::dynamic || owner_of(body, *physics_.tag(body)).kind != kind) continue;
        (void)physics_.add_impulse(body, physics_.mass(body)->mass * blast_velocity(blast, state.center));
    }
}

void WorldCore::carry_through(const Contact& contact, float lost_impulse) {
    const ContactSide& striker = contact.b;
    if (striker.mass == infinity) return;
    auto& slowings = books_->slowings;
    auto slowing = std::ranges::find(slowings, striker.body, &Books::Slowing::body);
    if (slowing == slowings.end()) slowing = slowings.insert(slowing, {striker.body});
    // However much it loses, it does not bounce back from what it broke.
    const float left = std::max(contact.speed - glm::dot(slowing->change, contact.normal), 0.0F);
    slowing->change += std::min(lost_impulse / striker.mass, left) * contact.normal;
    (void)physics_.set_velocity(striker.body, striker.velocity + slowing->change, striker.angular_velocity);
}

void WorldCore::record_bytes(ObjectId object, std::span<const std::byte> decision) {
    if (!decides()) return;
    const std::uint64_t fingerprint = contains(object) ? find_part(object.kind)->fingerprint(object) : 0;
    RecordLog& log = books_->records;
    log.append({log.count, object, short_fingerprint(fingerprint), {decision.begin(), decision.end()}});
}

void WorldCore::remember_asset(std::uint64_t fingerprint, const std::shared_ptr<const void>& asset) {
    auto& copies = books_->assets[fingerprint];
    std::erase_if(copies,
                  [&](const std::weak_ptr<const void>& copy) { return copy.expired() || copy.lock() == asset; });
    copies.push_back(asset);
}

std::shared_ptr<const void> WorldCore::transfer_any_asset(Archive& archive, std::shared_ptr<const void> asset) {
    std::uint64_t fingerprint = 0;
    for (const auto& [known, copies] : books_->assets) {
        const auto is_it = [&](const std::weak_ptr<const void>& copy) { return copy.lock() == asset; };
        if (!archive.reading() && asset != nullptr && std::ranges::any_of(copies, is_it)) fingerprint = known;
    }
    archive(fingerprint);
    if (!archive.reading()) return asset;
    if (const auto found = books_->assets.find(fingerprint); found != books_->assets.end() && archive.ok()) {
        for (const std::weak_ptr<const void>& copy : found->second) {
            if (!copy.expired()) return copy.lock();
        }
    }
    books_->asset_missing = books_->asset_missing || archive.ok();
    archive.require(false);
    return nullptr;
}

}  // namespace sunder
