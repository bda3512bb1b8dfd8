#include "world/rigs/yard.h"

#include <functional>

namespace sunder::test {
namespace {

const CharacterDef in_the_air{.root = {{0, 2, 0}}};

std::string struck_bone(const Yard& yard, const Vec3& at) {
    const std::optional<Hit> hit = yard.world.physics().cast_ray({at + Vec3(0, 0, 3), {0, 0, -1}});
    const std::optional<BoneHit> bone = hit ? yard.characters.bone_of(*hit) : std::nullopt;
    return bone ? std::string(bone->name) : "";
}

TEST(BoneBodies, FollowTheAnimationAndAHitNamesTheBone) {
    Yard yard;
    yard.run(0.5F, [&] {
        const BoneState shin = yard.bone("shin_l");
        ASSERT_LT(glm::distance(must(yard.world.physics().pose(shin.body)).position, shin.world.position), 1e-3F);
    });
    EXPECT_EQ(struck_bone(yard, {0, 1.65F, 0}), "head");
    EXPECT_EQ(struck_bone(yard, (yard.at("shin_r") + yard.at("foot_r")) / 2.0F), "shin_r");
}

TEST(BoneBodies, AreCreatedFrozenAndDroppedOnDemand) {
    Yard yard({.bodies = BoneBodies::none});
    yard.run(0.1F);
    EXPECT_EQ(yard.world.physics().body_count(), 1U);
    ASSERT_TRUE(ok(yard.characters.set_bodies(yard.player, BoneBodies::frozen)));
    ASSERT_TRUE(ok(yard.characters.move(yard.player, {{1, 0, 0}}, 0.2F)));
    yard.run(0.3F);
    EXPECT_EQ(struck_bone(yard, {0, 1.65F, 0}), "head");
    ASSERT_TRUE(ok(yard.characters.set_bodies(yard.player, BoneBodies::following)));
    EXPECT_EQ(struck_bone(yard, {1, 1.65F, 0}), "head");
    ASSERT_TRUE(ok(yard.characters.set_bodies(yard.player, BoneBodies::none)));
    EXPECT_EQ(yard.world.physics().body_count(), 1U);
}

TEST(BoneBodies, OneThatCannotFollowIsReported) {
    Yard yard;
    yard.run(0.1F, [&] { ASSERT_EQ(yard.count(EventType::warning), 0); });
    ASSERT_TRUE(ok(yard.world.physics().set_motion(yard.bone("shin_l").body, Motion::fixed)));
    ASSERT_TRUE(ok(yard.world.step()));
    ASSERT_EQ(yard.count(EventType::warning), 1);
    const Event& warning = *std::ranges::find(yard.world.events(), EventType::warning, &Event::type);
    EXPECT_EQ(warning.object, ObjectId(yard.player));
    EXPECT_NE(warning.message.find("static"), std::string::npos) << warning.message;
}

TEST(BoneBodies, SleepWhenNothingMoves) {
    Yard yard;
    ASSERT_TRUE(ok(yard.characters.play(yard.player, "walk", {.loop = false})));
    yard.run(3);
    EXPECT_EQ(yard.world.physics().awake_count(), 0U);
}

TEST(Ragdoll, FallsAndComesToRestAtAnyScale) {
    for (const Vec3& scale : {Vec3(1), Vec3(0.3F), Vec3(3), Vec3(-1, 1, 1)}) {
        Yard yard({.root = {{0, 0.5F * scale.y, 0}}, .mesh_in_root = {.scale = scale}});
        yard.run(0.3F);
        ASSERT_TRUE(ok(yard.characters.simulate(yard.player)));
        yard.run(8);
        expect_at_rest(yard.world, yard.player, 1.75F * scale.y);
    }
}

TEST(Ragdoll, OnlyTheNamedBoneAndThoseUnderItSimulate) {
    Yard yard(in_the_air);
    Yard animated(in_the_air);
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player, {.below = "thigh_l"})));
    yard.run(1.4F);
    animated.run(1.4F);
    for (const Bone& bone : figure_asset()->rig().skeleton.bones) {
        const bool dangles = bone.name == "thigh_l" || bone.name == "shin_l" || bone.name == "foot_l";
        const BoneState state = yard.bone(bone.name);
        EXPECT_EQ(must(yard.world.physics().state(state.body)).motion == Motion::dynamic, dangles) << bone.name;
        EXPECT_EQ(state.world == animated.bone(bone.name).world, !dangles) << bone.name;
    }
}

