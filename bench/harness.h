// Benchmarks add rows to one table, in which times are multiples of Y: the median time that Voro++ takes, in the
// same run, to compute 1,000 cells. A benchmark looks like this:
//
//     void pane(benchmark::State& state) {
//         const bench::Seconds took = bench::median_time(state, [&] { crack(...); });
//         bench::add_time("A 200-shard pane: pattern and meshes", took, 0.03);
//     }
//     BENCHMARK(pane)->Iterations(200);
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunder::bench {

using Seconds = double;

enum class Clock : std::uint8_t {
    cpu,   ///< The calling thread's own time, which other programs disturb less. For work on one thread.
    wall,  ///< For work on several threads.
};

Seconds now(Clock clock = Clock::cpu);

/// The value that `share` of the samples do not exceed: 0.5 for the median, 1 for the worst.
double percentile(std::vector<double> samples, double share);

template <class Work>
Seconds time_of(Work work, Clock clock = Clock::cpu) {
    const Seconds start = now(clock);
    work();
    return now(clock) - start;
}

/// Runs `work` once for each of the benchmark's iterations.
template <class Work>
Seconds median_time(benchmark::State& state, Work work, Clock clock = Clock::cpu) {
    std::vector<Seconds> samples;
    while (state.KeepRunning()) samples.push_back(time_of(work, clock));
    return percentile(samples, 0.5);
}

/// Times Voro++ once.
Seconds yardstick();

/// A row for a time, with its target in Y if it has one.
void add_time(const std::string& title, Seconds time, std::optional<double> target = {});

/// Rows for other figures: a ratio, a count, megabytes.
void add_at_most(const std::string& title, double value, const std::string& unit, std::optional<double> target = {});
void add_at_least(const std::string& title, double value, const std::string& unit, double target);

/// The most memory that the process has held since reset_peak_memory(), or zero where the system does not say.
double peak_megabytes();
void reset_peak_memory();

/// How far `work` raises the memory that the process holds, at its peak.
template <class Work>
double megabytes_used(Work work) {
    reset_peak_memory();
    const double before = peak_megabytes();
    work();
    return peak_megabytes() - before;
}

/// The path of a real model in the folder that SUNDER_MODELS names. If that is unset there is none, the table says
/// so, and the benchmark uses a generated model of like size.
std::optional<std::string> real_model(const std::string& name);

}  // namespace sunder::bench
