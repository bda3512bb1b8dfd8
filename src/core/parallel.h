#pragma once

#include "sunder/core/tasks.h"

#include <algorithm>
#include <cstdint>

namespace sunder {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;  ///< To start one would abort.
#else
inline constexpr bool has_threads = true;
#endif

/// How many scratch areas a parallel loop needs. A null executor is the calling thread.
inline std::uint32_t worker_count(const Executor* executor) {
    return executor != nullptr ? std::max(executor->worker_count(), 1U) : 1;
}

/// Executor::run(), with the caller's AllocatorScope and with subnormal numbers kept, on whichever thread.
void run_tasks(Executor& executor, std::uint32_t count, Executor::Task task, void* context);

/// Calls `body(index, worker)` for every index below `count`.
template <class Body>
void parallel_for(Executor* executor, std::uint32_t count, Body body) {
    if (count < 2 || worker_count(executor) < 2) {
        for (std::uint32_t index = 0; index < count; ++index) body(index, 0U);
        return;
    }
    const auto task = [](void* context, std::uint32_t index, std::uint32_t worker) {
        (*static_cast<Body*>(context))(index, worker);
    };
    run_tasks(*executor, count, task, &body);
}

/// Calls `body(begin, end, worker)` over runs of `grain` indices. The runs do not depend on the thread count.
template <class Body>
void parallel_ranges(Executor* executor, std::uint32_t count, std::uint32_t grain, Body body) {
    parallel_for(executor, (count + grain - 1) / grain, [&](std::uint32_t run, std::uint32_t worker) {
        body(run * grain, std::min(count, (run + 1) * grain), worker);
    });
}

}  // namespace sunder
