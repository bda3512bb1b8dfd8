// Sends what the library allocates to the hooks of the context that a thread is working for.
#pragma once

#include "sunder/capi/base.h"

namespace sunder::capi {

/// With no hooks, it is malloc. It must outlive its blocks, each of which goes back to it from any thread.
struct Allocator {
    SunderAllocateHook allocate = nullptr;
    SunderFreeHook deallocate = nullptr;
    void* allocate_context = nullptr;
};

/// While it lives, this thread's blocks come from `allocator`. Null is malloc.
class AllocatorScope {
public:
    explicit AllocatorScope(const Allocator* allocator);
    AllocatorScope(const AllocatorScope&) = delete;
    AllocatorScope& operator=(const AllocatorScope&) = delete;
    ~AllocatorScope();

private:
    const Allocator* outer_;
};

/// False in a build that cannot have an operator new of its own: see CMakeLists.txt.
bool can_hook_allocations();

/// Brings Jolt's blocks under the scopes too. False if it had started on another allocator.
bool hook_jolt_allocations();

}  // namespace sunder::capi
