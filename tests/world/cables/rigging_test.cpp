// Friction, pulleys, and ropes with many loads, against the formulas of mechanics.
#include "yard.h"

namespace sunder::test {
namespace {

const Quat lying = axis_angle({1, 0, 0}, radians(90.0F));

struct Fineness {
    std::uint32_t segments;
    float rate;
};
constexpr std::array<Fineness, 3> finenesses{{{16, 30}, {48, 60}, {128, 120}}};

BodyId add_drum(Yard& yard, const Vec3& position, float radius, float friction, float mass = 0, bool spins = false) {
    BodyDef def{.setup = must(make_setup(Capsule{radius, 2})),
                .pose = {position, lying},
                .motion = mass > 0 ? Motion::dynamic : Motion::fixed,
                .properties = {.friction = friction, .linear_damping = 0, .angular_damping = 0}};
    if (mass > 0) def.mass.mass = mass;
    if (mass > 0) def.properties.locked = {{!spins, false, true}, {true, true, !spins}};
    return must(yard.world.add(def));
}

/// Clockwise round the Z axis, from and to so many degrees past the left, going from `center.z` to `last_z`.
void route_round(CableDef& def, const Vec3& center, float radius, float from, float to, float last_z) {
    const int steps = static_cast<int>(std::abs(to - from) / 10);
    for (int i = 0; i <= steps; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(steps);
        const Vec3 arm = axis_angle({0, 0, -1}, radians(glm::mix(from, to, share))) * Vec3(-radius - 0.011F, 0, 0);
        def.route.push_back(center + arm + Vec3(0, 0, share * (last_z - center.z)));
    }
}

double acceleration_of(Yard& yard, BodyId body, double wait = 0.2) {
    yard.run(wait);
    const float before = yard.velocity(body).y;
    yard.run(0.4);
    return (yard.velocity(body).y - before) / 0.4;
}

/// The ratio of the tensions on the two sides of a drum, from how two weights move. After whole turns the light side
/// leaves upwards, and a smooth drum turns it down again.
double capstan_ratio(const Fineness& fine, float friction, int half_turns, float heavy_mass, double wait = 0.2) {
    Yard yard({.rate = fine.rate});
    add_drum(yard, {0, 10, 0}, 0.3F, friction);
    const bool whole = half_turns % 2 == 0;
    const float far_z = 0.05F * static_cast<float>(half_turns);
    const BodyId heavy = yard.body(Sphere{0.08F}, {-0.311F, 7, 0}, heavy_mass);
    const BodyId light = yard.body(Sphere{0.08F}, {whole ? 0.933F : 0.311F, 6, far_z}, 10);
    CableDef def{.start = on(heavy),
                 .end = on(light),
                 .segments = fine.segments,
                 .properties = {.mass = 0.02F, .friction = friction}};
    route_round(def, {0, 10, 0}, 0.3F, 0, 180.0F * static_cast<float>(half_turns), far_z);
    if (whole) {
        add_drum(yard, {0.311F, 12, 0}, 0.611F, 0);
        route_round(def, {0.311F, 12, far_z}, 0.611F, 0, 180, far_z);
    }
    yard.add(def);
    const double a = -acceleration_of(yard, heavy, wait);
    return heavy_mass * (g - a) / (10 * (g + a));
}

TEST(Capstan, TensionChangesByTheLawForAnyFrictionAndTurn) {
    for (const Fineness& fine : finenesses) {
        for (const float friction : {0.02F, 0.1F, 0.5F}) {
            for (const int half_turns : {1, 2, 3, 4}) {
                const double law = std::exp(friction * half_turns * pi);
                EXPECT_NEAR(capstan_ratio(fine, friction, half_turns, static_cast<float>(20 * law)) / law, 1, 0.03)
                    << friction << ", " << half_turns << " half turns, " << fine.segments << " segments";
            }
        }
    }
}

TEST(Capstan, HoldsAWeightThatIsJustWithinTheLaw) {
    for (const Fineness& fine : finenesses) {
        const auto heavy = static_cast<float>(9.5 * std::exp(0.3 * 3 * pi));
        EXPECT_NEAR(capstan_ratio(fine, 0.3F, 3, heavy, 2) / (heavy / 10), 1, 0.001) << fine.segments;
    }
}

TEST(Capstan, BalancedWeightsOverAFacetedDrumStayAndSleep) {
    Yard yard;
    std::vector<Vec3> corners;
    for (int facet = 0; facet < 16; ++facet) {
        const Quat turn = axis_angle({0, 0, 1}, radians(22.5F * facet));
        corners.insert(corners.end(), {turn * Vec3(0.3F, 0, -0.5F), turn * Vec3(0.3F, 0, 0.5F)});
    }
    yard.fixture(must(convex_hull(corners, 255)), {{0, 10, 0}});
    const BodyId left = yard.body(Sphere{0.08F}, {-0.311F, 7, 0}, 20);
    CableDef def{
        .start = on(left), .end = on(yard.body(Sphere{0.08F}, {0.311F, 7, 0}, 20)), .properties = {.friction = 0.02F}};
    route_round(def, {0, 10, 0}, 0.3F, 0, 180, 0);
    yard.add(def);
    yard.run(0.5);
    const float height = yard.position(left).y;
    EXPECT_NEAR(height, 7, 0.03);
    yard.run(3, [&] { ASSERT_NEAR(yard.position(left).y, height, 0.001); });
    EXPECT_EQ(yard.physics.awake_count(), 0U);
}

/// A block of 400 kg on four parts of a smooth rope, whose fall holds a weight.
struct Tackle : Yard {
    BodyId block = add_drum(*this, {0, 4, 0}, 0.2F, 0, 400);
    BodyId weight;
    CableId rope;

