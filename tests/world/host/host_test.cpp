// The bodies of a game and of Sunder meet each other.
#include "world/host/game.h"

namespace sunder::test {
namespace {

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
