// Jolt has one allocator for the whole process, which is fixed when Jolt starts.
#pragma once

#include <cstddef>

namespace sunder {

struct JoltAllocator {
    void* (*allocate)(std::size_t size);
    void* (*reallocate)(void* block, std::size_t old_size, std::size_t new_size);
    void* (*allocate_aligned)(std::size_t size, std::size_t alignment);
    void (*release)(void* block);  ///< Of either kind.
};

/// Registers Jolt's allocator and types, unless the host has.
void start_jolt();

/// Starts Jolt on this allocator, unless it has one already. Says whether this is the one that it uses.
bool start_jolt(const JoltAllocator& allocator);

}  // namespace sunder
