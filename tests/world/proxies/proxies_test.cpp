// The host here is the least that one can be: it moves boxes by Euler's rule, over a floor that stops them.
#include "sunder/world/panes.h"
#include "support/logged_world.h"

namespace sunder::test {
namespace {

struct HostBox {
    ProxyState state;
    float mass = 0;
    float gravity = 0;
    Vec3 taken{0};  ///< The sum of its impulses.
};

struct EulerHost : LoggedWorld {
    explicit EulerHost(float down = 9.81F)
        : LoggedWorld(with_room_for(2048, {.physics = {.gravity = {0, -down, 0}}})), gravity(down) {}

    BodyId add_floor(const Geometry& geometry, const Vec3& position) {
        has_floor = true;
        return must(world.add(ProxyDef{.setup = must(make_setup(geometry)), .pose = {position}}));
    }

    std::size_t add_box(const Vec3& position, float mass, const Vec3& velocity = Vec3(0)) {
        const BodyId body = must(world.add(ProxyDef{.setup = must(make_setup(Box{})),
                                                    .pose = {position},
                                                    .motion = Motion::dynamic,
                                                    .mass = {mass},
                                                    .locked = {.rotation = glm::bvec3(true)},
                                                    .user_data = boxes.size()}));
        boxes.push_back({{body, {position}, velocity}, mass, gravity});
        return boxes.size() - 1;
    }

    BodyId add_own(const Geometry& geometry, const Vec3& position, float mass, const Vec3& velocity = Vec3(0)) {
        return must(world.add(BodyDef{.setup = must(make_setup(geometry)),
                                      .pose = {position},
                                      .velocity = velocity,
                                      .mass = {mass},
                                      .properties = {.linear_damping = 0}}));
    }

    void run(int steps) {
        for (; steps > 0; --steps) {
            for (const HostBox& box : boxes) ASSERT_TRUE(ok(world.physics().move_proxies({&box.state, 1})));
            take_steps(1);
            for (const ProxyImpulse& push : world.physics().take_proxy_impulses()) {
                HostBox& box = boxes.at(push.user_data);
                box.taken += push.impulse;
                box.state.velocity += push.impulse / box.mass;
                box.state.pose.position += push.displacement;
            }
            for (HostBox& box : boxes) {
                Vec3& velocity = box.state.velocity;
                velocity.y -= box.gravity / 60;
                if (has_floor) velocity.y = std::max(velocity.y, std::min(0.5F - box.state.pose.position.y, 0.0F) * 60);
                box.state.pose.position += velocity / 60.0F;
            }
        }
    }

