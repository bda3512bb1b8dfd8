#include "sunder/core/tasks.h"

#include "core/parallel.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace sunder {

struct ThreadPool::State {
    std::vector<std::thread> threads;
    std::atomic<bool> busy = false;

    std::mutex mutex;
    std::condition_variable started;
    std::condition_variable finished;
    std::uint64_t batch = 0;
    std::uint32_t helpers = 0;  ///< Pool threads that are inside the batch.
    bool open = false;          ///< A thread that wakes after the batch has closed must not join it.
    bool stopping = false;

    Task task = nullptr;
    void* context = nullptr;
    std::uint32_t count = 0;
    std::atomic<std::uint64_t> next = 0;

    void drain(std::uint32_t worker) {
        for (std::uint64_t index = next++; index < count; index = next++) {
            task(context, static_cast<std::uint32_t>(index), worker);
        }
    }

    void serve(std::uint32_t worker) {
        std::uint64_t seen = 0;
        std::unique_lock lock(mutex);
        for (;;) {
            started.wait(lock, [&] { return stopping || (open && batch != seen); });
            if (stopping) return;
            seen = batch;
            ++helpers;
            lock.unlock();
            drain(worker);
            lock.lock();
            if (--helpers == 0) finished.notify_one();
        }
    }
};

ThreadPool::ThreadPool(std::uint32_t threads) : state_(std::make_unique<State>()) {
    const std::uint32_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
    for (std::uint32_t worker = 1; has_threads && worker < std::min(wanted, limits::threads); ++worker) {
        state_->threads.emplace_back([state = state_.get(), worker] { state->serve(worker); });
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->stopping = true;
    }
    state_->started.notify_all();
    for (std::thread& thread : state_->threads) thread.join();
}

std::uint32_t ThreadPool::worker_count() const {
    return static_cast<std::uint32_t>(state_->threads.size()) + 1;
}

void ThreadPool::run(std::uint32_t count, Task task, void* context) {
    State& state = *state_;
    if (state.busy.exchange(true)) {
        for (std::uint32_t index = 0; index < count; ++index) task(context, index, 0);
        return;
    }
    std::unique_lock lock(state.mutex);
    state.task = task;
    state.context = context;
    state.count = count;
    state.next = 0;
    state.open = true;
    ++state.batch;
    lock.unlock();
    state.started.notify_all();

    state.drain(0);

    lock.lock();
    state.open = false;
    state.finished.wait(lock, [&] { return state.helpers == 0; });
    state.busy = false;
}

}  // namespace sunder
