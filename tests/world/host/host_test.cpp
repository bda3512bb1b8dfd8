// A game that has a Jolt system of its own, and lets Sunder into it.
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
namespace {

constexpr JPH::ObjectLayer scenery = 4;
constexpr JPH::ObjectLayer movers = 7;
constexpr JPH::ObjectLayer phantoms = 9;  ///< The game tells Sunder that these ignore everything of Sunder's.
constexpr float tick = 1.0F / 60;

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

JPH::Factory* start_jolt() {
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
        const JoltHost host{&system, scenery, movers, {}, [](std::uint32_t layer) {
                                return layer == phantoms ? profiles::no_collision : CollisionProfile();
                            }};
        world = must(World::create({.physics = {.host = &host}}));
    }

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
            system.Update(tick, 1, &allocator, &jobs);
            world->after_update();
            events.insert(events.end(), world->events().begin(), world->events().end());
        }
    }

    const JPH::Quat upright = JPH::Quat::sIdentity();
    JPH::Factory* factory = start_jolt();
    Layers layers;
    Listener listener;
    JPH::TempAllocatorMalloc allocator;
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1};
    JPH::PhysicsSystem system;
    JPH::BodyID floor;
    std::optional<World> world;
    std::vector<Event> events;
};

TEST_F(Host, ItsBodyBreaksAWallAndItsCharacterStandsOnTheRubble) {
    const DestructibleId wall = add_wall();
    const BodyId ball = from_jolt(world->physics(), throw_ball({0, 1.4F, 3}, {0, 1, -14}));
    run(480);
    const auto broke = std::ranges::find(events, EventType::broke, &Event::type);
    ASSERT_NE(broke, events.end());
    EXPECT_TRUE(broke->object == wall && broke->other == ball);
    EXPECT_GT(listener.contacts, 10);

    std::vector<LumpInfo> lumps = must(world->destructibles().lumps(wall));
    std::erase_if(lumps, [](const LumpInfo& lump) { return lump.standing; });
    ASSERT_GE(lumps.size(), 3U);
    const auto mass = [&](const LumpInfo& lump) { return must(world->physics().mass(lump.body)).mass; };
    const Vec3 spot = must(world->physics().state(std::ranges::max_element(lumps, {}, mass)->body)).center;

    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(0.6F, 0.3F);
    JPH::CharacterVirtual player(&settings, {spot.x, 3, spot.z}, upright, &system);
    for (int i = 0; i < 120; ++i) {
        player.SetLinearVelocity({0, player.IsSupported() ? 0.0F : -2.0F, 0});
        player.Update(tick, system.GetGravity(), {}, {}, {}, {}, allocator);
        run(1);
    }
    EXPECT_EQ(player.GetGroundState(), JPH::CharacterBase::EGroundState::OnGround);
    const BodyId ground = from_jolt(world->physics(), player.GetGroundBodyID());
    EXPECT_NE(std::ranges::find(lumps, ground, &LumpInfo::body), lumps.end());
    EXPECT_GT(player.GetPosition().GetY(), 0.9F + 0.1F);
}

TEST_F(Host, RaysShotsAndBlastsReachTheBodiesOfBoth) {
    const DestructibleId wall = add_wall();
    JPH::RayCastResult hit;
    ASSERT_TRUE(system.GetNarrowPhaseQuery().CastRay({{0.3F, 1.1F, 5}, {0, 0, -10}}, hit));
    EXPECT_NEAR(hit.mFraction, 0.48, 1e-3);
    EXPECT_EQ(hit.mBodyID, to_jolt(world->physics(), world->destructibles().whole_body(wall)));
    EXPECT_EQ(world->physics().cast_ray({{9, 1, 0}, {0, -1, 0}}).value().body, from_jolt(world->physics(), floor));

    const JPH::BodyID ball = throw_ball({20, 5, 0}, JPH::Vec3::sZero());
    must(world->shoot({{20, 5, 9}}));
    ASSERT_TRUE(ok(world->explode({{19, 5, 0}, 2, 6})));
    EXPECT_LT(system.GetBodyInterface().GetLinearVelocity(ball).GetZ(), 0);
    EXPECT_NEAR(system.GetBodyInterface().GetLinearVelocity(ball).GetX(), 3, 1e-3);
}

TEST_F(Host, ItsLayersAreMappedToProfiles) {
    const DestructibleId wall = add_wall();
    const JPH::BodyID phantom = throw_ball({0, 1.4F, 3}, {0, 1, -14}, phantoms);
    run(30);
    EXPECT_LT(system.GetBodyInterface().GetPosition(phantom).GetZ(), -3);
    EXPECT_TRUE(world->destructibles().whole_body(wall));
    EXPECT_TRUE(fails_with(world->step(), "before_update"));
}

TEST_F(Host, ItsBodyTripsATriggerAndFeelsAVolume) {
    const BodyId zone = must(world->add(
        VolumeDef{must(make_setup(Box{Vec3(4)})), {{0, 10, 0}}, Vec3(1), VolumeEffect{.terminal_speed = 2}}));
    const JPH::BodyID ball = throw_ball({0, 14, 0}, JPH::Vec3::sZero());
    run(90);
    EXPECT_NEAR(system.GetBodyInterface().GetLinearVelocity(ball).GetY(), -2, 0.01);
    run(200);
    ASSERT_EQ(events.size(), 2U);
    EXPECT_TRUE(events[0].type == EventType::overlap_begin && events[1].type == EventType::overlap_end);
    EXPECT_TRUE(events[0].object == zone || events[0].other == zone);
}

TEST_F(Host, ASnapshotBringsBackSundersBodiesAlone) {
    const BodyId crate = must(world->add(BodyDef{must(make_setup(Box{})), {{0, 5, 0}}}));
    const std::vector<std::byte> saved = world->snapshot();
    add_wall();
    run(30);
    ASSERT_TRUE(ok(world->restore(saved)));
    EXPECT_EQ(system.GetNumBodies(), 2U);
    EXPECT_EQ(must(world->physics().pose(crate)).position.y, 5);
    run(120);
    EXPECT_NEAR(must(world->physics().pose(crate)).position.y, 0.5, 0.002);
}

TEST_F(Host, IsLeftAsItWasFound) {
    add_wall();
    ASSERT_TRUE(ok(world->explode({{0, 1, 0}, 2})));
    run(5);
    world.reset();
    EXPECT_EQ(system.GetNumBodies(), 1U);
    EXPECT_EQ(system.GetContactListener(), &listener);
    EXPECT_EQ(JPH::Factory::sInstance, factory);
}

}  // namespace
}  // namespace sunder::test
