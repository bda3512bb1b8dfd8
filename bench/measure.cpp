// Clocks, memory, and the ratios between two trials.
#include "core/simd.h"
#include "harness.h"

#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

/// Bytes that this thread has taken with `new`, while `counting`. The process's size moves in pages and reuses
/// scraps, so it understates small work.
struct Heap {
    bool counting = false;
    double held = 0;
    double most = 0;
};

constinit thread_local Heap heap;

}  // namespace

#ifdef __GLIBC__
void* operator new(std::size_t size) {
    void* memory = std::malloc(size);
    if (memory == nullptr) std::abort();
    if (heap.counting) heap.most = std::max(heap.most, heap.held += static_cast<double>(malloc_usable_size(memory)));
    return memory;
}

void operator delete(void* memory) noexcept {
    if (heap.counting) heap.held -= static_cast<double>(malloc_usable_size(memory));
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
#endif

namespace sunder::bench {
namespace {

double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (double kilobytes = 0; word == "VmHWM:" && status >> kilobytes) return kilobytes / 1024;
    }
    return 0;
}

Cost cost_of_one(const Trial& trial) {
#ifdef __GLIBC__
    malloc_trim(0);  // Freed memory that the allocator has kept would hide what comes next.
#endif
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = peak_megabytes();
    heap = {.counting = true};
    const Seconds time = trial();
    heap.counting = false;
    return {time, std::max(peak_megabytes() - before, heap.most / (1 << 20))};
}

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

Seconds median_time(int rounds, const Trial& trial) {
    std::vector<Seconds> times(rounds);
    std::ranges::generate(times, trial);
    return percentile(times, 0.5);
}

Cost cost_of(int rounds, const Trial& trial) {
    std::vector<Seconds> times(rounds - 1);
    std::ranges::generate(times, trial);
    const Cost last = cost_of_one(trial);
    times.push_back(last.time);
    return {percentile(times, 0.5), last.megabytes};
}

double median_ratio(int rounds, const Trial& slow, const Trial& fast) {
    return median_time(rounds, [&] {
        const Seconds quick = fast();
        return slow() / quick;
    });
}

void add_growth(const std::string& things, int rounds, const Trial& small, const Trial& large, double time_limit) {
    const double ratio = median_ratio(rounds, large, small);
    add_growth(things, {1, cost_of_one(small).megabytes}, {ratio, cost_of_one(large).megabytes}, time_limit);
}

void add_vector_gain(int rounds, const Trial& trial) {
    const auto narrow = [&] {
        hwy::SetSupportedTargetsForTest(HWY_STATIC_TARGET);
        const Seconds time = trial();
        hwy::SetSupportedTargetsForTest(0);
        return time;
    };
    add_figure(std::string("  the gain from vectors wider than ") + hwy::TargetName(HWY_STATIC_TARGET),
               median_ratio(rounds, narrow, trial), "×");
}

}  // namespace sunder::bench