TEST(Ragdoll, LimbsDoNotLagAFastPelvis) {
    Yard yard(in_the_air);
    yard.run(0.1F, [&] { yard.move_by({20, 0, 0}); });
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player, {.below = "thigh_l"})));
    yard.run(2, [&] {
        const Vec3 hip = yard.at("thigh_l");
        ASSERT_LT(glm::distance(must(yard.world.physics().pose(yard.bone("thigh_l").body)).position, hip), 0.01F);
        ASSERT_LT(std::abs(yard.at("foot_l").x - hip.x), 0.15F);
        yard.move_by({20, 0, 0});
    });
}

TEST(Ragdoll, ChangingTheSimulatedSetNeverSnaps) {
    Yard yard(in_the_air);
    SnapWatch snaps(yard);
    const auto then = [&](const Status& done, float seconds) {
        ASSERT_TRUE(ok(done));
        snaps.worst = 0;
        yard.run(0.05F, std::ref(snaps));
        EXPECT_LT(snaps.worst, 1) << "at " << yard.world.time();  // As would a jump of 17 mm.
        // Later a swinging limb may strike its limit, at up to its own speed.
        yard.run(seconds - 0.05F, std::ref(snaps));
        EXPECT_LT(snaps.worst, 3) << "at " << yard.world.time();
    };
    then({}, 0.4F);
    then(yard.characters.simulate(yard.player, {.below = "shin_l"}), 0.5F);
    then(yard.characters.simulate(yard.player, {.below = "thigh_l", .weight = 0.5F, .blend_time = 0.3F}), 0.5F);
    then(yard.characters.simulate(yard.player, {.below = "thigh_r"}), 0.7F);
    then(yard.characters.animate(yard.player, "shin_r"), 0.5F);
    then(yard.characters.animate(yard.player, "thigh_l", 0), 0.5F);
    then(yard.characters.simulate(yard.player, {.below = "upper_arm_r"}), 0.5F);
    then(yard.characters.set_bodies(yard.player, BoneBodies::none), 0.5F);
    then(yard.characters.simulate(yard.player), 0.3F);
}

TEST(Ragdoll, AWeightFadesOverItsBlendTime) {
    Yard yard(in_the_air);
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player, {.below = "thigh_l", .weight = 0.8F, .blend_time = 1})));
    yard.run(0.5F);
    EXPECT_NEAR(yard.bone("shin_l").weight, 0.4, 0.01);
    EXPECT_NEAR(glm::distance(yard.at("thigh_l"), yard.at("shin_l")), 0.42, 0.001);
    ASSERT_TRUE(ok(yard.characters.animate(yard.player, {}, 0.2F)));
    yard.run(0.3F);
    EXPECT_FALSE(yard.bone("shin_l").simulated);
}

TEST(Ragdoll, KeepsTheVelocityOfTheRun) {
    Yard yard(in_the_air);
    yard.run(0.2F, [&] { yard.move_by({6, 0, 0}); });
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player)));
    const float from = yard.at("hips").x;
    yard.run(0.5F);
    EXPECT_NEAR(yard.at("hips").x - from, 3, 0.1);
}

TEST(Ragdoll, BodiesMadeOnDemandKeepTheSwingOfTheLimbs) {
    Yard yard({.root = in_the_air.root, .bodies = BoneBodies::none});
    SnapWatch snaps(yard);
    yard.run(0.5F, std::ref(snaps));
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player)));
    snaps.worst = 0;
    yard.run(0.05F, std::ref(snaps));
    EXPECT_LT(snaps.worst, 0.5F);
}

TEST(Ragdoll, AHandThatWasInsideTheBodyIsNotThrownOut) {
    Yard yard(in_the_air);
    const Skeleton& skeleton = figure_asset()->rig().skeleton;
    std::vector<Transform> pose = rest_pose(skeleton);
    pose[must(find_bone(skeleton, "upper_arm_l"))].rotation = axis_angle({0, 0, 1}, radians(-24.0F));
    ASSERT_TRUE(ok(yard.characters.set_pose(yard.player, pose)));
    const Vec3 inside = yard.at("hand_l");
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player, {.below = "upper_arm_l"})));
    yard.run(0.05F);
    EXPECT_LT(glm::distance(yard.at("hand_l"), inside), 0.01F);
}

TEST(Ragdoll, MotorsHoldALimbToTheAnimation) {
    const auto strayed = [](float drive) {
        Yard yard;
        Yard animated;
        for (Yard* each : {&yard, &animated})
            EXPECT_TRUE(ok(each->characters.play(each->player, "struggle", {.speed = 0.3F, .blend_time = 0})));
        EXPECT_TRUE(ok(yard.characters.simulate(yard.player, {.below = "upper_arm_l", .drive = drive})));
        yard.run(2);
        animated.run(2);
        return glm::distance(yard.at("hand_l"), animated.at("hand_l"));
    };
    EXPECT_LT(strayed(1), 0.04F);
    EXPECT_GT(strayed(0), 0.3F);
}

