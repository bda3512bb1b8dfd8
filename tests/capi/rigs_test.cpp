// Rigs, characters and chains.
#include "capi/world_fixture.h"

#include <algorithm>
#include <array>

namespace sunder::test {
namespace {

constexpr SunderVec3 unscaled{1, 1, 1};

/// With a figure whose hips are 1 m above its root, and whose arm is 0.5 m along X from them. Its clip slides the hips
/// along Z at 1 m/s.
class CCharacter : public CWorld {
protected:
    void SetUp() override {
        CWorld::SetUp();
        const SunderBone bones[]{{"hips", SUNDER_NO_INDEX, {{0, 1, 0}, {}, unscaled}},
                                 {"arm", 0, {{0.5F, 0, 0}, {}, unscaled}}};
        const float times[]{0, 4};
        const SunderVec3 places[]{{0, 1, 0}, {0, 1, 4}};
        const SunderBoneTrack track{.position = {times, places, 2, 2}};
        const SunderAnimationClip clip{"slide", &track, 1, 4};
        SunderRigDef rig_def = defaults(sunder_rig_def_init);
        rig_def.skeleton = {bones, 2};
        rig_def.animations = &clip;
        rig_def.animations_count = 1;
        rig = get<SunderRig>(sunder_rig_create, context, &rig_def);

        const SunderShape shapes[]{{.kind = SUNDER_SHAPE_SPHERE, .radius = 0.2F},
                                   {.kind = SUNDER_SHAPE_SPHERE, .pose = {{0.3F, 0, 0}}, .radius = 0.1F}};
        const SunderBoneBody bodies[]{{"hips", shapes, 1, 20}, {"arm", shapes + 1, 1, 5}};
        const SunderBoneJoint joint{"hips", "arm", {{0.5F, 0, 0}}, {}, {1.5F, 1.5F, 1}};
        const SunderBonePair pair{"hips", "arm"};
        SunderPhysicsAssetDef physics_def = defaults(sunder_physics_asset_def_init);
        physics_def.bodies = bodies;
        physics_def.joints = &joint;
        physics_def.no_collision = &pair;
        physics_def.bodies_count = 2;
        physics_def.joints_count = physics_def.no_collision_count = 1;
        physics = get<SunderPhysicsAsset>(sunder_physics_asset_create, context, &physics_def);

        SunderCharacterDef def = defaults(sunder_character_def_init);
        figure = def.asset = get<SunderCharacterAsset>(sunder_character_asset_create, rig, physics);
        id = get<SunderCharacterId>(sunder_world_add_character, world, &def);
    }

    SunderBoneState bone(const char* name) const {
        return get<SunderBoneState>(sunder_characters_bone, world, id, name);
    }
    SunderCharacterState state() const { return get<SunderCharacterState>(sunder_characters_state, world, id); }

