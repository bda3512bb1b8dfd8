// Cables in snapshots.
#include "cable/checks.h"
#include "cable/state.h"
#include "core/archive.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <functional>

namespace sunder {

static void transfer(Archive& archive, CableNode& node) {
    archive(node.position, node.velocity, node.tension);
    archive.require(is_finite(node.position) && is_finite(node.velocity));
}

static void transfer(Archive& archive, SpanEnd& end) {
    archive(end.pinned, end.jumped, end.pin.position, end.pin.inverse_mass, end.pin.body, end.yield, end.force);
    archive.require(static_cast<bool>(validate(end.pin)));
}

static void transfer(Archive& archive, CableTouch& touch) {
    archive(touch.segment, touch.along, touch.point, touch.normal, touch.surface_velocity, touch.pressure, touch.grip,
            touch.most_drag, touch.movable, touch.body);
    archive.require(touch.along >= 0 && touch.along <= 1);
}

static void transfer(Archive& archive, CablePress& press) {
    archive(press.segment, press.along, press.force, press.other, press.other_segment);
    archive.require(press.along >= 0 && press.along <= 1 && is_finite(press.force));
}

/// It held only where a wrap began and ended. The nodes between show the way round.
static void read_wrap_of_version_1(Archive& archive, CableSpan& span) {
    bool wrapped = false;
    archive(wrapped);
    if (!wrapped) return;
    std::array<DVec3, 2> ends{};
    std::array<double, 3> measures{};
    std::array<std::uint32_t, 2> beside{};
    archive(ends, measures, beside);
    if (!archive.require(span.nodes.size() >= 2 && is_finite(ends[0]) && is_finite(ends[1]))) return;
    span.line.sketch(span.nodes.front().position, span.nodes.back().position);
    span.line.bends.push_back({ends[0]});
    for (std::size_t i = std::size_t{beside[0]} + 2; i < std::min<std::size_t>(beside[1], span.nodes.size()); ++i) {
        span.line.bends.push_back({span.nodes[i].position});
    }
    span.line.bends.push_back({ends[1]});
}

static void transfer(Archive& archive, CableSpan& span) {
    constexpr std::uint64_t contacts_layout = 2;
    const auto contacts = [&](Archive& into) {
        into(span.touches, span.line, span.taut, span.leg_loads, span.first_tension, span.rub, span.bounce_time);
    };
    archive(span.nodes, span.ends[0], span.ends[1], span.length, span.withheld, span.load, span.fresh);
    if (archive.version() == 1) {
        archive(span.touches);
        read_wrap_of_version_1(archive, span);
    } else if (!archive.chunk(contacts_layout, contacts)) {
        span.fresh = true;
    }
    archive(span.peak_tension, span.strain_tension, span.top_speed);
    archive.require(span.nodes.size() >= 2 && span.nodes.size() <= limits::segments + 1);
    archive.require(span.wrapped() ? span.ends[0].pinned && span.ends[1].pinned : !span.taut);
    archive.require(span.length > 0 && span.length <= max_cable_length && std::isfinite(span.top_speed));
    archive.require(
        std::ranges::all_of(span.touches, [&](const CableTouch& t) { return t.segment < span.segments(); }));
}

void transfer(Archive& archive, CableProperties& properties) {
    CableProperties& p = properties;
    archive(p.mass, p.width, p.damping, p.bending, p.elasticity, p.friction, p.gravity_scale, p.force, p.wind, p.gusts,
            p.end_mass, p.tear_tension, p.can_sleep);
    // Cutting and reeling can take the mass past what a new cable may have.
    CableProperties settings = p;
    settings.mass = 1;
    archive.require(p.mass > 0 && static_cast<bool>(validate(settings)));
}

void transfer(Archive& archive, CableSolver& solver) {
    CableSolver::Data& data = solver.data();
    archive(data.def.gravity, data.time);
    archive.require(is_finite(data.def.gravity) && data.time >= 0 && data.time < 1e15);
    data.cables.transfer_with(archive, [&](Cable& cable) {
        archive(cable.properties, cable.density, cable.spans, cable.mark, cable.reel_to, cable.reel_speed,
                cable.still_time, cable.asleep, cable.paused);
        if (archive.version() != 1) archive(cable.presses);
        archive.require(cable.reel_speed >= 0);
        if (archive.require(!cable.spans.empty() && cable.density > 0) && archive.reading()) publish_all(cable);
    });
    if (archive.reading()) data.crowd.clear();
    if (archive.version() != 1) archive(data.crowd);
    archive.require(std::ranges::adjacent_find(data.crowd, std::greater_equal()) == data.crowd.end());
    if (!archive.reading()) return;
    data.overloads.clear();
    data.woken.clear();
    data.sleepers_changed = true;
    data.stirred.clear();
    data.is_stirred.clear();
    data.cables.for_each([&](CableId id, const Cable&) { data.stir(id); });
}

}  // namespace sunder
