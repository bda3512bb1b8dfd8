// The calls that change how a cable is divided into spans: pinning, releasing and cutting.
#include "cable/checks.h"
#include "cable/layout.h"
#include "cable/state.h"
#include "cable/taut_span.h"
#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

Status check_point(const Cable* cable, std::uint32_t point) {
    if (cable == nullptr) return stale_cable();
    if (point < cable->points.size()) return {};
    return invalid("the cable's points are 0 to ", cable->points.size() - 1, ", so it has no point ", point);
}

/// The first span that has the point.
std::size_t span_with(const Cable& cable, std::uint32_t point) {
    return std::ranges::lower_bound(cable.span_states, point, {}, &CableSpanState::last) - cable.span_states.begin();
}

/// Replaces a span by two that are free where they meet, at `share` of its length.
void split(Cable& cable, std::size_t index, double share, std::uint32_t before, std::uint32_t after) {
    slacken(cable.spans[index]);
    const CableSpan whole = std::move(cable.spans[index]);
    std::array<CableSpan, 2> parts{part_of(whole, 0, share, before), part_of(whole, share, 1, after)};
    for (const int end : {0, 1}) {
        parts[end].ends[end] = whole.ends[end];
        parts[end].ends[end].relax();
    }
    cable.spans[index] = std::move(parts[1]);
    cable.spans.insert(cable.spans.begin() + static_cast<std::ptrdiff_t>(index), std::move(parts[0]));
}

/// Whether the pin is new. A span that has not been stepped yet is hung from it at once.
bool hold(CableSpan& span, int end, const CablePin& pin, const CableProperties& properties, const Vec3& gravity) {
    SpanEnd& held = span.ends[end];
    if (held.pinned) {
        held.pin = pin;
        return false;
    }
    held = {.pinned = true, .jumped = true, .pin = pin};
    if (span.fresh) {
        std::array<DVec3, 2> ends{span.nodes.front().position, span.nodes.back().position};
        std::array<DVec3, 2> shifts{};
        shifts[end] = DVec3(pin.position) - ends[end];
        ends[end] = DVec3(pin.position);
        const DVec3 down = down_for(properties, gravity);
        span.ends[1 - end].pinned ? hang(span, ends[0], ends[1], down) : carry(span, shifts, down);
    }
    return true;
}

void let_go(CableSpan& span, int end) {
    span.ends[end] = {};
    span.ends[1 - end].relax();
    span.load = span.peak_tension = span.strain_tension = 0;
    slacken(span);
    span.line.bends.clear();
    for (CableNode& node : span.nodes) node.tension = 0;
}

}  // namespace

Status CableSolver::pin(CableId id, std::uint32_t point, const CablePin& pin) {
    Cable* cable = data_->cables.find(id);
    SUNDER_TRY(check_point(cable, point));
    SUNDER_TRY(validate(pin));
    const std::size_t index = span_with(*cable, point);
    const std::uint32_t before = point - cable->span_states[index].first;
    const std::uint32_t after = cable->span_states[index].last - point;
    if (before > 0 && after > 0) {
        split(*cable, index, static_cast<double>(before) / (before + after), before, after);
        if (index == 0) cable->reel_speed = 0;
        publish_all(*cable);
    }
    CableSpan& span = cable->spans[index];
    const int end = point == 0 ? 0 : 1;
    const bool is_new = hold(span, end, pin, cable->properties, data_->def.gravity);
    if (point > 0 && index + 1 < cable->spans.size()) {
        hold(cable->spans[index + 1], 0, pin, cable->properties, data_->def.gravity);
    }
    if (is_new) publish_all(*cable);
    const bool disturbs = cable->asleep && length_squared(DVec3(pin.position) - span.node_at(end).position) > 1e-8;
    return is_new || disturbs ? wake(id) : Status();
}

Status CableSolver::unpin(CableId id, std::uint32_t point) {
    Cable* cable = data_->cables.find(id);
    SUNDER_TRY(check_point(cable, point));
    std::vector<CableSpan>& spans = cable->spans;
    const std::size_t index = span_with(*cable, point);
    if (point == 0 || point + 1 == cable->points.size()) {
        let_go(spans[index], point == 0 ? 0 : 1);
    } else if (point == cable->span_states[index].last) {
        if (index == 0) cable->reel_to += spans[1].length;
        slacken(spans[index]);
        slacken(spans[index + 1]);
        spans[index] = joined(spans[index], spans[index + 1]);
        spans.erase(spans.begin() + static_cast<std::ptrdiff_t>(index) + 1);
    }
    publish_all(*cable);
    return wake(id);
}

Result<CableId> CableSolver::cut(CableId id, float fraction) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    if (!(fraction > 0 && fraction < 1)) {
        return invalid("the fraction at which a cable is cut must be above 0 and below 1, not ", fraction);
    }
    const auto [index, wanted] = place_at(*cable, fraction);
    const CableSpan& span = cable->spans[index];
    if (span.length < 2 * min_cable_length) return invalid("the cable is too short to cut there");
    const double share = std::clamp(wanted, min_cable_length / span.length, 1 - min_cable_length / span.length);
    const auto segments_for = [&](double part) {
        return std::max(static_cast<std::uint32_t>(std::lround(part * span.segments())), min_cable_segments);
    };
    split(*cable, index, share, segments_for(share), segments_for(1 - share));
    let_go(cable->spans[index], 1);
    let_go(cable->spans[index + 1], 0);

    data_->wake_pressed(*cable);
    cable->presses.clear();
    Cable rest{.properties = cable->properties,
               .density = cable->density,
               .paused = cable->paused,
               .channel = cable->channel,
               .blocks = cable->blocks};
    const auto first_cut_off = cable->spans.begin() + index + 1;
    rest.spans.assign(std::make_move_iterator(first_cut_off), std::make_move_iterator(cable->spans.end()));
    cable->spans.erase(first_cut_off, cable->spans.end());
    rest.mark = cable->mark + cable->length();
    cable->properties.end_mass = 0;
    if (index == 0) cable->reel_speed = 0;
    publish_all(*cable);
    publish_all(rest);

    (void)wake(id);
    const CableId rest_id = data_->cables.add(std::move(rest));
    data_->stir(rest_id);
    return rest_id;
}

}  // namespace sunder
