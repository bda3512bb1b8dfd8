#include "world/bodies/body_system.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder {

Result<BodyId> World::add(const BodyDef& def) {
    if (def.tag.owner != 0)
        return invalid("in a World, a body's tag.owner must be zero: use tag.part for your own number");
    return core_->add(physics(), def);
}

Result<BodyId> World::add(const VolumeDef& def) {
    return core_->add(physics(), def);
}

Result<BodyId> World::add(const ProxyDef& def) {
    return core_->add(physics(), def);
}

Result<JointId> World::add(const JointDef& def) {
    return core_->system<BodySystem>(ObjectKind::body).add(def);
}

Result<JointId> BodySystem::add(const JointDef& def) {
    Physics& physics = core().physics();
    Result<JointId> joint = physics.add(def);
    SUNDER_TRY(joint);
    const auto place = std::ranges::lower_bound(watched_, *joint, {}, &Watched::joint);
    const auto owner = [&](BodyId body) { return body ? owner_of(body, *physics.tag(body)) : ObjectId(); };
    watched_.insert(place, {*joint, owner(def.a), owner(def.b)});
    return joint;
}

bool BodySystem::contains(ObjectId object) const {
    const BodyId body = object.as<BodyId>();
    return core().physics().contains(body) && core().physics().tag(body)->owner == 0;
}

void BodySystem::remove(ObjectId object) {
    core().check(core().physics().remove(object.as<BodyId>()), object);
}

std::optional<AttachmentPlace> BodySystem::locate(const Attachment& attachment) const {
    return AttachmentPlace{attachment.object.as<BodyId>(), attachment.frame};
}

void BodySystem::before_step(float /*seconds*/) {
    if (watched_.size() <= tidy_above_) return;
    // Those that the game has removed are found gone now, and dropped once the step has told of any that broke.
    for (Watched& watched : watched_) watched.gone = !core().physics().contains(watched.joint);
}

void BodySystem::after_step(float /*seconds*/) {
    for (const JointBreak& broken : core().physics().report().broken_joints) {
        const auto found = std::ranges::lower_bound(watched_, broken.joint, {}, &Watched::joint);
        if (found == watched_.end() || found->joint != broken.joint) continue;
        core().emit({.type = EventType::joint_broke,
                     .object = found->a ? found->a : found->b,
                     .other = found->a ? found->b : ObjectId(),
                     .joint = broken.joint,
                     .point = broken.point,
                     .impulse = broken.force * core().step_seconds()});
        found->gone = true;
    }
    if (watched_.size() <= tidy_above_) return;
    std::erase_if(watched_, [](const Watched& watched) { return watched.gone; });
    tidy_above_ = 2 * watched_.size();
}

void BodySystem::transfer(Archive& archive) {
    watched_.resize(archive.count(watched_.size(), sizeof(JointId)));
    for (Watched& watched : watched_) archive(watched.joint, watched.a, watched.b, watched.gone);
}

}  // namespace sunder
