// Cables in the air, against theory.
#include "one_cable.h"

namespace sunder::test {
namespace {

const CableLayout slack_span{.start = {-2, 5, 0}, .end = Vec3(2, 5, 0), .length = 5, .segments = 40};
/// Held out level, and let go.
const CableLayout falling{.start = {0, 0, 0}, .end = Vec3(2, 0, 0), .end_pinned = false, .length = 2, .segments = 20};
const CableLayout swinging{.end = Vec3(1, -std::sqrt(3.0F), 0), .end_pinned = false, .length = 2, .segments = 20};

TEST(Hanging, SettlesIntoTheCatenaryFromAnotherShape) {
    for (const auto& [span, length] : {std::pair(4.0F, 5.0F), std::pair(30.0F, 31.0F)}) {
        const Vec3 aside(span / 2, 0, std::sqrt(length * length - span * span) / 2);
        OneCable cable({.end = Vec3(span, 0, 0), .route = {aside}, .length = length, .segments = 40}, {.damping = 2});
        cable.run(12);
        EXPECT_NEAR(-lowest(cable.points()) / catenary_sag(span, length), 1, 0.001);
        EXPECT_NEAR(length_of(cable.points()) / length, 1, 1e-4);
        EXPECT_FALSE(cable.awake());
    }
}

TEST(Hanging, ItsPinsBearItsWeight) {
    OneCable cable(slack_span, {.mass = 3});
    cable.run(3);
    const auto [start, end] = cable.solver.spans(cable.id)[0].pulls;
    EXPECT_LT(glm::length(start + end - Vec3(0, -3 * g, 0)), 0.03);
    EXPECT_NEAR(cable.tension() / glm::length(start), 1, 0.03);
    EXPECT_NEAR(must(cable.solver.tension(cable.id, 0.5F)) / start.x, 1, 0.01);
}

TEST(Hanging, ATautSpanOfFiftyMetresDoesNotSag) {
    OneCable cable({.end = Vec3(50, 0, 0), .length = 50, .segments = 50}, {.mass = 20});
    cable.run(5, [&] { EXPECT_GT(lowest(cable.points()), -0.01); });
    EXPECT_FALSE(cable.awake());
}

TEST(Hanging, EndsTooFarApartGiveAStraightCalmCable) {
    OneCable cable({.end = Vec3(9, 0, 0), .length = 3});
    cable.run(2, [&] { EXPECT_GT(lowest(cable.points()), -0.002); });
    EXPECT_NEAR(cable.points()[8].x, 4.5, 0.001);
    EXPECT_FALSE(cable.awake());
}

TEST(Hanging, AWeightSwingsLikeAPendulumAndDoesNotStretchIt) {
    OneCable cable(swinging, {.damping = 0, .end_mass = 1000});
    SwingTimer timer;
    cable.run(9, [&] {
        timer.sample(cable.time, cable.points().back().x);
        EXPECT_NEAR(length_of(cable.points()), 2, 0.002);
    });
    EXPECT_NEAR(timer.period() / pendulum_period(2, radians(30.0)), 1, 0.005);
}

TEST(Hanging, ElasticityFollowsHookesLaw) {
    OneCable cable({.length = 2}, {.mass = 0.01F, .damping = 1000, .elasticity = 0.001F, .end_mass = 10});
    cable.run(20);
    EXPECT_NEAR(-lowest(cable.points()), 2 * (1 + 0.001 * 10 * g), 0.003);
}

TEST(Hanging, GravityScaleAndForceTiltIt) {
    OneCable cable({.length = 2}, {.mass = 2, .damping = 3, .gravity_scale = 0.5F, .force = {g, 0, 0}});
    cable.run(10);
    EXPECT_LT(glm::distance(cable.points().back(), std::sqrt(2.0F) * Vec3(1, -1, 0)), 0.01);
}

TEST(Hanging, WindBlowsASpanOutByTheDragOfACylinder) {
    OneCable cable(slack_span, {.mass = 2.5F, .damping = 1, .wind = {0, 0, 10}});
    ASSERT_TRUE(ok(cable.solver.reel(cable.id, 4.05F, 10)));
    cable.run(15);
    const Vec3 middle = cable.points()[20];
    EXPECT_NEAR(middle.z / (5 - middle.y), 0.5 * 1.225 * 1.2 * 0.02 * 100 / (0.5 * g), 0.01);
}

TEST(Hanging, GustsKeepItMoving) {
    OneCable cable(slack_span, {.wind = {0, 0, 8}, .gusts = 0.5F});
    cable.run(10);
    Aabb range;
    cable.run(10, [&] { range.include(cable.points()[20]); });
    EXPECT_GT(range.size().z, 0.1);
}

TEST(Hanging, AWhipKeepsItsLength) {
    OneCable cable(falling);
    cable.run(5, [&] { EXPECT_NEAR(length_of(cable.points()), 2, 0.004); });
}

TEST(Time, IsTheSameAtAnyFrameRateAndInSlowMotion) {
    OneCable usual(swinging);
    usual.run(2);
    for (const double step : {1.0 / 15, 1.0 / 30, 1.0 / 50, 1.0 / 144, 1.0 / 240, 1.0 / 1200}) {
        OneCable other(swinging);
        other.run(2, {}, step);
        EXPECT_LT(furthest_apart(usual.points(), other.points()), 0.04) << step;
    }
}

TEST(Time, AHitchOfTwoSecondsDoesNotSendItWild) {
    OneCable cable(slack_span);
    const auto drive = [&] {
        cable.pin(0, {-2, 5, 0.5F * cable.now() * std::min(cable.now(), 4.0F)});
        cable.pin(40, {2, 5, 0.5F * cable.now() * std::min(cable.now(), 4.0F)});
    };
    cable.run(30, drive);
    const std::vector<Vec3> before = cable.copy();
    const float start = cable.now();
    cable.run(2, drive, 2);
    cable.run(1, [&] {
        EXPECT_LT(furthest_apart(before, cable.points(), {0, 0, 2 * (cable.now() - 1.0F / 60 - start)}), 0.03);
        drive();
    });
}

TEST(Time, ATeleportCarriesItAlong) {
    OneCable cable(slack_span);
    cable.run(0.2);
    const std::vector<Vec3> before = cable.copy();
    const Vec3 jump(500, 20, -70);
    cable.pin(0, before.front() + jump);
    cable.pin(40, before.back() + jump);
    cable.run(1.0 / 60);
    cable.run(1, [&] { EXPECT_LT(furthest_apart(before, cable.points(), jump), 0.01); });
}

TEST(Time, ItKeepsUpWithEndsAtTwentyMetresASecond) {
    CableLayout layout = slack_span;
    layout.velocity = {0, 0, 20};
    OneCable cable(layout, {.damping = 2});
    const std::vector<Vec3> before = cable.copy();
    cable.run(3, [&] {
        cable.pin(0, {-2, 5, 20 * cable.now()});
        cable.pin(40, {2, 5, 20 * cable.now()});
    });
    EXPECT_EQ(cable.points().back(), Vec3(2, 5, 20 * cable.now()));
    EXPECT_LT(furthest_apart(before, cable.points(), {0, 0, 60}), 0.01);
}

TEST(Time, AJerkAtTwentyMetresASecondDoesNotStretchIt) {
    OneCable cable({.length = 5, .segments = 32});
    cable.run(2, [&] {
        EXPECT_NEAR(length_of(cable.points()), 5, 0.05) << cable.time;
        cable.pin(0, {20 * cable.now(), 0, 0});
    });
}

TEST(Time, APausedCableStaysAndThenCatchesUp) {
    OneCable cable(swinging);
    ASSERT_TRUE(ok(cable.solver.set_paused(cable.id, true)));
    const std::vector<Vec3> before = cable.copy();
    cable.run(1, [&] { cable.pin(0, {cable.now(), 0, 0}); });
    EXPECT_EQ(cable.copy(), before);
    ASSERT_TRUE(ok(cable.solver.set_paused(cable.id, false)));
    cable.run(1.0 / 60);
    EXPECT_LT(furthest_apart(before, cable.points(), {1, 0, 0}), 0.01);
}

TEST(Reel, ChangesTheLengthWithNoPopsAndNoSlidingTexture) {
    OneCable cable({.start = {100, 50, 100}, .length = 1}, {.end_mass = 5});
    cable.run(1);
    const float mark = cable.solver.distances(cable.id).back();
    for (const float length : {6.0F, 0.2F}) {
        ASSERT_TRUE(ok(cable.solver.reel(cable.id, length, 1)));
        std::vector<Vec3> before = cable.copy();
        cable.run(7, [&] {
            EXPECT_LT(furthest_apart(before, cable.points()), 1.5 / 60) << cable.time;
            EXPECT_NEAR(cable.solver.distances(cable.id).back(), mark, 1e-5);
            before = cable.copy();
        });
        EXPECT_NEAR(length_of(cable.points()), length, 0.002);
        EXPECT_NEAR(must(cable.solver.properties(cable.id)).mass, length, 1e-4);
    }
}

TEST(Pins, HoldAPointInTheMiddleAndLetItGo) {
    OneCable cable(slack_span, {.damping = 3});
    cable.pin(20, {0, 5, 0});
    cable.run(5);
    EXPECT_EQ(cable.solver.spans(cable.id).size(), 2);
    EXPECT_NEAR(5 - lowest(cable.points()), catenary_sag(2, 2.5), 0.005);
    ASSERT_TRUE(ok(cable.solver.unpin(cable.id, 20)));
    cable.run(8);
    EXPECT_NEAR(5 - lowest(cable.points()), catenary_sag(4, 5), 0.005);
    ASSERT_TRUE(ok(cable.solver.unpin(cable.id, 0)));
    cable.run(10);
    EXPECT_LT(glm::distance(cable.points().front(), Vec3(2, 0, 0)), 0.02);
}

TEST(Cut, GivesTwoCablesThatShareLengthMassAndTexture) {
    OneCable cable(slack_span, {.damping = 3});
    const CableId rest = must(cable.solver.cut(cable.id, 0.33F));
    EXPECT_EQ(cable.points().back(), cable.solver.points(rest).front());
    EXPECT_EQ(cable.solver.distances(cable.id).back(), cable.solver.distances(rest).front());
    EXPECT_NEAR(must(cable.solver.properties(rest)).mass, 0.67, 1e-5);
    cable.run(10);
    EXPECT_NEAR(lowest(cable.points()), 5 - 1.65, 0.005);
    EXPECT_NEAR(lowest(cable.solver.points(rest)), 5 - 3.35, 0.005);
}

TEST(Cut, AnOverloadIsReportedWhereTheTensionIsGreatest) {
    OneCable strong({.length = 2}, {.mass = 10, .tear_tension = 11 * g});
    strong.run(1, [&] { EXPECT_TRUE(strong.solver.overloads().empty()); });
    OneCable weak({.length = 2}, {.mass = 10, .tear_tension = 9 * g});
    weak.run(0.1);
    ASSERT_EQ(weak.solver.overloads().size(), 1);
    EXPECT_LT(weak.solver.overloads()[0].fraction, 0.1);
}

TEST(Errors, NameWhatIsWrong) {
    CableSolver solver = must(CableSolver::create());
    for (const float length : {0.0F, -1.0F, infinity, std::nanf("")}) {
        EXPECT_TRUE(fails_with(solver.add({.length = length}), "length"));
    }
    EXPECT_TRUE(fails_with(solver.add({.segments = 1}), "at least 2 segments"));
    EXPECT_TRUE(fails_with(solver.add({.segments = 1'000'000}), "at most"));
    EXPECT_TRUE(fails_with(solver.add({.start = Vec3(infinity)}), "start"));
    EXPECT_TRUE(fails_with(solver.add({}, {.mass = 0}), "mass"));
    const CableId id = must(solver.add({}));
    EXPECT_TRUE(fails_with(solver.pin(id, 17, {}), "no point 17"));
    EXPECT_TRUE(fails_with(solver.cut(id, 1), "fraction"));
    EXPECT_TRUE(fails_with(solver.reel(id, 1, 0), "speed"));
    EXPECT_TRUE(fails_with(solver.step(-1), "step"));
    ASSERT_TRUE(ok(solver.remove(id)));
    EXPECT_EQ(solver.wake(id).error().code, ErrorCode::stale_id);
    EXPECT_TRUE(solver.points(id).empty());
}

}  // namespace
}  // namespace sunder::test
