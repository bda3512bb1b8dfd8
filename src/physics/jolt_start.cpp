#include "physics/jolt_start.h"

#include "core/block_allocator.h"
#include "physics/jolt_types.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>
#include <mutex>

namespace sunder {
namespace {

#ifdef JPH_DISABLE_CUSTOM_ALLOCATOR
void choose_jolt_allocator() {}
#else
void* allocate_for_jolt(std::size_t size) {
    return allocate_block(size, 16);
}

void* reallocate_for_jolt(void* block, std::size_t old_size, std::size_t new_size) {
    void* moved = allocate_for_jolt(new_size);
    if (block != nullptr) std::memcpy(moved, block, std::min(old_size, new_size));
    free_block(block);
    return moved;
}

/// Jolt's default is kept where it will do, as a game may register that again while blocks are out.
void choose_jolt_allocator() {
    if (JPH::Allocate != nullptr) return;
    if (!any_allocator_was_used()) return JPH::RegisterDefaultAllocator();
    JPH::Allocate = allocate_for_jolt;
    JPH::Reallocate = reallocate_for_jolt;
    JPH::AlignedAllocate = allocate_block;
    JPH::Free = JPH::AlignedFree = free_block;
}
#endif

/// Jolt asserts that no contact is dropped, which to Sunder is a warning. Every other assert goes on as it did.
void allow_dropped_contacts() {
#ifdef JPH_ENABLE_ASSERTS
    static const JPH::AssertFailedFunction outer = std::exchange(
        JPH::AssertFailed, [](const char* expression, const char* message, const char* file, JPH::uint line) {
            return std::strstr(expression, "EPhysicsUpdateError") == nullptr && outer(expression, message, file, line);
        });
#endif
}

}  // namespace

void start_jolt() {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const AllocatorScope for_good(nullptr);  // What Jolt makes as it starts outlives every allocator.
    choose_jolt_allocator();
    if (JPH::Factory::sInstance != nullptr) return;
    allow_dropped_contacts();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

bool jolt_follows_scopes() {
#ifdef JPH_DISABLE_CUSTOM_ALLOCATOR
    return false;
#else
    return JPH::Allocate == allocate_for_jolt;
#endif
}

}  // namespace sunder
