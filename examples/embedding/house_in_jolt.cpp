// A house in a game's own Jolt system. The game's cannonball breaks it.
#include "must.h"

#include <sunder/mesh/primitives.h>
#include <sunder/physics/jolt.h>
#include <sunder/world/destructibles.h>
#include <sunder/world/world.h>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

using namespace sunder;

constexpr JPH::ObjectLayer scenery = 0;
constexpr JPH::ObjectLayer movers = 1;

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer == scenery ? 0 : 1);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "game"; }
#endif
};

/// Four walls and a flat roof. Sunder unites boxes that overlap.
AssetPtr make_house() {
    Mesh house;
    const auto add = [&](const Vec3& size, const Vec3& center) {
        Mesh box = box_mesh(size);
        transform(box, to_matrix(Pose{center}));
        append(house, box);
    };
    for (const float side : {-2.0F, 2.0F}) {
        add({4.4F, 3, 0.25F}, {0, 1.5F, side});
        add({0.25F, 3, 4.4F}, {side, 1.5F, 0});
    }
    add({4.8F, 0.2F, 4.8F}, {0, 3.05F, 0});
    return must(Asset::shatter(house, {.pieces = 300}, {.material = must(built_in_material("brick"))}));
}

int main() {
    // The game starts Jolt, as it did before it had Sunder.
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    Layers layers;
    JPH::TempAllocatorMalloc allocator;
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::PhysicsSystem system;
    system.Init(4096, 0, 16384, 16384, layers, layers, layers);

    JPH::BodyInterface& bodies = system.GetBodyInterface();
    const JPH::Quat upright = JPH::Quat::sIdentity();
    bodies.CreateAndAddBody({new JPH::BoxShape({50, 1, 50}), {0, -1, 0}, upright, JPH::EMotionType::Static, scenery},
                            JPH::EActivation::DontActivate);
    JPH::BodyCreationSettings ball(new JPH::SphereShape(0.5F), {0, 2, 8}, upright, JPH::EMotionType::Dynamic, movers);
    ball.mLinearVelocity = {0, 0, -25};
    bodies.CreateAndAddBody(ball, JPH::EActivation::Activate);

    // Sunder joins it.
    const JoltHost host{.system = &system, .static_layer = scenery, .moving_layer = movers};
    World world = must(World::create({.physics = {.host = &host}, .rate = 60}));
    const Aabb footing{{-3, -1, -3}, {3, 0.01F, 3}};
    const auto house = must(world.add(DestructibleDef{.asset = make_house(), .anchors = {footing}, .stress = true}));

    for (int step = 0; step < 90; ++step) {
        must(world.before_update());
        system.Update(1.0F / 60, 1, &allocator, &jobs);
        world.after_update();
    }
    const float integrity = must(world.destructibles().integrity(house));
    std::printf("%.0f%% of the house stands, and Jolt has %u bodies\n", integrity, system.GetNumBodies());
    return integrity < 100 && system.GetNumBodies() > 3 ? 0 : 1;
}
