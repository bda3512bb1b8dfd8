// The Jolt system that a Physics makes when it has no host.
#pragma once

#include "physics/data.h"
#include "physics/job_system.h"

#include <Jolt/Core/TempAllocator.h>

namespace sunder {

/// Layers only sort bodies into trees. Channels are left to the pair filter, which works in a host's system too.
class OwnSystem final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
public:
    static constexpr JPH::ObjectLayer static_layer = 0;
    static constexpr JPH::ObjectLayer moving_layer = 1;
    static constexpr JPH::ObjectLayer ghost_layer = 2;  ///< Bodies that do not simulate.

    explicit OwnSystem(const PhysicsDef& def);

    JPH::PhysicsSystem system;
    JPH::TempAllocatorImplWithMallocFallback allocator;
    ExecutorJobSystem jobs;

private:
    JPH::uint GetNumBroadPhaseLayers() const override { return 3; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "Sunder"; }
#endif
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return a != ghost_layer && b.GetValue() != ghost_layer;
    }
    bool ShouldCollide(JPH::ObjectLayer /*a*/, JPH::ObjectLayer /*b*/) const override { return true; }
};

}  // namespace sunder
