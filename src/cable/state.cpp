#include "cable/state.h"

#include "core/prefetch.h"

#include <algorithm>

namespace sunder {
namespace {

/// Below this speed, in m/s, friction is viscous. A cable that creeps so slowly falls asleep.
constexpr double creep_speed = 2e-4;

CableContact contact_of(const CableSpan& span, const CableTouch& touch) {
    const DVec3 velocity =
        glm::mix(span.nodes[touch.segment].velocity, span.nodes[touch.segment + 1].velocity, touch.along);
    const DVec3 slip = tangential(touch, velocity - touch.surface_velocity);
    const DVec3 force = friction_drag(touch, glm::length(slip)) * slip - touch.pressure * touch.normal;
    return {touch.body, Vec3(touch.point), Vec3(force), touch.movable};
}

}  // namespace

double Cable::length() const {
    double sum = 0;
    for (const CableSpan& span : spans) sum += span.length;
    return sum;
}

double Cable::radius() const {
    // A hair with long segments would leave contacts no room to work in.
    return std::max(0.5 * properties.width, 0.01 * spans[0].length / spans[0].segments());
}

double friction_drag(const CableTouch& touch, double speed) {
    const double drag = touch.grip / std::max(speed, creep_speed);
    return touch.most_drag > 0 ? std::min(drag, touch.most_drag) : drag;
}

CablePlace place_at(const Cable& cable, double fraction) {
    double distance = fraction * cable.length();
    std::uint32_t span = 0;
    for (; span + 1 < cable.spans.size() && distance > cable.spans[span].length; ++span) {
        distance -= cable.spans[span].length;
    }
    return {span, std::clamp(distance / cable.spans[span].length, 0.0, 1.0)};
}

Aabb bounds_of(const CableSpan& span) {
    Aabb box;
    for (const CableNode& node : span.nodes) box.include(Vec3(node.position));
    return box;
}

void publish_points(Cable& cable, std::uint32_t span_index) {
    CableSpan& span = cable.spans[span_index];
    Vec3* points = &cable.points[cable.span_states[span_index].first];
    // A pinned point belongs to the span before it, as spans may be on different threads.
    for (std::size_t i = span_index == 0 ? 0 : 1; i < span.nodes.size(); ++i) points[i] = Vec3(span.nodes[i].position);
}

void publish_distances(Cable& cable) {
    double start = cable.mark;
    for (std::size_t s = 0; s < cable.spans.size(); ++s) {
        const CableSpan& span = cable.spans[s];
        float* distances = &cable.distances[cable.span_states[s].first];
        for (std::uint32_t i = 0; i <= span.segments(); ++i) {
            distances[i] = static_cast<float>(start + span.length * i / span.segments());
        }
        start += span.length;
    }
    cable.properties.mass = static_cast<float>(cable.density * cable.length());
}

void publish_contacts(Cable& cable) {
    cable.contacts.clear();
    for (const CableSpan& span : cable.spans) {
        for (const CableTouch& touch : span.touches) cable.contacts.push_back(contact_of(span, touch));
    }
}

void publish_state(Cable& cable, std::uint32_t span_index) {
    const CableSpan& span = cable.spans[span_index];
    CableSpanState& state = cable.span_states[span_index];
    state.pulls = {Vec3(span.ends[0].force), Vec3(span.ends[1].force)};
    state.leads = {Vec3(span.wrap ? span.wrap->first : span.nodes.back().position),
                   Vec3(span.wrap ? span.wrap->last : span.nodes.front().position)};
    state.wrapped = span.wrap.has_value();
    state.reach = static_cast<float>(span.length - (span.wrap ? span.wrap->length : 0));
    const double give = cable.properties.elasticity * span.length;
    state.stiffness = give > 1e-12 ? static_cast<float>(1 / give) : infinity;
    state.reel_speed = span_index == 0 ? static_cast<float>(cable.reel_speed) : 0;
    state.to_reel = state.reel_speed > 0 ? static_cast<float>(cable.reel_to - span.length) : 0;
}

void prefetch_cable(const CableSolver& solver, CableId id) {
    if (const Cable* cable = solver.data().cables.find(id)) prefetch(cable, sizeof(Cable));
}

void prefetch_spans(const CableSolver& solver, CableId id) {
    if (const Cable* cable = solver.data().cables.find(id)) prefetch(cable->spans.data(), sizeof(CableSpan));
}

void prefetch_ends(const CableSolver& solver, CableId id) {
    const Cable* cable = solver.data().cables.find(id);
    if (cable == nullptr) return;
    for (const int end : {0, 1}) prefetch(&cable->spans[0].node_at(end), sizeof(DVec3));
}

void publish_all(Cable& cable) {
    cable.span_states.resize(cable.spans.size());
    std::uint32_t first = 0;
    for (std::size_t s = 0; s < cable.spans.size(); ++s) {
        cable.span_states[s].first = first;
        cable.span_states[s].last = first += cable.spans[s].segments();
    }
    cable.points.resize(first + 1);
    cable.distances.resize(first + 1);
    for (std::uint32_t s = 0; s < cable.spans.size(); ++s) {
        cable.spans[s].bounds = bounds_of(cable.spans[s]);
        publish_points(cable, s);
        publish_state(cable, s);
    }
    publish_distances(cable);
    publish_contacts(cable);
}

}  // namespace sunder
