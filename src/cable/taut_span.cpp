#include "cable/taut_span.h"

#include "cable/layout.h"
#include "cable/line_forces.h"
#include "core/portable_math.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

/// A loaded span lies on its line if no leg would sag by more than this share of its length.
constexpr double unseen_sag = 0.015;
/// It stays there through a bounce that leaves it slack by so many metres, for so many seconds.
constexpr double longest_bounce = 0.1;
constexpr double bounce_slack = 0.03;
/// A tension of so many times its own weight comes of a load.
constexpr double weights_of_a_load = 8;
/// Points gather until the span turns by about this many radians at each, but no more than this share of them does.
constexpr double turn_at_a_point = 0.3;
constexpr double most_gathered = 0.75;

Segment pins_of(const CableSpan& span) {
    return {DVec3(span.ends[0].pin.position), DVec3(span.ends[1].pin.position)};
}

/// Whether the span is so tight that it is straight between its bends.
bool is_tight(const Cable& cable, const CableSpan& span, const DVec3& weight) {
    const TautLine& line = span.line;
    if (!can_give(span)) return line.length() > (1 - tight_slack) * span.length;
    const double sag = span.taut ? 2 * unseen_sag : unseen_sag;
    for (std::size_t leg = 0; leg < line.legs(); ++leg) {
        const double across = glm::length(glm::cross(weight, line.corner(leg + 1) - line.corner(leg)));
        if (across > 8 * sag * span.load) return false;
    }
    // Its own inertia, which the line does not have, must not be most of the load.
    return span.load > sag / unseen_sag / 4 * glm::length(weight) * cable.length() && span.load > 0;
}

/// Segments stand off a corner, so they come tight a little before the line does. A load that they caught would bounce.
bool catches_a_load(const Cable& cable, const CableSpan& span, const CableStep& step) {
    return step.bears_wraps && !span.taut && span.wrapped() && can_give(span) &&
           span.length - span.line.length() < bounce_slack &&
           span.peak_tension > weights_of_a_load * standard_gravity * cable.density * span.length;
}

/// Spreads the nodes evenly, as they are in the material.
void lay_on_line(CableSpan& span, double seconds) {
    const TautLine& line = span.line;
    const double length = line.length();
    std::size_t leg = 0;
    double passed = 0;
    span.top_speed = span.peak_tension = 0;
    for (std::uint32_t i = 0; i <= span.segments(); ++i) {
        const double wanted = length * i / span.segments();
        for (; leg + 1 < line.legs() && passed + line.leg_length(leg) < wanted; ++leg) passed += line.leg_length(leg);
        CableNode& node = span.nodes[i];
        const DVec3 place =
            i == span.segments() ? line.end : line.corner(leg) + (wanted - passed) * line.direction(leg);
        if (span.taut || i == 0 || i == span.segments()) node.velocity = (place - node.position) / seconds;
        node.position = place;
        span.top_speed = std::max(span.top_speed, glm::length(node.velocity));
    }
    span.bounds = bounds_of(span);
}

}  // namespace

LineSetting LineStepper::setting_for(const Cable& cable, const CableSpan& span, double seconds, bool bears_wraps) {
    list_obstacles(cable, reach_of(span, cable.radius(), seconds), seconds, obstacles_);
    std::erase_if(obstacles_, [&](const Obstacle& obstacle) {
        const std::uint64_t body = obstacle.collider->body;
        if (obstacle.collider->inverse_mass == 0) return false;
        // A loose body turns to face what it is tied to, unless it is a drum or the cable was led round it.
        const bool tied = body == span.ends[0].pin.body || body == span.ends[1].pin.body;
        const bool wound = (span.line.sketched && span.wrapped()) || std::ranges::count(cable.wheels, body) > 0 ||
                           std::ranges::count(span.line.bends, body, &Bend::body) > 0;
        return !bears_wraps || (tied && !wound);
    });
    return {obstacles_, cable.radius(), cable.properties.friction};
}

bool LineStepper::step(Cable& cable, std::uint32_t index, const CableStep& step) {
    CableSpan& span = cable.spans[index];
    const Segment pins = pins_of(span);
    if (!span.wrapped()) span.line = {span.node_at(0).position, span.node_at(1).position, std::move(span.line.bends)};
    const double elapsed = step.seconds + step.skipped;
    const double moved = std::max(glm::distance(pins.a, span.line.start), glm::distance(pins.b, span.line.end));
    if (moved > furthest_move(span, elapsed)) {
        slacken(span);
        span.line.bends.clear();
        return false;
    }
    tightener_.advance(span.line, pins, setting_for(cable, span, step.seconds, step.bears_wraps), step.seconds);

    const DVec3 weight = weight_of_a_metre(cable, step.gravity);
    const bool tight = span.wrapped() && (is_tight(cable, span, weight) || catches_a_load(cable, span, step));
    if (!tight && !span.taut) return false;
    span.bounce_time = tight ? 0 : span.bounce_time + step.seconds;

    const std::array<DVec3, 2> velocities{span.node_at(0).velocity, span.node_at(1).velocity};
    lay_on_line(span, elapsed);
    find_line_forces(cable, span, velocities, step);
    span.taut = true;
    span.fresh = span.ends[0].jumped = span.ends[1].jumped = false;
    span.withheld = 0;
    span.touches.clear();
    const bool bounces = span.bounce_time < longest_bounce && span.length - span.line.length() < bounce_slack;
    if (span.line.bends.empty() || (!tight && !bounces)) slacken(span);
    return true;
}

