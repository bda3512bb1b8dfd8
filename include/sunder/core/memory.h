// A game's own allocator. What it gets, and what stays with the standard one, is in docs/platforms.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sunder {

/// Give both functions, or neither for malloc. Any thread may call them. It must outlive the blocks that it gave.
struct Allocator {
    /// `size` bytes at a multiple of `alignment`, a power of two. If it gives null, Sunder uses malloc.
    void* (*allocate)(void* context, std::uint64_t size, std::uint64_t alignment) = nullptr;
    /// Takes a block back, with the size and alignment that were asked for.
    void (*deallocate)(void* context, void* block, std::uint64_t size, std::uint64_t alignment) = nullptr;
    void* allocate_context = nullptr;
};

/// While it lives, this thread's calls to Sunder take their memory from `allocator`, and so do the tasks and jobs that
/// they start. Null is malloc. A block goes back to where it came from, whatever scope it is freed in.
///
/// Jolt has one allocator for the process. It follows the scopes if one with an allocator was opened before Sunder's
/// first world or shape, and the game has not given Jolt an allocator itself.
class AllocatorScope {
public:
    explicit AllocatorScope(const Allocator* allocator);
    AllocatorScope(const AllocatorScope&) = delete;
    AllocatorScope& operator=(const AllocatorScope&) = delete;
    ~AllocatorScope();

    /// That of this thread's innermost scope, or null.
    static const Allocator* current();

private:
    const Allocator* outer_;
};

// The rest is Sunder's own.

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