    Tackle(const Fineness& fine, float mass)
        : Yard({.rate = fine.rate}), weight(body(Sphere{0.08F}, {-0.211F, 6.5F, 0.3F}, mass)) {
        add_drum(*this, {0, 8, 0}, 0.2F, 0);
        CableDef def{.start = at({-0.211F, 7.5F, -0.3F}),
                     .end = on(weight),
                     .segments = fine.segments,
                     .properties = {.mass = 0.2F}};
        for (const float z : {-0.2F, 0.1F}) {
            route_round(def, {0, 4, z}, 0.2F, 0, -180, z);
            route_round(def, {0, 8, z + 0.15F}, 0.2F, 180, 0, z + 0.15F);
        }
        rope = add(def);
    }
};

TEST(Pulley, ATackleOfFourPartsLiftsWithAQuarterOfTheForce) {
    for (const Fineness& fine : finenesses) {
        for (const float mass : {97.0F, 103.0F, 150.0F}) {
            Tackle tackle(fine, mass);
            const double expected = g * (4 * mass - 400) / (16 * mass + 400);
            EXPECT_NEAR(acceleration_of(tackle, tackle.block), expected, 0.02) << mass << " kg, " << fine.segments;
            EXPECT_NEAR(tackle.tension(tackle.rope) / (100 * (g + expected)), 1, 0.02);
        }
    }
}

TEST(Pulley, ALightBlockCarriesAHeavyLoadInABight) {
    for (const Fineness& fine : finenesses) {
        Yard yard({.rate = fine.rate});
        const BodyId block = add_drum(yard, {0, 5, 0}, 0.25F, 0.5F, 2, true);
        const BodyId load = yard.body(Box{Vec3(0.5F)}, {0, 3.5F, 0}, 500);
        must(yard.world.add(JointDef{.a = block, .b = load, .kind = DistanceJoint{.max_length = 1.5F}}));
        CableDef def{.start = at({-0.261F, 8, 0}), .end = at({0.261F, 8, 0}), .segments = fine.segments};
        route_round(def, {0, 5, 0}, 0.25F, 0, -180, 0);
        const CableId rope = yard.add(def);
        yard.run(1);
        ASSERT_TRUE(ok(yard.cables.reel(rope, must(yard.cables.length(rope)) - 2, 1)));
        yard.run(1);
        // It rolls up the part that stands still.
        EXPECT_NEAR(must(yard.physics.state(block)).angular_velocity.z, -0.5 / 0.26, 0.06) << fine.segments;
        yard.run(1.5);
        EXPECT_NEAR(yard.position(load).y, 4.5, 0.02) << fine.segments;
    }
}

TEST(Pulley, ARopeTurnsAWheel) {
    Yard yard;
    const BodyId wheel = add_drum(yard, {0, 10, 0}, 0.3F, 0.5F, 60, true);
    ASSERT_TRUE(ok(yard.physics.set_properties(wheel, {.friction = 0.5F, .angular_damping = 0})));
    const Quat axle = axis_angle({0, 0, 1}, radians(90.0F));
    must(yard.world.add(JointDef{
        .b = wheel, .frame_a = {{0, 10, 0}, lying * axle}, .frame_b = {{0, 0, 0}, axle}, .kind = HingeJoint{}}));
    const BodyId heavy = yard.body(Sphere{0.08F}, {-0.311F, 7, 0}, 30);
    CableDef def{
        .start = on(heavy), .end = on(yard.body(Sphere{0.08F}, {0.311F, 6, 0}, 20)), .properties = {.mass = 0.02F}};
    route_round(def, {0, 10, 0}, 0.3F, 0, 180, 0);
    yard.add(def);
    const double wheel_mass = must(yard.physics.mass(wheel)).inertia[1][1] / (0.31 * 0.31);
    EXPECT_NEAR(-acceleration_of(yard, heavy) / (g * 10 / (50 + wheel_mass)), 1, 0.02);
    EXPECT_NEAR(must(yard.physics.state(wheel)).angular_velocity.z * 0.31 / -yard.velocity(heavy).y, 1, 0.02);
}

TEST(Pulley, ATackleGoesOnToTheSameBitsAfterASnapshot) {
    Tackle tackle(finenesses[1], 150);
    Yard other;
    tackle.run(0.3);
    ASSERT_TRUE(ok(other.world.restore(tackle.world.snapshot())));
    tackle.run(0.5);
    other.run(0.5);
    EXPECT_EQ(tackle.world.hash(), other.world.hash());
}

TEST(ManyLoads, ABridgeKeepsItsLengthAndComesToRest) {
    for (const float rate : {30.0F, 60.0F, 120.0F}) {
        Yard yard({.rate = rate});
        std::array<CableDef, 2> ropes;
        for (std::uint32_t i = 0; i < 12; ++i) {
            const BodyId plank = yard.body(Box{{0.42F, 0.05F, 1.2F}}, {0.5F * i - 2.75F, 4, 0}, 8);
            for (const int side : {0, 1}) {
                for (const std::uint32_t k : {0, 1})
                    ropes[side].ties.push_back(
                        {4 * i + 2 * k + 1, on(plank, {0.25F * k - 0.125F, 0, 1.1F * side - 0.55F})});
            }
        }
        std::array<CableId, 2> ids;
        for (const int side : {0, 1}) {
            const float z = 1.1F * side - 0.55F;
            ids[side] = yard.add({.start = at({-3, 4, z}),
                                  .end = at({3, 4, z}),
                                  .ties = ropes[side].ties,
                                  .length = 6.2F,
                                  .segments = 48,
                                  .properties = {.mass = 3}});
        }
        const BodyId walker = yard.body(Box{Vec3(0.4F)}, {0.25F, 4.25F, 0}, 80);
        yard.run(6, [&] { ASSERT_LT(yard.stretch(ids[0]), 0.01) << rate << " Hz, " << yard.world.time(); });
        yard.run(1, [&] { ASSERT_LT(glm::length(yard.velocity(walker)), 0.05) << rate; });
        EXPECT_GT(yard.position(walker).y, 3) << rate;
    }
}

TEST(ManyLoads, LightBodiesOnFixedJointsHoldAHeavyOneOutSideways) {
    Yard yard;
    BodyId last;
    JointId first;
    for (int i = 0; i <= 10; ++i) {
        const BodyId next = yard.body(Box{Vec3(0.2F)}, {0.1F + 0.2F * i, 5, 0}, i < 10 ? 1 : 100);
        const JointId joint = must(yard.world.add(JointDef{
            .a = last, .b = next, .frame_a = {last ? Vec3(0.1F, 0, 0) : Vec3(0, 5, 0)}, .frame_b = {{-0.1F, 0, 0}}}));
        if (i == 0) first = joint;
        last = next;
    }
    yard.run(2, [&] { ASSERT_NEAR(yard.position(last).y, 5, 0.001); });
    EXPECT_NEAR(must(yard.physics.state(first)).force / (110 * g), 1, 0.01);
    EXPECT_NEAR(must(yard.physics.state(first)).torque / (220 * g), 1, 0.01);
}

}  // namespace
}  // namespace sunder::test
