// A game that has a Jolt system of its own, and lets Sunder into it.
#pragma once

#include "sunder/mesh/primitives.h"
#include "sunder/physics/jolt.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/world.h"
#include "support/results.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <atomic>

namespace sunder::test {

inline constexpr JPH::ObjectLayer scenery = 4;
inline constexpr JPH::ObjectLayer movers = 7;
inline constexpr JPH::ObjectLayer phantoms = 9;  ///< The game tells Sunder that these ignore everything of Sunder's.
inline constexpr float tick = 1.0F / 60;

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer == scenery ? 0 : 1);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "game"; }
#endif
};

struct Listener final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& /*a*/, const JPH::Body& /*b*/, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        ++contacts;
    }
    std::atomic<int> contacts = 0;
};

inline JPH::Factory* start_jolt() {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return JPH::Factory::sInstance;
}

class Host : public testing::Test {
protected:
    Host() {
        system.Init(2048, 0, 8192, 8192, layers, layers, layers);
        system.SetContactListener(&listener);
        floor = add({new JPH::BoxShape({50, 0.5F, 50}), {0, -0.5F, 0}, upright, JPH::EMotionType::Static, scenery});
        join();
    }

    void join() { world = must(World::create({.physics = {.host = &host}})); }

    JPH::BodyID add(const JPH::BodyCreationSettings& settings) {
        return system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    JPH::BodyID throw_ball(const JPH::RVec3& from, const JPH::Vec3& velocity, JPH::ObjectLayer layer = movers) {
        JPH::BodyCreationSettings ball(new JPH::SphereShape(0.5F), from, upright, JPH::EMotionType::Dynamic, layer);
        ball.mLinearVelocity = velocity;
        ball.mFriction = 1;
        return add(ball);
    }

    DestructibleId add_wall() {
        const AssetPtr asset = must(Asset::shatter(box_mesh({3, 2, 0.4F}), {.pieces = 60}));
        return must(world->add(
            DestructibleDef{.asset = asset, .pose = {{0, 1, 0}}, .anchors = {{{-2, -2, -1}, {2, -0.99F, 1}}}}));
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            ASSERT_TRUE(ok(world->before_update()));
            system.Update(tick, collision_steps, &allocator, &jobs);
            world->after_update();
            events.insert(events.end(), world->events().begin(), world->events().end());
        }
    }

    int collision_steps = 1;
    const JPH::Quat upright = JPH::Quat::sIdentity();
    JPH::Factory* factory = start_jolt();
    Layers layers;
    Listener listener;
    JPH::TempAllocatorMalloc allocator;
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1};
    JPH::PhysicsSystem system;
    JoltHost host{&system, scenery, movers, {}, [](std::uint32_t layer) {
                      return layer == phantoms ? profiles::no_collision : CollisionProfile();
                  }};
    JPH::BodyID floor;
    std::optional<World> world;
    std::vector<Event> events;
};

}  // namespace sunder::test
