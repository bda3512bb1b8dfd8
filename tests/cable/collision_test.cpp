// Cables against things.
#include "one_cable.h"

namespace sunder::test {
namespace {

const Geometry slab = Box{{40, 1, 40}};
const CableCollider ground{.geometry = &slab, .pose = {{0, -0.5F, 0}}};
const Pose along_z{{0, 0, 0}, axis_angle({1, 0, 0}, radians(90.0F))};

CableLayout loose(const Vec3& from, const Vec3& to, std::uint32_t segments = 24) {
    return {.start = from,
            .end = to,
            .start_pinned = false,
            .end_pinned = false,
            .length = glm::distance(from, to),
            .segments = segments};
}

/// How far the middle of the cable is from a box at the origin, at the least. Negative inside.
float clearance(std::span<const Vec3> points, const Vec3& size) {
    float least = infinity;
    for (std::size_t i = 0; i < 16 * (points.size() - 1); ++i) {
        const Vec3 past = glm::abs(glm::mix(points[i / 16], points[i / 16 + 1], (i % 16) / 16.0F)) - 0.5F * size;
        least = std::min(least, glm::length(glm::max(past, 0.0F)) + std::min(std::max({past.x, past.y, past.z}), 0.0F));
    }
    return least;
}

TEST(Collision, LiesOnAnyGroundAndSleeps) {
    const Geometry field = HeightField{9, 9, {1, 1}, std::vector<float>(81, 0)};
    const Geometry mesh = TriangleMesh{{{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {8, 0, 0}}, {{0, 1, 2}, {0, 2, 3}}};
    for (const CableCollider& floor : {ground, CableCollider{&field}, CableCollider{&mesh}}) {
        OneCable cable(loose({2, 3, 4}, {6, 4, 4.5F}));
        cable.colliders = {floor};
        cable.run(4, [&] { EXPECT_GT(lowest(cable.points()), 0.004) << cable.time; });
        for (const Vec3& point : cable.points()) EXPECT_NEAR(point.y, 0.01, 0.002);
        EXPECT_FALSE(cable.awake());
        Vec3 force(0);
        for (const CableContact& contact : cable.solver.contacts(cable.id)) force += contact.force;
        EXPECT_NEAR(force.y, -g, 0.02 * g);
    }
}

TEST(Collision, PilesUpWhenItFallsOnEnd) {
    OneCable cable(loose({0, 0.5F, 0}, {0, 3.5F, 0}));
    cable.colliders = {ground};
    cable.run(6, [&] { EXPECT_GT(lowest(cable.points()), 0.004) << cable.time; });
    for (const Vec3& point : cable.points()) EXPECT_LT(point.y, 0.13);
    EXPECT_NEAR(length_of(cable.points()), 3, 0.005);
}

TEST(Collision, StartsOnTopOfTheGroundThatItWouldHangThrough) {
    OneCable cable({.start = {-1, 0.5F, 0}, .end = Vec3(1, 0.5F, 0), .length = 4, .segments = 32});
    cable.colliders = {ground};
    cable.run(1.0 / 60);
    cable.run(5, [&] { EXPECT_GT(lowest(cable.points()), 0.004) << cable.time; });
    EXPECT_NEAR(length_of(cable.points()), 4, 0.01);
}

TEST(Collision, DoesNotCutThroughABeamThinnerThanASegment) {
    const Vec3 size(0.03F, 0.03F, 2);
    const Geometry beam = Box{size};
    OneCable cable(loose({-2, 6, 0}, {2, 6, 0}, 15), {.damping = 0.5F, .friction = 2});
    cable.colliders = {{&beam}};
    cable.run(5, [&] { EXPECT_GT(clearance(cable.points(), size), 0) << cable.time; });
    EXPECT_GT(lowest(cable.points()), -2.1);
}

TEST(Collision, DragsRoundACorner) {
    const Vec3 size(2, 4, 2);
    const Geometry pillar = Box{size};
    CableLayout layout = loose({-1.2F, 0.05F, 1.5F}, {-1.2F, 0.05F, -3.5F});
    layout.start_pinned = true;
    OneCable cable(layout);
    cable.colliders = {ground, {&pillar}};
    cable.run(5, [&] {
        EXPECT_GT(clearance(cable.points(), size), 0) << cable.time;
        EXPECT_NEAR(length_of(cable.points()), 5, 0.025) << cable.time;
        cable.pin(0, {-1.2F + 2 * cable.now(), 0.05F, 1.5F});
    });
    EXPECT_GT(cable.points().back().x, 2);
}

TEST(Collision, DraggingTakesTheForceOfFriction) {
    CableLayout layout = loose({0, 0.01F, 0}, {-3, 0.01F, 0});
    layout.start_pinned = true;
    OneCable cable(layout, {.mass = 4});
    cable.colliders = {ground};
    cable.run(2, [&] { cable.pin(0, {cable.now(), 0.01F, 0}); });
    EXPECT_NEAR(cable.solver.spans(cable.id)[0].pulls[0].x / (-0.5 * 4 * g), 1, 0.04);
}

/// The capstan equation: half a turn holds e^(pi mu) times the weight on the other side, here 2.6.
TEST(Collision, FrictionOnABeamHoldsAsTheCapstanEquationSays) {
    const Geometry beam = Capsule{0.2F, 2};
    for (const float ratio : {1.8F, 3.6F}) {
        CableLayout layout = loose({-0.21F, -1, 0}, {0.21F, -ratio, 0}, 60);
        for (int i = 0; i <= 12; ++i)
            layout.route.push_back(axis_angle({0, 0, -1}, radians(15.0F * i)) * Vec3(-0.21F, 0, 0));
        layout.length = 1.66F + ratio;
        OneCable cable(layout, {.friction = 0.3F});
        cable.colliders = {{.geometry = &beam, .pose = along_z, .friction = 0.3F}};
        cable.run(3);
        EXPECT_EQ(lowest(cable.points()) > -ratio - 0.05, ratio < 2.6) << lowest(cable.points());
    }
}

TEST(Collision, AStiffCableDroopsAsBeamTheorySays) {
    const Geometry beam = Capsule{0.02F, 2};
    for (const double step : {1.0 / 60, 1.0 / 240}) {
        OneCable cable(loose({-0.5F, 0.03F, 0}, {0.5F, 0.03F, 0}), {.damping = 5, .bending = 2, .can_sleep = false});
        cable.colliders = {{&beam, {}, along_z}};
        cable.run(15, {}, step);
        const std::span<const Vec3> points = cable.points();
        const double droop = points[12].y - 0.5 * (points.front().y + points.back().y);
        EXPECT_NEAR(droop / (g * std::pow(0.5, 4) / (8 * 2)), 1, 0.03);
    }
}

TEST(Collision, AMovingThingWakesAndPushesIt) {
    const Geometry ball = Sphere{0.3F};
    OneCable cable({.start = {0, 2, 0}, .length = 3, .segments = 24});
    cable.run(1);
    ASSERT_FALSE(cable.awake());
    cable.colliders = {{.geometry = &ball, .pose = {{-1, 0, 0}}, .velocity = {2, 0, 0}}};
    cable.run(1, [&] {
        Vec3& center = cable.colliders[0].pose.position;
        for (const Vec3& point : cable.points()) EXPECT_GT(glm::distance(point, center), 0.3);
        center.x = 2 * cable.now() - 3;
    });
    EXPECT_GT(cable.points()[16].x, 1);
}

TEST(Collision, IgnoresTheBodyThatItIsTiedToOnlyNearThatEnd) {
    const Geometry crate = Box{{1, 1, 1}};
    OneCable cable({.end = Vec3(0, 3, 0), .end_pinned = false, .length = 3, .segments = 30}, {.force = {1, 0, 0}});
    cable.colliders = {{.geometry = &crate, .body = 7}};
    ASSERT_TRUE(ok(cable.solver.pin(cable.id, 0, {.body = 7})));
    cable.run(6);
    EXPECT_GT(clearance(cable.points().subspan(10), Vec3(1)), 0);
    EXPECT_NEAR(length_of(cable.points()), 3, 0.01);
}

}  // namespace
}  // namespace sunder::test
