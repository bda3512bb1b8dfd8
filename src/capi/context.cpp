#include "capi/context.h"

#include "capi/call.h"
#include "sunder/core/limits.h"

namespace sunder::capi {

SUNDER_MIRROR(ContextDef, worker_count, run, run_context, allocate, deallocate, allocate_context, log, log_context);

Result<std::shared_ptr<Context>> Context::create(const ContextDef& def) {
    SUNDER_TRY(require_between("worker_count", def.worker_count, def.run != nullptr ? 1 : 0, limits::threads));
    const bool hooked = def.allocate != nullptr;
    if (hooked != (def.deallocate != nullptr)) return invalid("give both allocate and deallocate, or neither");
    return std::make_shared<Context>(def);
}

Context::Context(const ContextDef& def) : def_(def) {
    const AllocatorScope scope(&def_);
    if (def.run == nullptr) pool_.emplace(def.worker_count);
}

std::uint32_t Context::worker_count() const {
    return pool_ ? pool_->worker_count() : def_.worker_count;
}

void Context::run(std::uint32_t count, Task task, void* task_context) {
    if (pool_) return pool_->run(count, task, task_context);
    def_.run(def_.run_context, count, task, task_context);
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
