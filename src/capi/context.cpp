#include "capi/context.h"

#include "capi/call.h"
#include "sunder/core/limits.h"

namespace sunder::capi {

SUNDER_MIRROR(ContextDef, worker_count, run, run_context, allocate, deallocate, allocate_context, log, log_context);

Result<std::shared_ptr<Context>> Context::create(const ContextDef& def) {
    SUNDER_TRY(require_between("worker_count", def.worker_count, def.run != nullptr ? 1 : 0, limits::threads));
    const bool hooked = def.allocate != nullptr;
    if (hooked != (def.deallocate != nullptr)) return invalid("give both allocate and deallocate, or neither");
    if (hooked && !can_hook_allocations()) {
        return fail(ErrorCode::system,
                    "this build has no allocation hook: it needs a static C++ runtime, and no sanitizer");
    }
    auto context = std::make_shared<Context>(def);
    if (hooked && !hook_jolt_allocations()) {
        context->log(SUNDER_LOG_WARNING,
                     "Jolt started before this context, so its memory passes the allocation hook by");
    }
    return context;
}

Context::Context(const ContextDef& def) : def_(def) {
    const AllocatorScope scope(&def_);
    if (def.run == nullptr) pool_.emplace(def.worker_count);
}

std::uint32_t Context::worker_count() const {
    return pool_ ? pool_->worker_count() : def_.worker_count;
}

void Context::run(std::uint32_t count, Task task, void* task_context) {
    struct Batch {
        const Allocator* allocator;
        Task task;
        void* context;
    } batch{&def_, task, task_context};
    const Task scoped = [](void* context, std::uint32_t index, std::uint32_t worker) {
        const Batch& running = *static_cast<const Batch*>(context);
        const AllocatorScope scope(running.allocator);
        running.task(running.context, index, worker);
    };
    if (pool_) return pool_->run(count, scoped, &batch);
    def_.run(def_.run_context, count, scoped, &batch);
}

void Context::log(SunderLogLevel level, const char* message) const {
    if (def_.log != nullptr) def_.log(def_.log_context, level, message);
}

}  // namespace sunder::capi

using namespace sunder::capi;

SUNDER_INIT(context_def, ContextDef)
SUNDER_DESTROY(context, Context)

uint32_t sunder_api_version() {
    return SUNDER_API_VERSION;
}

SunderStatus sunder_context_create(const SunderContextDef* def, SunderContext* context) {
    return SUNDER_CALL(none, &Context::create, Made(context), def);
}
