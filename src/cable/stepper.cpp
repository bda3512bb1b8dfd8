#include "cable/stepper.h"

#include "cable/layout.h"
#include "core/random.h"
#include "core/whole.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double standard_gravity = 9.81;
/// A cable with no elasticity stretches by a millionth under its own weight, and by 0.01% under a body that it holds.
constexpr double rigidity_per_own_weight = 1e6;
constexpr double rigidity_per_held_weight = 1e4;
/// Round a beam the host's limit bears the load. Segments that climb a corner need some give, or they fight it.
constexpr double wrapped_rigidity_per_weight = 500;
/// There a span also gets the inertia of this share of its load, without which a jerk would whip it off the beam.
constexpr double wrapped_inertia_share = 0.01;
/// Between pins that nothing can move, a cable with less slack than this share of its length is drawn tight, up to
/// this many times its weight. Rounding alone would leave a 50 m span hanging by a hand's width.
constexpr double tight_slack = 2e-5;
constexpr double tight_weights = 2000;
/// A pin that is this much faster than its cable, in m/s, was teleported.
constexpr double teleport_speed = 100;
constexpr double let_out_speed = 2;
/// Half the density of air, times the drag coefficient of a cylinder.
constexpr double air_drag = 0.5 * 1.225 * 1.2;
constexpr double immovable = 1e30;

constexpr int max_passes = 16;
/// What is left to solve shakes a load or a contact, but goes unseen in a cable that only hangs.
constexpr double converged_turn_squared = 2e-5;
constexpr double idle_turn_squared = 4e-4;
constexpr double converged_move = 0.02;  ///< Of the radius, where there are contacts.

/// Smooth, from -1 to 1, with about one swing for each unit of `x`.
double noise(double x, std::uint64_t stream) {
    const double whole = std::floor(x);
    const auto knot = [&](double at) {
        return Random(static_cast<std::uint64_t>(to_whole<std::int64_t>(at)), stream).between(-1.0, 1.0);
    };
    const double t = x - whole;
    return glm::mix(knot(whole), knot(whole + 1), t * t * (3 - 2 * t));
}

/// Gusts travel with the wind, so neighbouring cables sway one after another.
DVec3 wind_at(const CableProperties& properties, const DVec3& place, double time) {
    const DVec3 wind(properties.wind);
    if (properties.gusts == 0) return wind;
    const double speed = glm::length(wind);
    const double phase = time - glm::dot(place, wind) / std::max(speed * speed, 1.0);
    const DVec3 eddy{noise(0.9 * phase, 1), noise(0.8 * phase, 2), noise(0.7 * phase, 3)};
    return wind + double{properties.gusts} * (noise(0.6 * phase, 0) * wind + 0.25 * speed * eddy);
}

double cube(double x) {
    return x * x * x;
}

bool yields(const SpanEnd& end) {
    return end.pinned && end.pin.inverse_mass > 0;
}

}  // namespace

bool SpanStepper::is_disturbed(const Cable& cable, double seconds) {
    return std::ranges::any_of(cable.spans, [&](const CableSpan& span) {
        find_obstacles(cable, span, seconds, obstacles_);
        return disturbs(obstacles_, span, cable.radius(), seconds);
    });
}

