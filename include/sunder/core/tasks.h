// Threads. Sunder starts none unless it is handed a ThreadPool, and results never depend on their number.
#pragma once

#include <cstdint>
#include <memory>

namespace sunder {

/// Runs batches of independent tasks. Implement it to put Sunder's work on a game's own job system.
class Executor {
public:
    /// `worker` is below worker_count(), and no two tasks of one batch run with the same `worker` at once.
    using Task = void (*)(void* context, std::uint32_t index, std::uint32_t worker);

    virtual ~Executor() = default;
    virtual std::uint32_t worker_count() const = 0;

    /// Calls `task` once for every index below `count`, in any order, and returns when all have finished.
    virtual void run(std::uint32_t count, Task task, void* context) = 0;
};

/// Sunder's own executor. The thread that calls run() is one of the workers. A batch that is started while
/// another runs, from a task or from a second thread, runs on its caller alone.
class ThreadPool final : public Executor {
public:
    /// Zero threads means one for each of the machine's cores.
    explicit ThreadPool(std::uint32_t threads = 0);
    ~ThreadPool() override;

    std::uint32_t worker_count() const override;
    void run(std::uint32_t count, Task task, void* context) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sunder
