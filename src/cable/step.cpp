// One step of all cables: which of them take part, in which batches, and what follows from it.
#include "cable/state.h"
#include "cable/stepper.h"
#include "core/errors.h"
#include "core/float_mode.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>

namespace sunder {

struct CableWorker {
    SpanStepper stepper;
    std::vector<SpanJob> jobs;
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

void add_jobs(Cable& cable, double seconds, std::vector<SpanJob>& jobs) {
    const double reeled = wind_reel(cable, seconds);
    for (std::uint32_t s = 0; s < cable.spans.size(); ++s) {
        // A batch takes as long as its longest span, and as many passes as its most troubled one.
        const CableSpan& span = cable.spans[s];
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
    for (Cable* cable : cables) {
        if (cable == nullptr || cable->paused || !runs) continue;
        if (cable->asleep && worker.stepper.is_disturbed(*cable, step.seconds)) cable->wake();
        if (!cable->asleep) add_jobs(*cable, step.seconds + step.skipped, worker.jobs);
    }
    run_jobs(worker, step);

    for (std::size_t i = 0; i < cables.size(); ++i) {
        if (cables[i] == nullptr) continue;
        Cable& cable = *cables[i];
        CableOutcome& outcome = data.outcomes[begin + i];
        cable.colliders.clear();
        if (runs && !cable.asleep && !cable.paused) {
            consider_sleep(cable, step.seconds);
            publish_contacts(cable);
            outcome.overload = find_overload(data.cables.id_at(data.stirred[begin + i]), cable);
        }
        outcome.moves = !cable.asleep && !cable.paused;
    }
}

}  // namespace

CableSolver::Data::Data() = default;
CableSolver::Data::~Data() = default;

void CableSolver::Data::stir(CableId id) {
    if (is_stirred.size() <= id.index) is_stirred.resize(id.index + 1);
    if (!is_stirred[id.index]) stirred.push_back(id.index);
    is_stirred[id.index] = true;
}

Status CableSolver::step(float seconds) {
    const KeepSubnormals exact;
    SUNDER_TRY(require_not_negative("the length of a step", seconds));
    Data& data = *data_;
    data.overloads.clear();
    CableStep step{.seconds = std::min(double{seconds}, longest_step), .gravity = data.def.gravity};
    step.skipped = seconds - step.seconds;
    step.substeps = static_cast<std::uint32_t>(std::max(std::ceil(step.seconds / longest_substep - 0.01), 1.0));
    step.time = data.time += step.seconds;

    data.workers.resize(worker_count(data.def.executor));
    if (!std::ranges::is_sorted(data.stirred)) std::ranges::sort(data.stirred);
    data.outcomes.reserve(data.stirred.capacity());
    data.outcomes.assign(data.stirred.size(), {});
    parallel_ranges(data.def.executor, static_cast<std::uint32_t>(data.stirred.size()), cables_in_a_group,
                    [&](std::size_t begin, std::size_t end, std::uint32_t worker) {
                        step_group(data, begin, end, data.workers[worker], step);
                    });

    for (std::size_t i = 0; i < data.stirred.size(); ++i) {
        const auto& [moves, overload] = data.outcomes[i];
        data.is_stirred[data.stirred[i]] = moves;
        if (overload) data.overloads.push_back(*overload);
    }
    std::erase_if(data.stirred, [&](std::uint32_t slot) { return !data.is_stirred[slot]; });
    return {};
}

}  // namespace sunder
