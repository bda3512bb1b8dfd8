#include "physics/sleep_manager.h"

#include "core/portable_math.h"
#include "core/saturate.h"
#include "core/sort_unique.h"

namespace sunder {
namespace {

/// A fall from a fine balance starts slowly, but soon gathers speed. What only trembles is given up on in time.
bool may_yet_topple(const BodyRecord& record, float seconds) {
    const float slow = record.sleep_state.slow_seconds;
    const float way =
        travel_between(record.previous_pose, record.pose, record.form.mass.center, radius_of(*record.body));
    return record.sleep_state.calm_seconds < tuning.lone_calm_seconds ||
           way > tuning.jitter_speed * slow * slow * seconds;
}

void prefetch_sleep(const BodyRecord& record) {
    prefetch_motion(record);
    prefetch(&record.sleep_state, sizeof(SleepState));
    if (record.motion != Motion::dynamic) return;
    prefetch(&record.joints, 1);
    prefetch(&record.form.mass.center, 1);
}

}  // namespace

void SleepManager::freeze(BodyId id, BodyRecord& record) {
    system_.interface().DeactivateBody(record.body->GetID());
    record.sleep_state.anchor = record.pose;
    record.sleep_state.calm_seconds = 0;
    record.sleep_state.frozen = true;
    if (!std::exchange(record.sleep_state.listed, true)) frozen_.push_back(id);
    frozen_bounds_.include(plain(record.body->GetWorldSpaceBounds()));
}

void SleepManager::list_frozen() {
    frozen_.clear();
    frozen_bounds_ = {};
    bodies_.for_each([&](BodyId id, BodyRecord& record) {
        record.sleep_state.listed = record.sleep_state.frozen && record.body != nullptr;
        if (!record.sleep_state.listed) return;
        frozen_.push_back(id);
        frozen_bounds_.include(plain(record.body->GetWorldSpaceBounds()));
    });
}

/// With all that is joined to it. Jolt wakes those.
void SleepManager::thaw(BodyRecord& record) {
    if (!std::exchange(record.sleep_state.frozen, false)) return;
    for (const BodyId id : record.tied) {
        if (BodyRecord* other = bodies_.find(id)) thaw(*other);
    }
}

// Before the update

void SleepManager::begin_step(std::uint64_t step, std::span<const BodyId> awake, float seconds) {
    step_ = step;
    if (!frozen_.empty()) {
        for (const BodyId id : awake) thaw(*bodies_.find(id));
    }
    const auto is_frozen = [&](BodyId id) {
        return bodies_.find(id) != nullptr && bodies_.find(id)->sleep_state.frozen;
    };
    const auto frozen = static_cast<float>(std::ranges::count_if(frozen_, is_frozen));
    const auto stirring = static_cast<float>(awake.size());
    // The frozen count too, or a great heap would settle only until it was no crowd, and then churn.
    const float crowds = std::min((stirring + frozen) / tuning.least_crowd, stirring / tuning.least_awake_in_a_crowd);
    crowding_ = std::clamp(crowds - 1, 0.0F, 1.0F);
    burial_speed_ = tuning.burial_speed * std::clamp(stirring / tuning.least_avalanche - 1, 0.0F, 1.0F);
    burial_start_ = step_ - std::min(saturate_to_int<std::uint64_t>(tuning.burial_seconds / seconds), step_);
    if (frozen == 0) return;
    for (const BodyId id : awake) free_round(*bodies_.find(id)->body, bodies_.find(id), seconds);
    if (system_.host() == nullptr) return;
    system_->GetActiveBodies(JPH::EBodyType::RigidBody, active_);
    for (const JPH::BodyID& id : active_) {
        const JPH::Body* body = system_.find(id);
        if (body != nullptr && !bodies_.owns(*body) && !body->IsSensor()) free_round(*body, nullptr, seconds);
    }
}

void SleepManager::free_round(const JPH::Body& mover, const BodyRecord* record, float seconds) {
    if (record != nullptr && !simulates(record->collision.mode)) return;
    const float speed = speed_of(mover);
    const bool dynamic = mover.IsDynamic();
    // A player or a vehicle may push hard and yet stand still.
    const auto is_pushed = [&] {
        const Vec3 passive = record->sleep_state.pulled_in == step_ ? record->sleep_state.cable_force : Vec3(0);
        return glm::distance(plain(mover.GetAccumulatedForce()), passive) >
               record->form.mass.mass * tuning.driving_acceleration;
    };
    const bool driven = dynamic && (record == nullptr || !record->properties.can_sleep ||
                                    proxies_.contains(bodies_.id_of(mover)) || is_pushed());
    if (!driven && speed <= (dynamic ? tuning.pushing_speed : 0)) return;

    // It can shove a row of lumps that weighs about as much as it does. The rest of the heap is a wall to it.
    Aabb way = plain(mover.GetWorldSpaceBounds());
    const float mass = dynamic ? 1 / mover.GetMotionProperties()->GetInverseMass() : infinity;
    const float momentum = mass * (driven ? std::max(speed, tuning.driven_speed) : speed);
    const bool shoves = driven || !dynamic || (record->tag.owner == 0 && momentum > tuning.shoving_momentum);
    const float depth = dynamic ? portable::cbrt(mass / tuning.heap_density) : glm::length(way.size());
    way = way.grown(speed * seconds + tuning.wake_reach + (shoves ? std::min(depth, tuning.deepest_shove) : 0));
    if (record == nullptr && !way.overlaps(frozen_bounds_)) return;
    const bool is_rubble = !shoves && record->tag.owner != 0;
    const float yielding_speed = tuning.yielding_speed * (is_rubble ? 1 + tuning.crowd_momentum_scale * crowding_ : 1);
    const bool cosmetic = record != nullptr && record->properties.cosmetic;
    system_.for_bodies_in(way, [&](const JPH::Body& body) {
        BodyRecord* near = body.IsDynamic() && bodies_.owns(body) ? bodies_.find(bodies_.id_of(body)) : nullptr;
        if (near == nullptr || near == record || (cosmetic && !near->properties.cosmetic)) return;
        if (momentum > near->form.mass.mass * yielding_speed) near->sleep_state.disturbed_in = step_;
    });
}

void SleepManager::pin() {
    std::erase_if(frozen_, [&](BodyId id) {
        BodyRecord* record = bodies_.find(id);
        if (record == nullptr) return true;
        JPH::Body* body = record->body;
        SleepState& sleep_state = record->sleep_state;
        sleep_state.frozen = sleep_state.frozen && body != nullptr && body->IsDynamic() && !body->IsActive();
        if (sleep_state.frozen && sleep_state.disturbed_in != step_) {
            body->SetMotionType(JPH::EMotionType::Static);
            record->solved_mass = infinity;
            record->starts_cold = false;
            pinned_.push_back(body);
        }
        sleep_state.listed = sleep_state.frozen;
        return !sleep_state.frozen;
    });
    if (frozen_.empty()) frozen_bounds_ = {};
}

void SleepManager::unpin() {
    for (JPH::Body* body : pinned_) body->SetMotionType(JPH::EMotionType::Dynamic);
    pinned_.clear();
}

// After it

void SleepManager::time_calm(BodyRecord& record, float seconds) const {
    SleepState& sleep_state = record.sleep_state;
    const float radius = radius_of(*record.body);
    // What floats or flies may be slow and yet go on for ever.
    const bool borne = sleep_state.borne_in == step_ || !record.joints.empty();
    sleep_state.slow_seconds =
        borne && speed_of(*record.body) < tuning.slow_speed ? sleep_state.slow_seconds + seconds : 0;
    const JPH::Vec3 gravity = system_->GetGravity();
    if (record.body->GetLinearVelocity().Dot(gravity) > tuning.falling_speed * gravity.Length())
        sleep_state.fell_in = step_;
    const float strict = std::clamp(tuning.calm_share * radius, tuning.slop, tuning.calm_distance);
    const float haste = record.joints.empty() ? 1 + tuning.crowd_tolerance_scale * crowding_ : 1;
    const float tolerance = haste * std::min(strict * (1 + sleep_state.slow_seconds / tuning.tolerance_growth_seconds),
                                             tuning.most_tolerance_scale * tuning.calm_distance);
    const Vec3& center = record.form.mass.center;
    const float way = travel_between(sleep_state.anchor, record.pose, center, radius);
    const bool strayed = way > tolerance;
    const Vec3 shift = record.pose.apply(center) - sleep_state.anchor.apply(center);
    if (glm::length(shift) > std::min(tolerance, tuning.calm_distance)) sleep_state.shifted_in = step_;
    if (strayed || travel_between(record.previous_pose, record.pose, center, radius) > tolerance / 2) {
        sleep_state.stirred_in = step_;
    }
    if (!record.body->IsActive()) sleep_state.anchor = record.pose;
    sleep_state.calm_seconds = strayed || !borne || !record.body->IsActive() ? 0 : sleep_state.calm_seconds + seconds;
    if (!strayed) return;
    sleep_state.anchor = record.pose;
    // Jolt allows any body a centimetre and a half, in which a shard can be half way to toppling.
    if (record.tag.owner != 0 && record.joints.empty()) record.body->ResetSleepTimer();
}

void SleepManager::note_place(const Touch& touch) {
    SleepState& sleep_state = bodies_.find(touch.body)->sleep_state;
    if (touch.rise != 0) sleep_state.borne_in = step_;
    if (burial_speed_ == 0 || touch.depth < -tuning.resting_gap) return;
    const BodyRecord* other = bodies_.find(touch.other);
    const bool firm = other != nullptr && (other->sleep_state.frozen || other->motion == Motion::fixed);
    if (firm && touch.rise < -0.5F) sleep_state.grounded_in = step_;
    if (touch.rise > tuning.least_upward) sleep_state.covered_in = step_;
}

/// Real rubble crushes and interlocks as it lands under more, and goes no further. Rigid lumps would churn for seconds.
bool SleepManager::is_buried(const BodyRecord& record) const {
    return record.sleep_state.grounded_in == step_ && record.sleep_state.covered_in == step_ && record.tag.owner != 0 &&
           record.joints.empty() && record.sleep_state.fell_in > burial_start_ &&
           speed_of(*record.body) < burial_speed_;
}

void SleepManager::feel(const Touch& touch) {
    BodyRecord& record = *bodies_.find(touch.body);
    const BodyRecord* other = bodies_.find(touch.other);
    const bool other_is_frozen = other != nullptr && other->sleep_state.frozen;
    if (other_is_frozen && record.body->IsActive() && !record.sleep_state.frozen) island_of(record).on_frozen = true;
    if (other_is_frozen || (other != nullptr && other->motion == Motion::fixed)) return;
    if (other == nullptr || other->motion == Motion::kinematic) {
        const JPH::Body* mover = bodies_.jolt_body(touch.other);
        if (mover != nullptr && speed_of(*mover) > 0) record.sleep_state.disturbed_in = step_;
        return;
    }

    if (other->tag.owner != 0 && is_buried(record)) return;

    const float ratio = other->form.mass.mass / record.form.mass.mass;
    const bool counts = ratio * tuning.negligible_mass_ratio > 1 || speed_of(*other->body) > tuning.pushing_speed / 2;
    // A support that only trembles must not wake what it bears, which would tremble in turn. One that sinks away must.
    const bool sinks_away = record.sleep_state.frozen && other->sleep_state.shifted_in == step_ && touch.rise < -0.5F &&
                            touch.depth < -tuning.calm_distance;
    // One that falls is out of the contact's reach within a few steps.
    const JPH::Vec3 gravity = system_->GetGravity();
    const bool falls_away = record.sleep_state.frozen && touch.rise < -tuning.least_upward &&
                            touch.depth < -tuning.resting_gap &&
                            other->body->GetLinearVelocity().Dot(gravity) > tuning.dropping_speed * gravity.Length();
    const bool moved = other->sleep_state.stirred_in == step_ || sinks_away || falls_away;
    const bool lost_support = touch.rise < tuning.least_upward && moved && counts;
    // A chip that is static would wedge a slab that it only lies on or against.
    // Joined bodies rest together, so there the heavy one may be waiting for the light one.
    const float wedged_ratio = tuning.most_mass_ratio * (1 + tuning.crowd_momentum_scale * crowding_);
    const bool in_the_way = touch.rise < 0.5F && ratio > wedged_ratio &&
                            (record.joints.empty() || other->sleep_state.calm_seconds < tuning.calm_seconds);
    if (!lost_support && !in_the_way) return;
    record.sleep_state.disturbed_in = step_;
    if (record.sleep_state.frozen) ready_.push_back(touch.body);
}

/// Contacts do not lead to all of a heap on a lift that goes down: a lump may have frozen just clear of its neighbours.
void SleepManager::wake_over(const BodyRecord& lift) {
    if (lift.motion != Motion::kinematic || lift.tag.owner != 0) return;
    const JPH::Vec3 down = system_->GetGravity();
    if (!simulates(lift.collision.mode) || lift.body->GetLinearVelocity().Dot(down) <= 0) return;
    const Aabb bounds = plain(lift.body->GetWorldSpaceBounds());
    const float reach = std::min(glm::length(bounds.size()) / 2, tuning.deepest_shove);
    system_.for_bodies_in(bounds.grown(reach), [&](const JPH::Body& body) {
        const BodyRecord* near = bodies_.record_of(body);
        const JPH::Vec3 offset(body.GetCenterOfMassPosition() - lift.body->GetCenterOfMassPosition());
        const bool rests = near != nullptr && body.IsDynamic() && !body.IsActive();
        if (rests && offset.Dot(down) < 0) ready_.push_back(bodies_.id_of(body));
    });
}

bool SleepManager::is_ready(BodyId id, const BodyRecord& record) const {
    return record.motion == Motion::dynamic && record.body != nullptr && record.properties.can_sleep &&
           (record.sleep_state.calm_seconds >= tuning.calm_seconds || is_buried(record)) &&
           record.sleep_state.disturbed_in != step_ && !proxies_.contains(id);
}

/// Fills `group_` with the body and all that is joined to it. False if any of those must stay awake.
bool SleepManager::gather_ready_joints(BodyId id) {
    group_.assign(1, id);
    for (std::size_t i = 0; i < group_.size(); ++i) {
        const BodyRecord* record = bodies_.find(group_[i]);
        if (record == nullptr || !is_ready(group_[i], *record)) return false;
        for (const BodyId other : record->tied) {
            if (std::ranges::count(group_, other) == 0) group_.push_back(other);
        }
        if (group_.size() > tuning.largest_frozen_rig) return false;
    }
    return true;
}

SleepManager::Island& SleepManager::island_of(const BodyRecord& record) {
    const std::size_t index = record.body->GetMotionProperties()->GetIslandIndexInternal();
    return islands_[std::min(index, islands_.size() - 1)];
}

void SleepManager::end_step(std::span<const BodyId> moved, std::span<const Touch> touches, float seconds) {
    if (moved.empty()) return;
    islands_.resize(system_->GetNumActiveBodies(JPH::EBodyType::RigidBody) + moved.size() + 1);
    std::ranges::fill(islands_, Island());
    for (const Touch& touch : touches) note_place(touch);
    ready_.clear();
    bodies_.for_live(moved, prefetch_sleep, [&](BodyId /*id*/, BodyRecord& record) {
        thaw(record);
        if (record.motion == Motion::dynamic) time_calm(record, seconds);
        wake_over(record);
    });
    for (const Touch& touch : touches) feel(touch);
    sort_unique(ready_);
    for (const BodyId id : ready_) system_.interface().ActivateBody(bodies_.find(id)->body->GetID());

    ready_.clear();
    bodies_.for_live(moved, prefetch_sleep, [&](BodyId id, const BodyRecord& record) {
        if (!record.body->IsActive()) return;
        Island& island = island_of(record);
        const bool ready = gather_ready_joints(id);
        ++island.bodies;
        island.has_others = island.has_others || record.tag.owner == 0;
        island.stirs = island.stirs || !ready;
        if (ready) ready_.push_back(id);
    });
    for (const BodyId id : ready_) {
        BodyRecord& record = *bodies_.find(id);
        const Island& island = island_of(record);
        const bool is_heap = island.on_frozen || island.bodies >= tuning.least_heap;
        if (!is_heap && island.has_others) continue;
        if (!is_heap && island.bodies == 1 && may_yet_topple(record, seconds)) {
            record.body->ResetSleepTimer();
            continue;
        }
        freeze(id, record);
        // What is calm all through may as well wake as a whole, which is exact.
        record.sleep_state.frozen = island.stirs || island.on_frozen;
    }
}

}  // namespace sunder