    float gravity;
    bool has_floor = false;
    std::vector<HostBox> boxes;
};

TEST(Proxies, MomentumCrossesTheSeamOnceAndWhole) {
    EulerHost host(0);
    host.add_box({0, 0, 0}, 30, {4, 0, 0});
    const BodyId ball = host.add_own(Sphere{}, {3, 0, 0}, 10, {-2, 0, 0});
    host.run(60);
    const float box_speed = host.boxes[0].state.velocity.x;
    EXPECT_NEAR(30 * box_speed + 10 * host.state(ball).velocity.x, 30 * 4 - 10 * 2, 0.01F);
    EXPECT_NEAR(host.state(ball).velocity.x - box_speed, Material().restitution * 6, 0.01F);
}

TEST(Proxies, ABlowIsPassedOnThroughTheHostsOtherBodies) {
    EulerHost host(0);
    host.add_box({0, 0, 0}, 20);
    host.add_box({-1, 0, 0}, 20);
    const BodyId ball = host.add_own(Sphere{}, {2, 0, 0}, 20, {-3, 0, 0});
    host.run(40);
    EXPECT_LT(host.boxes[1].taken.x, -15);
    EXPECT_NEAR(host.boxes[0].taken.x + host.boxes[1].taken.x + 20 * host.state(ball).velocity.x, -60, 0.01F);
}

TEST(Proxies, TheHostsOwnContactsComeBackNeitherAsImpulsesNorAsEvents) {
    EulerHost host;
    host.add_floor(Box{{20, 1, 20}}, {0, -0.5F, 0});
    host.add_box({0, 3, 0}, 20, {1, 0, 0});
    host.run(120);
    EXPECT_EQ(host.boxes[0].taken, Vec3(0));
    EXPECT_TRUE(host.events.empty());
}

TEST(Proxies, AHeavyStoneRestsAndSleepsOnTheHostsCrate) {
    const std::vector<Geometry> grounds{
        Box{{20, 1, 20}},
        TriangleMesh{{{-9, 0.5F, -9}, {-9, 0.5F, 18}, {18, 0.5F, -9}}, {{0, 1, 2}}},
        HeightField{4, 4, {4, 4}, std::vector<float>(16, 0.5F)},
    };
    for (const Geometry& ground : grounds) {
        EulerHost host;
        host.add_floor(ground, {-3, -0.5F, -3});
        host.add_box({0, 0.5F, 0}, 40);
        const BodyId stone = host.add_own(Box{{0.8F, 0.4F, 0.8F}}, {0, 1.5F, 0}, 400);
        host.run(240);
        EXPECT_NEAR(host.state(stone).center.y, 1.2F, 0.01F);
        EXPECT_NEAR(host.boxes[0].state.pose.position.y, 0.5F, 0.01F);
        EXPECT_EQ(host.world.physics().awake_count(), 0U);

        host.boxes[0].state.pose.position.x += 3;
        host.run(60);
        EXPECT_NEAR(host.state(stone).center.y, 0.2F, 0.01F) << "it falls when the host takes the crate away";
    }
}

TEST(Proxies, AShotBetweenStepsReachesTheHost) {
    EulerHost host(0);
    host.add_box({0, 0, 0}, 20);
    host.run(60);
    ASSERT_TRUE(ok(host.world.shoot({.from = {0, 0, 5}, .speed = 100, .mass = 0.1F})));
    host.run(5);
    EXPECT_NEAR(host.boxes[0].taken.z, -10 * 20 / 20.1F, 1e-3F);
}

TEST(Proxies, AKinematicOneCarriesWhatLiesOnItAndAPaneAndFeelsBlows) {
    EulerHost host;
    World& world = host.world;
    const BodyId lift =
        must(world.add(ProxyDef{.setup = must(make_setup(Box{{4, 0.2F, 4}})), .motion = Motion::kinematic}));
    const BodyId stone = host.add_own(Box{Vec3(0.4F)}, {0, 1, 0}, 10);
    const PaneId pane = must(world.add(PaneDef{.pose = {{0, 1, 1.9F}}, .mount = lift}));
    float struck = 0;
    for (int step = 1; step <= 120; ++step) {
        const ProxyState state{lift, {{0, 0.01F * static_cast<float>(step), 0}}};
        ASSERT_TRUE(ok(world.physics().move_proxies({&state, 1})));
        host.take_steps(1);
        for (const ProxyImpulse& push : world.physics().take_proxy_impulses()) struck += push.impulse.y;
    }
    EXPECT_NEAR(host.state(stone).center.y, 1.5F, 0.01F);
    EXPECT_NEAR(must(world.panes().pose(pane)).position.y, 2.2F, 1e-3F);
    // They close at the root of 0.6 squared + 2 g 0.7.
    EXPECT_NEAR(struck, -10 * 3.75F, 6);
}

TEST(Proxies, ABadStateIsNamedAndChangesNothing) {
    EulerHost host;
    host.add_box({0, 0, 0}, 20);
    const BodyId proxy = host.boxes[0].state.body;
    const BodyId own = host.add_own(Sphere{}, {5, 0, 0}, 1);
    const auto move = [&](const ProxyState& second) {
        return host.world.physics().move_proxies(std::array{ProxyState{proxy, {{1, 1, 1}}}, second});
    };
    EXPECT_TRUE(fails_with(move({own}), "state 1 names no proxy"));
    EXPECT_TRUE(fails_with(move({proxy, {}, Vec3(infinity)}), "velocity"));
    EXPECT_TRUE(fails_with(move({.body = proxy, .mass = -1}), "mass"));
    EXPECT_EQ(host.state(proxy).pose.position, Vec3(0));
    ASSERT_TRUE(ok(move({.body = proxy, .mass = 7})));
    EXPECT_EQ(must(host.world.physics().mass(proxy)).mass, 7);
}

TEST(Proxies, ASnapshotKeepsThem) {
    EulerHost host;
    host.add_floor(Box{{20, 1, 20}}, {0, -0.5F, 0});
    host.add_box({0, 0.5F, 0}, 40);
    host.add_own(Box{Vec3(0.5F)}, {0.3F, 1.5F, 0}, 100);
    host.run(20);
    EulerHost twin;
    ASSERT_TRUE(ok(twin.world.restore(host.world.snapshot())));
    twin.boxes = host.boxes;
    twin.has_floor = true;
    host.run(20);
    twin.run(20);
    EXPECT_EQ(twin.world.hash(), host.world.hash());
    EXPECT_EQ(twin.boxes[0].taken, host.boxes[0].taken);
}

}  // namespace
}  // namespace sunder::test
