// One step: the work before and after Jolt's update.
#include "core/errors.h"
#include "core/float_mode.h"
#include "physics/barriers.h"
#include "physics/body_states.h"
#include "physics/hooks.h"
#include "physics/host_adapter.h"
#include "physics/query_matcher.h"
#include "physics/runaways.h"

#include <chrono>

namespace sunder {
namespace {

void empty(StepReport& report) {
    report.contacts.clear();
    report.overlaps.clear();
    report.broken_joints.clear();
    report.moved.clear();
    report.woke.clear();
    report.fell_asleep.clear();
    report.contacts_dropped = false;
    report.solver_seconds = 0;
}

/// A host may have put back any body that has moved. Those that are awake now, or were after the last step, are cheap
/// to look at.
void follow_hosts_moves(Physics::Data& data) {
    for (const std::span<const BodyId> ids :
         {data.awake_bodies.awake_after_last_step(), data.awake_bodies.recall_awake()}) {
        data.bodies.for_live(ids, [&](BodyId id, BodyRecord& record) { follow_host(data, id, record); });
    }
}

auto order_of(const Contact& contact) {
    return std::tie(contact.a.body, contact.b.body, contact.a.shape, contact.b.shape, contact.speed, contact.impulse,
                    contact.point.x, contact.point.y, contact.point.z, contact.normal.x, contact.normal.y);
}

/// Lists the bodies that moved and still have their state, keeps them out of the ground, and notes where they are.
void take_poses(Physics::Data& data) {
    data.runaways.clear();
    data.stepped.clear();
    const float seen_gap = data.system->GetPhysicsSettings().mSpeculativeContactDistance;
    data.bodies.for_live(data.report.moved, [&](BodyId id, BodyRecord& record) {
        if (record.body == nullptr) return;
        data.stepped.push_back(id);
        stop_if_runaway(data, id, record);
        record.headroom = seen_gap;
    });
    for (const Touch& touch : data.touches.all()) {
        const BodyRecord* other = data.bodies.find(touch.other);
        if (touch.other_mass != infinity || (other != nullptr && other->motion == Motion::dynamic)) continue;
        float& headroom = data.bodies.find(touch.body)->headroom;
        headroom = std::min(headroom, -touch.depth);
    }
    data.ballast.weigh(data.stepped, data.touches.all());
    data.bodies.for_live(data.stepped, [&](BodyId id, BodyRecord& record) {
        if (record.motion == Motion::dynamic) stop_at_barriers(data, id, record);
        record.previous_pose = record.pose;
        record.pose = {plain(record.body->GetPosition()), plain(record.body->GetRotation())};
        record.moved_in_step = data.steps;
    });
}

void report_overlaps(Physics::Data& data) {
    data.overlaps.note_moves(data.report.moved);
    data.overlaps.update(data.report);
    if (!data.overlaps.has_sensors()) return;
    for (const BodyId id : data.report.moved) {
        const BodyRecord* record = data.bodies.find(id);
        if (record == nullptr || !record->properties.continuous || record->properties.cosmetic) continue;
        if (answers_queries(record->collision.mode)) report_crossings(data, id, *record);
    }
}

}  // namespace

Status Physics::before_update(float seconds) {
    Data& data = *data_;
    SUNDER_TRY(require_between("the length of a step", seconds, 1e-6, 1));
    if (data.updating) return invalid("before_update() was called twice: call after_update() in between");
    empty(data.report);
    data.joints.begin_step(data.report);
    data.step_seconds = seconds;
    if (data.host_adapter) follow_hosts_moves(data);
    data.targets.follow(seconds);
    data.overlaps.update(data.report);
    data.volumes.apply(data.overlaps.pairs(), seconds);
    const std::span<const BodyId> awake = data.awake_bodies.begin_step();
    data.proxies.before_update(*this, awake);
    data.sleep_manager.begin_step(data.steps + 1, awake, seconds);
    data.touches.clear();
    if (data.protects_owned_bodies) data.load_recorder.begin_step(data.system, data.bodies);
    data.hooks->install();
    data.updating = true;
    return {};
}

void Physics::after_update() {
    Data& data = *data_;
    if (!std::exchange(data.updating, false)) return;
    data.hooks->uninstall();
    data.sleep_manager.unpin();
    data.ballast.remove_ballast();
    if (data.host_adapter) data.host_adapter->after_update();
    ++data.steps;
    data.system.note_update();
    std::erase_if(data.report.contacts, [](const Contact& contact) {
        return !is_finite(contact.point) || !is_finite(contact.normal) ||
               !std::isfinite(contact.speed + contact.impulse);
    });
    std::ranges::sort(data.report.contacts,
                      [](const Contact& a, const Contact& b) { return order_of(a) < order_of(b); });
    data.awake_bodies.report_moves(data.report);
    take_poses(data);
    data.sleep_manager.end_step(data.stepped, data.touches.all(), data.step_seconds);
    data.awake_bodies.end_step(data.report);
    data.system.unsettled = !data.report.moved.empty();
    data.proxies.after_update(*this, data.report.moved);
    data.joints.break_overloaded(data.report);
    report_overlaps(data);
}

Status Physics::step(float seconds) {
    const KeepSubnormals exact;
    Data& data = *data_;
    if (data.host_adapter)
        return invalid("the host steps its own Jolt system: call before_update() and after_update() round that");
    SUNDER_TRY(before_update(seconds));
    const std::uint32_t awake = awake_count();
    if (data.system.unsettled || awake > 0) {
        Executor* executor = awake >= tuning.least_bodies_for_threads ? data.def.executor : nullptr;
        data.sleep_manager.pin();
        data.ballast.take_on(data.awake_bodies.awake_before_step());
        data.ballast.take_on(data.sleep_manager.frozen());
        const auto start = std::chrono::steady_clock::now();
        data.report.contacts_dropped = !data.system.update(seconds, executor);
        data.report.solver_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    after_update();
    return {};
}

const StepReport& Physics::report() const {
    return data_->report;
}

}  // namespace sunder
