// A game's own allocator. What it gets, and what stays with the standard one, is in docs/platforms.md.
#pragma once

#include <cstddef>
#include <cstdint>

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

}  // namespace sunder
