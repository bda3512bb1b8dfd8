// Benchmarks add rows to one table, in which times are multiples of Y: the median time that Voro++ takes, in the
// same run, to compute 1,000 cells. A benchmark looks like this:
//
//     SUNDER_BENCHMARK(glass, pattern) {
//         add_cost("A 200-shard pane", cost_of(200, [&] { return time_of([&] { crack(...); }); }), 0.03);
//     }
//
// A title that starts with two spaces goes on from the last one that does not.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// Defines the benchmark `<topic>_<name>`.
#define SUNDER_BENCHMARK(topic, name)                                                           \
    void topic##_##name();                                                                      \
    const bool topic##_##name##_known = enrol(Topic::topic, #topic "_" #name, &topic##_##name); \
    void topic##_##name()

namespace sunder::bench {

/// The parts of the table, in order.
enum class Topic : std::uint8_t {
    fracture,
    hit,
    glass,
    islands,
    stress,
    scenes,
    cables,
    characters,
    meshes,
    physics,
    cooked
};

bool enrol(Topic topic, const char* name, void (*body)()) noexcept;

// Measuring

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

/// Freeing what was made is not timed.
template <class Make>
Seconds time_to_make(Make make, Clock clock = Clock::cpu) {
    std::optional<decltype(make())> made;
    return time_of([&] { made.emplace(make()); }, clock);
}

/// Does some work, and gives the time of the part that counts.
using Trial = std::function<Seconds()>;

struct Cost {
    Seconds time = 0;
    double megabytes = 0;  ///< How far the trial raises the process's memory. Zero where the system does not say.
};

Seconds median_time(int rounds, const Trial& trial);

/// The median time, and the peak memory of the last round.
Cost cost_of(int rounds, const Trial& trial);

/// How many times as long `slow` takes as `fast`. They take turns, so that both meet the same load on the machine.
double median_ratio(int rounds, const Trial& slow, const Trial& fast);

/// Times Voro++ once.
Seconds yardstick();

// The table

/// A row for a time, with its target in Y if it has one.
void add_time(const std::string& title, Seconds time, std::optional<double> target = {});
void add_cost(const std::string& title, const Cost& cost, std::optional<double> target = {});

/// Rows for other figures: a ratio, a count.
void add_figure(const std::string& title, double value, const std::string& unit);
void add_at_most(const std::string& title, double value, const std::string& unit, double target);
void add_at_least(const std::string& title, double value, const std::string& unit, double target);

/// Notes in the last row what ten times the `things` cost. The limit for memory is always twelve times.
void add_growth(const std::string& things, const Cost& small, const Cost& large, double time_limit = 12);
void add_growth(const std::string& things, int rounds, const Trial& small, const Trial& large, double time_limit = 12);

/// A row for how much faster a trial is at the processor's vector width than at the narrowest.
void add_vector_gain(int rounds, const Trial& trial);

/// The path of a real model in the folder that SUNDER_MODELS names. If that is unset there is none, the table says
/// so, and the benchmark uses a generated model of like size.
std::optional<std::string> real_model(const std::string& name);

}  // namespace sunder::bench
