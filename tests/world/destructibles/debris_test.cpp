#include "world/destructibles/yard.h"

namespace sunder {
namespace {

using namespace test;

DestructibleId blow_up(Yard& yard, const DestructibleDef& def) {
    const DestructibleId id = yard.add(def);
    EXPECT_TRUE(ok(yard.world.explode({{0, 1, 0.5F}, 3, 4})));
    return id;
}

TEST(Debris, UnderTheLeastSizeBecomesDustAndNoMassIsLostUntold) {
    Yard yard;
    DestructibleDef def = brick_wall();
    def.least_size = 0.21F;
    const DestructibleId wall = blow_up(yard, def);
    yard.run(1);
    float mass = 0;
    for (const LumpInfo& lump : yard.lumps(wall)) mass += yard.all().wreck(wall)->mass_of(lump.pieces).mass;
    for (const Event& event : yard.events) {
        if (event.type == EventType::created) EXPECT_GE(event.size, 0.2099F);
        if (event.type != EventType::dust) continue;
        EXPECT_LT(event.size, 0.2101F);
        EXPECT_GT(glm::length(event.velocity), 1);
        mass += event.mass;
    }
    EXPECT_GT(yard.count(EventType::dust), 10U);
    EXPECT_NEAR(mass, 1.2 * 1900, 0.1);
}

TEST(Debris, OverTheTotalFadesTheSmallestFirst) {
    Yard yard;
    ASSERT_TRUE(ok(yard.world.debris().set_budget({.max_total = 30})));
    const DestructibleId wall = blow_up(yard, brick_wall());
    yard.run(10);
    std::vector<Transform> transforms;
    ASSERT_TRUE(ok(yard.all().piece_transforms(wall, transforms)));
    float largest_fading = 0;
    float smallest_kept = infinity;
    for (const Event& event : yard.events) {
        if (event.type != EventType::created) continue;
        const bool fading = transforms[event.part].scale.x < 1;
        if (fading) largest_fading = std::max(largest_fading, event.size);
        if (!fading) smallest_kept = std::min(smallest_kept, event.size);
    }
    EXPECT_GT(largest_fading, 0);
    EXPECT_LE(largest_fading, smallest_kept);
    yard.run(60);
    EXPECT_EQ(yard.lumps(wall).size(), 31U);
    EXPECT_EQ(yard.count(EventType::removed), yard.count(EventType::created) - 30);
}

TEST(Debris, KeepsToTheLimitOfWhatIsAwake) {
    Yard yard;
    ASSERT_TRUE(ok(yard.world.debris().set_budget({.max_awake = 20})));
    blow_up(yard, brick_wall());
    for (int step = 0; step < 90; ++step) {
        yard.run(1);
        ASSERT_LE(yard.world.debris().counts().awake, 20U);
    }
    EXPECT_GT(yard.count(EventType::frozen) + yard.count(EventType::removed), 0U);
}

TEST(Debris, DoesNotJoltABodyThatStaysAwakeOnIt) {
    Yard yard;
    const DestructibleId slabs = yard.add({.asset = slab({1, 0.6F, 1}, grid(1, 3, 1)), .anchors = {footing}});
    const BodyId crate = must(yard.world.add(BodyDef{
        .setup = must(make_setup(Box{Vec3(0.4F)})), .pose = {{0, 0.8F, 0}}, .properties = {.can_sleep = false}}));
    ASSERT_TRUE(ok(yard.all().remove_piece(slabs, 1)));
    yard.run(300);
    for (int step = 0; step < 120; ++step) {
        yard.run(1);
        ASSERT_LT(glm::length(yard.state(crate).velocity), 0.01) << step;
    }
}

TEST(Debris, FreezesOnlyWhereItLiesAndABlastFreesIt) {
    Yard yard;
    blow_up(yard, brick_wall());
    yard.run(240);
    EXPECT_GT(yard.world.debris().counts().frozen, 10U);
    EXPECT_EQ(yard.count(EventType::removed), 0U);
    const Physics& physics = yard.world.physics();
    for (const Event& event : yard.events) {
        if (event.type != EventType::created || !physics.contains(event.body) || yard.state(event.body).awake) continue;
        const auto touches = [&](const SetupShape& shape) {
            std::vector<Hit> hits;
            Pose lowered = yard.state(event.body).pose * shape.pose;
            lowered.position.y -= 0.02F;
            return physics.overlap({shape.shape.geometry(), lowered}, {.ignored = std::span(&event.body, 1)}, hits) &&
                   !hits.empty();
        };
        const BodySetup setup = must(physics.def(event.body)).setup;
        EXPECT_TRUE(std::ranges::any_of(setup.def().simple, touches)) << "it hangs in the air: " << event.body.index;
    }
    ASSERT_TRUE(ok(yard.world.explode({{0, 0, 0}, 20, 3})));
    yard.run(1);
    EXPECT_EQ(yard.world.debris().counts().frozen, 0U);
}

TEST(Debris, FrozenOnAShelfFallsWhenTheShelfGoes) {
    Yard yard;
    const DestructibleId shelf = yard.add({.asset = slab({3, 2, 3}, grid(2, 2, 2)), .anchors = {footing}});
    const DestructibleId stack = yard.add({.asset = slab({1, 0.9F, 1}, grid(2, 3, 2)), .pose = {{0, 2, 0}}});
    ASSERT_TRUE(ok(yard.all().collapse(stack, CollapseDef{.duration = 0})));
    yard.run(120);
    yard.world.physics().wake(Aabb{Vec3(-9), Vec3(9)});
    ASSERT_TRUE(ok(yard.world.debris().set_budget({.max_awake = 0})));
    yard.run(1);
    ASSERT_GT(yard.world.debris().counts().frozen, 4U);
    ASSERT_TRUE(ok(yard.world.debris().set_budget({})));
    ASSERT_TRUE(ok(yard.world.remove_pieces({{-2, 1.2F, -2}, {2, 1.5F, 2}})));
    yard.run(120);
    EXPECT_FLOAT_EQ(yard.integrity(shelf), 50);
    EXPECT_LT(yard.highest(stack), 1.8);
}

TEST(Debris, ThatIsCosmeticPushesNothing) {
    Yard yard;
    DestructibleDef def = brick_wall();
    def.cosmetic_size = 1;
    const BodyId crate = yard.add_box(1, 1, {0, 0.5F, -1});
    yard.run(60);
    const Vec3 before = yard.state(crate).center;
    const DestructibleId wall = yard.add(def);
    ASSERT_TRUE(ok(yard.all().damage(wall, {.point = {0, 0.7F, 0}, .amount = 3000, .impulse = {0, 0, -2000}})));
    yard.run(60);
    EXPECT_GT(yard.lumps(wall).size(), 10U);
    EXPECT_LT(glm::distance(yard.state(crate).center, before), 2e-3);
}

}  // namespace
}  // namespace sunder