    SunderRig rig{};
    SunderPhysicsAsset physics{};
    SunderCharacterAsset figure{};
    SunderCharacterId id{};
};

TEST_F(CCharacter, ItsAssetsAreReadBackAndMayBeDestroyedWhileItLives) {
    EXPECT_EQ(all<SunderBoneBody>(sunder_physics_asset_bodies, physics).at(1).mass, 5);
    EXPECT_STREQ(all<SunderBonePair>(sunder_physics_asset_no_collision, physics).at(0).b, "arm");
    EXPECT_TRUE(goes_once(sunder_character_asset_destroy, figure));
    EXPECT_TRUE(goes_once(sunder_physics_asset_destroy, physics));
    EXPECT_TRUE(goes_once(sunder_rig_destroy, rig));
    run(1);
    EXPECT_TRUE(is_at(bone("arm").world.position, {0.5, 1, 0}));
}

TEST_F(CCharacter, IsMovedAndAnimated) {
    const SunderPose away{{10, 0, 0}};
    OK(sunder_characters_teleport(world, id, &away));
    const SunderPose further{{12, 0, 0}};
    OK(sunder_characters_move(world, id, &further, 1));
    SunderPlayDef play = defaults(sunder_play_def_init);
    play.speed = 2;
    play.blend_time = 0;
    OK(sunder_characters_play(world, id, 0, &play));
    run(30);
    EXPECT_TRUE(is_at(bone("hips").world.position, {11, 1, 1}, 1e-3));

    auto pose = all<SunderTransform>(sunder_rest_pose, rig);
    pose[0].position.y = 1.25F;
    OK(sunder_characters_set_pose(world, id, pose.data(), 2));
    OK(sunder_characters_set_bodies(world, id, SUNDER_BONE_BODIES_NONE));
    run(1);
    EXPECT_NEAR(bone("hips").world.position.y, 1.25, 1e-5);
    EXPECT_EQ(bone("hips").body.bits, 0);
}

TEST_F(CCharacter, OnAServerItIsWhereItsOwnerSays) {
    OK(sunder_characters_set_role(world, id, SUNDER_CHARACTER_SERVER));
    EXPECT_EQ(sunder_characters_set_role(world, id, 9), SUNDER_INVALID_ARGUMENT);
    const SunderPose sent{{0.5F, 0, 0}};
    OK(sunder_characters_receive(world, id, &sent, {}));
    run(60);
    EXPECT_TRUE(is_at(state().root.position, {0.5, 0, 0}, 1e-3));
}

TEST_F(CCharacter, ALimpArmHangsIsBlendedIntoAPoseAndComesBack) {
    SunderSimulateDef limp = defaults(sunder_simulate_def_init);
    limp.below = "arm";
    OK(sunder_characters_simulate(world, id, &limp));
    run(20);
    EXPECT_FALSE(bone("hips").simulated);
    auto pose = all<SunderTransform>(sunder_rest_pose, rig);
    OK(sunder_characters_blend_into(world, id, pose.data(), 2));
    EXPECT_LT(pose[1].rotation.z * pose[1].rotation.w, -0.3) << "it has turned down about Z";

    OK(sunder_characters_animate(world, id, "arm", 0.2F));
    run(20);
    EXPECT_NEAR(bone("arm").world.rotation.z, 0, 1e-5);
}

TEST_F(CCharacter, FlinchesFallsAndGetsUp) {
    add_floor();
    SunderReactionDef blow = defaults(sunder_reaction_def_init);
    blow.bone = 1;
    blow.impulse = {0, 0, 20};
    OK(sunder_characters_react(world, id, &blow));
    run(4);
    EXPECT_LT(bone("arm").world.rotation.y * bone("arm").world.rotation.w, -0.02) << "it has turned from X towards Z";
    run(60);
    EXPECT_FALSE(bone("arm").simulated);

    OK(sunder_characters_simulate(world, id, nullptr));
    run(90);
    EXPECT_NEAR(bone("hips").world.position.y, 0.2, 0.02);
    OK(sunder_characters_get_up(world, id, 0.3F));
    run(30);
    EXPECT_FALSE(bone("hips").simulated);
    EXPECT_NEAR(state().root.position.y, 0.2 - 1, 0.02) << "it has no legs, so it stands on its hips";
}

TEST_F(CCharacter, AChainIsCarriedToItCatchesItAndLetsItGo) {
    SunderChainDef def = defaults(sunder_chain_def_init);
    def.mouth.frame.position = {9, 4, 0};
    const auto chain = get<SunderChainId>(sunder_world_add_chain, world, &def);
    const auto chain_state = [&] { return get<SunderChainState>(sunder_chains_state, world, chain); };
    const auto tip = [&] { return all<SunderPose>(sunder_chains_bones, world, chain).back().position; };
    EXPECT_EQ(chain_state().outside, def.length);

    const SunderPose near{{-0.7F, 4, 0}};
    OK(sunder_chains_teleport(world, chain, &near));
    run(1);
    EXPECT_TRUE(is_at(tip(), {-0.7, 1, 0}, 0.01));
    const SunderPose nearer{{-0.5F, 4, 0}};
    OK(sunder_chains_move(world, chain, &nearer));
    run(1);
    EXPECT_TRUE(is_at(chain_state().mouth.position, {-0.5, 4, 0}));
    EXPECT_LT(tip().x, -0.6) << "it trails behind";
    OK(sunder_chains_set_weight(world, chain, 0, 0.1F));
    run(20);
    EXPECT_TRUE(is_at(tip(), {-0.5, 1, 0}, 0.01));

    OK(sunder_chains_set_weight(world, chain, 1, 0));
    EXPECT_EQ(chain_state().victim.bits, 0);
    OK(sunder_chains_set_catch_radius(world, chain, 1));
    run(2);
    EXPECT_EQ(chain_state().victim.bits, id.bits);
    OK(sunder_chains_release(world, chain));
    EXPECT_EQ(state().held_by.bits, 0);
}

using CRig = Host;

TEST_F(CRig, ASkinGivesMatricesAndARagdoll) {
    const SunderBone bone{"all", SUNDER_NO_INDEX, {{0, 1, 0}, {}, unscaled}};
    const SunderMesh mesh = pyramid();
    const std::vector<SunderBoneWeights> weights(5, {{}, {1, 0, 0, 0}});
    const SunderMat4 unbind{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 1}};
    SunderRigDef def = defaults(sunder_rig_def_init);
    def.skeleton = {&bone, 1};
    def.skin = {&mesh, weights.data(), &unbind, 5, 1};
    const auto rig = get<SunderRig>(sunder_rig_create, context, &def);

    const SunderTransform moved{{3, 1, 0}, {}, unscaled};
    EXPECT_TRUE(is_at(all<SunderMat4>(sunder_skinning_matrices, rig, &moved, 1U).at(0).w, {3, 0, 0}));
    SunderRagdollDef ragdoll = defaults(sunder_ragdoll_def_init);
    ragdoll.mass = 12;
    const auto bodies = get<SunderPhysicsAsset>(sunder_generate_ragdoll, rig, &ragdoll);
    EXPECT_NEAR(all<SunderBoneBody>(sunder_physics_asset_bodies, bodies).at(0).mass, 12, 1e-4);
}

TEST_F(CRig, TheRootIsSolvedFromAJoint) {
    const SunderTransform in_world{{5, 5, 5}, {}, unscaled};
    const SunderTransform in_mesh{{0, 1.5F, 0}, {}, unscaled};
    const SunderTransform mesh_in_root{{0, -1, 0}, {}, unscaled};
    EXPECT_TRUE(
        is_at(get<SunderTransform>(sunder_solve_root, &in_world, &in_mesh, &mesh_in_root).position, {5, 4.5, 5}));
}

}  // namespace
}  // namespace sunder::test
