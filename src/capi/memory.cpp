#include "capi/memory.h"

#include "physics/jolt_start.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace sunder::capi {
namespace {

thread_local const Allocator* current = nullptr;

/// Lies just before each block.
struct alignas(16) Header {
    const Allocator* owner;  ///< Null for malloc.
    void* start;
    std::size_t size;  ///< From `start`.
};

void* allocate_aligned(std::size_t size, std::size_t alignment) {
    // The room to align the block also covers a malloc that aligns to less than a header does.
    alignment = std::max(alignment, alignof(Header));
    const std::size_t total = size + sizeof(Header) + alignment;
    if (total < size) std::abort();
    const Allocator* owner = current != nullptr && current->allocate != nullptr ? current : nullptr;
    void* start = owner != nullptr ? owner->allocate(owner->allocate_context, total, alignof(Header)) : nullptr;
    if (start == nullptr) {
        owner = nullptr;
        start = std::malloc(total);
    }
    if (start == nullptr) std::abort();  // As operator new does without exceptions.
    std::byte* block = static_cast<std::byte*>(start) + sizeof(Header);
    block += (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment) % alignment;
    new (block - sizeof(Header)) Header{owner, start, total};
    return block;
}

void* allocate(std::size_t size) {
    return allocate_aligned(size, alignof(Header));
}

void release(void* block) {
    if (block == nullptr) return;
    const Header header = static_cast<const Header*>(block)[-1];
    if (header.owner == nullptr) return std::free(header.start);
    header.owner->deallocate(header.owner->allocate_context, header.start, header.size, alignof(Header));
}

void* reallocate(void* block, std::size_t old_size, std::size_t new_size) {
    void* moved = allocate(new_size);
    if (block != nullptr) std::memcpy(moved, block, std::min(old_size, new_size));
    release(block);
    return moved;
}

}  // namespace

AllocatorScope::AllocatorScope(const Allocator* allocator) : outer_(std::exchange(current, allocator)) {}

AllocatorScope::~AllocatorScope() {
    current = outer_;
}

bool can_hook_allocations() {
#ifdef SUNDER_OWN_OPERATOR_NEW
    return true;
#else
    return false;
#endif
}

bool hook_jolt_allocations() {
    const AllocatorScope for_good(nullptr);  // What Jolt makes as it starts outlives every context.
    return start_jolt({allocate, reallocate, allocate_aligned, release});
}

}  // namespace sunder::capi

#ifdef SUNDER_OWN_OPERATOR_NEW
// These are not exported, so the host's own are untouched. The runtime's array and nothrow forms call them.
void* operator new(std::size_t size) {
    return sunder::capi::allocate(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return sunder::capi::allocate_aligned(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept {
    sunder::capi::release(block);
}
void operator delete(void* block, std::size_t) noexcept {
    sunder::capi::release(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
    sunder::capi::release(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    sunder::capi::release(block);
}
#endif
