// Runs the benchmarks and prints their table.
#include "harness.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace sunder::bench {
namespace {

constexpr std::array topic_titles{"Fracture", "Breaking in a world", "Glass",  "Islands", "Stress",       "Scenes",
                                  "Cables",   "Characters",          "Meshes", "Physics", "Cooked assets"};
constexpr double memory_growth_limit = 12;

/// One value for each repetition.
struct Samples {
    std::vector<double> values;

    double median() const { return percentile(values, 0.5); }
};

struct Row {
    std::string title;
    std::string unit;  ///< Empty for a time, whose value is in seconds and whose target is in Y.
    std::optional<double> target;
    bool higher_is_better = false;
    Topic topic{};
    std::string parent;  ///< The title that it goes on from, or its own.
    Samples measured;
    Samples megabytes;

    std::string grown;  ///< What there is ten times as much of.
    double time_growth_limit = 0;
    Samples time_growth;
    Samples memory_growth;

    bool goes_on() const { return title.starts_with("  "); }
};

std::vector<Row> rows;
std::size_t last_row = 0;
Topic running_topic{};
std::vector<Seconds> yardsticks;
bool used_generated_models = false;

void add(Row row, double value) {
    row.topic = running_topic;
    row.parent = row.goes_on() ? rows[last_row].parent : row.title;
    const auto is_same = [&](const Row& other) { return other.title == row.title && other.parent == row.parent; };
    last_row = std::ranges::find_if(rows, is_same) - rows.begin();
    if (last_row == rows.size()) rows.push_back(std::move(row));
    rows[last_row].measured.values.push_back(value);
}

void print_figure(double value, const std::string& unit) {
    std::printf(value < 999.5 ? "%.3g%s%s" : "%.0f%s%s", value, unit == "×" ? "" : " ", unit.c_str());
}

/// Gives whether the row meets its target.
bool print_measured(const Row& row, Seconds y) {
    const bool timed = row.unit.empty();
    const double value = row.measured.median() / (timed ? y : 1);
    const std::string unit = timed ? "Y" : row.unit;
    print_figure(value, unit);
    if (timed) {
        std::printf(" (");
        print_figure(1e3 * row.measured.median(), "ms");
        std::printf(")");
    }
    std::printf(" | ");
    if (!row.target) return true;
    std::printf(row.higher_is_better ? "≥ " : "≤ ");
    print_figure(*row.target, unit);
    return row.higher_is_better ? value >= *row.target : value <= *row.target;
}

/// Gives whether the growth is within its limits.
bool print_growth(const Row& row) {
    if (row.grown.empty()) return true;
    std::printf("%s: %.1f× time", row.grown.c_str(), row.time_growth.median());
    if (!row.memory_growth.values.empty()) std::printf(", %.1f× memory", row.memory_growth.median());
    return row.time_growth.median() <= row.time_growth_limit && !(row.memory_growth.median() > memory_growth_limit);
}

void print_row(const Row& row, Seconds y) {
    std::printf("| %s%s | ", row.goes_on() ? "↳" : "", row.title.c_str() + (row.goes_on() ? 1 : 0));
    const bool met = print_measured(row, y);
    std::printf(" | ");
    if (row.megabytes.median() > 0) print_figure(row.megabytes.median(), "MB");
    std::printf(" | ");
    const bool grows_well = print_growth(row);
    const char* pass = row.target || !row.grown.empty() ? "met" : "";
    std::printf(" | %s |\n", !met ? "**MISS**" : grows_well ? pass : "**MISS** at ten times");
}

void print_table() {
    const Seconds y = percentile(yardsticks, 0.5);
    std::printf("\nY = %.2f ms (Voro++, 1,000 cells; the median of %zu timings through this run)\n", 1e3 * y,
                yardsticks.size());
    std::puts("Ten times the size may cost twelve times the time and memory (stress: twenty times the time).");
    if (used_generated_models) std::puts("SUNDER_MODELS is not set: generated models of like size stand in.");
    std::puts("\n| Work | Measured | Target | Peak memory | Ten times the | |\n|---|---|---|---|---|---|");
    std::ranges::stable_sort(rows, {}, &Row::topic);
    std::optional<Topic> topic;
    for (const Row& row : rows) {
        if (topic != row.topic) std::printf("| **%s** | | | | | |\n", topic_titles.at(static_cast<int>(row.topic)));
        topic = row.topic;
        print_row(row, y);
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
        if (run.run_type != Run::RT_Iteration) return;
        std::fprintf(stderr, "ran %s in %.1f s\n", run.run_name.function_name.c_str(), run.real_accumulated_time);
        time_yardstick();
    }

private:
    static void time_yardstick() {
        for (int i = 0; i < 5; ++i) yardsticks.push_back(yardstick());
    }
};

}  // namespace

bool enrol(Topic topic, const char* name, void (*body)()) noexcept {
    const auto run = [=](benchmark::State& state) {
        running_topic = topic;
        while (state.KeepRunning()) body();
    };
    return benchmark::RegisterBenchmark(name, run)->Iterations(1) != nullptr;
}

void add_time(const std::string& title, Seconds time, std::optional<double> target) {
    add({title, "", target}, time);
}

void add_cost(const std::string& title, const Cost& cost, std::optional<double> target) {
    add_time(title, cost.time, target);
    rows[last_row].megabytes.values.push_back(cost.megabytes);
}

void add_figure(const std::string& title, double value, const std::string& unit) {
    add({title, unit}, value);
}

void add_at_most(const std::string& title, double value, const std::string& unit, double target) {
    add({title, unit, target}, value);
}

void add_at_least(const std::string& title, double value, const std::string& unit, double target) {
    add({title, unit, target, true}, value);
}

void add_growth(const std::string& things, const Cost& small, const Cost& large, double time_limit) {
    Row& row = rows[last_row];
    row.grown = things;
    row.time_growth_limit = time_limit;
    row.time_growth.values.push_back(large.time / small.time);
    if (small.megabytes > 0) row.memory_growth.values.push_back(large.megabytes / small.megabytes);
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
