#include "physics/linkages.h"

#include "core/sort_unique.h"
#include "physics/joint_table.h"
#include "physics/linkage.h"

#include <algorithm>
#include <utility>

namespace sunder {

bool is_linkable(const JointRecord& joint, const BodyTable& bodies) {
    if (joint.constraint == nullptr) return false;
    if (const auto* rope = std::get_if<DistanceJoint>(&joint.def.kind)) {
        const bool one_limit = rope->min_length == 0 || rope->min_length == rope->max_length;
        return one_limit && rope->max_length < infinity && !rope->pulley && rope->motor.mode == MotorMode::off;
    }
    const BodyRecord* child = bodies.find(joint.def.b);
    const bool is_bone = joint.def.iterations > 0 && child != nullptr && child->tag.owner != 0;
    return !is_bone || !std::holds_alternative<SwingTwistJoint>(joint.def.kind);
}

void Linkages::drop() {
    for (const JPH::Ref<JPH::Constraint>& linkage : linkages_) system_->RemoveConstraint(linkage);
    linkages_.clear();
    stale_ = true;
}

void Linkages::begin_step() {
    const auto follow = [&](const JPH::Ref<JPH::Constraint>& linkage) {
        return static_cast<const Linkage&>(*linkage).follow_wraps(bodies_, system_);
    };
    if (!std::ranges::all_of(linkages_, follow)) drop();
    if (!std::exchange(stale_, false)) return;
    rebuild();
    std::ranges::for_each(linkages_, follow);
}

template <class Visit>
void Linkages::for_movable(const JointRecord& joint, Visit visit) const {
    const auto consider = [&](BodyId id) {
        const JPH::Body* body = id ? bodies_.jolt_body(id) : nullptr;
        if (body != nullptr && body->IsDynamic()) visit(id);
    };
    consider(joint.def.a);
    for (const RopeWrap& wrap : joint.wraps) consider(wrap.body);
    consider(joint.def.b);
}

std::span<const std::pair<BodyId, JointId>> Linkages::joints_on(BodyId body) const {
    return std::ranges::equal_range(uses_, body, {}, &std::pair<BodyId, JointId>::first);
}

/// Breadth first, which keeps the joints of each body close together (Cuthill and McKee, 1969).
void Linkages::gather(JointId first) {
    group_.assign(1, first);
    places_[first.index] = 0;
    for (std::size_t i = 0; i < group_.size(); ++i) {
        for_movable(*joints_.find(group_[i]), [&](BodyId body) {
            for (const auto& [same, id] : joints_on(body)) {
                if (places_[id.index] != no_index) continue;
                places_[id.index] = static_cast<std::uint32_t>(group_.size());
                group_.push_back(id);
            }
        });
    }
}

/// Rows and ladders are, however long. A broad net or wall is not.
bool Linkages::is_affordable() const {
    double work = 0;
    for (const JointId id : group_) {
        const JointRecord& joint = *joints_.find(id);
        std::uint32_t first = places_[id.index];
        for_movable(joint, [&](BodyId body) {
            for (const auto& [same, other] : joints_on(body)) first = std::min(first, places_[other.index]);
        });
        const double freedoms = std::holds_alternative<DistanceJoint>(joint.def.kind) ? 3 : 6;
        const double width = freedoms * (places_[id.index] - first + 1);
        work += freedoms * width * width;
    }
    return work < tuning.linkage_work + tuning.linkage_work_a_joint * static_cast<double>(group_.size());
}

void Linkages::link(std::span<const JointId> group) {
    const JointRecord& first = *joints_.find(group[0]);
    const bool linked = group.size() > 1 || !first.wraps.empty();
    for (const JointId id : group) {
        JointRecord& joint = *joints_.find(id);
        if (std::holds_alternative<DistanceJoint>(joint.def.kind)) joint.constraint->SetEnabled(!linked);
        if (!linked) joint.borne = {};
    }
    if (linked) system_->AddConstraint(linkages_.emplace_back(new Linkage(joints_, bodies_, group)));
}

void Linkages::rebuild() {
    uses_.clear();
    joints_.for_each([&](JointId id, JointRecord& joint) {
        std::erase_if(joint.wraps, [&](const RopeWrap& wrap) { return bodies_.jolt_body(wrap.body) == nullptr; });
        if (is_linkable(joint, bodies_)) return for_movable(joint, [&](BodyId body) { uses_.emplace_back(body, id); });
        if (joint.constraint != nullptr) joint.constraint->SetEnabled(true);
        joint.borne = {};
    });
    sort_unique(uses_);
    places_.assign(joints_.slot_count(), no_index);
    for (const auto& [body, first] : uses_) {
        if (places_[first.index] != no_index) continue;
        // Again from the far end, so that the search runs along the group and not out from its middle.
        gather(first);
        for (const JointId id : group_) places_[id.index] = no_index;
        gather(group_.back());
        if (is_affordable()) {
            link(group_);
        } else {
            for (const JointId& id : group_) link({&id, 1});
        }
    }
}

}  // namespace sunder
