// Time: the systems and the physics take their turns, and what the physics found becomes events.
#include "core/errors.h"
#include "core/float_mode.h"
#include "core/saturate.h"
#include "physics/runaways.h"
#include "world/loads/loads.h"
#include "world/replication/replicator.h"

#include <algorithm>

namespace sunder {
namespace {

Contact reversed(Contact contact) {
    std::swap(contact.a, contact.b);
    contact.normal = -contact.normal;
    return contact;
}

void tell_owner(WorldCore& core, const Contact& contact) {
    if (contact.b.cosmetic && !contact.a.cosmetic) return;
    const ObjectId object = owner_of(contact.a.body, contact.a.tag);
    WorldSystem* system = core.find_system(object.kind);
    if (system != nullptr && system->contains(object)) system->on_contact(object, contact);
}

/// A large lump asks for every contact, to know what it lies on. Those that hardly close are no hits.
bool is_hit(const Contact& contact) {
    constexpr float least_speed = 1;
    const auto is_lump = [](const ContactSide& side) {
        return owner_of(side.body, side.tag).kind == ObjectKind::destructible;
    };
    return contact.speed >= least_speed || !(is_lump(contact.a) || is_lump(contact.b));
}

void report_hit(WorldCore& core, const Contact& contact) {
    // The materials are the physics' own already, so emit() need not look for them.
    core.coming_events().push_back({.type = EventType::hit,
                                    .object = owner_of(contact.a.body, contact.a.tag),
                                    .part = contact.a.tag.part,
                                    .other = owner_of(contact.b.body, contact.b.tag),
                                    .other_part = contact.b.tag.part,
                                    .body = contact.a.body,
                                    .point = contact.point,
                                    .normal = contact.normal,
                                    .speed = contact.speed,
                                    .impulse = contact.impulse,
                                    .material = contact.a.material,
                                    .time = core.time()});
}

void report_contacts(WorldCore& core) {
    core.rebounds().begin_step();
    for (const Contact& contact : core.physics().report().contacts) {
        if (is_hit(contact)) report_hit(core, contact);
        tell_owner(core, contact);
        tell_owner(core, reversed(contact));
    }
}

void report_overlaps(WorldCore& core) {
    for (const OverlapChange& change : core.physics().report().overlaps) {
        core.emit({.type = change.began ? EventType::overlap_begin : EventType::overlap_end,
                   .object = owner_of(change.a, change.tag_a),
                   .part = change.tag_a.part,
                   .other = owner_of(change.b, change.tag_b),
                   .other_part = change.tag_b.part,
                   .body = change.a});
    }
}

void begin_step(WorldCore& core) {
    core.feeds().before_step();
    core.replicator().before_step();
    for (const auto& system : core.systems()) system->before_step(core.step_seconds());
}

void report_trouble(WorldCore& core) {
    if (core.physics().report().contacts_dropped) {
        core.emit(
            {.type = EventType::warning,
             .message = text("contacts were dropped, so bodies may sink into each other: raise max_contacts from ",
                             core.def().physics.max_contacts)});
    }
    for (const BodyId body : runaways(core.physics())) {
        core.emit({.type = EventType::warning,
                   .object = owner_of(body, *core.physics().tag(body)),
                   .body = body,
                   .message = "a body ran out of the range of numbers and was stopped: look for an extreme mass, size, "
                              "force or distance"});
    }
}

void finish_step(WorldCore& core) {
    report_trouble(core);
    core.replicator().after_step();
    report_contacts(core);
    report_overlaps(core);
    core.loads().before_contacts();
    for (const auto& system : core.systems()) system->after_step(core.step_seconds());
    core.loads().after_step();
    core.feeds().after_step();
}

}  // namespace

Status World::step() {
    core_->unspent_seconds_ = 0;
    SUNDER_TRY(advance(1.0 / def().rate));
    core_->blend_ = 1;
    return {};
}

Result<std::uint32_t> World::advance(double frame_seconds) {
    const KeepSubnormals exact;
    if (def().physics.host != nullptr) {
        return invalid("the host steps its own Jolt system: call before_update() and after_update() round that");
    }
    SUNDER_TRY(require_not_negative("the length of a frame", frame_seconds));
    double& unspent = core_->unspent_seconds_;
    const double due = std::min((unspent + frame_seconds) * def().rate, 1e15);
    // Frames of exactly one step must not take none and then two, for a rounding error.
    const double whole = std::floor(due + 1e-5);
    const double rest = std::max(due - whole, 0.0);
    const auto steps = saturate_to_int<std::uint32_t>(whole, 0, def().max_steps);
    unspent = rest / def().rate;
    for (std::uint32_t i = 0; i < steps; ++i) {
        begin_step(*core_);
        SUNDER_TRY(physics().step(core_->step_seconds()));
        ++core_->step_count_;
        finish_step(*core_);
    }
    core_->blend_ = static_cast<float>(rest);
    core_->events_.swap(core_->coming_events_);
    core_->coming_events_.clear();
    return steps;
}

Status World::before_update() {
    const KeepSubnormals exact;
    if (def().physics.host == nullptr) return invalid("this world has a Jolt system of its own: call step()");
    if (core_->updating_) return invalid("before_update() was called twice: call after_update() in between");
    begin_step(*core_);
    SUNDER_TRY(physics().before_update(core_->step_seconds()));
    core_->updating_ = true;
    return {};
}

void World::after_update() {
    const KeepSubnormals exact;
    if (!std::exchange(core_->updating_, false)) return;
    physics().after_update();
    ++core_->step_count_;
    finish_step(*core_);
    core_->blend_ = 1;
    core_->events_.swap(core_->coming_events_);
    core_->coming_events_.clear();
}

float World::blend() const {
    return core_->blend();
}

Status World::set_blend(float blend) {
    SUNDER_TRY(require_between("the blend between two steps", blend, 0, 1));
    core_->blend_ = blend;
    return {};
}

Result<Pose> World::interpolated_pose(BodyId body) const {
    return physics().interpolated_pose(body, blend());
}

std::uint64_t World::step_count() const {
    return core_->step_count();
}

double World::time() const {
    return core_->time();
}

std::span<const Event> World::events() const {
    return core_->events_;
}

}  // namespace sunder
