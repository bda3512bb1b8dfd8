#include "physics/awake_bodies.h"

#include <bit>
#include <iterator>

namespace sunder {

void AwakeBodies::wake_in(const Aabb& box) {
    disturbed_.push_back(box);
    jolt_ids_.clear();
    system_.for_bodies_in(box, [&](const JPH::Body& body) {
        if (body.IsDynamic() && !body.IsActive()) jolt_ids_.push_back(body.GetID());
    });
    if (!jolt_ids_.empty()) system_.interface().ActivateBodies(jolt_ids_.data(), static_cast<int>(jolt_ids_.size()));
}

void AwakeBodies::list_ours(std::span<const JPH::BodyID> jolts, std::vector<BodyId>& ids) const {
    ids.clear();
    for (const JPH::BodyID& id : jolts) {
        if (system_.host() == nullptr) {
            ids.push_back(bodies_.id_at(id.GetIndex()));
        } else if (const JPH::Body* body = system_.find(id); body != nullptr && bodies_.owns(*body)) {
            ids.push_back(bodies_.id_of(*body));
        }
    }
    std::ranges::sort(ids);
}

void AwakeBodies::list_awake(std::vector<BodyId>& ids) const {
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    if (system_.host() == nullptr) {
        return list_ours({system_->GetActiveBodiesUnsafe(rigid), system_->GetNumActiveBodies(rigid)}, ids);
    }
    JPH::BodyIDVector active;
    system_->GetActiveBodies(rigid, active);
    list_ours({active.data(), active.size()}, ids);
}

std::span<const BodyId> AwakeBodies::recall_awake() {
    // A copy alone makes only just enough room, again for each body that wakes.
    jolt_ids_.reserve(std::bit_ceil(system_->GetNumActiveBodies(JPH::EBodyType::RigidBody)));
    system_->GetActiveBodies(JPH::EBodyType::RigidBody, jolt_ids_);
    if (jolt_ids_ != recalled_active_) {
        recalled_active_.reserve(jolt_ids_.capacity());
        recalled_active_ = jolt_ids_;
        list_ours({jolt_ids_.data(), jolt_ids_.size()}, recalled_);
    }
    return recalled_;
}

void AwakeBodies::forget_awake() {
    recalled_active_.clear();
    recalled_.clear();
}

std::span<const BodyId> AwakeBodies::begin_step() {
    disturbed_before_.swap(disturbed_);
    disturbed_.clear();
    before_.clear();
    std::ranges::copy(recall_awake(), std::back_inserter(before_));
    return before_;
}

void AwakeBodies::report_moves(StepReport& report) {
    std::ranges::set_union(before_, recall_awake(), std::back_inserter(report.moved));
    std::ranges::set_difference(report.moved, awake_, std::back_inserter(report.woke));
}

void AwakeBodies::end_step(StepReport& report) {
    before_.clear();
    std::ranges::set_union(awake_, report.moved, std::back_inserter(before_));
    awake_.clear();
    std::ranges::set_intersection(before_, recall_awake(), std::back_inserter(awake_));
    std::ranges::set_difference(before_, awake_, std::back_inserter(report.fell_asleep));
    std::erase_if(report.fell_asleep, [&](BodyId id) { return bodies_.find(id) == nullptr; });
}

void AwakeBodies::shift(const Vec3& by) {
    for (Aabb& box : disturbed_) box = {box.min + by, box.max + by};
}

void AwakeBodies::clear() {
    forget_awake();
    awake_.clear();
}

}  // namespace sunder
