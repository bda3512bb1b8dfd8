#include "sunder/physics/physics.h"
#include "swings.h"

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace sunder::bench {
namespace {

JPH::SoftBodyCreationSettings rope(const Swing& swing, std::uint32_t iterations) {
    const JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
    for (std::uint32_t i = 0; i <= swing_segments; ++i) {
        const Vec3 place = (swing.end - swing.start) * (static_cast<float>(i) / swing_segments);
        shared->mVertices.emplace_back(JPH::Float3(place.x, place.y, place.z), JPH::Float3(0, 0, 0),
                                       i == 0 ? 0.0F : swing_segments);
        if (i > 0) shared->mEdgeConstraints.emplace_back(i - 1, i);
    }
    shared->CalculateEdgeLengths();
    shared->Optimize();
    JPH::SoftBodyCreationSettings settings(shared, JPH::RVec3(swing.start.x, swing.start.y, swing.start.z),
                                           JPH::Quat::sIdentity(), 0);
    settings.mNumIterations = iterations;
    settings.mLinearDamping = 0.2F;
    return settings;
}

double stretch_of(const JPH::Body& body) {
    const auto& vertices = static_cast<const JPH::SoftBodyMotionProperties*>(body.GetMotionProperties())->GetVertices();
    double length = 0;
    for (std::size_t i = 1; i < vertices.size(); ++i)
        length += (vertices[i].mPosition - vertices[i - 1].mPosition).Length();
    return std::abs(length / swing_length - 1);
}

}  // namespace

SwingCost swing_soft_bodies(std::uint32_t count, std::uint32_t iterations, int steps) {
    const Result<Physics> registers_jolt = Physics::create({.max_bodies = 16, .max_contacts = 16});
    JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    const JPH::ObjectVsBroadPhaseLayerFilter any_layer;
    const JPH::ObjectLayerPairFilter any_pair;
    JPH::TempAllocatorImplWithMallocFallback memory(1 << 24);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::PhysicsSystem system;
    system.Init(count, 0, 1024, 1024, layers, any_layer, any_pair);

    std::vector<const JPH::Body*> ropes;
    for (std::uint32_t i = 0; i < count; ++i) {
        ropes.push_back(system.GetBodyInterface().CreateSoftBody(rope(swing(i), iterations)));
        system.GetBodyInterface().AddBody(ropes.back()->GetID(), JPH::EActivation::Activate);
    }
    system.OptimizeBroadPhase();

    std::vector<Seconds> times;
    double stretch = 0;
    for (int step = 0; step < steps; ++step) {
        times.push_back(time_of([&] { system.Update(swing_step, 1, &memory, &jobs); }));
        for (const JPH::Body* body : ropes) stretch += stretch_of(*body);
    }
    return {percentile(times, 0.5), stretch / (count * steps)};
}

}  // namespace sunder::bench
