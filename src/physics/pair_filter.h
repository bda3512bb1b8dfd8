// Decides by channels, groups and exclusions which of Sunder's bodies collide with each other.
#pragma once

#include "physics/bridge.h"
#include "sunder/physics/physics.h"

#include <Jolt/Physics/Collision/GroupFilter.h>

namespace sunder {

/// Every body of ours has it, with its slot as the sub-group.
class PairFilter final : public JPH::GroupFilter {
public:
    /// With no physics, as when a host restores a PhysicsScene, everything collides.
    explicit PairFilter(const Physics::Data* data = nullptr) : data_(data) {}

    /// By which Jolt saves and restores it.
    static const JPH::RTTI& type();
    const JPH::RTTI* GetRTTI() const override { return &type(); }

    bool CanCollide(const JPH::CollisionGroup& ours, const JPH::CollisionGroup& other) const override;

private:
    const Physics::Data* data_;
};

}  // namespace sunder
