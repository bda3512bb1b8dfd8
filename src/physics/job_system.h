// Runs Jolt's jobs on an Executor.
#pragma once

#include "physics/jolt_types.h"
#include "sunder/core/tasks.h"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>

#include <condition_variable>
#include <mutex>
#include <vector>

namespace sunder {

/// Jobs wait in a queue until Jolt waits for them; then every worker drains it. Only a job can release another, so
/// all are done when the queue is empty and none is running, and barriers need keep no count.
class ExecutorJobSystem final : public JPH::JobSystem {
public:
    ExecutorJobSystem();

    /// For the next update. Null is the calling thread.
    void use(Executor* executor) { executor_ = executor; }

    int GetMaxConcurrency() const override;
    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                        JPH::uint32 dependencies) override;
    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier* /*barrier*/) override {}
    void WaitForJobs(Barrier* barrier) override;

private:
    struct EmptyBarrier final : Barrier {
        void AddJob(const JobHandle& /*job*/) override {}
        void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
        void OnJobFinished(Job* /*job*/) override {}
    };

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }
    void QueueJobs(Job** jobs, JPH::uint count) override;
    void FreeJob(Job* job) override { jobs_.DestructObject(job); }
    void drain();

    Executor* executor_ = nullptr;
    JPH::FixedSizeFreeList<Job> jobs_;
    EmptyBarrier barrier_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Job*> queue_;
    std::size_t taken_ = 0;
    std::uint32_t running_ = 0;
};

}  // namespace sunder