void SpanStepper::run(std::span<const SpanJob> jobs, std::span<const SpanJob> coming, const CableStep& step) {
    step_ = step;
    if (jobs.front().follows_load) step_.substeps = (step.substeps + 1) / 2;
    lane_count_ = jobs.size();
    per_second_ = 1 / step_.seconds;
    substep_share_ = 1.0 / step_.substeps;
    batch_.substep = step_.seconds * substep_share_;
    batch_.row_count = 0;
    batch_.has_wind = batch_.has_bending = false;
    for (std::size_t lane = 0; lane < lane_count_; ++lane) begin(jobs[lane], lane);
    load();
    batch_.ahead.clear();
    for (const SpanJob& job : jobs) {
        if (job.cable->spans.size() > 1) continue;
        batch_.ahead.add(std::span(job.cable->span_states));
        batch_.ahead.add(std::span(job.cable->points));
    }
    for (const SpanJob& job : coming) batch_.ahead.add(job.nodes);

    for (std::uint32_t substep = 1; substep <= step_.substeps; ++substep) {
        const double progress = static_cast<double>(substep) / step_.substeps;
        for (std::size_t lane = 0; lane < lane_count_; ++lane) set_lengths(lane, progress);
        predict(batch_);
        for (std::size_t lane = 0; lane < lane_count_; ++lane) {
            std::visit([&](auto& rows) { hold_ends(rows.nodes, lane); }, batch_.rows);
        }
        solve();
        for (std::size_t lane = 0; lane < lane_count_; ++lane) end_substep(lane);
        take_velocities(batch_);
    }
    scatter(batch_);
    for (std::size_t lane = 0; lane < lane_count_; ++lane) store(lane);
}

/// Carries a span over what its pins did that was not motion: being set anew, a teleport, the skipped part of a hitch.
void SpanStepper::follow_jumps(Lane& lane) const {
    CableSpan& span = *lane.span;
    const double elapsed = step_.seconds + step_.skipped;
    const double furthest = std::max((teleport_speed + span.top_speed) * elapsed, 0.25);
    std::array<DVec3, 2> shifts{};
    lane.settling = span.fresh;
    for (const int end : {0, 1}) {
        SpanEnd& held = span.ends[end];
        if (!held.pinned) continue;
        const CableNode& node = span.node_at(end);
        const DVec3 way = DVec3(held.pin.position) - node.position;
        const bool jumped = held.jumped || length_squared(way) > furthest * furthest;
        if (!jumped && step_.skipped == 0) continue;
        shifts[end] = jumped ? way - node.velocity * step_.seconds : way * (step_.skipped / elapsed);
        lane.settling = lane.settling || jumped || shifts[end] != DVec3(0);
        held.jumped = false;
    }
    if (shifts[0] == DVec3(0) && shifts[1] == DVec3(0)) return;
    carry(span, shifts, down_for(lane.cable->properties, step_.gravity));
    span.bounds = bounds_of(span);
}

void SpanStepper::begin(const SpanJob& job, std::size_t index) {
    Lane& lane = lanes_[index];
    CableSpan& span = job.cable->spans[job.span];
    lane.cable = job.cable;
    lane.span = &span;
    lane.span_index = job.span;
    follow_jumps(lane);
    lane.contacts.begin(*job.cable, span, batch_, index, step_.seconds);
    if (span.fresh) drape(span, lane.contacts.obstacles(), job.cable->radius());
    span.fresh = false;

    span.ends[0].force = span.ends[1].force = DVec3(0);
    lane.segments = span.segments();
    span.withheld = std::min(span.withheld, 0.99 * std::min(span.length, span.length - job.reeled));
    lane.first_length = span.length - job.reeled - span.withheld;
    span.withheld = std::max(span.withheld - let_out_speed * step_.seconds, 0.0);
    batch_.row_count = std::max(batch_.row_count, lane.segments + 1);
    set_forces(index);
    link_ends(index);
}

void SpanStepper::link_ends(std::size_t index) {
    Lane& lane = lanes_[index];
    const CableSpan& span = *lane.span;
    std::array<DVec3, 2> calm{};
    for (const int side : {0, 1}) {
        const SpanEnd& held = span.ends[side];
        End& end = lane.ends[side] = {.from = span.node_at(side).position};
        if (!held.pinned) continue;
        calm[side] = (DVec3(held.pin.position) - end.from) * per_second_;
        if (!span.ends[1 - side].pinned) calm[1 - side] = calm[side];
        if (!yields(held)) continue;
        const auto [spring, damper] = bearable(held.pin.inverse_mass, step_.seconds, batch_.substep);
        end.share = 1 / (1 + 2 * batch_.segment_mass[index] * held.pin.inverse_mass);
        end.damper = damper;
        end.compliance = 1 / (spring + damper);
    }
    batch_.calm_velocity.set(index, calm[0]);
    batch_.calm_increment.set(index, (calm[1] - calm[0]) * (1.0 / lane.segments));
}

