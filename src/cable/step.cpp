// One step of all cables: which of them take part, in which batches, and what follows from it.
#include "cable/state.h"
#include "cable/stepper.h"
#include "core/errors.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double longest_substep = 1.0 / 120;
constexpr double longest_step = 0.1;
/// Anything shorter is no more than rounding, and the pins' moves are kept for the next step.
constexpr double shortest_step = 1e-6;
constexpr double time_to_sleep = 0.5;
constexpr std::uint32_t batches_per_task = 8;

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

/// Cables are visited in order of slots, and ten thousand of them do not stay in the cache.
void fetch_ahead(const CableSolver::Data& data, std::uint32_t slot) {
    constexpr std::uint32_t lead = 8;
    const Cable* cable = data.cables.find(data.cables.id_at(slot + lead));
    if (cable != nullptr) prefetch(cable->spans.data(), sizeof(CableSpan));
}

void run_jobs(CableSolver::Data& data, const CableStep& step) {
    if (!std::ranges::is_sorted(data.jobs, {}, &SpanJob::order)) std::ranges::sort(data.jobs, {}, &SpanJob::order);
    const std::span<const SpanJob> jobs = data.jobs;
    const auto batch_at = [&](std::size_t begin, std::size_t end) {
        return begin < end ? jobs.subspan(begin, std::min(batch_lanes, end - begin)) : jobs.first(0);
    };
    parallel_ranges(data.def.executor, static_cast<std::uint32_t>(jobs.size()), batches_per_task * batch_lanes,
                    [&](std::size_t begin, std::size_t end, std::uint32_t worker) {
                        for (; begin < end; begin += batch_lanes) {
                            data.steppers[worker].run(batch_at(begin, end), batch_at(begin + batch_lanes, end), step);
                        }
                    });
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
    SUNDER_TRY(require_not_negative("the length of a step", seconds));
    Data& data = *data_;
    data.overloads.clear();
    CableStep step{.seconds = std::min(double{seconds}, longest_step), .gravity = data.def.gravity};
    step.skipped = seconds - step.seconds;
    step.substeps = static_cast<std::uint32_t>(std::max(std::ceil(step.seconds / longest_substep - 0.01), 1.0));
    step.time = data.time += step.seconds;
    const bool runs = seconds >= shortest_step;

    data.steppers.resize(worker_count(data.def.executor));
    data.jobs.clear();
    if (!std::ranges::is_sorted(data.stirred)) std::ranges::sort(data.stirred);
    for (const std::uint32_t slot : data.stirred) {
        fetch_ahead(data, slot);
        Cable* cable = data.cables.find(data.cables.id_at(slot));
        if (cable == nullptr || cable->paused || !runs) continue;
        if (cable->asleep && data.steppers[0].is_disturbed(*cable, step.seconds)) cable->wake();
        if (!cable->asleep) add_jobs(*cable, seconds, data.jobs);
    }
    run_jobs(data, step);

    std::erase_if(data.stirred, [&](std::uint32_t slot) {
        fetch_ahead(data, slot);
        const CableId id = data.cables.id_at(slot);
        Cable* cable = data.cables.find(id);
        if (cable != nullptr) cable->colliders.clear();
        const auto moves = [&] { return cable != nullptr && !cable->asleep && !cable->paused; };
        if (moves() && runs) {
            consider_sleep(*cable, step.seconds);
            publish_contacts(*cable);
            if (const auto overload = find_overload(id, *cable)) data.overloads.push_back(*overload);
        }
        data.is_stirred[slot] = moves();
        return !moves();
    });
    return {};
}

}  // namespace sunder