TEST(Ragdoll, AShotMakesItFlinchAndRecover) {
    Yard yard({.reacts_to_shots = true});
    Yard animated;
    ASSERT_TRUE(ok(yard.world.shoot({.from = {0, 1.35F, 3}, .speed = 400, .mass = 0.1F})));
    float furthest = 0;
    yard.run(1, [&] {
        animated.run(1 / 60.0F);
        raise_to(furthest, animated.at("head").z - yard.at("head").z);
    });
    EXPECT_GT(furthest, 0.03F);
    EXPECT_EQ(yard.at("head"), animated.at("head"));
}

TEST(Ragdoll, GetsUpWhereItLies) {
    Yard yard;
    yard.run(0.2F, [&] { yard.move_by({5, 0, 0}); });
    ASSERT_TRUE(ok(yard.characters.simulate(yard.player)));
    yard.run(4);
    const Vec3 lying = yard.at("hips");
    SnapWatch snaps(yard);
    yard.run(0.1F, std::ref(snaps));
    ASSERT_TRUE(ok(yard.characters.get_up(yard.player, 1)));
    yard.run(1.2F, std::ref(snaps));
    EXPECT_LT(snaps.worst, 1);
    EXPECT_LT(glm::distance(yard.at("hips"), Vec3(lying.x, 0.98F, lying.z)), 0.03F);
}

TEST(Ragdoll, ATeleportCarriesSimulatedBonesAlong) {
    Yard yard(in_the_air);
    Yard still(in_the_air);
    const Pose there{{50, 2, 0}, axis_angle({0, 1, 0}, 3)};
    for (Yard* each : {&yard, &still}) {
        ASSERT_TRUE(ok(each->characters.simulate(each->player, {.below = "thigh_l"})));
        each->run(0.5F);
        if (each == &yard) ASSERT_TRUE(ok(yard.characters.teleport(yard.player, there)));
        each->run(0.5F);
    }
    EXPECT_LT(glm::distance(there.unapply(yard.at("foot_l")), still.state().root.unapply(still.at("foot_l"))), 0.02F);
}

TEST(HostAnimation, GivesPosesAndReadsThemBackBlended) {
    const Rig& rig = figure_asset()->rig();
    World world = must(World::create());
    const CharacterId id =
        must(world.add(CharacterDef{must(CharacterAsset::create({rig.skeleton}, figure_asset()->physics()))}));
    const std::uint32_t arm = must(find_bone(rig.skeleton, "upper_arm_l"));
    const std::uint32_t head = must(find_bone(rig.skeleton, "head"));
    std::vector<Transform> pose = rest_pose(rig.skeleton);
    sample(rig.animations[2], 0, pose);
    ASSERT_TRUE(ok(world.characters().set_pose(id, pose)));
    ASSERT_TRUE(ok(world.characters().simulate(id, {.below = "upper_arm_l"})));
    for (int frame = 0; frame < 200; ++frame) {
        sample(rig.animations[2], 0.001F * static_cast<float>(frame), pose);
        ASSERT_TRUE(ok(world.characters().set_pose(id, pose)));
        ASSERT_TRUE(ok(world.advance(1 / 144.0)));
        ASSERT_TRUE(ok(world.characters().blend_into(id, pose)));
    }
    EXPECT_EQ(pose[arm], must(world.characters().pose(id))[arm]);
    std::vector<Transform> animated = pose;
    sample(rig.animations[2], 0.199F, animated);
    EXPECT_GT(degrees_between(pose[arm].rotation, animated[arm].rotation), 30);
    EXPECT_LT(degrees_between(pose[head].rotation, animated[head].rotation), 0.01F);
}

TEST(Characters, BadInputIsNamed) {
    Yard yard;
    EXPECT_TRUE(fails_with(yard.world.add(CharacterDef{}), "asset"));
    EXPECT_TRUE(fails_with(yard.world.add(CharacterDef{figure_asset(), {Vec3(infinity)}}), "root"));
    EXPECT_TRUE(fails_with(yard.characters.simulate(yard.player, {.below = "thigh"}), "\"thigh_l\""));
    EXPECT_TRUE(fails_with(yard.characters.simulate(yard.player, {.weight = 2}), "weight"));
    EXPECT_TRUE(fails_with(yard.characters.play(yard.player, "idel"), "\"idle\""));
    EXPECT_TRUE(fails_with(yard.characters.set_pose(yard.player, std::vector<Transform>(3)), "3 transforms"));
    EXPECT_TRUE(fails_with(yard.characters.receive(yard.player, {}), "role"));
    ASSERT_TRUE(ok(yard.world.remove(yard.player)));
    EXPECT_EQ(yard.characters.state(yard.player).error().code, ErrorCode::stale_id);
    EXPECT_EQ(yard.world.physics().body_count(), 1U);
}

}  // namespace
}  // namespace sunder::test
