// Memory from the current AllocatorScope, for Sunder's own lists and for Jolt.
#pragma once

#include "sunder/core/memory.h"

#include <cstddef>
#include <vector>

namespace sunder {

/// From the current scope. It aborts if there is no memory at all, as operator new does without exceptions.
void* allocate_block(std::size_t size, std::size_t alignment);
void free_block(void* block);
/// Whether any scope of this process has had an allocator.
bool any_allocator_was_used();

template <class T>
struct BlockAllocator {
    using value_type = T;

    BlockAllocator() = default;
    template <class Other>
    BlockAllocator(const BlockAllocator<Other>& /*other*/) {}

    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    T* allocate(std::size_t count) { return static_cast<T*>(allocate_block(count * sizeof(T), alignof(T))); }
    void deallocate(T* block, std::size_t /*count*/) { free_block(static_cast<void*>(block)); }
    template <class Other>
    bool operator==(const BlockAllocator<Other>& /*other*/) const {
        return true;
    }
};

/// A list that follows the scopes, for what a world or a solver keeps.
template <class T>
using Vector = std::vector<T, BlockAllocator<T>>;

}  // namespace sunder
