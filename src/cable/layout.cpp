#include "cable/layout.h"

#include "core/portable_math.h"
#include "core/saturate.h"

#include <algorithm>

namespace sunder {
namespace {

CableNode between(const CableNode& a, const CableNode& b, double t) {
    return {glm::mix(a.position, b.position, t), glm::mix(a.velocity, b.velocity, t), a.tension};
}

CableNode node_at_share(const CableSpan& span, double share) {
    const double place = share * span.segments();
    const std::uint32_t i = saturate_to_int<std::uint32_t>(place, 0, span.segments() - 1);
    return between(span.nodes[i], span.nodes[i + 1], place - i);
}

/// The z for which sinh(z) / z is `ratio`, which is above one.
double catenary_parameter(double ratio) {
    double low = 0;
    double high = 40;
    for (int i = 0; i < 48; ++i) {
        const double z = 0.5 * (low + high);
        const double grown = portable::exp(z);
        (0.5 * (grown - 1 / grown) < ratio * z ? low : high) = z;
    }
    return high;
}

void forget_contacts(CableSpan& span) {
    span.touches.clear();
    span.line.bends.clear();
    span.taut = false;
}

}  // namespace

void keep_corners(std::vector<CableNode>& nodes, const TautLine& line) {
    const std::size_t n = nodes.size() - 1;
    const double segment = line.length() / static_cast<double>(n);
    const std::vector<CableNode> even = nodes;
    for (int pass = 0; pass < 4 && segment > 0; ++pass) {
        double place = 0;
        for (std::size_t k = 0; k < line.bends.size(); ++k) {
            const DVec3& corner = line.bends[k].point;
            place += line.leg_length(k) / segment;
            const std::size_t i = saturate_to_int<std::size_t>(place, 0, n - 1);
            const auto offset_from = [&](const std::vector<CableNode>& row) {
                const DVec3 along = normalize_or(row[i + 1].position - row[i].position, DVec3(0));
                return corner - row[i].position - along * glm::dot(corner - row[i].position, along);
            };
            const DVec3 offset = offset_from(nodes);
            if (glm::dot(offset, offset_from(even)) <= 0) continue;
            if (i > 0) nodes[i].position += offset;
            if (i + 1 < n) nodes[i + 1].position += offset;
        }
    }
}

double path_length(std::span<const CableNode> nodes) {
    double sum = 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) sum += glm::distance(nodes[i - 1].position, nodes[i].position);
    return sum;
}

std::vector<CableNode> spread_along(std::span<const CableNode> path, std::uint32_t segments) {
    const double total = path_length(path);
    std::vector<CableNode> nodes{path.front()};
    std::size_t leg = 0;
    double passed = 0;
    for (std::uint32_t i = 1; i < segments; ++i) {
        const double wanted = total * i / segments;
        double leg_length = glm::distance(path[leg].position, path[leg + 1].position);
        while (passed + leg_length < wanted && leg + 2 < path.size()) {
            passed += leg_length;
            ++leg;
            leg_length = glm::distance(path[leg].position, path[leg + 1].position);
        }
        nodes.push_back(between(path[leg], path[leg + 1], leg_length > 0 ? (wanted - passed) / leg_length : 0));
    }
    nodes.push_back(path.back());
    return nodes;
}

CableSpan part_of(const CableSpan& span, double from, double to, std::uint32_t segments) {
    CableSpan part;
    for (std::uint32_t i = 0; i <= segments; ++i) {
        part.nodes.push_back(node_at_share(span, from + (to - from) * i / segments));
    }
    part.length = (to - from) * span.length;
    part.withheld = (to - from) * span.withheld;
    part.fresh = span.fresh;
    part.top_speed = span.top_speed;
    part.peak_tension = span.peak_tension;
    return part;
}

CableSpan joined(const CableSpan& first, const CableSpan& second) {
    CableSpan whole;
    whole.length = first.length + second.length;
    whole.withheld = first.withheld + second.withheld;
    whole.ends = {first.ends[0], second.ends[1]};
    for (SpanEnd& end : whole.ends) end.relax();
    whole.fresh = false;
    whole.top_speed = std::max(first.top_speed, second.top_speed);
    const std::uint32_t segments = first.segments() + second.segments();
    for (std::uint32_t i = 0; i <= segments; ++i) {
        const double distance = whole.length * i / segments;
        whole.nodes.push_back(distance < first.length
                                  ? node_at_share(first, distance / first.length)
                                  : node_at_share(second, std::min((distance - first.length) / second.length, 1.0)));
    }
    return whole;
}

