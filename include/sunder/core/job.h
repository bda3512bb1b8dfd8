// Work that is asked for now and collected later. Its result never depends on which thread did it, or when.
#pragma once

#include "sunder/core/result.h"
#include "sunder/core/tasks.h"

#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace sunder {

/// A job, whatever it makes. It owns all that it reads. Copies are the same job, and any thread may use them.
class AnyJob {
public:
    // There is no move, so that no job is ever empty.
    AnyJob(const AnyJob&) = default;
    AnyJob& operator=(const AnyJob&) = default;

    /// Does the work on this thread, unless some thread has begun it. Call it from a task of your own job system.
    void run(Executor* executor = nullptr) const;
    /// Whether wait() would return at once. A game that must replay to the same bits does not choose a step by it.
    bool done() const;
    /// Does the work if no thread has begun it, and else waits for that thread.
    void wait(Executor* executor = nullptr) const;

protected:
    explicit AnyJob(std::function<void(Executor*)> work);

private:
    friend class JobThread;
    struct State;
    std::shared_ptr<State> state_;
};

template <class T>
class Job : public AnyJob {
public:
    /// `work` takes an Executor*, which may be null, and gives a Result<T>. It must capture by value.
    explicit Job(std::function<Result<T>(Executor*)> work) : Job(std::move(work), std::make_shared<Outcome>()) {}

    /// After wait(). It lives as long as any copy of the job.
    const Result<T>& result(Executor* executor = nullptr) const {
        wait(executor);
        return **outcome_;
    }

private:
    using Outcome = std::optional<Result<T>>;

    Job(std::function<Result<T>(Executor*)> work, std::shared_ptr<Outcome> outcome)
        : AnyJob([task = std::move(work), outcome](Executor* executor) { *outcome = task(executor); }),
          outcome_(std::move(outcome)) {}

    std::shared_ptr<const Outcome> outcome_;
};

/// A thread that runs jobs in turn, for a game that has no job system.
class JobThread {
public:
    JobThread();
    /// Finishes the job that it has begun. The others are still done by whoever waits for them.
    ~JobThread();

    /// From any thread. A job is skipped if every copy of it is gone before its turn.
    void submit(const AnyJob& job);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunder
