// A level whose ground, crates and player live in Bullet, joined to Sunder by the bridge of the examples.
#include "embedding/bullet_bridge.h"
#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/cables.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <list>

namespace sunder {
namespace {

class BulletLevel : public testing::Test {
protected:
    BulletLevel() {
        host.setGravity({0, -9.81F, 0});
        add_box({80, 2, 80}, {0, -1, 0}, 0);
    }

    ~BulletLevel() override {
        while (host.getNumCollisionObjects() > 0) host.removeCollisionObject(host.getCollisionObjectArray()[0]);
    }

    btRigidBody& add_box(const Vec3& size, const Vec3& position, float mass) {
        btBoxShape& shape = boxes.emplace_back(BulletBridge::bullet(size / 2.0F));
        btVector3 inertia(0, 0, 0);
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body = bodies.emplace_back(mass, nullptr, &shape, inertia);
        body.setWorldTransform(BulletBridge::bullet(Pose{position}));
        host.addRigidBody(&body);
        last_proxy = bridge.add(body, Box{size});
        return body;
    }

    /// Four walls, 4 m square and 3 m high, under a flat roof.
    DestructibleId add_house(const Vec3& position) {
        Mesh house;
        const auto add = [&](const Vec3& size, const Vec3& center) {
            Mesh box = box_mesh(size);
            transform(box, to_matrix(Pose{center}));
            append(house, box);
        };
        for (const float side : {-2.0F, 2.0F}) {
            add({4.25F, 3, 0.25F}, {0, 1.5F, side});
            add({0.25F, 3, 4.25F}, {side, 1.5F, 0});
        }
        add({4.6F, 0.2F, 4.6F}, {0, 3.05F, 0});
        const AssetPtr asset = must(Asset::shatter(house, {.pieces = 200}, {must(built_in_material("brick"))}));
        return must(world.add(DestructibleDef{asset, {position}, {}, {}, {{{-3, -1, -3}, {3, 0.01F, 3}}}}));
    }

    void run(int steps) {
        for (; steps > 0; --steps) bridge.step();
    }

    /// Where Bullet stops a ray, and whether that is on something of Sunder's.
    std::optional<std::pair<Vec3, bool>> cast(const Vec3& from, const Vec3& to) const {
        btCollisionWorld::ClosestRayResultCallback ray(BulletBridge::bullet(from), BulletBridge::bullet(to));
        ray.m_collisionFilterGroup = btBroadphaseProxy::CharacterFilter;
        host.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        if (!ray.hasHit()) return std::nullopt;
        return std::pair(BulletBridge::plain(ray.m_hitPointWorld),
                         btRigidBody::upcast(ray.m_collisionObject) == nullptr);
    }

    /// Whether Bullet has a surface within 2 cm. Now and then it stops a ray that only passes near a hull.
    bool has_surface_at(const Vec3& point) {
        struct Touches : btCollisionWorld::ContactResultCallback {
            bool any = false;
            btScalar addSingleResult(btManifoldPoint& contact, const btCollisionObjectWrapper* /*a*/, int /*part*/,
                                     int /*index*/, const btCollisionObjectWrapper* /*b*/, int /*part*/,
                                     int /*index*/) override {
                any = any || contact.getDistance() <= 0;
                return 0;
            }
        } touches;
        touches.m_collisionFilterGroup = btBroadphaseProxy::CharacterFilter;
        btSphereShape ball(0.02F);
        btCollisionObject probe;
        probe.setCollisionShape(&ball);
        probe.setWorldTransform(BulletBridge::bullet(Pose{point}));
        host.contactTest(&probe, touches);
        return touches.any;
    }

    static Vec3 position_of(const btRigidBody& body) {
        return BulletBridge::plain(body.getWorldTransform().getOrigin());
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld host{&dispatcher, &broad_phase, &solver, &configuration};
    std::list<btBoxShape> boxes;
    std::list<btRigidBody> bodies;

    World world = must(World::create({.physics = {.max_bodies = 8192, .max_contacts = 16384}}));
    BulletBridge bridge{world, host};
    BodyId last_proxy;
};

TEST_F(BulletLevel, ACrateBreaksAWindowAndIsSlowedAsOneOfSundersOwnIs) {
    const PaneDef window{.glass = {.size = {2, 2}, .thickness = 0.01F}, .pose = {{0, 2, 0}}};
    const PaneId pane = must(world.add(window));
    btRigidBody& crate = add_box(Vec3(0.4F), {0, 2.3F, 1}, 10);
    crate.setLinearVelocity({0, 0, -8});

    World alone = must(World::create({.physics = {.max_bodies = 1024, .max_contacts = 1024}}));
    must(alone.add(window));
    const BodyId twin = must(alone.add(BodyDef{.setup = must(make_setup(Box{Vec3(0.4F)})),
                                               .pose = {{0, 2.3F, 1}},
                                               .velocity = {0, 0, -8},
                                               .mass = {10},
                                               .properties = {.linear_damping = 0}}));
    run(1);
    EXPECT_TRUE(cast({0, 2.2F, 0.5F}, {0, 2.2F, -5})) << "the whole pane stops Bullet's ray";
    run(24);
    for (int step = 0; step < 25; ++step) must(alone.step());

    EXPECT_LT(world.panes().glass(pane)->held_area(), 3.9);
    EXPECT_LT(position_of(crate).z, -0.5F);
    EXPECT_GT(crate.getLinearVelocity().z(), -7.9F);
    EXPECT_NEAR(crate.getLinearVelocity().z(), alone.physics().state(twin)->velocity.z, 0.2F);
    EXPECT_FALSE(cast({0, 2.2F, 0.5F}, {0, 2.2F, -0.3F})) << "it passes the hole";
}

TEST_F(BulletLevel, AHouseCollapsesOnACrateAndRaysFindTheHoleAndTheRubble) {
    const DestructibleId house = add_house({0, 0, 0});
    btRigidBody& crate = add_box(Vec3(0.6F), {2.6F, 0.3F, 0}, 20);
    run(150);
    const Vec3 before = position_of(crate);
    ASSERT_FALSE(crate.isActive());
    EXPECT_NEAR(cast({0, 2.5F, 9}, {0, 2.5F, -9})->first.z, 2.125F, 0.02F);

    must(world.destructibles().collapse(house));
    float fastest = 0;
    for (int step = 0; step < 480; ++step) {
        run(1);
        fastest = std::max(fastest, crate.getLinearVelocity().length());
        ASSERT_GT(position_of(crate).y, 0.25F) << "the stone must not press it into Bullet's ground";
    }
    EXPECT_GT(fastest, 0.5F);
    EXPECT_GT(glm::distance(position_of(crate), before), 0.05F);

    EXPECT_FALSE(cast({0, 2.5F, 9}, {0, 2.5F, -9})) << "the ray passes where the walls were";
    int on_rubble = 0;
    for (int i = 0; i < 100; ++i) {
        const Vec3 top(0.41F * static_cast<float>(i % 10) - 1.9F, 5, 0.41F * static_cast<float>(i / 10 % 10) - 1.9F);
        const auto [point, is_sunders] = *cast(top, top - Vec3(0, 6, 0));
        if (!has_surface_at(point)) continue;
        EXPECT_NEAR(world.physics().closest_point(point, 1)->distance, 0, 0.03F);
        EXPECT_GT(point.y, world.physics().cast_ray({top, {0, -1, 0}, 6})->point.y - 0.03F);
        on_rubble += is_sunders ? 1 : 0;
    }
    EXPECT_GT(on_rubble, 50);
}

TEST_F(BulletLevel, ACrateSleepsOnSundersRoofAndFallsWithIt) {
    const DestructibleId house = add_house({0, 0, 0});
    btRigidBody& crate = add_box(Vec3(0.5F), {0, 4, 0}, 20);
    run(300);
    EXPECT_NEAR(position_of(crate).y, 3.4F, 0.01F);
    EXPECT_FALSE(crate.isActive());
    EXPECT_EQ(world.physics().awake_count(), 0U);

    must(world.remove(house));
    run(120);
    EXPECT_NEAR(position_of(crate).y, 0.25F, 0.02F);
}

TEST_F(BulletLevel, ACableCarriesACrate) {
    btRigidBody& crate = add_box(Vec3(0.4F), {0, 3, 0}, 50);
    const Attachment hook{.object = last_proxy, .frame = {{0, 0.2F, 0}}};
    const CableId rope = must(world.add(CableDef{.start = {.frame = {{0, 6, 0}}}, .end = hook}));
    run(20);
    EXPECT_NEAR(position_of(crate).y, 3, 0.02F);
    EXPECT_NEAR(must(world.cables().tension(rope)), 50 * 9.81F, 25);
    must(world.cables().reel(rope, 1.8F, 1));
    run(120);
    EXPECT_NEAR(position_of(crate).y, 4, 0.03F);
}

TEST_F(BulletLevel, ATongueHoistsThePlayerUntilBulletsCeilingStopsIt) {
    btCapsuleShape capsule(0.3F, 1.15F);
    btRigidBody& player = bodies.emplace_back(80.0F, nullptr, &capsule);
    const Vec3 middle(0, 0.875F, 0);
    player.setWorldTransform(BulletBridge::bullet(Pose{Vec3(-2, 0, 0) + middle}));
    player.setActivationState(DISABLE_DEACTIVATION);
    host.addRigidBody(&player);
    bridge.add(player, Capsule{0.3F, 1.15F}, {.locked = {.rotation = glm::bvec3(true)}, .collision = profiles::pawn});
    add_box({8, 0.2F, 8}, {0, 5.1F, 0}, 0);

    const CharacterId figure =
        must(world.add(CharacterDef{must(CharacterAsset::create(sample_figure())), {{-2, 0, 0}}}));
    const ChainId tongue = must(world.add(ChainDef{.mouth = {.frame = {{0, 4.9F, 0}}},
                                                   .length = 4,
                                                   .catch_radius = 0.1F,
                                                   .on_catch = {.simulate_below = {"thigh_l", "thigh_r"}}}));
    bool obstructed = false;
    for (int step = 0; step < 420; ++step) {
        const CharacterState state = must(world.characters().state(figure));
        if (state.held_by) {
            must(world.chains().reel(tongue, 0.1F, 1.5F));
            player.setWorldTransform(BulletBridge::bullet(Pose{state.root.position + middle}));
            player.setLinearVelocity(BulletBridge::bullet(state.velocity));
        } else {
            player.setLinearVelocity({1.5F, player.getLinearVelocity().y(), 0});
            must(world.characters().move(figure, {position_of(player) - middle}));
        }
        run(1);
        obstructed = obstructed || std::ranges::count(world.events(), EventType::obstructed, &Event::type) > 0;
    }
    EXPECT_TRUE(must(world.characters().state(figure)).held_by);
    EXPECT_TRUE(obstructed);
    EXPECT_NEAR(position_of(player).y, 5 - middle.y, 0.15F);
    host.removeRigidBody(&player);
}

}  // namespace
}  // namespace sunder
