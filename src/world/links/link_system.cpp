#include "world/links/link_system.h"

#include "core/errors.h"
#include "physics/checks.h"
#include "physics/transfer.h"

#include <algorithm>

namespace sunder {
namespace {

Error stale_link() {
    return fail(ErrorCode::stale_id, "the link id is stale: the link was removed, or never added");
}

JointDef joint_between(const LinkDef& def, const AttachmentPlace& a, const AttachmentPlace& b) {
    return {a.body,          b.body,           normalized(a.local), normalized(b.local), def.kind,
            def.break_force, def.break_torque, def.collide,         def.iterations};
}

}  // namespace

Links& World::links() {
    return core_->system<LinkSystem>(ObjectKind::link).calls();
}

const Links& World::links() const {
    return core_->system<LinkSystem>(ObjectKind::link).calls();
}

Result<LinkId> World::add(const LinkDef& def) {
    return core_->add(core_->system<LinkSystem>(ObjectKind::link), def);
}

bool Links::holds(LinkId link) const {
    const auto* found = system_.links_.find(link);
    return found != nullptr && found->holds;
}

Result<JointState> Links::state(LinkId link) const {
    const auto* found = system_.links_.find(link);
    if (found == nullptr) return stale_link();
    const Physics& physics = system_.core().physics();
    return physics.contains(found->joint) ? physics.state(found->joint) : JointState{};
}

Status Links::set_kind(LinkId link, const JointKind& kind) {
    auto* found = system_.links_.find(link);
    if (found == nullptr) return stale_link();
    SUNDER_TRY(check(kind));
    found->def.kind = kind;
    return {};
}

Result<LinkId> LinkSystem::add(const LinkDef& def) {
    Link link{def};
    for (Attachment* end : {&link.def.a, &link.def.b}) {
        const Result<Attachment> pinned = core().pinned(*end);
        SUNDER_TRY(pinned);
        SUNDER_TRY(check_pose("a link's frame", end->frame));
        *end = *pinned;
    }
    if (!def.a.object && !def.b.object) return invalid("a link needs an object at one end at least");
    SUNDER_TRY(check(joint_between(def, {}, {})));
    const LinkId id = links_.add(link);
    follow(id, *links_.find(id));
    return id;
}

void LinkSystem::remove_joint(Link& link) {
    const JointId joint = std::exchange(link.joint, {});
    if (core().physics().contains(joint)) core().check(core().physics().remove(joint));
}

void LinkSystem::remove(ObjectId object) {
    remove_joint(*links_.find(object.as<LinkId>()));
    links_.remove(object.as<LinkId>());
}

void LinkSystem::let_go(Link& link, Event event) {
    remove_joint(link);
    link.holds = false;
    core().emit(std::move(event));
}

void LinkSystem::snap(LinkId id, Link& link) {
    const auto place = core().locate(link.def.b);
    link.snapped = true;
    let_go(link, {.type = EventType::joint_broke,
                  .object = id,
                  .other = link.def.b.object,
                  .other_part = link.def.b.part,
                  .joint = link.joint,
                  .point = place ? place->world.position : Vec3(0)});
}

void LinkSystem::follow(LinkId id, Link& link) {
    if (!link.holds) return;
    const auto a = core().locate(link.def.a);
    const auto b = core().locate(link.def.b);
    if (!a || !b) {
        const Attachment& lost = a ? link.def.b : link.def.a;
        let_go(link, {.type = EventType::detached, .object = id, .other = lost.object, .other_part = lost.part});
        return;
    }
    Physics& physics = core().physics();
    JointDef joint = joint_between(link.def, *a, *b);
    if (!core().decides()) joint.break_force = joint.break_torque = infinity;
    if (a->body == b->body) {
        remove_joint(link);
    } else if (physics.contains(link.joint)) {
        core().check(physics.set_joint(link.joint, joint), id);
    } else if (const Result<JointId> added = physics.add(joint); core().check(added, id)) {
        link.joint = *added;
    }
}

void LinkSystem::before_step(float /*seconds*/) {
    links_.for_each([&](LinkId id, Link& link) { follow(id, link); });
}

void LinkSystem::after_step(float /*seconds*/) {
    // A joint that went with its body was replaced before the step, so one that is listed here was overloaded.
    const std::vector<JointBreak>& broken = core().physics().report().broken_joints;
    if (broken.empty()) return;
    links_.for_each([&](LinkId id, Link& link) {
        if (std::ranges::find(broken, link.joint, &JointBreak::joint) == broken.end()) return;
        core().record_bytes(id, {});
        snap(id, link);
    });
}

Status LinkSystem::apply_record(ObjectId object, Archive& record) {
    if (!record.at_end()) return fail(ErrorCode::bad_data, "the record is not that of a link");
    Link& link = *links_.find(object.as<LinkId>());
    if (link.holds) snap(object.as<LinkId>(), link);
    link.snapped = true;
    return {};
}

std::vector<Attachment> LinkSystem::home(ObjectId object) const {
    const LinkDef& def = links_.find(object.as<LinkId>())->def;
    return {def.a, def.b};
}

SharedBytes LinkSystem::write_damage(ObjectId object, Archive& archive, bool /*lasting*/) {
    if (bool snapped = links_.find(object.as<LinkId>())->snapped) archive(snapped);
    return nullptr;
}

Result<DamageLoader> LinkSystem::read_damage(ObjectId object, Archive& archive, const SharedBytes& /*asset*/) {
    bool snapped = false;
    if (!archive.at_end()) archive(snapped);
    return DamageLoader([this, snapped, id = object.as<LinkId>()] {
        Link& link = *links_.find(id);
        if (snapped && link.holds) snap(id, link);
        link.snapped = snapped;
        link.holds = !snapped;
    });
}

void LinkSystem::visit_attachments(const std::function<void(Attachment&)>& visit) {
    links_.for_each([&](LinkId /*id*/, Link& link) {
        visit(link.def.a);
        visit(link.def.b);
    });
}

void LinkSystem::hash(Hasher& hasher) const {
    links_.for_each([&](LinkId id, const Link& link) { hasher.add(id, link.holds); });
}

void LinkSystem::transfer(Archive& archive) {
    links_.transfer_with(archive, [&](Link& link) {
        LinkDef& def = link.def;
        archive(def.a, def.b, def.kind, def.break_force, def.break_torque, def.collide, def.iterations, link.joint,
                link.holds);
        if (archive.version() == 1) link.snapped = !link.holds;
        if (archive.version() != 1) archive(link.snapped);
    });
}

}  // namespace sunder