void SpanStepper::set_forces(std::size_t index) {
    Lane& lane = lanes_[index];
    const CableSpan& span = *lane.span;
    const CableProperties& properties = lane.cable->properties;
    const double segments = lane.segments;

    double held_mass = span.ends[1].pinned ? 0 : properties.end_mass;
    for (const SpanEnd& end : span.ends) held_mass += yields(end) ? 1 / end.pin.inverse_mass : 0;
    const double own_mass = lane.cable->density * span.length;
    lane.bears = held_mass > 0;
    // Past this ratio the stiffness would drown the nodes' inertia in rounding.
    held_mass = std::min(held_mass, 1e6 * own_mass);
    const bool hoists = span.wrap && lane.bears;
    const double rigid =
        standard_gravity * (hoists ? wrapped_rigidity_per_weight * (own_mass + held_mass)
                                   : rigidity_per_own_weight * own_mass + rigidity_per_held_weight * held_mass);
    lane.rigidity = rigid / (1 + rigid * properties.elasticity);

    batch_.segments[index] = segments;
    const double inertia = std::max(own_mass, hoists ? wrapped_inertia_share * span.load / standard_gravity : 0);
    lane.lightness = hoists ? own_mass / inertia : 1;
    batch_.segment_mass[index] = inertia / segments;
    batch_.bending[index] = properties.bending > 0 ? properties.bending * cube(segments / span.length) : 0;
    batch_.has_bending = batch_.has_bending || properties.bending > 0;
    batch_.acceleration.set(index, lane.lightness * (DVec3(step_.gravity) * double{properties.gravity_scale} +
                                                     DVec3(properties.force) * (1.0 / properties.mass)));
    batch_.damping[index] = properties.damping / (1 + properties.damping * batch_.substep);
    batch_.peak_tension[index] = span.peak_tension;

    const bool windy = properties.wind != Vec3(0);
    batch_.has_wind = batch_.has_wind || windy;
    batch_.drag[index] = windy ? lane.lightness * air_drag * properties.width / lane.cable->density : 0;
    batch_.wind.set(index,
                    windy ? wind_at(properties, 0.5 * (span.node_at(0).position + span.node_at(1).position), step_.time)
                          : DVec3(0));
}

void SpanStepper::load() {
    for (std::size_t lane = 0; lane < lane_count_; ++lane) batch_.nodes[lane] = lanes_[lane].span->nodes;
    for (std::size_t lane = lane_count_; lane < most_lanes; ++lane) {
        batch_.nodes[lane] = {};
        batch_.segments[lane] = -1;
        batch_.segment_length[lane] = 1;
        batch_.active[lane] = 0;
    }
    gather(batch_);
}