void hang(CableSpan& span, const DVec3& from, const DVec3& to, const DVec3& down) {
    const std::uint32_t n = span.segments();
    const double length = span.length;
    const DVec3 chord = to - from;
    const double rise = -glm::dot(chord, down);
    const DVec3 level = chord + rise * down;
    const double run = std::max(glm::length(level), 1e-4 * length);
    const double ratio = std::sqrt(std::max(length * length - rise * rise, 0.0)) / run;

    std::vector<CableNode>& nodes = span.nodes;
    for (CableNode& node : nodes) node.position = from;
    if (ratio > 1 + 1e-7) {
        // At an arc s from its lowest point a catenary has the slope s / a.
        const double z = catenary_parameter(ratio);
        const double a = run / (2 * z);
        const double grown = portable::exp(2 * z);
        const double first_arc = 0.5 * (rise * (grown + 1) / (grown - 1) - length);
        const DVec3 across = normalize_or(level, perpendicular(down));
        for (std::uint32_t i = 0; i < n; ++i) {
            const double arc = first_arc + length * (i + 0.5) / n;
            nodes[i + 1].position = nodes[i].position + length / n * glm::normalize(a * across - arc * down);
        }
    }
    const DVec3 miss = to - nodes.back().position;
    for (std::uint32_t i = 0; i <= n; ++i) nodes[i].position += miss * (static_cast<double>(i) / n);
    span.withheld = 0;
    span.fresh = true;
    forget_contacts(span);
}

CableSpan lay_out(const CableLayout& layout, const DVec3& down) {
    CableSpan span;
    span.length = layout.length;
    const bool end_pinned = layout.end && layout.end_pinned;
    if (layout.route.empty() && end_pinned) {
        span.nodes.resize(layout.segments + 1);
        hang(span, DVec3(layout.start), DVec3(*layout.end), down);
    } else {
        std::vector<CableNode> path{{DVec3(layout.start)}};
        for (const Vec3& place : layout.route) path.push_back({DVec3(place)});
        if (layout.end) path.push_back({DVec3(*layout.end)});
        const double spare = span.length - path_length(path);
        if (!end_pinned && spare > 0) path.push_back({path.back().position + spare * down});
        span.nodes = spread_along(path, layout.segments);
        TautLine route;
        route.sketch(path.front().position, path.back().position);
        for (std::size_t i = 1; i + 1 < path.size(); ++i) route.bends.push_back({path[i].position});
        if (!layout.route.empty()) keep_corners(span.nodes, route);
        if (end_pinned) {
            span.withheld = std::clamp(spare, 0.0, 0.99 * span.length);
            span.line = std::move(route);
        } else if (spare < 0) {
            span.nodes = part_of(span, 0, span.length / (span.length - spare), layout.segments).nodes;
        }
        span.fresh = !end_pinned && spare > 0;
    }
    for (CableNode& node : span.nodes) node.velocity = DVec3(layout.velocity);
    span.top_speed = glm::length(layout.velocity);
    span.ends[0] = {.pinned = layout.start_pinned, .jumped = true, .pin = {layout.start}};
    span.ends[1] = {.pinned = end_pinned, .jumped = true, .pin = {layout.end.value_or(layout.start)}};
    return span;
}

void carry(CableSpan& span, std::array<DVec3, 2> shifts, const DVec3& down) {
    if (!span.ends[0].pinned) shifts[0] = shifts[1];
    if (!span.ends[1].pinned) shifts[1] = shifts[0];
    const double most = std::max(glm::length(shifts[0]), glm::length(shifts[1]));
    if (glm::distance(shifts[0], shifts[1]) > 0.1 * span.length) {
        hang(span, span.nodes.front().position + shifts[0], span.nodes.back().position + shifts[1], down);
        return;
    }
    for (std::uint32_t i = 0; i <= span.segments(); ++i) {
        span.nodes[i].position += glm::mix(shifts[0], shifts[1], static_cast<double>(i) / span.segments());
    }
    if (most > 0.01 * span.length) forget_contacts(span);
}

void start_again(CableSpan& span, std::array<DVec3, 2> ends, const DVec3& down) {
    for (const int end : {0, 1}) {
        if (span.ends[end].pinned) ends[end] = DVec3(span.ends[end].pin.position);
        span.ends[end].relax();
    }
    std::ranges::fill(span.nodes, CableNode{});
    hang(span, ends[0], ends[1], down);
    span.peak_tension = span.top_speed = 0;
    span.bounds = bounds_of(span);
}

DVec3 down_for(const CableProperties& properties, const Vec3& gravity) {
    const DVec3 weight = DVec3(gravity) * double{properties.gravity_scale} * double{properties.mass};
    return normalize_or(weight + DVec3(properties.force), DVec3(0, -1, 0));
}

}  // namespace sunder
