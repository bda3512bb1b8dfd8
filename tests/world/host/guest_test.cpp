// Sunder bears with whatever a game does with its own Jolt system.
#include "world/host/game.h"

#include <Jolt/Core/StreamWrapper.h>
#include <Jolt/Physics/PhysicsScene.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include <sstream>
#include <thread>

namespace sunder::test {
namespace {

class SplitHost : public Host, public testing::WithParamInterface<int> {
protected:
    SplitHost() { collision_steps = GetParam(); }

    /// 100 kg, two metres under a hook.
    JointId hang(const JointKind& kind, float break_force = infinity) {
        const Vec3 place(4 * ++hung, 8, 0);
        const bool rope = std::holds_alternative<DistanceJoint>(kind);
        load = must(world->add(BodyDef{.setup = must(make_setup(Sphere{0.2F})), .pose = {place}, .mass = {100.0F}}));
        return must(world->physics().add(JointDef{.b = load,
                                                  .frame_a = {place + Vec3(0, 2, 0)},
                                                  .frame_b = {Vec3(0, rope ? 0 : 2, 0)},
                                                  .kind = kind,
                                                  .break_force = break_force}));
    }

    int hung = 0;
    BodyId load;
};

INSTANTIATE_TEST_SUITE_P(CollisionSteps, SplitHost, testing::Values(1, 2, 4));

TEST_P(SplitHost, EveryJointFeelsTheWeightThatItCarries) {
    std::vector<JointId> joints;
    for (const JointKind& kind :
         std::array<JointKind, 4>{FixedJoint(), HingeJoint(), SwingTwistJoint(), DistanceJoint{.max_length = 2}}) {
        joints.push_back(hang(kind));
    }
    for (const int steps : {20, 100}) {  // Awake, then asleep.
        run(steps);
        for (const JointId joint : joints) EXPECT_NEAR(must(world->physics().state(joint)).force, 981, 5);
    }
}

TEST_P(SplitHost, ARopeBreaksAtItsStrength) {
    const JointId weak = hang(DistanceJoint{.max_length = 2}, 700);
    const JointId strong = hang(DistanceJoint{.max_length = 2}, 1100);
    run(30);
    EXPECT_FALSE(world->physics().contains(weak));
    EXPECT_TRUE(world->physics().contains(strong));
}

TEST_P(SplitHost, AWinchLiftsItsLoadEvenly) {
    const JointId rope = hang(DistanceJoint{.max_length = 2});
    for (int step = 1; step <= 40; ++step) {
        ASSERT_TRUE(
            ok(world->physics().set_joint(rope, DistanceJoint{.max_length = 2 - tick * static_cast<float>(step)})));
        run(1);
    }
    EXPECT_NEAR(must(world->physics().state(load)).velocity.y, 1, 0.02);
    EXPECT_NEAR(must(world->physics().state(rope)).force, 981, 30);
}

TEST_F(Host, SavesAndRestoresASceneWithSundersHulls) {
    add_wall();
    ASSERT_TRUE(ok(world->explode({{0, 1.5F, 0.3F}, 1, 3})));
    run(30);
    std::stringstream bytes;
    JPH::StreamOutWrapper out(bytes);
    JPH::PhysicsScene scene;
    scene.FromPhysicsSystem(&system);
    scene.SaveBinaryState(out, true, true);

    JPH::StreamInWrapper in(bytes);
    const JPH::PhysicsScene::PhysicsSceneResult restored = JPH::PhysicsScene::sRestoreFromBinaryState(in);
    ASSERT_TRUE(restored.IsValid());
    JPH::PhysicsSystem copy;
    copy.Init(2048, 0, 8192, 8192, layers, layers, layers);
    ASSERT_TRUE(restored.Get()->CreateBodies(&copy));
    ASSERT_EQ(copy.GetNumBodies(), system.GetNumBodies());
    for (int i = 0; i < 20; ++i) {
        const JPH::RRayCast ray({0.14F * static_cast<float>(i) - 1.4F, 5, 0}, {0, -10, 0});
        JPH::RayCastResult here;
        JPH::RayCastResult there;
        ASSERT_TRUE(system.GetNarrowPhaseQuery().CastRay(ray, here) && copy.GetNarrowPhaseQuery().CastRay(ray, there));
        EXPECT_NEAR(here.mFraction, there.mFraction, 1e-5);
    }
    EXPECT_EQ(copy.Update(tick, 1, &allocator, &jobs), JPH::EPhysicsUpdateError::None);
}

TEST_F(Host, PosesFollowItsRestoreState) {
    const BodyId crate =
        must(world->add(BodyDef{.setup = must(make_setup(Box{})), .pose = {{0, 5, 0}}, .awake = false}));
    const BodyId zone = must(world->add(VolumeDef{must(make_setup(Box{})), {{0, 5, 0}}}));
    JPH::StateRecorderImpl saved;
    system.SaveState(saved);
    ASSERT_TRUE(ok(world->physics().wake(crate)));
    run(200);
    ASSERT_TRUE(system.RestoreState(saved));
    EXPECT_EQ(must(world->physics().pose(crate)).position.y, 5);
    EXPECT_EQ(must(world->physics().state(crate)).pose.position.y, 5);
    EXPECT_EQ(must(world->physics().interpolated_pose(crate, 0.5F)).position.y, 5);

    after_jolt_restore(world->physics());
    run(1);
    std::vector<BodyId> inside;
    ASSERT_TRUE(ok(world->physics().overlapping(zone, inside)));
    EXPECT_EQ(inside, std::vector{crate});
}

TEST_F(Host, NamesTheUserDataOfSundersBodies) {
    const BodyId crate = must(world->add(BodyDef{must(make_setup(Box{})), {{9, 5, 0}}}));
    system.GetBodyInterface().SetUserData(to_jolt(world->physics(), crate), 77);
    for (const bool has_state : {false, true}) ASSERT_TRUE(ok(world->physics().set_has_state(crate, has_state)));
    EXPECT_EQ(system.GetBodyInterface().GetUserData(to_jolt(world->physics(), crate)), 77U);

    host.user_data_of = [](BodyId /*body*/, const BodyTag& tag) { return tag.owner; };
    join();
    const DestructibleId wall = add_wall();
    ASSERT_TRUE(ok(world->explode({{0, 1, 0}, 2})));
    run(2);
    const std::vector<LumpInfo> lumps = must(world->destructibles().lumps(wall));
    ASSERT_GT(lumps.size(), 10U);
    for (const LumpInfo& lump : lumps) {
        EXPECT_EQ(system.GetBodyInterface().GetUserData(to_jolt(world->physics(), lump.body)), ObjectId(wall).packed());
    }
}

TEST_F(Host, ItsCharacterWalksThroughBonesAndSmallDebrisButNotThroughACrate) {
    const BodySetup slab = must(make_setup(Box{{0.5F, 0.1F, 1}}));
    const BodySetup block = must(make_setup(Box{{0.5F, 2, 2}}));
    const BodyId bone = must(world->add(
        BodyDef{.setup = block, .pose = {{1, 1, 0}}, .motion = Motion::kinematic, .collision = profiles::ragdoll}));
    const BodyId shard =
        must(world->add(BodyDef{.setup = slab, .pose = {{2, 0.3F, 0}}, .collision = profiles::debris}));
    must(world->add(BodyDef{.setup = slab, .pose = {{3, 0.3F, 0}}, .properties = {.cosmetic = true}}));
    must(world->add(BodyDef{.setup = block, .pose = {{5, 1, 0}}}));
    const JPH::BodyID ball = throw_ball({1, 3, 0}, JPH::Vec3::sZero());

    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(0.6F, 0.3F);
    JPH::CharacterVirtual player(&settings, {0, 0.92F, 0}, upright, &system);
    for (int i = 0; i < 200; ++i) {
        player.SetLinearVelocity({2, -0.2F, 0});
        player.Update(tick, system.GetGravity(), {}, {}, {}, {}, allocator);
        run(1);
        ASSERT_LT(player.GetPosition().GetY(), 0.93F) << i;
    }
    EXPECT_NEAR(player.GetPosition().GetX(), 4.43, 0.05);
    // To the simulation they are as solid as ever.
    EXPECT_NEAR(must(world->physics().pose(shard)).position.y, 0.05, 0.002);
    EXPECT_FALSE(must(world->physics().state(shard)).awake);
    EXPECT_NEAR(system.GetBodyInterface().GetPosition(ball).GetY(), 2.5, 0.01);
    EXPECT_EQ(world->physics().cast_ray({{1, 1, 5}, {0, 0, -1}}).value().body, bone);
}

TEST_P(SplitHost, RubbleLandsOnItsThinFloorRestsAndFallsWhenThatGoes) {
    const JPH::BodyID shelf =
        add({new JPH::BoxShape({20, 0.02F, 20}, 0), {0, 4.98F, 0}, upright, JPH::EMotionType::Static, scenery});
    const AssetPtr asset = must(Asset::shatter(box_mesh({2, 0.5F, 2}), {.pieces = 80}));
    const DestructibleId slab =
        must(world->add(DestructibleDef{.asset = asset, .pose = {{0, 9, 0}}, .velocity = {0, -25, 0}}));
    run(420);
    const std::vector<LumpInfo> lumps = must(world->destructibles().lumps(slab));
    ASSERT_GT(lumps.size(), 30U);
    for (const LumpInfo& lump : lumps) EXPECT_GT(must(world->physics().bounds(lump.body)).min.y, 4.99);
    EXPECT_EQ(world->physics().awake_count(), 0U);

    JPH::BodyInterface& bodies = system.GetBodyInterface();
    bodies.RemoveBody(shelf);
    bodies.ActivateBodiesInAABox({JPH::Vec3(-20, 4.9F, -20), JPH::Vec3(20, 5.01F, 20)}, {}, {});
    run(60);
    for (const LumpInfo& lump : must(world->destructibles().lumps(slab))) {
        EXPECT_LT(must(world->physics().state(lump.body)).center.y, 2);
    }
}

TEST_F(Host, ItsOtherThreadAddsBodiesWhileSunderDoes) {
    constexpr int count = 900;
    std::thread streamer([&] {
        const JPH::Ref<JPH::Shape> rock = new JPH::SphereShape(0.4F);
        for (int i = 0; i < count; ++i) {
            add({rock, {static_cast<float>(i), 9, 1}, upright, JPH::EMotionType::Dynamic, movers});
        }
    });
    const BodySetup brick = must(make_setup(Box{Vec3(0.5F)}));
    for (int i = 0; i < count; ++i) {
        const Vec3 place(i, 9, 0);
        const BodyId body = must(world->add(BodyDef{brick, {place}}));
        EXPECT_EQ(world->physics().cast_ray({place + Vec3(0, 1, 0), {0, -1, 0}}).value_or(Hit()).body, body);
        EXPECT_EQ(world->physics().awake_count(), i + 1U);
    }
    streamer.join();
    run(1);
    std::vector<BodyId> all;
    world->physics().bodies_in({{-1, 8, -1}, {count, 10, 2}}, all);
    EXPECT_EQ(all.size(), 2U * count);
}

TEST_F(Host, IsToldToUpdateBeforeItsBroadPhaseOverflows) {
    const BodyDef brick{must(make_setup(Box{})), {{0, 9, 0}}};
    Result<BodyId> body = world->physics().add(brick);
    for (int i = 0; i < 100000 && body; ++i) {
        ASSERT_TRUE(ok(world->physics().remove(*body)));
        body = world->physics().add(brick);
    }
    EXPECT_TRUE(fails_with(body, "update it first"));
    run(1);
    EXPECT_TRUE(ok(world->physics().add(brick)));
}

}  // namespace
}  // namespace sunder::test
