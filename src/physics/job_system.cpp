#include "physics/job_system.h"

#include "core/parallel.h"

#include <Jolt/Physics/PhysicsSettings.h>

namespace sunder {

ExecutorJobSystem::ExecutorJobSystem() {
    jobs_.Init(JPH::cMaxPhysicsJobs, 256);
    queue_.reserve(JPH::cMaxPhysicsJobs);
}

int ExecutorJobSystem::GetMaxConcurrency() const {
    constexpr std::uint32_t most_that_jolt_uses = 32;
    return static_cast<int>(std::min(worker_count(executor_), most_that_jolt_uses));
}

JPH::JobHandle ExecutorJobSystem::CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                                            JPH::uint32 dependencies) {
    JobHandle handle(&jobs_.Get(jobs_.ConstructObject(name, color, this, function, dependencies)));
    if (dependencies == 0) QueueJob(handle.GetPtr());
    return handle;
}

void ExecutorJobSystem::QueueJobs(Job** jobs, JPH::uint count) {
    for (JPH::uint i = 0; i < count; ++i) jobs[i]->AddRef();
    {
        const std::scoped_lock lock(mutex_);
        queue_.insert(queue_.end(), jobs, jobs + count);
    }
    changed_.notify_all();
}

void ExecutorJobSystem::WaitForJobs(Barrier* /*barrier*/) {
    parallel_for(executor_, static_cast<std::uint32_t>(GetMaxConcurrency()),
                 [this](std::uint32_t /*index*/, std::uint32_t /*worker*/) { drain(); });
    queue_.clear();
    taken_ = 0;
}

void ExecutorJobSystem::drain() {
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [this] { return taken_ < queue_.size() || running_ == 0; });
        if (taken_ == queue_.size()) break;
        Job* job = queue_[taken_++];
        ++running_;
        lock.unlock();
        job->Execute();
        job->Release();
        lock.lock();
        --running_;
    }
    changed_.notify_all();
}

}  // namespace sunder
