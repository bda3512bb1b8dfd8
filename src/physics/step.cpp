// One step: the work before and after Jolt's update.
#include "core/errors.h"
#include "physics/guest.h"
#include "physics/hooks.h"
#include "physics/runaways.h"
#include "physics/system.h"

#include <chrono>
#include <iterator>

namespace sunder {
namespace {

/// With fewer bodies awake, waking other threads costs more than it saves.
constexpr std::uint32_t least_bodies_for_threads = 24;

void clear(StepReport& report) {
    report.contacts.clear();
    report.overlaps.clear();
    report.broken_joints.clear();
    report.moved.clear();
    report.woke.clear();
    report.fell_asleep.clear();
    report.contacts_dropped = false;
    report.solver_seconds = 0;
}

/// Calls `visit(id, record)` for those that still exist. Thousands of bodies do not stay in the cache from one step
/// to the next, so they are fetched a batch at a time.
template <class Visit>
void for_live_bodies(Physics::Data& data, std::span<const BodyId> ids, Visit visit) {
    constexpr std::size_t batch = 32;
    std::array<BodyRecord*, batch> records{};
    for (std::size_t first = 0; first < ids.size(); first += batch) {
        const std::size_t count = std::min(batch, ids.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            records[i] = data.bodies.find(ids[first + i]);
            if (records[i] != nullptr) prefetch_motion(*records[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (records[i] != nullptr) visit(ids[first + i], *records[i]);
        }
    }
}

/// A host may have put back any body that has moved. Those that are awake now, or were after the last step, are cheap
/// to look at.
void follow_host(Physics::Data& data) {
    data.recall_awake(data.awake_before);
    for (const std::vector<BodyId>* ids : {&data.awake, &data.awake_before}) {
        for_live_bodies(data, *ids, [&](BodyId id, BodyRecord& record) { data.follow_host(id, record); });
    }
}

/// Stops the kinematic bodies that have arrived, and sets off those that have a target.
void follow_targets(Physics::Data& data) {
    for (const BodyId id : data.arrived) {
        const BodyRecord* record = data.bodies.find(id);
        if (record != nullptr && !record->target && record->body != nullptr && record->motion == Motion::kinematic) {
            record->body->ResetMotion();
        }
    }
    data.arrived.clear();
    for_live_bodies(data, data.targeted, [&](BodyId id, BodyRecord& record) {
        const std::optional<Pose> target = std::exchange(record.target, std::nullopt);
        if (!target || record.body == nullptr || record.motion == Motion::fixed) return;
        JPH::Body& body = *record.body;
        if (record.motion == Motion::kinematic) data.arrived.push_back(id);
        // Rounding must not keep a body that is already there awake.
        if (*target == record.pose && record.motion == Motion::kinematic) return body.ResetMotion();
        body.MoveKinematic(jolt_point(target->position), jolt(target->rotation), data.step_seconds);
        if (body.IsActive() || !body.IsInBroadPhase()) return;
        if (!body.GetLinearVelocity().IsNearZero() || !body.GetAngularVelocity().IsNearZero()) {
            data.interface().ActivateBody(body.GetID());
        }
    });
    data.targeted.clear();
}

auto order_of(const Contact& contact) {
    return std::tie(contact.a.body, contact.b.body, contact.a.shape, contact.b.shape, contact.speed, contact.impulse,
                    contact.point.x, contact.point.y, contact.point.z, contact.normal.x, contact.normal.y);
}

void report_sleep(Physics::Data& data) {
    StepReport& report = data.report;
    data.recall_awake(data.awake_after);
    std::ranges::set_union(data.awake_before, data.awake_after, std::back_inserter(report.moved));
    std::ranges::set_difference(report.moved, data.awake, std::back_inserter(report.woke));

    data.awake_before.clear();
    std::ranges::set_union(data.awake, report.moved, std::back_inserter(data.awake_before));
    std::ranges::set_difference(data.awake_before, data.awake_after, std::back_inserter(report.fell_asleep));
    std::erase_if(report.fell_asleep, [&](BodyId id) { return data.bodies.find(id) == nullptr; });
    data.awake.swap(data.awake_after);
}

void report_overlaps(Physics::Data& data) {
    if (data.sensors.empty()) return data.update_overlaps();
    data.changed.insert(data.changed.end(), data.report.moved.begin(), data.report.moved.end());
    // Nothing tells when a host moves its own bodies.
    if (data.guest) data.changed.insert(data.changed.end(), data.sensors.begin(), data.sensors.end());
    data.update_overlaps();
    for (const BodyId id : data.report.moved) {
        const BodyRecord* record = data.bodies.find(id);
        if (record == nullptr || !record->properties.continuous || record->properties.cosmetic) continue;
        if (answers_queries(record->collision.mode)) data.report_crossings(id, *record);
    }
}

}  // namespace

Status Physics::before_update(float seconds) {
    Data& data = *data_;
    SUNDER_TRY(require_between("the length of a step", seconds, 1e-6, 1));
    if (data.updating) return invalid("before_update() was called twice: call after_update() in between");
    clear(data.report);
    data.report.broken_joints.swap(data.lost_joints);
    data.disturbed_before.swap(data.disturbed);
    data.disturbed.clear();
    data.step_seconds = seconds;
    if (data.guest) follow_host(data);
    follow_targets(data);
    data.update_overlaps();
    data.apply_volumes();
    data.recall_awake(data.awake_before);
    data.proxies.before_update(*this, data.awake_before);
    data.hooks->install();
    data.updating = true;
    return {};
}

void Physics::after_update() {
    Data& data = *data_;
    if (!std::exchange(data.updating, false)) return;
    data.hooks->uninstall();
    if (data.guest) data.guest->after_update();
    ++data.steps;
    data.tree_changes = 0;
    std::erase_if(data.report.contacts, [](const Contact& contact) {
        return !is_finite(contact.point) || !is_finite(contact.normal) ||
               !std::isfinite(contact.speed + contact.impulse);
    });
    std::ranges::sort(data.report.contacts,
                      [](const Contact& a, const Contact& b) { return order_of(a) < order_of(b); });
    report_sleep(data);
    data.runaways.clear();
    for_live_bodies(data, data.report.moved, [&](BodyId id, BodyRecord& record) {
        if (record.body == nullptr) return;
        stop_if_runaway(data, id, record);
        record.previous_pose = record.pose;
        record.pose = {plain(record.body->GetPosition()), plain(record.body->GetRotation())};
        record.moved_in_step = data.steps;
    });
    data.unsettled = !data.report.moved.empty();
    data.proxies.after_update(*this, data.report.moved);
    data.break_overloaded_joints();
    report_overlaps(data);
}

Status Physics::step(float seconds) {
    Data& data = *data_;
    if (!data.own)
        return invalid("the host steps its own Jolt system: call before_update() and after_update() round that");
    SUNDER_TRY(before_update(seconds));
    if (data.unsettled || !data.awake_before.empty()) {
        OwnSystem& own = *data.own;
        own.jobs.use(data.awake_before.size() >= least_bodies_for_threads ? data.def.executor : nullptr);
        const auto start = std::chrono::steady_clock::now();
        const JPH::EPhysicsUpdateError error = own.system.Update(seconds, 1, &own.allocator, &own.jobs);
        data.report.solver_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        data.report.contacts_dropped = error != JPH::EPhysicsUpdateError::None;
    }
    after_update();
    return {};
}

const StepReport& Physics::report() const {
    return data_->report;
}

}  // namespace sunder
