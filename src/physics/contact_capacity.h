// Jolt sets aside 1.4 kB for each contact that it may ever have. This starts with room for few, and makes more ahead of
// need, up to PhysicsDef::max_contacts. The room has no bearing on any result.
#pragma once

#include "physics/jolt_types.h"
#include "sunder/physics/physics.h"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>
#include <span>

namespace sunder {

/// It is also the scratch memory of the system's updates, most of which goes to contacts.
class ContactCapacity final : public JPH::TempAllocator {
public:
    /// Start `system` with capacity() contacts, and twice as many pairs of bodies.
    ContactCapacity(JPH::PhysicsSystem& system, const PhysicsDef& def);

    std::uint32_t capacity() const { return capacity_; }

    /// Call these two after bodies have entered the broad phase, and before each update.
    void note_new_bodies(std::span<const JPH::BodyID> ids);
    void prepare_update();
    /// After an update that had too little room all the same.
    void note_overflow() { reserve(4 * std::uint64_t{capacity_}); }
    /// Makes room for the contacts in so many bytes of Jolt's saved state.
    void prepare_restore(std::size_t bytes);

    void* Allocate(JPH::uint size) override { return scratch_->Allocate(size); }
    void Free(void* block, JPH::uint size) override;

private:
    void reserve(std::uint64_t contacts);

    JPH::PhysicsSystem& system_;
    std::uint32_t limit_;
    std::uint32_t capacity_;
    std::uint64_t last_contacts_ = 0;  ///< Of the last update.
    std::uint64_t new_pairs_ = 0;      ///< At most so many have come since.
    std::optional<JPH::TempAllocatorImplWithMallocFallback> scratch_;
};

}  // namespace sunder