void SpanStepper::set_lengths(std::size_t index, double progress) {
    Lane& lane = lanes_[index];
    CableSpan& span = *lane.span;
    for (const int side : {0, 1}) {
        const SpanEnd& held = span.ends[side];
        if (held.pinned) lane.ends[side].place = glm::mix(lane.ends[side].from, DVec3(held.pin.position), progress);
    }
    double length = glm::mix(lane.first_length, span.length - span.withheld, progress);
    lane.preload = span.load;
    span.strain_tension = 0;
    const bool elastic = lane.cable->properties.elasticity > 0;
    if (span.ends[0].pinned && span.ends[1].pinned && (!elastic || span.load > 0)) {
        // Ends that are too far apart are for the host's limit to draw in, if anything can. The cable fills the way.
        const double needed = taut_length(span.wrap, lane.ends[0].place, lane.ends[1].place);
        if (!yields(span.ends[0]) && !yields(span.ends[1])) {
            const double tightness = std::clamp(1 + (needed / span.length - 1) / tight_slack, 0.0, 1.0);
            lane.preload += tightness * tight_weights * standard_gravity * lane.cable->density * span.length;
            span.strain_tension = lane.rigidity * std::max(needed / span.length - 1, 0.0);
            length = std::max(length, needed);
        } else {
            length = std::max(length, span.load > 0 ? needed : needed / 1.02);
        }
        if (span.wrap) length += room_for_bulge(*span.wrap, length - needed, length / lane.segments);
    }
    const double segment = length / lane.segments;
    batch_.segment_length[index] = segment;
    batch_.stiffness[index] = lane.rigidity * lane.segments / length;
    batch_.rest[index] = segment * (1 - lane.preload / lane.rigidity);
    if (!lane.contacts.idle()) lane.contacts.advance((1 - progress) * step_.seconds);
}

template <class Row>
void SpanStepper::hold_ends(std::vector<Row>& rows, std::size_t index) {
    Lane& lane = lanes_[index];
    const CableSpan& span = *lane.span;
    for (const int side : {0, 1}) {
        const SpanEnd& held = span.ends[side];
        End& end = lane.ends[side];
        Row& node = rows[side == 0 ? 0 : lane.segments];
        if (!held.pinned) {
            const CableProperties& properties = lane.cable->properties;
            if (properties.end_mass == 0 || side == 0 || lane.span_index + 1 < lane.cable->spans.size()) continue;
            node.inertia[index] += properties.end_mass / (batch_.substep * batch_.substep);
            node.force.add(index, DVec3(step_.gravity * (properties.gravity_scale * properties.end_mass)));
            continue;
        }
        const DVec3 move = end.place - node.coasting.get(index);
        end.weight = end.share * (node.force.get(index) - (lane.settling ? 0 : node.inertia[index]) * move);
        node.inertia[index] = immovable;
        node.force.set(index, immovable * move);
        if (end.compliance == 0) continue;

        // In series with the end segment, and slack at the preload.
        Row& segment = rows[side == 0 ? 0 : lane.segments - 1];
        segment.stiffness[index] /= 1 + segment.stiffness[index] * end.compliance;
        segment.rest[index] += (held.yield * end.damper - lane.preload) * end.compliance;
    }
}

/// Whether a lane needs another pass. If so, its contacts are ready for that.
bool SpanStepper::prepare_pass(std::size_t index, int pass) {
    Lane& lane = lanes_[index];
    const bool idle = lane.contacts.idle();
    const double enough = idle && !lane.bears ? idle_turn_squared : converged_turn_squared;
    const bool straight = pass > 0 && batch_.turn_squared[index] < enough;
    if (idle) {
        lane.touching = false;
        return !straight;
    }
    const double tolerance = converged_move * lane.cable->radius();
    const bool pressing = pass > 0 && lane.contacts.weigh();
    if (straight && pressing && batch_.move_squared[index] < tolerance * tolerance) return false;
    lane.touching = lane.contacts.find();
    return lane.touching || !straight;
}

void SpanStepper::solve() {
    for (std::size_t lane = 0; lane < lane_count_; ++lane) lanes_[lane].converged = false;
    for (int pass = 0; pass < max_passes; ++pass) {
        bool any = false;
        batch_.has_contacts = false;
        for (std::size_t index = 0; index < lane_count_; ++index) {
            Lane& lane = lanes_[index];
            lane.converged = lane.converged || !prepare_pass(index, pass);
            batch_.active[index] = lane.converged ? 0 : 1;
            any = any || !lane.converged;
            if (lane.converged || !lane.touching) continue;
            if (!batch_.has_contacts) clear_contacts(batch_);
            batch_.has_contacts = true;
            lane.contacts.add_to_batch();
        }
        if (!any) return;
        improve(batch_);
    }
}

