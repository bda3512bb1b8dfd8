#include "cable/line_forces.h"

#include "core/portable_math.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

/// Within a wrap the tension changes by one factor for each share of its grip.
void spread_tension(TautLine& line, const LineWrap& wrap, double before, double after) {
    const double ratio = wrap.grip > 0 && before > 0 && after > 0 ? portable::log(after / before) / wrap.grip : 0;
    double grip = 0;
    for (std::size_t i = wrap.first; i < wrap.last; ++i) {
        grip += line.bends[i].friction * line.angle_at(i);
        line.bends[i].tension = before * portable::exp(ratio * grip);
    }
    line.bends[wrap.last].tension = after;
}

/// For a host whose limit has one tension. Friction takes from one end and gives to the other as much as would stop
/// them from sliding, within the capstan law.
void split_load(CableSpan& span, double load, double seconds) {
    TautLine& line = span.line;
    double grip = 0;
    line.for_each_wrap([&](const LineWrap& wrap) { grip += wrap.grip; });
    const double ratio = portable::exp(std::min(grip, 20.0));
    const double most = load * (ratio - 1) / (ratio + 1);
    const double flow = 0.5 * (glm::dot(span.node_at(0).velocity, line.direction(0)) +
                               glm::dot(span.node_at(1).velocity, line.direction(line.legs() - 1)));
    const double give = std::max(span.ends[0].pin.inverse_mass, span.ends[1].pin.inverse_mass);
    const double rub = give > 0 ? std::clamp(span.rub + 0.5 * flow / (give * seconds), -most, most) : 0;
    span.rub = rub;
    double tension = span.first_tension = load - rub;
    line.for_each_wrap([&](const LineWrap& wrap) {
        const double before = std::exchange(tension, tension + (grip > 0 ? 2 * rub * wrap.grip / grip : 0));
        spread_tension(line, wrap, before, tension);
    });
}

void set_tensions(const Cable& cable, CableSpan& span, double seconds) {
    if (!can_give(span)) {
        return split_load(span, rigidity_of(cable, span) * std::max(span.line.length() / span.length - 1, 0.0),
                          seconds);
    }
    if (span.leg_loads.empty()) return split_load(span, span.load, seconds);
    // The line may have gained or lost a wrap since the host was told of them.
    const auto load_of = [&](std::size_t leg) { return span.leg_loads[std::min(leg, span.leg_loads.size() - 1)]; };
    std::size_t leg = 0;
    span.first_tension = load_of(0);
    span.line.for_each_wrap([&](const LineWrap& wrap) {
        spread_tension(span.line, wrap, load_of(leg), load_of(leg + 1));
        ++leg;
    });
}

double tension_of_leg(const CableSpan& span, std::size_t leg) {
    return leg == 0 ? span.first_tension : span.line.bends[leg - 1].tension;
}

}  // namespace

DVec3 weight_of_a_metre(const Cable& cable, const Vec3& gravity) {
    const CableProperties& properties = cable.properties;
    return cable.density *
           (DVec3(gravity) * double{properties.gravity_scale} + DVec3(properties.force) * (1.0 / properties.mass));
}

/// The tension of a leg is that which it would have at the top of the line. Lower down it is less, by the weight of the
/// cable above.
void find_line_forces(const Cable& cable, CableSpan& span, const std::array<DVec3, 2>& velocities,
                      const CableStep& step) {
    TautLine& line = span.line;
    set_tensions(cable, span, step.whole * step.whole / step.seconds);
    const DVec3 weight = weight_of_a_metre(cable, step.gravity);
    double top = infinity;
    for (std::size_t i = 0; i <= line.legs(); ++i) top = std::min(top, glm::dot(weight, line.corner(i)));
    const auto relief = [&](std::size_t leg, const DVec3& point) {
        return std::min(glm::dot(weight, point) - top, tension_of_leg(span, leg));
    };
    const auto burden = [&](std::size_t leg, int side) {
        const DVec3 along = line.direction(leg);
        const DVec3 across = weight - glm::dot(weight, along) * along;
        return 0.5 * line.leg_length(leg) * across +
               (side == 0 ? -1 : 1) * relief(leg, line.corner(leg + side)) * along;
    };
    for (std::size_t i = 0; i < line.bends.size(); ++i) line.bends[i].burden = burden(i, 1) + burden(i + 1, 0);

    for (const int side : {0, 1}) {
        const std::size_t leg = side == 0 ? 0 : line.legs() - 1;
        const DVec3 inward = (side == 0 ? 1.0 : -1.0) * line.direction(leg);
        SpanEnd& end = span.ends[side];
        // Felt a step late, more inertia than this would shake the body.
        const double mass = std::min(0.5 * cable.density * span.length, 0.3 / std::max(end.pin.inverse_mass, 1e-9F));
        const double gain = glm::dot(span.node_at(side).velocity - velocities[side], inward) / step.seconds;
        const double most = 0.5 * tension_of_leg(span, leg);
        const double unborne = span.leg_loads.empty() ? tension_of_leg(span, leg) - span.load : 0;
        end.force = burden(leg, side) + (unborne - std::clamp(mass * gain, -most, most)) * inward;
    }

    std::size_t leg = 0;
    double passed = 0;
    const double segment = line.length() / span.segments();
    for (std::uint32_t i = 0; i < span.segments(); ++i) {
        for (; leg + 1 < line.legs() && passed + line.leg_length(leg) < (i + 0.5) * segment; ++leg)
            passed += line.leg_length(leg);
        const DVec3 middle = 0.5 * (span.nodes[i].position + span.nodes[i + 1].position);
        span.nodes[i].tension = tension_of_leg(span, leg) - relief(leg, middle);
    }
    span.strain_tension = 0;
    for (leg = 0; leg < line.legs(); ++leg) span.peak_tension = std::max(span.peak_tension, tension_of_leg(span, leg));
}

/// The host's limit has put the tension on a body that moves already, so there only the burden is left to apply.
void append_line_contacts(const CableSpan& span, std::vector<CableContact>& contacts) {
    const TautLine& line = span.line;
    for (std::size_t i = 0; i < line.bends.size(); ++i) {
        const Bend& bend = line.bends[i];
        const DVec3 pull = bend.tension * line.direction(i + 1) - tension_of_leg(span, i) * line.direction(i);
        contacts.push_back({bend.body, Vec3(bend.point), Vec3(bend.movable ? pull : pull + bend.burden)});
        if (bend.movable) contacts.push_back({bend.body, Vec3(bend.point), Vec3(bend.burden), true});
    }
}

}  // namespace sunder
