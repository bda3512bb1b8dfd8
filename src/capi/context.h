#pragma once

#include "sunder/capi/base.h"
#include "sunder/core/memory.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"

#include <memory>

namespace sunder::capi {

struct ContextDef : Allocator {
    std::uint32_t worker_count = 1;
    SunderRunHook run = nullptr;
    void* run_context = nullptr;
    SunderLogHook log = nullptr;
    void* log_context = nullptr;
};

/// A host's hooks.
class Context final : public Executor {
public:
    static Result<std::shared_ptr<Context>> create(const ContextDef& def);
    explicit Context(const ContextDef& def);

    std::uint32_t worker_count() const override;
    void run(std::uint32_t count, Task task, void* task_context) override;

    const Allocator& allocator() const { return def_; }
    void log(SunderLogLevel level, const char* message) const;

private:
    ContextDef def_;
    std::optional<ThreadPool> pool_;
};

}  // namespace sunder::capi
