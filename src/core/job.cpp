#include "sunder/core/job.h"

#include "core/float_mode.h"
#include "core/parallel.h"
#include "sunder/core/memory.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace sunder {

struct AnyJob::State {
    std::function<void(Executor*)> work;
    const Allocator* allocator = AllocatorScope::current();
    std::atomic<bool> begun = false;
    std::atomic<bool> done = false;

    void run(Executor* executor) {
        if (begun.exchange(true)) return;
        const AllocatorScope scope(allocator);
        const KeepSubnormals exact;
        std::exchange(work, nullptr)(executor);
        done = true;
        done.notify_all();
    }
};

AnyJob::AnyJob(std::function<void(Executor*)> work) : state_(std::make_shared<State>()) {
    state_->work = std::move(work);
}

void AnyJob::run(Executor* executor) const {
    state_->run(executor);
}

bool AnyJob::done() const {
    return state_->done;
}

void AnyJob::wait(Executor* executor) const {
    run(executor);
    state_->done.wait(false);
}

struct JobThread::State {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::weak_ptr<AnyJob::State>> queue;
    bool stopping = false;
    std::thread thread;

    void serve() {
        for (;;) {
            std::unique_lock lock(mutex);
            changed.wait(lock, [&] { return stopping || !queue.empty(); });
            if (stopping) return;
            const std::shared_ptr<AnyJob::State> job = queue.front().lock();
            queue.pop_front();
            lock.unlock();
            if (job) job->run(nullptr);
        }
    }
};

JobThread::JobThread() : state_(std::make_unique<State>()) {
    if (has_threads) state_->thread = std::thread([state = state_.get()] { state->serve(); });
}

JobThread::~JobThread() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->stopping = true;
    }
    state_->changed.notify_one();
    if (has_threads) state_->thread.join();
}

void JobThread::submit(const AnyJob& job) {
    if (!has_threads) return job.run();
    const std::scoped_lock lock(state_->mutex);
    state_->queue.push_back(job.state_);
    state_->changed.notify_one();
}

}  // namespace sunder
