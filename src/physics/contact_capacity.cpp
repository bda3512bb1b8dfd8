#include "physics/contact_capacity.h"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace sunder {

// Jolt has no call that changes its capacity, and keeps the manager that has to be made again private. C++ lets an
// explicit instantiation name a private member.
JPH::ContactConstraintManager& contact_manager_of(JPH::PhysicsSystem& system);

template <JPH::ContactConstraintManager JPH::PhysicsSystem::* Member>
struct ContactManagerAccess {
    friend JPH::ContactConstraintManager& contact_manager_of(JPH::PhysicsSystem& system) { return system.*Member; }
};
template struct ContactManagerAccess<&JPH::PhysicsSystem::mContactManager>;

namespace {

constexpr std::uint32_t first_contact_room = 2048;
/// A body in a tight heap has about six contacts of its own. Those asleep count too, as they can wake within an update.
constexpr std::uint64_t contacts_a_body = 12;

JPH::uint scratch_bytes(std::uint32_t contacts) {
    return static_cast<JPH::uint>(std::min<std::uint64_t>(std::uint64_t{contacts} * 1152 + (1 << 19), 1 << 29));
}

/// Each may have a contact of its own.
std::uint32_t child_count(const JPH::Shape* shape) {
    while (shape->GetType() == JPH::EShapeType::Decorated) {
        shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
    }
    if (shape->GetType() != JPH::EShapeType::Compound) return 0;
    return static_cast<const JPH::CompoundShape*>(shape)->GetNumSubShapes();
}

}  // namespace

ContactCapacity::ContactCapacity(JPH::PhysicsSystem& system, const PhysicsDef& def)
    : system_(system),
      limit_(def.max_contacts),
      capacity_(std::min(first_contact_room, limit_)),
      scratch_(std::in_place, scratch_bytes(capacity_)) {}

void ContactCapacity::note_new_bodies(std::span<const JPH::BodyID> ids) {
    // Bodies that are put on one spot all touch each other. Nothing is searched while even that would fit.
    const std::uint64_t at_worst = std::uint64_t{system_.GetNumBodies()} * ids.size();
    if (capacity_ == limit_ || new_pairs_ + at_worst <= capacity_ / 4) {
        new_pairs_ += at_worst;
        return;
    }
    // Of many, a sample is enough: a huddle that it misses fits in the room that each body has anyway.
    const std::size_t stride = std::clamp<std::size_t>(ids.size() / 16, 1, contacts_a_body);
    auto count = collector<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID&, auto&) { new_pairs_ += stride; });
    for (std::size_t i = 0; i < ids.size(); i += stride) {
        const JPH::Body& body = *system_.GetBodyLockInterfaceNoLock().TryGetBody(ids[i]);
        if (!body.IsDynamic() || new_pairs_ >= limit_) continue;
        system_.GetBroadPhaseQuery().CollideAABox(body.GetWorldSpaceBounds(), count);
    }
}

void ContactCapacity::prepare_update() {
    std::uint64_t wanted = 2 * std::exchange(last_contacts_, 0) + std::exchange(new_pairs_, 0);
    if (capacity_ == limit_) return;
    wanted += contacts_a_body * system_.GetNumBodies();
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    for (const JPH::BodyID& id : std::span(system_.GetActiveBodiesUnsafe(rigid), system_.GetNumActiveBodies(rigid))) {
        wanted += child_count(system_.GetBodyLockInterfaceNoLock().TryGetBody(id)->GetShape());
    }
    reserve(wanted);
}

void ContactCapacity::prepare_restore(std::size_t bytes) {
    constexpr std::size_t least_bytes_a_contact = 64;
    last_contacts_ = bytes / least_bytes_a_contact;
    reserve(2 * last_contacts_);
}

void ContactCapacity::Free(void* block, JPH::uint size) {
    // Jolt frees its islands while it still knows its contacts, and tells their number in no other way.
    last_contacts_ = std::max<std::uint64_t>(last_contacts_, contact_manager_of(system_).GetNumConstraints());
    scratch_->Free(block, size);
}

void ContactCapacity::reserve(std::uint64_t contacts) {
    if (contacts <= capacity_ || capacity_ == limit_) return;
    capacity_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(std::bit_ceil(contacts), limit_));
    scratch_.emplace(scratch_bytes(capacity_));

    JPH::ContactConstraintManager& manager = contact_manager_of(system_);
    JPH::ContactListener* listener = manager.GetContactListener();
    JPH::StateRecorderImpl known;
    manager.SaveState(known, nullptr);
    std::destroy_at(&manager);
    std::construct_at(&manager, system_.GetPhysicsSettings());
    manager.Init(2 * capacity_, capacity_);
    manager.SetContactListener(listener);
    manager.RestoreState(known, nullptr);
}

}  // namespace sunder
