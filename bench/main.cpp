// Runs the benchmarks and prints their table.
#include "harness.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sunder::bench {
namespace {

struct Row {
    std::string title;
    std::string unit;  ///< Empty for a time, whose value is in seconds and whose target is in Y.
    bool higher_is_better = false;
    std::optional<double> target;
    std::vector<double> values;  ///< One for each repetition.
};

std::vector<Row> rows;
std::vector<Seconds> yardsticks;
bool used_generated_models = false;

void add(Row row, double value) {
    auto found = std::ranges::find(rows, row.title, &Row::title);
    if (found == rows.end()) found = rows.insert(rows.end(), std::move(row));
    found->values.push_back(value);
}

void print_table() {
    const Seconds y = percentile(yardsticks, 0.5);
    std::printf("\nY = %.2f ms (Voro++, 1,000 cells; the median of %zu timings through this run)\n", 1e3 * y,
                yardsticks.size());
    if (used_generated_models) std::puts("SUNDER_MODELS is not set: generated models of like size stand in.");
    std::puts("\n| Work | Measured | Target | |\n|---|---|---|---|");
    for (const Row& row : rows) {
        const double measured = percentile(row.values, 0.5);
        const bool timed = row.unit.empty();
        const double value = timed ? measured / y : measured;
        const char* unit = timed ? "Y" : row.unit.c_str();
        std::printf(value < 1000 ? "| %s | %.3g %s" : "| %s | %.0f %s", row.title.c_str(), value, unit);
        if (timed) std::printf(" (%.3g ms)", 1e3 * measured);
        if (!row.target) {
            std::puts(" | | |");
            continue;
        }
        const bool met = row.higher_is_better ? value >= *row.target : value <= *row.target;
        std::printf(" | %s %g %s | %s |\n", row.higher_is_better ? "≥" : "≤", *row.target, unit, met ? "met" : "MISS");
    }
}

/// Shows progress, and times the yardstick between benchmarks so that Y follows the machine's load.
class Progress final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override {
        time_yardstick();
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        const Run& run = runs.front();
        std::fprintf(stderr, "ran %s %s\n", run.run_name.function_name.c_str(), run.skip_message.c_str());
        time_yardstick();
    }

private:
    static void time_yardstick() {
        for (int i = 0; i < 5; ++i) yardsticks.push_back(yardstick());
    }
};

}  // namespace

Seconds now([[maybe_unused]] Clock clock) {
#ifdef CLOCK_THREAD_CPUTIME_ID
    if (timespec time{}; clock == Clock::cpu && clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) == 0) {
        return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    }
#endif
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double percentile(std::vector<double> samples, double share) {
    if (samples.empty()) return std::nan("");
    std::ranges::sort(samples);
    const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(samples.size())));
    return samples[std::clamp<std::size_t>(rank, 1, samples.size()) - 1];
}

void add_time(const std::string& title, Seconds time, std::optional<double> target) {
    add({title, "", false, target}, time);
}

void add_at_most(const std::string& title, double value, const std::string& unit, std::optional<double> target) {
    add({title, unit, false, target}, value);
}

void add_at_least(const std::string& title, double value, const std::string& unit, double target) {
    add({title, unit, true, target}, value);
}

double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == "VmHWM:" && status >> kilobytes) return kilobytes / 1024;
    }
    return 0;
}

void reset_peak_memory() {
#ifdef __GLIBC__
    malloc_trim(0);  // Freed memory that the allocator has kept would hide what comes next.
#endif
    std::ofstream("/proc/self/clear_refs") << "5";
}

std::optional<std::string> real_model(const std::string& name) {
    if (const char* folder = std::getenv("SUNDER_MODELS")) return std::string(folder) + "/" + name;
    used_generated_models = true;
    return std::nullopt;
}

}  // namespace sunder::bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    sunder::bench::Progress progress;
    benchmark::RunSpecifiedBenchmarks(&progress);
    sunder::bench::print_table();
    return 0;
}