/// What each segment passes close by counts, touching or not: a cable that runs fast hops on a beam.
void LineStepper::sketch_from_nodes(CableSpan& span, double radius) {
    const double reach = 2 * radius + 0.5 * span.length / span.segments();
    near_.clear();
    for (const Obstacle& obstacle : obstacles_) {
        const Aabb within = obstacle.bounds.grown(static_cast<float>(reach));
        for (std::uint32_t i = 0; i < span.segments(); ++i) {
            const Segment segment{obstacle.after.unapply(span.nodes[i].position),
                                  obstacle.after.unapply(span.nodes[i + 1].position)};
            if (!within.overlaps({Vec3(glm::min(segment.a, segment.b)), Vec3(glm::max(segment.a, segment.b))}))
                continue;
            const Nearest found = nearest(obstacle.shape, segment);
            if (found.distance > reach || found.distance < -2 * radius) continue;
            near_.push_back({{i + found.along, static_cast<double>(near_.size())},
                             obstacle.after.apply(found.surface + radius * found.normal)});
        }
    }
    std::ranges::sort(near_, {}, [](const auto& place) { return place.first; });
    for (const auto& [place, point] : near_) span.line.bends.push_back({point});
}

void LineStepper::follow_nodes(Cable& cable, std::uint32_t index, const CableStep& step) {
    CableSpan& span = cable.spans[index];
    TautLine& line = span.line;
    const bool had_line = !line.bends.empty();
    const double segment = span.length / span.segments();
    const Segment pins = pins_of(span);
    if (catches_a_load(cable, span, step)) {
        span.ends[0].force = span.ends[1].force = DVec3(0);
        return publish_state(cable, index);
    }
    if (had_line && span.length - span.withheld - line.length() < bulge_of(span) + segment) return;

    // Most cables that touch something merely lie on it, which their touches show at little cost.
    const auto skin_at = [](const CableTouch& touch) { return touch.point + touch.depth * touch.normal; };
    const auto is_a_pivot = [&](const CableTouch& touch) {
        const DVec3 point = skin_at(touch);
        const DVec3 pull = normalize_or(pins.a - point, DVec3(0)) + normalize_or(pins.b - point, DVec3(0));
        return (step.bears_wraps || !touch.movable) && -glm::dot(pull, touch.normal) > 0.3 * glm::length(pull) + 1e-3;
    };
    if (!had_line && std::ranges::none_of(span.touches, is_a_pivot)) return;

    const LineSetting setting = setting_for(cable, span, 0, step.bears_wraps);
    line.sketch(pins.a, pins.b);
    if (had_line) {
        sketch_from_nodes(span, cable.radius());
    } else {
        // A body that gives way may be deep in the cable by now, and only a touch knows from which side it came.
        near_.clear();
        for (const CableTouch& touch : span.touches)
            near_.push_back({{touch.segment + touch.along, static_cast<double>(near_.size())}, skin_at(touch)});
        std::ranges::sort(near_, {}, [](const auto& place) { return place.first; });
        for (const auto& [place, point] : near_) line.bends.push_back({point});
    }
    tightener_.tighten(line, setting);
    span.bounds = bounds_of(span);
    publish_state(cable, index);
}

void LineStepper::tighten(Cable& cable, std::uint32_t index, bool bears_wraps) {
    tightener_.tighten(cable.spans[index].line, setting_for(cable, cable.spans[index], 0, bears_wraps));
    cable.spans[index].bounds = bounds_of(cable.spans[index]);
    publish_state(cable, index);
}

double bulge_of(const CableSpan& span) {
    const double segment = span.length / span.segments();
    double bulge = 0;
    span.line.for_each_wrap([&](const LineWrap& wrap) {
        // Either one segment lies across a corner, or several make a polygon round an arc.
        const double half_turn = portable::atan2(segment * wrap.angle, 2 * wrap.length);
        const double across = segment * (1 - portable::cos(0.5 * std::min(wrap.angle, pi)));
        const double round = half_turn > 0 ? 0.5 * segment * wrap.angle / half_turn - wrap.length : 0;
        bulge += 2 * half_turn < wrap.angle ? std::max(round, 0.0) : across;
    });
    return bulge;
}

void slacken(CableSpan& span) {
    if (!std::exchange(span.taut, false)) return;
    keep_corners(span.nodes, span.line);
    span.bounds = bounds_of(span);
    for (SpanEnd& end : span.ends) end.yield = 0;
}

void publish_taut_span(Cable& cable, std::uint32_t index) {
    const CableSpan& span = cable.spans[index];
    const TautLine& line = span.line;
    const std::uint32_t n = span.segments();
    double angle = 0;
    for (std::size_t bend = 0; bend < line.bends.size(); ++bend) angle += line.angle_at(bend);
    const double gathered = std::min(angle / (turn_at_a_point * n + angle), most_gathered);
    const double length = std::max(line.length(), 1e-9);
    const double per_metre = n * (1 - gathered) / length;
    const double per_radian = angle > 0 ? n * gathered / angle : 0;

    double start = cable.mark;
    for (std::uint32_t s = 0; s < index; ++s) start += cable.spans[s].length;
    const std::uint32_t first = cable.span_states[index].first;
    std::uint32_t point = 1;
    double reached = 0;  // In points.
    double passed = 0;   // In metres.
    for (std::size_t leg = 0; leg < line.legs(); ++leg) {
        const double leg_length = line.leg_length(leg);
        const double end =
            reached + per_metre * leg_length + (leg < line.bends.size() ? per_radian * line.angle_at(leg) : 0);
        for (; point < n && (point <= end || leg + 1 == line.legs()); ++point) {
            const double along = std::min((point - reached) / per_metre, leg_length);
            cable.points[first + point] = Vec3(line.corner(leg) + along * line.direction(leg));
            cable.distances[first + point] = static_cast<float>(start + (passed + along) * span.length / length);
        }
        reached = end;
        passed += leg_length;
    }
}

}  // namespace sunder
