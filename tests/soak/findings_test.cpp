// Faults that abuse has brought out, each at its smallest.
#include "core/random.h"
#include "physics/owned_bodies.h"
#include "rig/samples.h"
#include "sunder/core/limits.h"
#include "sunder/mesh/primitives.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"
#include "world/core/yard.h"

#include <set>

namespace sunder::test {
namespace {

TEST(Runaway, ABodyThatOverflowsIsStoppedAndReported) {
    Yard yard;
    const BodyId speck = yard.add(Sphere{1e-6F}, {0, 1, 0}, {.mass = {1e-15F}});
    ASSERT_TRUE(ok(yard.world.physics().add_torque(speck, {1e14F, 0, 0})));
    yard.run(3);
    EXPECT_TRUE(is_finite(yard.state(speck).pose));
    EXPECT_LT(yard.state(speck).velocity.y, 0);
    EXPECT_EQ(yard.count(EventType::warning), 1);
}

TEST(Runaway, ABallJointOnItDoesNotHangTheStep) {
    Yard yard;
    const BodyId speck = yard.add(Sphere{1e-6F}, {0, 1, 0}, {.mass = {1e-15F}});
    must(yard.world.add(JointDef{.b = speck, .frame_a = {{0, 1, 0}}, .kind = SwingTwistJoint()}));
    ASSERT_TRUE(ok(yard.world.physics().add_torque(speck, {1e14F, 0, 0})));
    yard.run(3);
    EXPECT_TRUE(is_finite(yard.state(speck).pose));
}

TEST(Runaway, ABodyThatCrossesTheWorldInAStepCanBeSaved) {
    Yard yard;
    const BodyId lift = yard.add(Box(), {0, 5, 0}, {.motion = Motion::kinematic});
    ASSERT_TRUE(ok(yard.world.physics().move_to(lift, {{0.9F * limits::coordinate, 5, 0}})));
    yard.run(1);
    EXPECT_TRUE(ok(yard.world.restore(yard.world.snapshot())));
}

TEST(Sliver, IsRefusedUnlessItCanBeSaved) {
    Random random(1);
    int too_thin = 0;
    for (int i = 0; i < 2000; ++i) {
        Hull hull;
        for (int k = 0; k < 5; ++k) hull.points.emplace_back(random.in_ball());
        hull.points[0] = Vec3(i % 2 == 0 ? 1e9F : -9e8F);
        const Result<BodySetup> setup = make_setup(hull);
        if (setup) ASSERT_TRUE(ok(load_setup(save_setup(*setup))));
        too_thin += fails_with(setup, "too thin") ? 1 : 0;
    }
    EXPECT_GT(too_thin, 0);
}

TEST(Shot, ThrowsThePiecesOfAMaterialOfNextToNoSolidity) {
    Yard yard;
    const AssetPtr asset = must(Asset::shatter(box_mesh(Vec3(1)), {.pieces = 4}));
    const DestructibleId block =
        must(yard.world.add(DestructibleDef{.asset = asset, .pose = {{0, 5, 0}}, .solidity = 1e-30F}));
    ASSERT_TRUE(ok(yard.world.shoot({.from = {0, 5, -3}, .direction = {0, 0, 1}})));
    yard.run(2);
    std::set<BodyId> bodies;
    for (std::uint32_t piece = 0; piece < 4; ++piece) bodies.insert(yard.world.destructibles().body_of(block, piece));
    EXPECT_EQ(bodies.size(), 4U);
    for (const BodyId body : bodies) EXPECT_TRUE(is_finite(yard.state(body).velocity));
}

TEST(OwnedBody, GoesOnlyWithItsOwner) {
    Yard yard;
    const PaneId pane = must(yard.world.add(PaneDef{}));
    const BodyId held = yard.world.panes().held_body(pane);
    EXPECT_TRUE(fails_with(yard.world.physics().remove(held), "remove its object"));
    ASSERT_TRUE(ok(yard.world.remove(pane)));
    EXPECT_FALSE(yard.world.physics().contains(held));
}

TEST(OwnedBody, IsMissedInASnapshot) {
    const DestructibleDef def{must(Asset::shatter(box_mesh(Vec3(1)), {.pieces = 2}))};
    Yard spoilt;
    const DestructibleId id = must(spoilt.world.add(def));
    remove_owned(spoilt.world.physics(), spoilt.world.destructibles().whole_body(id));
    Yard yard;
    must(yard.world.add(def));
    EXPECT_TRUE(fails_with(yard.world.restore(spoilt.world.snapshot()), "damaged"));
}

CharacterId add_tongue(World& world) {
    return must(world.add(CharacterDef{must(CharacterAsset::create(sample_tongue(1, 4, 0.04F), {})), {{0, 3, 0}}}));
}

TEST(Character, StaysFiniteUnderABoneOfAlmostNoSize) {
    Yard yard;
    const CharacterId id = add_tongue(yard.world);
    must(yard.world.add(ChainDef{.on_rig = ChainBones{id, "tongue_0", "tongue_4"}}));
    std::vector<Transform> pose = rest_pose(sample_tongue(1, 4, 0.04F).skeleton);
    pose[1].scale = Vec3(1e-42F);
    ASSERT_TRUE(ok(yard.world.characters().set_pose(id, pose)));
    yard.run(3);
    for (const Transform& bone : must(yard.world.characters().pose(id))) EXPECT_TRUE(is_finite(bone.pose()));
}

TEST(Character, RefusesValuesThatItsEnumsDoNotHave) {
    Yard yard;
    const CharacterId id = add_tongue(yard.world);
    EXPECT_TRUE(fails_with(yard.world.characters().set_role(id, CharacterRole{9}), "CharacterRole"));
    EXPECT_TRUE(fails_with(yard.world.characters().set_bodies(id, BoneBodies{9}), "BoneBodies"));
}

}  // namespace
}  // namespace sunder::test
