#include "cable/state.h"

#include "cable/line_forces.h"
#include "cable/taut_span.h"
#include "core/prefetch.h"

#include <algorithm>

namespace sunder {
namespace {

/// Below this speed, in m/s, friction is viscous. A cable that creeps so slowly falls asleep.
constexpr double creep_speed = 2e-4;
/// A cable with no elasticity stretches by a millionth under its own weight, and by 0.01% under a body that it holds.
constexpr double rigidity_per_own_weight = 1e6;
constexpr double rigidity_per_held_weight = 1e4;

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

bool Cable::presses_on(CableId other) const {
    return std::ranges::find(presses, other, &CablePress::other) != presses.end();
}

bool can_give(const CableSpan& span) {
    return yields(span.ends[0]) || yields(span.ends[1]) || std::ranges::any_of(span.line.bends, &Bend::movable);
}

double held_mass_of(const Cable& cable, const CableSpan& span) {
    double mass = span.ends[1].pinned ? 0 : cable.properties.end_mass;
    for (const SpanEnd& end : span.ends) mass += yields(end) ? 1 / end.pin.inverse_mass : 0;
    return mass;
}

double rigidity_of(const Cable& cable, const CableSpan& span) {
    const double own_mass = cable.density * span.length;
    // Past this ratio the stiffness would drown the nodes' inertia in rounding.
    const double held_mass = std::min(held_mass_of(cable, span), 1e6 * own_mass);
    const double rigid = standard_gravity * (rigidity_per_own_weight * own_mass + rigidity_per_held_weight * held_mass);
    return rigid / (1 + rigid * cable.properties.elasticity);
}

double furthest_move(const CableSpan& span, double seconds) {
    return std::max((teleport_speed + span.top_speed) * seconds, 0.25);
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
    for (const Bend& bend : span.line.bends) box.include(Vec3(bend.point));
    return box;
}

double top_speed_of(const Cable& cable) {
    return std::ranges::max_element(cable.spans, {}, &CableSpan::top_speed)->top_speed;
}

Aabb crossing_bounds(const Cable& cable) {
    Aabb box;
    for (const CableSpan& span : cable.spans) box.include(span.bounds);
    return box.grown(cable.properties.width);
}

void publish_points(Cable& cable, std::uint32_t span_index) {
    CableSpan& span = cable.spans[span_index];
    Vec3* points = &cable.points[cable.span_states[span_index].first];
    // A pinned point belongs to the span before it, as spans may be on different threads.
    for (std::size_t i = span_index == 0 ? 0 : 1; i < span.nodes.size(); ++i) points[i] = Vec3(span.nodes[i].position);
    if (span.taut) publish_taut_span(cable, span_index);
}

void publish_distances(Cable& cable) {
    double start = cable.mark;
    for (std::size_t s = 0; s < cable.spans.size(); ++s) {
        const CableSpan& span = cable.spans[s];
        float* distances = &cable.distances[cable.span_states[s].first];
        for (std::uint32_t i = 0; i <= span.segments(); ++i) {
            distances[i] = static_cast<float>(start + span.length * i / span.segments());
        }
        if (span.taut) publish_taut_span(cable, static_cast<std::uint32_t>(s));
        start += span.length;
    }
    cable.properties.mass = static_cast<float>(cable.density * cable.length());
}

void publish_contacts(Cable& cable) {
    cable.contacts.clear();
    for (const CableSpan& span : cable.spans) {
        for (const CableTouch& touch : span.touches) cable.contacts.push_back(contact_of(span, touch));
        if (span.taut) append_line_contacts(span, cable.contacts);
    }
}

void publish_state(Cable& cable, std::uint32_t span_index) {
    const CableSpan& span = cable.spans[span_index];
    CableSpanState& state = cable.span_states[span_index];
    state.pulls = {Vec3(span.ends[0].force), Vec3(span.ends[1].force)};
    state.wrapped = span.wrapped();
    state.leads = {Vec3(span.nodes.back().position), Vec3(span.nodes.front().position)};
    state.reach = static_cast<float>(span.length);
    if (const TautLine& line = span.line; state.wrapped) {
        state.leads = {Vec3(line.bends.front().point), Vec3(line.bends.back().point)};
        state.reach =
            static_cast<float>(span.length - line.length() + line.leg_length(0) + line.leg_length(line.legs() - 1));
    }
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
