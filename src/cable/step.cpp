// One step of all cables: which of them take part, in which batches, and what follows from it.
#include "cable/crossings.h"
#include "cable/short_steps.h"
#include "cable/state.h"
#include "cable/stepper.h"
#include "cable/taut_span.h"
#include "core/errors.h"
#include "core/float_mode.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>

namespace sunder {

struct CableWorker {
    SpanStepper stepper;
    LineStepper lines;
    std::vector<SpanJob> jobs;
    std::vector<Cable*> surrounded;  ///< Those with colliders, which last until the crossings are resolved.
};

namespace {

constexpr double longest_substep = 1.0 / 120;
constexpr double longest_step = 0.1;
/// Anything shorter is no more than rounding, and the pins' moves are kept for the next step.
constexpr double shortest_step = 1e-6;
constexpr double time_to_sleep = 0.5;
/// Each group goes through the whole step on one thread, and stays in its cache for that long.
constexpr std::uint32_t cables_in_a_group = 64;

/// Returns the change of length.
double wind_reel(Cable& cable, double seconds) {
    if (cable.reel_speed == 0) return 0;
    double& length = cable.spans[0].length;
    const double most = cable.reel_speed * seconds;
    const double change = std::clamp(cable.reel_to - length, -most, most);
    length += change;
    cable.mark -= change;
    if (std::abs(change) < most) cable.reel_speed = 0;
    publish_distances(cable);
    return change;
}

void add_jobs(Cable& cable, const CableStep& step, CableWorker& worker) {
    cable.earlier_points.swap(cable.points);
    cable.points.resize(cable.earlier_points.size());
    const double reeled = wind_reel(cable, step.seconds + step.skipped);
    std::vector<SpanJob>& jobs = worker.jobs;
    for (std::uint32_t s = 0; s < cable.spans.size(); ++s) {
        const CableSpan& span = cable.spans[s];
        // A span under load is straight, so its line shows at once what it runs into.
        const bool loaded = span.load > 0 && span.ends[0].pinned && span.ends[1].pinned;
        if (span.wrapped() || (loaded && !cable.colliders.empty())) {
            const bool was_taut = span.taut;
            const bool done = worker.lines.step(cable, s, step);
            if (was_taut && !span.taut) publish_distances(cable);
            if (done) {
                publish_points(cable, s);
                publish_state(cable, s);
                continue;
            }
        }
        // A batch takes as long as its longest span, and as many passes as its most troubled one.
        const bool follows_load =
            cable.colliders.empty() && std::min(span.load, span.peak_tension) > 100 * cable.density * span.length;
        const std::uint64_t kind =
            span.segments() | (span.touches.empty() ? 0U : 1U << 16) | (follows_load ? 1U << 17 : 0U);
        jobs.push_back({&cable, s, kind << 32 | jobs.size(), s == 0 ? reeled : 0, follows_load, span.nodes});
    }
}

void consider_sleep(Cable& cable, double seconds) {
    const CableProperties& properties = cable.properties;
    const bool gusty = properties.gusts > 0 && properties.wind != Vec3(0);
    const bool still = std::ranges::all_of(
        cable.spans, [](const CableSpan& span) { return span.top_speed < still_speed && span.withheld == 0; });
    cable.still_time =
        still && properties.can_sleep && !gusty && cable.reel_speed == 0 ? cable.still_time + seconds : 0;
    if (cable.still_time < time_to_sleep) return;
    cable.asleep = true;
    for (CableSpan& span : cable.spans) {
        span.top_speed = 0;
        for (CableNode& node : span.nodes) node.velocity = DVec3(0);
    }
}

std::optional<CableOverload> find_overload(CableId id, const Cable& cable) {
    std::optional<CableOverload> worst;
    double start = 0;
    for (const CableSpan& span : cable.spans) {
        const auto tension = static_cast<float>(span.peak_tension + span.strain_tension);
        if (tension > (worst ? worst->tension : cable.properties.tear_tension)) {
            const auto peak =
                std::ranges::max_element(span.nodes.begin(), span.nodes.end() - 1, {}, &CableNode::tension);
            const double share = (static_cast<double>(peak - span.nodes.begin()) + 0.5) / span.segments();
            worst = {id, static_cast<float>((start + share * span.length) / cable.length()), tension};
        }
        start += span.length;
    }
    return worst;
}

/// What the search for crossings needs, while the cable is in the cache.
void note_reach(const Cable& cable, bool collide, double seconds, CableOutcome& outcome) {
    const bool meets = collide && !cable.asleep && cable.blocks != 0;
    outcome.swept.include(crossing_bounds(cable).grown(static_cast<float>(top_speed_of(cable) * seconds)));
    if (!meets) outcome.swept = {};
    outcome.fell_asleep = cable.asleep;
    outcome.curled = meets && is_curled(cable);
    outcome.pressed = !cable.asleep && !cable.presses.empty();
}

/// Spans with different substeps never share a batch, so no cable's result depends on another cable.
std::span<const SpanJob> first_batch(std::span<const SpanJob> jobs) {
    std::size_t count = std::min(batch_lanes(), jobs.size());
    while (count > 0 && jobs[count - 1].follows_load != jobs[0].follows_load) --count;
    return jobs.first(count);
}

void run_jobs(CableWorker& worker, const CableStep& step) {
    if (!std::ranges::is_sorted(worker.jobs, {}, &SpanJob::order)) std::ranges::sort(worker.jobs, {}, &SpanJob::order);
    for (std::span<const SpanJob> rest = worker.jobs; !rest.empty();) {
        const std::span<const SpanJob> batch = first_batch(rest);
        rest = rest.subspan(batch.size());
        worker.stepper.run(batch, first_batch(rest), step);
    }
    for (const SpanJob& job : worker.jobs) {
        const CableSpan& span = job.cable->spans[job.span];
        if ((span.wrapped() || !span.touches.empty()) && span.ends[0].pinned && span.ends[1].pinned)
            worker.lines.follow_nodes(*job.cable, job.span, step);
    }
}

void end_step(CableSolver::Data& data, Cable& cable, std::size_t place, const CableStep& step) {
    CableOutcome& outcome = data.outcomes[place];
    consider_sleep(cable, step.whole);
    publish_contacts(cable);
    outcome.overload = find_overload(data.cables.id_at(data.stirred[place]), cable);
    note_reach(cable, data.def.collide, step.whole, outcome);
}

/// Takes the cables from `begin` to `end` of those that are stirred through a step.
void step_group(CableSolver::Data& data, std::size_t begin, std::size_t end, CableWorker& worker,
                const CableStep& step) {
    const bool runs = step.seconds >= shortest_step;
    std::array<Cable*, cables_in_a_group> found{};
    const std::span<Cable*> cables = std::span(found).first(end - begin);
    for (std::size_t i = 0; i < cables.size(); ++i) {
        cables[i] = data.cables.find(data.cables.id_at(data.stirred[begin + i]));
        if (cables[i] != nullptr) prefetch(cables[i], sizeof(Cable));
    }
    for (const Cable* cable : cables) {
        if (cable != nullptr) prefetch(cable->spans.data(), sizeof(CableSpan));
    }

    worker.jobs.clear();
    for (std::size_t i = 0; i < cables.size(); ++i) {
        Cable* cable = cables[i];
        if (cable == nullptr || cable->paused || cable->hurried || !runs) continue;
        if (cable->asleep && worker.stepper.is_disturbed(*cable, step.seconds)) cable->wake();
        if (cable->asleep) continue;
        data.outcomes[begin + i].swept = crossing_bounds(*cable);
        add_jobs(*cable, step, worker);
    }
    run_jobs(worker, step);

    for (std::size_t i = 0; i < cables.size(); ++i) {
        if (cables[i] == nullptr) continue;
        Cable& cable = *cables[i];
        CableOutcome& outcome = data.outcomes[begin + i];
        if (!cable.colliders.empty()) worker.surrounded.push_back(&cable);
        if (runs && !cable.asleep && !cable.paused && !cable.hurried) end_step(data, cable, begin + i, step);
        outcome.moves = !cable.asleep && !cable.paused;
    }
}

/// Takes the crowd through its `count` short steps, if it has any, and resolves all crossings.
void step_crowd(CableSolver::Data& data, CableStep step, std::uint32_t count) {
    ShortSteps& crowd = *data.short_steps;
    CableWorker& worker = data.workers[0];
    const auto place_of = [&](CableId id) {
        // Those that a crossing wakes are added past the ones that have outcomes.
        return std::ranges::lower_bound(std::span(data.stirred).first(data.outcomes.size()), id.index) -
               std::span(data.stirred).begin();
    };
    step.seconds /= count;
    step.substeps = 1;
    for (std::uint32_t done = 1; done <= count; ++done) {
        crowd.aim(data, static_cast<double>(done) / count, step.whole);
        worker.jobs.clear();
        for (const CableId id : crowd.cables()) {
            data.outcomes[place_of(id)] = {
                .moves = true, .hurried = true, .swept = crossing_bounds(*data.cables.find(id))};
            add_jobs(*data.cables.find(id), step, worker);
        }
        run_jobs(worker, step);
        for (const CableId id : crowd.cables())
            note_reach(*data.cables.find(id), data.def.collide, step.whole, data.outcomes[place_of(id)]);
        data.crossings->resolve(data, step, done == count);
        crowd.add_pulls(data, done == count);
    }
    for (const CableId id : crowd.cables()) {
        Cable& cable = *data.cables.find(id);
        end_step(data, cable, place_of(id), step);
        data.outcomes[place_of(id)].moves = !cable.asleep;
        data.sleepers_changed |= cable.asleep;
    }
}

}  // namespace

CableSolver::Data::Data()
    : crossings(std::make_unique<CableCrossings>()), short_steps(std::make_unique<ShortSteps>()) {}
CableSolver::Data::~Data() = default;

void CableSolver::Data::stir(CableId id) {
    if (is_stirred.size() <= id.index) is_stirred.resize(id.index + 1);
    if (!is_stirred[id.index]) stirred.push_back(id.index);
    is_stirred[id.index] = true;
}

void CableSolver::Data::wake_up(CableId id) {
    Cable* cable = cables.find(id);
    if (cable == nullptr || !cable->asleep || cable->paused) return;
    cable->wake();
    stir(id);
    woken.push_back(id);
}

void CableSolver::Data::wake_pressed(const Cable& cable) {
    for (const CablePress& press : cable.presses) wake_up(press.other);
}

Status CableSolver::step(float seconds) {
    const KeepSubnormals exact;
    SUNDER_TRY(require_not_negative("the length of a step", seconds));
    Data& data = *data_;
    data.overloads.clear();
    data.woken.clear();
    CableStep step{.seconds = std::min(double{seconds}, longest_step),
                   .gravity = data.def.gravity,
                   .bears_wraps = data.bears_wraps};
    step.whole = step.seconds;
    step.skipped = seconds - step.seconds;
    step.substeps = static_cast<std::uint32_t>(std::max(std::ceil(step.seconds / longest_substep - 0.01), 1.0));
    step.time = data.time += step.seconds;

    data.workers.resize(worker_count(data.def.executor));
    if (!std::ranges::is_sorted(data.stirred)) std::ranges::sort(data.stirred);
    data.outcomes.reserve(data.stirred.capacity());
    data.outcomes.assign(data.stirred.size(), {});
    const bool runs = step.seconds >= shortest_step;
    const std::uint32_t short_steps = runs ? data.short_steps->begin(data, step) : 0;
    parallel_ranges(data.def.executor, static_cast<std::uint32_t>(data.stirred.size()), cables_in_a_group,
                    [&](std::size_t begin, std::size_t end, std::uint32_t worker) {
                        step_group(data, begin, end, data.workers[worker], step);
                    });

    if (runs) step_crowd(data, step, short_steps);
    for (CableWorker& worker : data.workers) {
        for (Cable* cable : worker.surrounded) {
            cable->colliders.clear();
            cable->wheels.clear();
        }
        worker.surrounded.clear();
    }

    for (std::size_t i = 0; i < data.outcomes.size(); ++i) {
        const CableOutcome& outcome = data.outcomes[i];
        data.is_stirred[data.stirred[i]] = outcome.moves;
        if (outcome.overload) data.overloads.push_back(*outcome.overload);
    }
    for (const CableId id : data.woken) data.is_stirred[id.index] = true;
    std::erase_if(data.stirred, [&](std::uint32_t slot) { return !data.is_stirred[slot]; });
    return {};
}

}  // namespace sunder
