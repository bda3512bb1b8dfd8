#include "cable/span_response.h"

#include <algorithm>

namespace sunder {
namespace {

DMat3 square_of(const DVec3& v) {
    return {v * v.x, v * v.y, v * v.z};
}

}  // namespace

void SpanResponse::begin(const Cable& cable, const CableSpan& span, const CableStep& step) {
    const double seconds = cable.hurried ? step.seconds : step.whole;
    const std::uint32_t n = span.segments();
    const double segment = span.length / n;
    seconds_ = seconds;
    inertia_ = cable.density * segment / (seconds * seconds);
    own_.assign(n + 1, DMat3(inertia_));
    ties_.resize(n);
    for (const int side : {0, 1}) {
        const bool weighted = side == 1 && &span == &cable.spans.back();
        const double free = 0.5 * inertia_ + (weighted ? cable.properties.end_mass / (seconds * seconds) : 0);
        own_[side == 0 ? 0 : n] = DMat3(span.ends[side].pinned ? 1e30 : free);
    }
    const double rigid = rigidity_of(cable, span) / segment;
    for (std::uint32_t i = 0; i < n; ++i) {
        double compliance = 1 / rigid;
        for (const int side : {0, 1}) {
            if (i != (side == 0 ? 0 : n - 1) || !yields(span.ends[side])) continue;
            const auto [spring, damper] = stable_spring(span.ends[side].pin.inverse_mass, step.whole, seconds);
            compliance += 1 / (spring + damper);
        }
        const double sideways = std::abs(span.nodes[i].tension) / segment;
        const DVec3 along = normalize_or(span.nodes[i + 1].position - span.nodes[i].position, DVec3(0));
        ties_[i] = DMat3(sideways) + square_of(along) * (1 / compliance - sideways);
        own_[i] += ties_[i];
        own_[i + 1] += ties_[i];
    }
}

void SpanResponse::support(const CableTouch& touch) {
    const DMat3 firm = square_of(touch.normal) * (100 * inertia_);
    own_[touch.segment] += firm * (1 - touch.along);
    own_[touch.segment + 1] += firm * touch.along;
}

void SpanResponse::factor() {
    for (std::size_t i = 0; i < own_.size(); ++i) {
        if (i > 0) own_[i] -= ties_[i - 1] * own_[i - 1] * ties_[i - 1];
        own_[i] = glm::inverse(own_[i]);
    }
}

/// Straight moves lengthen the segments that they turn, and the next step would make speed of that. This is one step
/// of Newton's method towards the nearest shape with the old lengths. False if none was needed.
bool SpanResponse::restore_lengths(CableSpan& span) {
    const std::uint32_t n = span.segments();
    const auto freedom = [&](std::uint32_t node) {
        return (node == 0 && span.ends[0].pinned) || (node == n && span.ends[1].pinned) ? 0.0 : 1.0;
    };
    double worst = 0;
    for (std::uint32_t i = 0; i < n; ++i) {
        const DVec3 edge = span.nodes[i + 1].position - span.nodes[i].position;
        links_[i].along = normalize_or(edge, DVec3(0));
        links_[i].pull = glm::length(edge) - links_[i].length;
        worst = std::max(worst, std::abs(links_[i].pull) * n / span.length);
    }
    if (worst < 1e-3) return false;
    const auto coupling = [&](std::uint32_t i) { return -glm::dot(links_[i - 1].along, links_[i].along); };
    // Damped, for a span that is straight between two pins and has no length to give.
    const double damping = span.ends[0].pinned && span.ends[1].pinned ? worst : 0;
    for (std::uint32_t i = 0; i < n; ++i) {
        links_[i].pivot = freedom(i) + freedom(i + 1) + damping + 1e-9;
        if (i == 0) continue;
        links_[i].pivot -= coupling(i) * coupling(i) / links_[i - 1].pivot;
        links_[i].pull -= coupling(i) * links_[i - 1].pull / links_[i - 1].pivot;
    }
    for (std::uint32_t i = n; i-- > 0;) {
        Link& link = links_[i];
        link.pull = (link.pull - (i + 1 < n ? coupling(i + 1) * links_[i + 1].pull : 0)) / link.pivot;
        span.nodes[i].position += freedom(i) * link.pull * link.along;
        span.nodes[i + 1].position -= freedom(i + 1) * link.pull * link.along;
    }
    return true;
}

void SpanResponse::apply(CableSpan& span, std::span<const DVec3> moves) {
    const std::uint32_t n = span.segments();
    links_.resize(n);
    for (std::uint32_t i = 0; i < n; ++i) {
        const DVec3 edge = span.nodes[i + 1].position - span.nodes[i].position;
        links_[i].length = glm::length(edge) + glm::dot(normalize_or(edge, DVec3(0)), moves[i + 1] - moves[i]);
    }
    for (const int side : {0, 1}) {
        SpanEnd& end = span.ends[side];
        if (!end.pinned) continue;
        const std::uint32_t inner = side == 0 ? 1 : n - 1;
        end.force += ties_[side == 0 ? 0 : n - 1] * moves[inner];
        const DVec3 inward = normalize_or(span.nodes[inner].position - span.node_at(side).position, DVec3(0));
        if (yields(end)) end.yield += glm::dot(inward, moves[inner]);
    }
    span.top_speed = 0;
    for (std::uint32_t i = 0; i <= n; ++i) {
        CableNode& node = span.nodes[i];
        const bool pinned = (i == 0 && span.ends[0].pinned) || (i == n && span.ends[1].pinned);
        if (!pinned) {
            node.position += moves[i];
            node.velocity += moves[i] / seconds_;
        }
        span.top_speed = std::max(span.top_speed, glm::length(node.velocity));
    }
    for (int round = 0; round < 4 && restore_lengths(span); ++round) {
    }
    span.bounds = bounds_of(span);
}

}  // namespace sunder
