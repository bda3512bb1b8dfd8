// Cables that hold, hoist and tow bodies.
#include "yard.h"

namespace sunder::test {
namespace {

const Quat along_z = axis_angle({1, 0, 0}, radians(90.0F));

struct Crane : Yard {
    BodyId ball;
    CableId wire;

    explicit Crane(float angle = 0, float mass = 1000, const CableProperties& properties = {}, float rate = 60)
        : Yard({.rate = rate}),
          ball(body(Sphere{0.3F}, Vec3(0, 8, 0) + axis_angle({0, 0, 1}, radians(angle)) * Vec3(0, -5, 0), mass)),
          wire(add({.start = at({0, 8, 0}), .end = on(ball), .length = 5, .segments = 32, .properties = properties})) {}
};

TEST(Crane, SwingsAThousandTimesItsMassIsReeledAndDropsItWhenCut) {
    Crane crane(30);
    crane.floor();
    SwingTimer timer;
    double worst = 0;
    const auto watch = [&] { worst = std::max(worst, std::abs(crane.stretch(crane.wire))); };
    float widest = 0;
    crane.run(10, [&] {
        watch();
        timer.sample(crane.world.time(), crane.position(crane.ball).x);
        if (crane.world.time() > 5) widest = std::max(widest, crane.position(crane.ball).x);
    });
    EXPECT_NEAR(timer.period() / pendulum_period(5, radians(30.0)), 1, 0.002);
    EXPECT_NEAR(widest, 2.5, 0.02);

    ASSERT_TRUE(ok(crane.cables.reel(crane.wire, 4, 1)));
    crane.run(2, watch);
    EXPECT_NEAR(glm::distance(crane.position(crane.ball), Vec3(0, 8, 0)), 4, 0.004);
    EXPECT_LT(worst, 0.001);

    const CableStrand rest = must(crane.cables.cut(crane.wire, 0.5F));
    crane.run(2, watch);
    EXPECT_LT(worst, 0.01);
    EXPECT_NEAR(crane.position(crane.ball).y, 0.3, 0.1);
    EXPECT_LT(glm::distance(crane.cables.points(rest).back(), crane.position(crane.ball)), 1e-5);
    EXPECT_EQ(crane.count(EventType::broke), 1U);
}

TEST(Crane, AtRestTheTensionIsTheWeightAndAllSleeps) {
    for (const float mass : {0.05F, 1.0F, 1000.0F, 100'000.0F}) {
        Crane crane(0, mass);
        crane.run(3);
        EXPECT_NEAR(must(crane.cables.tension(crane.wire, 0.5F)) / ((mass + 15.5F / 32) * g), 1,
                    mass < 1 ? 0.02 : 0.001)
            << mass;
        EXPECT_NEAR(crane.position(crane.ball).y, 3, 0.005) << mass;
        EXPECT_FALSE(crane.cables.awake(crane.wire)) << mass;
        EXPECT_EQ(crane.physics.awake_count(), 0) << mass;
    }
}

TEST(Crane, SwingsTheSameAtAnyRate) {
    Crane usual(30, 5);
    usual.run(4);
    for (const float rate : {30.0F, 144.0F, 600.0F}) {
        Crane other(30, 5, {}, rate);
        other.run(4);
        EXPECT_LT(glm::distance(usual.position(usual.ball), other.position(other.ball)), 0.06) << rate;
    }
}

TEST(Crane, NoLoadGainsEnergy) {
    for (const float mass : {0.01F, 0.3F, 3.0F, 100.0F}) {
        Yard yard;
        const BodyId crate = yard.body(Box{Vec3(0.4F)}, {2, 7, 0}, mass);
        const CableId rope =
            yard.add({.start = at({0, 8, 0}), .end = on(crate, Vec3(0.2F)), .length = 4, .segments = 24});
        yard.run(15);
        yard.run(5, [&] {
            EXPECT_LT(yard.position(crate).y, 6.5) << mass;
            EXPECT_LT(yard.stretch(rope), mass < 1 ? 0.03 : 0.002) << mass;
        });
    }
}

TEST(Crane, CatchesAFallingLoadWithoutStretching) {
    Yard yard;
    const BodyId ball = yard.body(Sphere{0.3F}, {0.5F, 8, 0}, 1000);
    const CableId wire = yard.add({.start = at({0, 8, 0}), .end = on(ball), .length = 5, .segments = 32});
    yard.run(4, [&] { EXPECT_LT(yard.stretch(wire), 0.01) << yard.world.time(); });
    EXPECT_LT(yard.position(ball).y, 3.3);
}

TEST(Crane, ShorteningItWakesTheLoad) {
    Crane crane;
    crane.run(3);
    ASSERT_EQ(crane.physics.awake_count(), 0);
    ASSERT_TRUE(ok(crane.cables.reel(crane.wire, 4.9F, 0.02F)));
    crane.run(6);
    EXPECT_NEAR(crane.position(crane.ball).y, 3.1, 0.002);
    ASSERT_TRUE(ok(crane.cables.reel(crane.wire, 7, 1)));
    crane.run(3);
    EXPECT_NEAR(crane.position(crane.ball).y, 1, 0.002);
}

TEST(Crane, AnElasticCableStretchesByHookesLaw) {
    Crane crane(0, 80, {.elasticity = 2e-4F});
    ASSERT_TRUE(ok(crane.physics.set_properties(crane.ball, {.linear_damping = 0.5F, .can_sleep = false})));
    crane.run(25);
    EXPECT_NEAR(crane.stretch(crane.wire), 2e-4 * 80.5 * g, 0.003);
}

TEST(Crane, ItTearsAtItsTensionAndBarelySlowsWhatToreIt) {
    Crane strong(30, 1000, {.tear_tension = 1300 * g});
    strong.run(3);
    EXPECT_EQ(strong.cables.strand_count(strong.wire), 1);
    Crane weak(30, 1000, {.tear_tension = 1200 * g});
    weak.run(3);
    EXPECT_EQ(weak.cables.strand_count(weak.wire), 2);

    Crane thread(0, 1000, {.tear_tension = 2000});
    ASSERT_TRUE(ok(thread.physics.set_velocity(thread.ball, {0, -10, 0})));
    thread.run(0.1);
    EXPECT_NEAR(thread.velocity(thread.ball).y, -10 - 0.1 * g, 0.2);
}

TEST(Crane, TheEndsOfAThickRopeDoNotTearEachOtherAsTheyPart) {
    for (const float width : {0.02F, 0.05F, 0.1F}) {
        for (const float mass : {102.0F, 200.0F}) {
            Crane crane(0, mass, {.width = width, .tear_tension = 1000});
            crane.run(0.5);
            EXPECT_EQ(crane.cables.strand_count(crane.wire), 2) << width << " m, " << mass << " kg";
        }
    }
}

TEST(Crane, ATeleportedCraneGoesOnAsBefore) {
    Yard yard;
    const BodyId jib = yard.fixture(Sphere{0.1F}, {{0, 8, 0}});
    const BodyId ball = yard.body(Sphere{0.3F}, {0, 3, 0}, 1000);
    const CableId wire = yard.add({.start = on(jib), .end = on(ball)});
    yard.run(2);
    ASSERT_TRUE(ok(yard.physics.teleport(jib, {{300, 8, 0}})));
    ASSERT_TRUE(ok(yard.physics.teleport(ball, {{300, 3, 0}})));
    yard.run(1, [&] {
        EXPECT_LT(glm::distance(yard.cables.points(wire)[8], Vec3(300, 5.5F, 0)), 0.01);
        EXPECT_LT(glm::length(yard.velocity(ball)), 0.2);
    });
}

TEST(Tow, PullsTheSecondBodyAndKeepsMomentum) {
    Yard yard({.physics = {.gravity = Vec3(0)}});
    const BodyId tug = yard.body(Sphere{0.3F}, {3, 0, 0}, 30, {4, 0, 0});
    const BodyId barge = yard.body(Sphere{0.3F}, {0, 0, 0}, 10);
    yard.add({.start = on(barge), .end = on(tug), .length = 4, .properties = {.mass = 0.1F}});
    yard.run(3);
    EXPECT_GT(yard.velocity(barge).x, 2.9);
    EXPECT_NEAR(30 * yard.velocity(tug).x + 10.1 * yard.velocity(barge).x, 120, 0.6);
}

TEST(Tow, ACrateFollowsACarAtTwentyMetresASecond) {
    Yard yard;
    yard.floor();
    const BodyId car = yard.fixture(Box{}, {{-90, 0.6F, 0}}, Motion::kinematic);
    const BodyId crate = yard.body(Box{}, {-95, 0.5F, 0}, 200);
    const CableId rope = yard.add({.start = on(car, {-0.5F, 0, 0}), .end = on(crate, {0.5F, -0.3F, 0}), .length = 6});
    yard.run(6, [&] {
        EXPECT_TRUE(ok(yard.physics.set_velocity(car, {std::min(10 * yard.world.time(), 20.0), 0, 0})));
        EXPECT_LT(yard.stretch(rope), 0.01) << yard.world.time();
        EXPECT_LT(glm::distance(yard.cables.points(rope).front(), yard.position(car) - Vec3(0.5F, 0, 0)), 1e-4);
    });
    EXPECT_NEAR(yard.position(car).x - yard.position(crate).x, 7, 0.3);
}

TEST(Tow, APointThatTheGameMovesSwingsALoad) {
    Crane crane(0, 50);
    crane.run(3, [&] { EXPECT_TRUE(ok(crane.cables.attach(crane.wire, 0, at({0, 8 + crane.world.time(), 0})))); });
    EXPECT_NEAR(crane.position(crane.ball).y, 6, 0.04);
    EXPECT_NEAR(crane.velocity(crane.ball).y, 1, 0.05);
}

TEST(Tow, ADecorativeCablePullsNothing) {
    Yard yard;
    const BodyId ball = yard.body(Sphere{0.3F}, {0, 3, 0}, 1);
    yard.add({.start = at({0, 8, 0}), .end = on(ball), .pulls = false});
    yard.run(1);
    EXPECT_NEAR(yard.velocity(ball).y, -g, 0.01);
}

/// Two weights on a rope over something of this radius, whose middle is 10 m up.
struct Atwood : Yard {
    BodyId light;
    BodyId heavy;
    CableId rope;

    Atwood(float light_mass, float heavy_mass, float radius, float friction = 0, std::uint32_t segments = 48)
        : light(body(Sphere{0.08F}, {-radius - 0.01F, 6, 0}, light_mass)),
          heavy(body(Sphere{0.08F}, {radius + 0.01F, 8, 0}, heavy_mass)) {
        CableDef def{.start = on(light),
                     .end = on(heavy),
                     .segments = segments,
                     .properties = {.mass = 0.05F, .friction = friction}};
        for (int i = 0; i <= 8; ++i) {
            def.route.push_back(Vec3(0, 10, 0) +
                                axis_angle({0, 0, -1}, radians(22.5F * i)) * Vec3(-radius - 0.02F, 0, 0));
        }
        rope = add(def);
    }

    /// Over the second half second, in which the rope must not act like rubber.
    double acceleration() {
        run(0.5);
        const float before = velocity(heavy).y;
        const auto heights = [&] { return position(light).y + position(heavy).y; };
        const float sum = heights();
        run(0.5, [&] { EXPECT_NEAR(heights(), sum, 0.01); });
        return (before - velocity(heavy).y) / 0.5;
    }
};

TEST(Beam, TwoWeightsAccelerateAsAtwoodSays) {
    for (const auto& [light, heavy] : {std::pair(2.0F, 3.0F), std::pair(10.0F, 20.0F), std::pair(900.0F, 1000.0F)}) {
        for (const auto& [radius, segments] : {std::pair(0.1F, 48U), std::pair(0.25F, 24U), std::pair(0.6F, 48U)}) {
            Atwood machine(light, heavy, radius, 0, segments);
            machine.fixture(Capsule{radius, 2}, {{0, 10, 0}, along_z});
            EXPECT_NEAR(machine.acceleration() / (g * (heavy - light) / (heavy + light + 0.05)), 1, 0.025)
                << heavy << " kg, " << radius << " m, " << segments << " segments";
        }
    }
}

TEST(Beam, AWheelOnAHingeIsAPulley) {
    Atwood machine(100, 200, 0.25F, 0.5F);
    const BodyId wheel = must(machine.world.add(
        BodyDef{.setup = must(make_setup(Capsule{0.25F, 1})), .pose = {{0, 10, 0}, along_z}, .mass = {1}}));
    const Quat axle = axis_angle({0, 0, 1}, radians(90.0F));
    must(machine.world.add(JointDef{
        .b = wheel, .frame_a = {{0, 10, 0}, along_z * axle}, .frame_b = {{0, 0, 0}, axle}, .kind = HingeJoint{}}));
    EXPECT_NEAR(machine.acceleration() / (g / 3), 1, 0.05);
}

TEST(Beam, FrictionHoldsUnequalWeights) {
    Atwood machine(100, 200, 0.25F, 0.5F);
    machine.fixture(Capsule{0.25F, 2}, {{0, 10, 0}, along_z});
    machine.run(4);
    EXPECT_NEAR(machine.position(machine.heavy).y, 8, 0.15);
}

/// Hoists a crate by 2.5 m over a square beam, at 1 m/s from the first step.
struct Winch : Yard {
    BodyId crate;
    CableId rope;

    Winch(float mass, std::uint32_t segments, float friction) : crate(body(Box{}, {0.17F, 0.5F, 0}, mass)) {
        floor();
        fixture(Box{{0.3F, 0.3F, 3}}, {{0, 5, 0}});
        rope = add({.start = at({-4, 0.5F, 0}),
                    .end = on(crate, {0, 0.5F, 0}),
                    .route = {{-0.17F, 5.17F, 0}, {0.17F, 5.17F, 0}},
                    .segments = segments,
                    .properties = {.friction = friction}});
        EXPECT_TRUE(ok(cables.reel(rope, must(cables.length(rope)) - 2.5F, 1)));
    }
};

TEST(Beam, AWinchHoistsALoadSmoothlyOverASquareBeam) {
    Winch winch(500, 48, 0.05F);
    winch.run(0.5);
    winch.run(1.9, [&] {
        EXPECT_LT(winch.stretch(winch.rope), 0.02) << winch.world.time();
        EXPECT_NEAR(winch.velocity(winch.crate).y, 1, 0.1) << winch.world.time();
    });
    winch.run(3.6);
    EXPECT_NEAR(winch.position(winch.crate).y, 3, 0.05);
    EXPECT_NEAR(must(winch.cables.tension(winch.rope, 0.95F)) / (500 * g), 1, 0.05);
}

TEST(Beam, AJerkDoesNotThrowAHeavyLoadOffASmoothSquareBeam) {
    for (const auto& [mass, segments] : {std::pair(20.0F, 80U), std::pair(500.0F, 24U), std::pair(5000.0F, 64U)}) {
        Winch winch(mass, segments, 0);
        winch.run(4);
        EXPECT_NEAR(winch.position(winch.crate).y, 3, 0.05) << mass;
    }
}

TEST(Contact, TwoRopesCatchAndBearABeam) {
    Yard yard;
    const BodyId log = yard.body(Box{{0.3F, 0.3F, 3}}, {0, 5, 0}, 40);
    for (const float z : {-1.0F, 1.0F})
        yard.add({.start = at({-1, 5, z}), .end = at({1, 5, z}), .length = 3, .segments = 24});
    yard.run(6, [&] { EXPECT_GT(yard.position(log).y, 3.8) << yard.world.time(); });
    EXPECT_LT(glm::length(yard.velocity(log)), 0.1);
}

}  // namespace
}  // namespace sunder::test
