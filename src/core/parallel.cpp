#include "core/parallel.h"

#include "core/float_mode.h"
#include "sunder/core/memory.h"

namespace sunder {

void run_tasks(Executor& executor, std::uint32_t count, Executor::Task task, void* context) {
    struct Batch {
        const Allocator* allocator;
        Executor::Task task;
        void* context;
    } batch{AllocatorScope::current(), task, context};
    const Executor::Task as_caller = [](void* running, std::uint32_t index, std::uint32_t worker) {
        const Batch& asked = *static_cast<const Batch*>(running);
        const AllocatorScope scope(asked.allocator);
        const KeepSubnormals exact;
        asked.task(asked.context, index, worker);
    };
    executor.run(count, as_caller, &batch);
}

}  // namespace sunder
