// A pane that is set in something that can move or break.
#include "core/errors.h"
#include "world/panes/pane.h"

namespace sunder {

Status Pane::take_mount() {
    if (!def_.mount) return {};
    // Where the mount's own space lies is known only through one of its parts.
    const auto place_on = [&](std::uint32_t part) -> Result<Attachment> {
        const Result<Attachment> origin = core_->pinned({def_.mount, part});
        if (!origin) return within("a pane's mount", origin.error());
        const std::optional<AttachmentPlace> place = core_->locate(*origin);
        if (!place) return fail(ErrorCode::stale_id, "the piece that a pane is to be mounted on is gone");
        return Attachment{def_.mount, part, inverse(place->world) * def_.pose};
    };
    Result<Attachment> mount = place_on(def_.mount_part);
    SUNDER_TRY(mount);
    const Pose middle{Vec3(glass_->shards()[0].place())};
    const Result<Attachment> pinned = core_->pinned({def_.mount, def_.mount_part, mount->frame * middle});
    SUNDER_TRY(pinned);
    mount = place_on(pinned->part);
    SUNDER_TRY(mount);
    mount_ = *mount;
    place_on_mount();
    return {};
}

/// Puts a new body where the mount is now, moving with it.
void Pane::place_on_mount() {
    const std::optional<AttachmentPlace> place = mount_.object ? core_->locate(mount_) : std::nullopt;
    if (!place) {
        mount_ = {};
        return;
    }
    def_.pose = place->world;
    check(physics().teleport(body_, def_.pose));
    take_carrier(place->body);
    mount_velocity_ = mount_motion().velocity_at(def_.pose.position);
}

Status Pane::move(const Pose& pose) {
    if (!is_finite(pose) || !(glm::length(pose.rotation) > 0.5F)) {
        return invalid("a pane's pose must be finite, with a rotation of unit length");
    }
    if (body_) SUNDER_TRY(physics().teleport(body_, pose));
    const Pose moved{pose.position, glm::normalize(pose.rotation)};
    if (const std::optional<AttachmentPlace> place = mount_.object ? core_->locate(mount_) : std::nullopt) {
        mount_.frame = mount_.frame * inverse(place->world) * moved;
    }
    def_.pose = moved;
    return {};
}

void Pane::follow_mount() {
    if (!mount_.object || !body_) return;
    const std::optional<AttachmentPlace> place = core_->locate(mount_);
    if (!place) {
        check(shatter());
        mount_ = {};
        return;
    }
    if (place->body != carrier_) take_carrier(place->body);
    if (place->world == def_.pose && mount_velocity_ == Vec3(0)) return;
    def_.pose = place->world;
    check(physics().teleport(body_, def_.pose));
    const Vec3 velocity = mount_motion().velocity_at(def_.pose.position);
    if (is_mount_failing(velocity)) check(shatter());
    mount_velocity_ = velocity;
}

/// The pane's body never yields, so it must not meet what carries it, nor the rubble that that falls among.
void Pane::take_carrier(BodyId carrier) {
    carrier_ = carrier;
    const Result<BodyState> state = physics().state(carrier);
    if (!state) return;
    check(physics().set_excluded(body_, carrier));
    if (mount_.object.kind != ObjectKind::destructible || state->motion != Motion::dynamic) return;
    const Channel rubble = physics().def(carrier)->collision.channel;
    check(physics().set_collision(body_, def_.collision.with(rubble, Response::ignore)));
}

bool Pane::is_mount_failing(const Vec3& velocity) const {
    const float jolt = glm::distance(velocity, mount_velocity_);
    const bool is_driven = mount_motion().motion == Motion::kinematic;
    if (!is_driven &&
        jolt > core_->def().settings.glass.frame_cushion * def_.material->solidity * core_->def().solidity)
        return true;
    if (mount_.object.kind != ObjectKind::destructible || !carrier_) return false;
    return glm::length(physics().bounds(carrier_)->size()) < glm::length(glass_->bounds().size());
}

BodyState Pane::mount_motion() const {
    const Result<BodyState> state = physics().state(mount_.object ? carrier_ : BodyId());
    return state ? *state : BodyState{};
}

Pose Pane::drawn_pose() const {
    if (!mount_.object || !physics().contains(carrier_) || core_->blend() == 1) return def_.pose;
    return *physics().interpolated_pose(carrier_, core_->blend()) * inverse(*physics().pose(carrier_)) * def_.pose;
}

}  // namespace sunder
