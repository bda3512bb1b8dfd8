#include "cable/stepper.h"

#include "cable/layout.h"
#include "cable/taut_span.h"
#include "core/random.h"
#include "core/saturate.h"

#include <algorithm>

namespace sunder {
namespace {

/// A cable is drawn tight up to this many times its weight. Rounding alone would leave a 50 m span hanging by a hand's
/// width.
constexpr double tight_weights = 2000;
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
        return Random(static_cast<std::uint64_t>(saturate_to_int<std::int64_t>(at)), stream).between(-1.0, 1.0);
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

/// The tension of such a span cannot shake the body, so its pins need not give.
bool is_on_one_body(const CableSpan& span) {
    const auto& [start, end] = span.ends;
    return start.pinned && end.pinned && start.pin.body != 0 && start.pin.body == end.pin.body &&
           span.touches.empty() && !span.wrapped();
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
            const auto add_forces = [&](auto& rows) {
                add_presses(rows.nodes, lane);
                hold_ends(rows.nodes, lane);
            };
            std::visit(add_forces, batch_.rows);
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
    const double furthest = furthest_move(span, elapsed);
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
    lane.contacts.begin(*job.cable, span, batch_, index, step_);
    if (span.fresh) drape(span, lane.contacts.obstacles(), job.cable->radius());
    span.fresh = false;

    span.ends[0].force = span.ends[1].force = DVec3(0);
    lane.segments = span.segments();
    span.withheld = std::min(span.withheld, 0.99 * std::min(span.length, span.length - job.reeled));
    lane.first_length = span.length - job.reeled - span.withheld;
    span.withheld = std::max(span.withheld - let_out_speed * step_.seconds, 0.0);
    batch_.row_count = std::max(batch_.row_count, lane.segments + 1);
    lane.load = span.wrapped() ? 0 : span.load;
    if (const TautLine& line = span.line; span.wrapped()) {
        lane.wrap_length = line.length() - line.leg_length(0) - line.leg_length(line.legs() - 1);
        lane.bulge = bulge_of(span);
    }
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
        const auto [spring, damper] = stable_spring(held.pin.inverse_mass, step_.whole, batch_.substep);
        end.share = 1 / (1 + 2 * batch_.segment_mass[index] * held.pin.inverse_mass);
        if (is_on_one_body(span)) continue;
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

    lane.bears = held_mass_of(*lane.cable, span) > 0;
    lane.rigidity = rigidity_of(*lane.cable, span);

    batch_.segments[index] = segments;
    batch_.segment_mass[index] = lane.cable->density * span.length / segments;
    batch_.bending[index] = properties.bending > 0 ? properties.bending * cube(segments / span.length) : 0;
    batch_.has_bending = batch_.has_bending || properties.bending > 0;
    batch_.acceleration.set(index, DVec3(step_.gravity) * double{properties.gravity_scale} +
                                       DVec3(properties.force) * (1.0 / properties.mass));
    batch_.damping[index] = properties.damping / (1 + properties.damping * batch_.substep);
    batch_.peak_tension[index] = span.peak_tension;

    const bool windy = properties.wind != Vec3(0);
    batch_.has_wind = batch_.has_wind || windy;
    batch_.drag[index] = windy ? air_drag * properties.width / lane.cable->density : 0;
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
    lane.preload = lane.load;
    span.strain_tension = 0;
    const bool elastic = lane.cable->properties.elasticity > 0;
    if (span.ends[0].pinned && span.ends[1].pinned && (!elastic || span.load > 0)) {
        // Ends that are too far apart are for the host's limit to draw in, if anything can. The cable fills the way.
        const DVec3& start = lane.ends[0].place;
        const DVec3& end = lane.ends[1].place;
        const std::vector<Bend>& bends = span.line.bends;
        const double needed = bends.empty() ? glm::distance(start, end)
                                            : glm::distance(start, bends.front().point) + lane.wrap_length +
                                                  glm::distance(bends.back().point, end);
        if (!can_give(span)) {
            const double tightness = std::clamp(1 + (needed / span.length - 1) / tight_slack, 0.0, 1.0);
            lane.preload += tightness * tight_weights * standard_gravity * lane.cable->density * span.length;
            span.strain_tension = lane.rigidity * std::max(needed / span.length - 1, 0.0);
            length = std::max(length, needed);
        } else {
            length = std::max(length, span.load > 0 || is_on_one_body(span) ? needed : needed / 1.02);
        }
        if (span.wrapped()) length += std::clamp(lane.bulge + needed - length, 0.0, lane.bulge);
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

template <class Row>
void SpanStepper::add_presses(std::vector<Row>& rows, std::size_t index) {
    const Lane& lane = lanes_[index];
    for (const CablePress& press : lane.cable->presses) {
        const std::uint32_t segment = press.segment - lane.cable->span_states[lane.span_index].first;
        if (segment >= lane.segments) continue;
        rows[segment].force.add(index, (1 - press.along) * press.force);
        rows[segment + 1].force.add(index, press.along * press.force);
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
    for (const int end : {0, 1}) {
        SpanEnd& held = span.ends[end];
        if (!held.pinned) continue;
        const double tension = batch_.tension(end == 0 ? 0 : n - 1, index);
        const End& link = lane.ends[end];
        if (link.compliance > 0) held.yield = (tension - lane.preload + link.damper * held.yield) * link.compliance;
        const DVec3 pin = link.place;
        const DVec3 inward = batch_.position(end == 0 ? 1 : n - 1, index) - pin;
        DVec3 force = link.weight + tension * normalize_or(inward, DVec3(0));
        // The host's limit pulls straight at the other end. Taken out here, where both directions are of one moment.
        if (lane.load > 0) force -= lane.load * normalize_or(batch_.position(end == 0 ? n : 0, index) - pin, DVec3(0));
        if (!lane.converged) {
            // Such tensions can be anything, and must not fling a body.
            const double credible = lane.load + 100 * standard_gravity * lane.cable->density * span.length;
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
    pull_on_pins(index);
    batch_.active[index] = lane.settling ? 0 : 1;
    lane.settling = false;
}

void SpanStepper::store(std::size_t index) {
    const Lane& lane = lanes_[index];
    CableSpan& span = *lane.span;
    span.bounds = {Vec3(batch_.low.get(index)), Vec3(batch_.high.get(index))};
    for (const Bend& bend : span.line.bends) span.bounds.include(Vec3(bend.point));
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
