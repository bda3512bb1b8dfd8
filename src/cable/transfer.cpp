// Cables in snapshots.
#include "cable/checks.h"
#include "cable/state.h"
#include "core/archive.h"
#include "sunder/core/limits.h"

#include <algorithm>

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

static void transfer(Archive& archive, SpanWrap& wrap) {
    archive(wrap.first, wrap.last, wrap.length, wrap.bulge, wrap.friction, wrap.beside);
}

static void transfer(Archive& archive, CableSpan& span) {
    constexpr std::uint64_t contacts_layout = 1;
    const auto contacts = [&](Archive& into) { into(span.touches, span.wrap); };
    archive(span.nodes, span.ends[0], span.ends[1], span.length, span.withheld, span.load, span.fresh);
    if (archive.version() == 1) {
        contacts(archive);
    } else if (!archive.chunk(contacts_layout, contacts)) {
        span.fresh = true;
    }
    archive(span.peak_tension, span.strain_tension, span.top_speed);
    archive.require(span.nodes.size() >= 2 && span.nodes.size() <= limits::segments + 1);
    archive.require(!span.wrap || std::ranges::max(span.wrap->beside) < span.segments());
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
        archive.require(cable.reel_speed >= 0);
        if (archive.require(!cable.spans.empty() && cable.density > 0) && archive.reading()) publish_all(cable);
    });
    if (!archive.reading()) return;
    data.overloads.clear();
    data.stirred.clear();
    data.is_stirred.clear();
    data.cables.for_each([&](CableId id, const Cable&) { data.stir(id); });
}

}  // namespace sunder
