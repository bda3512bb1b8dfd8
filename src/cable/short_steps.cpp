#include "cable/short_steps.h"

#include "core/saturate.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double longest_move = 0.4;  ///< In segments.
constexpr std::uint32_t most_short_steps = 32;

}  // namespace

std::uint32_t ShortSteps::begin(CableSolver::Data& data, const CableStep& step) {
    cables_.clear();
    pins_.clear();
    poses_.clear();
    double needed = step.substeps;
    for (const CableId id : data.crowd) {
        const Cable* cable = data.cables.find(id);
        if (cable == nullptr || cable->asleep || cable->paused || step.skipped > 0) continue;
        cables_.push_back(id);
        for (const CableSpan& span : cable->spans) {
            if (!span.taut)
                needed =
                    std::max(needed, span.top_speed * step.seconds * span.segments() / (longest_move * span.length));
        }
    }
    count_ = cables_.empty() ? 1 : saturate_to_int<std::uint32_t>(std::ceil(needed), 1, most_short_steps);
    if (count_ == 1) cables_.clear();
    for (const CableId id : cables_) {
        Cable& cable = *data.cables.find(id);
        cable.hurried = true;
        for (const CableCollider& collider : cable.colliders) poses_.push_back(collider.pose);
        for (const CableSpan& span : cable.spans) {
            for (const int side : {0, 1}) {
                const Vec3 from(span.node_at(side).position);
                const Vec3& to = span.ends[side].pin.position;
                const bool jumps =
                    span.ends[side].jumped || glm::distance(from, to) > furthest_move(span, step.seconds);
                pins_.push_back({jumps ? to : from, to});
            }
        }
    }
    return count_;
}

void ShortSteps::aim(CableSolver::Data& data, double share, double seconds) {
    const auto left = static_cast<float>(1 - share);
    const auto early = static_cast<float>(left * seconds);
    auto pin = pins_.begin();
    auto pose = poses_.begin();
    for (const CableId id : cables_) {
        Cable& cable = *data.cables.find(id);
        for (CableCollider& collider : cable.colliders) {
            collider.pose = {pose->position - early * collider.velocity,
                             from_rotation_vector(-early * collider.angular_velocity) * pose->rotation};
            ++pose;
        }
        for (CableSpan& span : cable.spans) {
            for (SpanEnd& end : span.ends) {
                end.pin.position = pin->to + left * (pin->from - pin->to);
                ++pin;
            }
        }
    }
}

void ShortSteps::add_pulls(CableSolver::Data& data, bool last) {
    auto pin = pins_.begin();
    for (const CableId id : cables_) {
        Cable& cable = *data.cables.find(id);
        cable.hurried = !last;
        for (std::uint32_t span = 0; span < cable.spans.size(); ++span) {
            for (SpanEnd& end : cable.spans[span].ends) {
                pin->pull += end.force;
                if (last) end.force = pin->pull / static_cast<double>(count_);
                ++pin;
            }
            if (last) publish_state(cable, span);
        }
    }
}

}  // namespace sunder
