#include "core/block_allocator.h"

#include "core/block_allocator.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>
#include <utility>

namespace sunder {
namespace {

thread_local const Allocator* current_allocator = nullptr;
std::atomic<bool> allocator_used = false;

/// Lies just before each block.
struct alignas(16) BlockHeader {
    const Allocator* owner;  ///< Null for malloc.
    void* start;
    std::size_t size;  ///< From `start`.
};

bool is_hooked(const Allocator* allocator) {
    return allocator != nullptr && allocator->allocate != nullptr && allocator->deallocate != nullptr;
}

}  // namespace

AllocatorScope::AllocatorScope(const Allocator* allocator) : outer_(std::exchange(current_allocator, allocator)) {
    if (is_hooked(allocator) && !allocator_used) allocator_used = true;
}

AllocatorScope::~AllocatorScope() {
    current_allocator = outer_;
}

const Allocator* AllocatorScope::current() {
    return current_allocator;
}

bool any_allocator_was_used() {
    return allocator_used;
}

void* allocate_block(std::size_t size, std::size_t alignment) {
    // The room to align the block also covers a malloc that aligns to less than a header does.
    alignment = std::max(alignment, alignof(BlockHeader));
    const std::size_t total = size + sizeof(BlockHeader) + alignment;
    if (total < size) std::abort();
    const Allocator* owner = is_hooked(current_allocator) ? current_allocator : nullptr;
    void* start = owner != nullptr ? owner->allocate(owner->allocate_context, total, alignof(BlockHeader)) : nullptr;
    if (start == nullptr) {
        owner = nullptr;
        start = std::malloc(total);
    }
    if (start == nullptr) std::abort();
    std::byte* block = static_cast<std::byte*>(start) + sizeof(BlockHeader);
    block += (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment) % alignment;
    new (block - sizeof(BlockHeader)) BlockHeader{owner, start, total};
    return block;
}

void free_block(void* block) {
    if (block == nullptr) return;
    const BlockHeader header = static_cast<const BlockHeader*>(block)[-1];
    if (header.owner == nullptr) return std::free(header.start);
    header.owner->deallocate(header.owner->allocate_context, header.start, header.size, alignof(BlockHeader));
}

}  // namespace sunder
