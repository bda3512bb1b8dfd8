// Decides by channels, groups and exclusions which of Sunder's bodies collide with each other.
#pragma once

#include "physics/jolt_types.h"

#include <Jolt/Physics/Collision/GroupFilter.h>

namespace sunder {

class BodyTable;

/// Every body of ours has it, with its slot as the sub-group.
class PairFilter final : public JPH::GroupFilter {
public:
    /// With no bodies, as when a host restores a PhysicsScene, everything collides.
    explicit PairFilter(const BodyTable* bodies = nullptr) : bodies_(bodies) {}

    /// By which Jolt saves and restores it.
    static const JPH::RTTI& type();
    const JPH::RTTI* GetRTTI() const override { return &type(); }

    bool CanCollide(const JPH::CollisionGroup& ours, const JPH::CollisionGroup& other) const override;

private:
    const BodyTable* bodies_;
};

}  // namespace sunder
