// Snapshots of everything that the physics holds.
#include "core/random.h"
#include "sunder/core/tasks.h"
#include "yard.h"

namespace sunder::test {
namespace {

/// A heap in a pool, which every kind of call then stirs. What a step does depends only on the state of the world.
struct Commotion : Yard {
    explicit Commotion(Executor* executor = nullptr) : Yard({.physics = {.executor = executor}}) {
        must(world.add(VolumeDef{must(make_setup(Box{{4, 2, 4}})), {}, Vec3(1), VolumeEffect{0, {}, 1, 50, 900}}));
        for (std::uint64_t i = 0; i < 60; ++i) {
            Random random(i);
            drop(random);
        }
    }

    void drop(Random& random) {
        Hull stone;
        for (int i = 0; i < 10; ++i) stone.points.push_back(0.4F * Vec3(random.direction()));
        const std::array<Shape, 3> shapes{{{stone}, {Box{Vec3(0.4F)}, {{0.3F, 0, 0}}}, {Capsule{0.1F, 0.5F}}}};
        const std::uint32_t first = random.below(3);
        BodyDef def{must(make_setup(std::span(shapes).subspan(first, 1 + random.below(3 - first))))};
        def.pose.position = 3.0F * Vec3(random.in_ball()) + Vec3(0, 4, 0);
        def.scale.x = random.below(4) == 0 ? -1.5F : 1;
        def.properties.continuous = random.below(4) == 0;
        def.properties.cosmetic = random.below(8) == 0;
        must(world.add(def));
    }

    void stir() {
        Random random(world.step_count(), 1);
        Physics& physics = world.physics();
        std::vector<BodyId> bodies;
        physics.list_bodies(bodies);
        const auto count = static_cast<std::uint32_t>(bodies.size());
        const BodyId body = bodies[2 + random.below(count - 2)];
        const BodyId other = bodies[2 + random.below(count - 2)];
        const Vec3 vector(random.in_ball());
        const std::array<JointKind, 4> kinds{FixedJoint(), HingeJoint(), SwingTwistJoint(), DistanceJoint()};
        const std::vector<std::function<void()>> calls{
            [&] { drop(random); },
            [&] { (void)physics.remove(body); },
            [&] { (void)physics.add_force(body, 1e4F * vector); },
            [&] { (void)physics.teleport(body, {vector + Vec3(0, 3, 0)}); },
            [&] { (void)physics.move_to(body, {state(body).pose.position + 0.05F * vector}); },
            [&] { (void)physics.set_motion(body, static_cast<Motion>(random.below(3))); },
            [&] { (void)physics.set_has_state(body, !physics.def(body)->has_state); },
            [&] { (void)physics.set_excluded(body, other); },
            [&] { (void)physics.set_scale(body, Vec3(1.1F)); },
            [&] { (void)physics.set_mass(body, {50.0F, 0.1F * vector}); },
            [&] { (void)physics.set_shape_collision(body, 1, static_cast<CollisionMode>(random.below(4))); },
            [&] { (void)physics.set_collision(body, profiles::debris); },
            [&] { (void)physics.put_to_sleep(body); },
            [&] { (void)world.shoot({{0, 9, 0}, state(body).center - Vec3(0, 9, 0)}); },
            [&] {
                const Pose frame = inverse(state(body).pose) * state(other).pose;
                (void)world.add(JointDef{body, other, frame, {}, kinds[random.below(4)], 3e4F});
            }};
        calls[random.below(static_cast<std::uint32_t>(calls.size()))]();
    }

    void play(int steps) {
        for (int i = 0; i < steps; ++i) {
            run(1);
            stir();
        }
    }
};

TEST(Snapshot, RestoredAtAnyStepAWorldGoesOnToTheSameBits) {
    Commotion straight;
    Commotion interrupted;
    for (int round = 0; round < 150; ++round) {
        World fresh = Yard({.rate = 30}).world;
        ASSERT_TRUE(ok(fresh.restore(interrupted.world.snapshot())));
        interrupted.events.clear();
        straight.events.clear();
        interrupted.world = std::move(fresh);
        straight.play(3);
        interrupted.play(3);
        ASSERT_EQ(interrupted.world.hash(), straight.world.hash()) << round;
        ASSERT_TRUE(std::ranges::equal(interrupted.events, straight.events, {}, &Event::point, &Event::point)) << round;
    }
}

TEST(Snapshot, FastContinuousBodiesThatStrikeEachOtherGoOnToTheSameBits) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Yard straight;
        for (int i = 0; i < 40; ++i) {
            const Vec3 out(random.direction());
            straight.add(Sphere{0.15F}, Vec3(0, 4, 0) + random.between(1.0F, 3.0F) * out,
                         {.velocity = -random.between(5.0F, 30.0F) * out, .properties = {.continuous = true}});
        }
        for (int step = 0; step < 20; ++step) {
            Yard restored;
            ASSERT_TRUE(ok(restored.world.restore(straight.world.snapshot())));
            straight.run(1);
            restored.run(1);
            ASSERT_EQ(restored.world.hash(), straight.world.hash()) << "seed " << seed << ", step " << step;
        }
    }
}

TEST(Snapshot, TheHashIsTheSameForAnyNumberOfThreads) {
    Commotion alone;
    alone.play(200);
    for (const std::uint32_t threads : {2, 5}) {
        ThreadPool pool(threads);
        Commotion shared(&pool);
        shared.play(200);
        EXPECT_EQ(shared.world.hash(), alone.world.hash());
    }
}

TEST(Snapshot, OneThatIsDamagedOrDoesNotFitChangesNothing) {
    Commotion commotion;
    commotion.play(30);
    std::vector<std::byte> bytes = commotion.world.snapshot();

    World cramped = must(World::create({.physics = {.max_bodies = 8}}));
    const BodyId ball = must(cramped.add(BodyDef{must(make_setup(Sphere{}))}));
    const std::vector<std::byte> before = cramped.snapshot();
    EXPECT_TRUE(fails_with(cramped.restore(bytes), "max_bodies"));
    EXPECT_TRUE(fails_with(cramped.restore(std::span(bytes).first(100)), "cut off"));
    bytes[bytes.size() / 2] ^= std::byte{4};
    EXPECT_TRUE(fails_with(cramped.restore(bytes), "damaged"));
    bytes[4] = std::byte{99};
    EXPECT_EQ(cramped.restore(bytes).error().code, ErrorCode::newer_version);
    EXPECT_TRUE(cramped.contains(ball) && cramped.snapshot() == before);
}

}  // namespace
}  // namespace sunder::test