void SpanStepper::pull_on_pins(std::size_t index) {
    const Lane& lane = lanes_[index];
    CableSpan& span = *lane.span;
    const std::uint32_t n = lane.segments;

    // Past a wrap, a load is told by the smooth way round. The segments add only what happens on their own side.
    const bool smooth = span.wrap && span.load > 0;
    std::array<double, 2> found{};
    std::array<double, 2> carried{};
    if (smooth) {
        found = {batch_.tension(span.wrap->beside[0], index), batch_.tension(span.wrap->beside[1], index)};
        carried = tensions_beside(*span.wrap, span.load, found);
        span.strain_tension = std::max(carried[0], carried[1]) - std::max(found[0], found[1]);
    }
    for (const int end : {0, 1}) {
        SpanEnd& held = span.ends[end];
        if (!held.pinned) continue;
        const double tension = batch_.tension(end == 0 ? 0 : n - 1, index);
        const End& link = lane.ends[end];
        if (link.compliance > 0) held.yield = (tension - lane.preload + link.damper * held.yield) * link.compliance;
        const DVec3 pin = link.place;
        const DVec3 inward = batch_.position(end == 0 ? 1 : n - 1, index) - pin;
        DVec3 force = link.weight + (tension - found[end]) * normalize_or(inward, DVec3(0));
        if (smooth) force *= lane.lightness;
        if (span.load > 0) {
            // The host's limit pulls straight at the lead. Taken out here, where both directions are of one moment.
            const DVec3 lead =
                span.wrap ? (end == 0 ? span.wrap->first : span.wrap->last) : batch_.position(end == 0 ? n : 0, index);
            force += (carried[end] - span.load) * normalize_or(lead - pin, DVec3(0));
        }
        if (!lane.converged) {
            // Such tensions can be anything, and must not fling a body.
            const double credible = span.load + 100 * standard_gravity * lane.cable->density * span.length;
            force *= credible / std::max(glm::length(force), credible);
        }
        held.force += force * substep_share_;
    }
}

void SpanStepper::end_substep(std::size_t index) {
    Lane& lane = lanes_[index];
    CableSpan& span = *lane.span;
    if (!lane.contacts.idle()) {
        if (!lane.converged) lane.contacts.weigh();
        lane.contacts.keep_touches();
        if (!lane.converged && lane.contacts.find()) lane.contacts.push_out();
    }
    for (const int end : {0, 1}) {
        if (!span.ends[end].pinned) continue;
        batch_.with_row(end == 0 ? 0 : lane.segments,
                        [&](auto& row) { row.position.set(index, lane.ends[end].place); });
    }
    if ((!span.touches.empty() || span.wrap) && span.ends[0].pinned && span.ends[1].pinned) {
        positions_.clear();
        for (std::uint32_t i = 0; i <= span.segments(); ++i) positions_.push_back(batch_.position(i, index));
        span.wrap = wrap_finder_.find(*lane.cable, span, positions_, lane.contacts.obstacles());
    }
    pull_on_pins(index);
    batch_.active[index] = lane.settling ? 0 : 1;
    lane.settling = false;
}

void SpanStepper::store(std::size_t index) {
    const Lane& lane = lanes_[index];
    CableSpan& span = *lane.span;
    span.bounds = {Vec3(batch_.low.get(index)), Vec3(batch_.high.get(index))};
    span.top_speed = std::sqrt(batch_.top_speed_squared[index]);
    span.peak_tension = batch_.peak_tension[index];
    // Forces that no real cable meets can overflow. The span then starts again, at rest.
    if (!(batch_.speeds_squared[index] < 1e16)) {
        start_again(span, {lane.ends[0].from, lane.ends[1].from}, down_for(lane.cable->properties, step_.gravity));
    }
    publish_points(*lane.cable, lane.span_index);
    publish_state(*lane.cable, lane.span_index);
}

}  // namespace sunder
