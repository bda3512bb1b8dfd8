#include "work.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <limits>

namespace sunder {

void WorkOptions::declare(Options& options) {
    constexpr std::uint32_t most_repeats = 10'000;
    options.start_group("Running");
    options.add("--seed", "S", "The same seed gives the same bytes", [this](const std::string& value) -> Status {
        const Result<std::uint64_t> parsed = parse_whole(value, 0, std::numeric_limits<std::uint64_t>::max());
        SUNDER_TRY(parsed);
        seed = *parsed;
        return {};
    });
    options.number("--threads", "T", threads, 0, limits::threads, "Threads to use (default 0: one for each core)");
    options.flag("--json", json, "Print the result and the time of each stage as JSON");
    options.number("--repeat", "N", repeat, 1, most_repeats, "Do the work N times, and give median times");
}

double median(std::vector<double> values) {
    if (values.empty()) return 0;
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Stages::Stages(const std::vector<std::string>& names) {
    for (const std::string& name : names) times_.emplace_back(name, std::vector<double>());
}

void Stages::record(std::string_view stage, double milliseconds) {
    auto found = std::ranges::find_if(times_, [&](const auto& entry) { return entry.first == stage; });
    if (found == times_.end()) found = times_.emplace(found, stage, std::vector<double>());
    found->second.push_back(milliseconds);
}

Json Stages::medians() const {
    Json json = Json::object();
    for (const auto& [stage, times] : times_) json[stage] = std::round(1e4 * median(times)) / 1e4;
    return json;
}

Json Stages::summary(std::size_t pieces, double volume) const {
    return Json::object({{"pieces", pieces}, {"volume", volume}, {"ms", medians()}});
}

}  // namespace sunder
