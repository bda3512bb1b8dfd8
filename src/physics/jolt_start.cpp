#include "physics/jolt_start.h"

#include "physics/bridge.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace sunder {
namespace {

bool start([[maybe_unused]] const JoltAllocator* allocator) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    bool adopted = false;
#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
    if (JPH::Allocate == nullptr && allocator != nullptr) {
        JPH::Allocate = allocator->allocate;
        JPH::Reallocate = allocator->reallocate;
        JPH::AlignedAllocate = allocator->allocate_aligned;
        JPH::Free = JPH::AlignedFree = allocator->release;
    }
    if (JPH::Allocate == nullptr) JPH::RegisterDefaultAllocator();
    adopted = allocator != nullptr && JPH::Allocate == allocator->allocate;
#endif
    if (JPH::Factory::sInstance == nullptr) {
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return adopted;
}

}  // namespace

void start_jolt() {
    start(nullptr);
}

bool start_jolt(const JoltAllocator& allocator) {
    return start(&allocator);
}

}  // namespace sunder
