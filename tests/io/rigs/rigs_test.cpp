#include "sunder/io/rigs.h"

#include "rig/samples.h"
#include "sunder/io/files.h"
#include "support/real_models.h"
#include "support/results.h"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

namespace sunder::test {
namespace {

constexpr const char* kept_asset = "tests/io/rigs/version_1.json";

std::string scratch_file(const std::string& extension) {
    return testing::TempDir() + "sunder_" + testing::UnitTest::GetInstance()->current_test_info()->name() + extension;
}

std::string saved(const Rig& rig, const AnimationClip* clip) {
    EXPECT_TRUE(ok(write_file(scratch_file(".glb"), must(export_glb(rig, clip)))));
    return scratch_file(".glb");
}

Aabb posed_bounds(const Rig& rig, std::uint32_t clip, float time) {
    std::vector<Transform> pose = rest_pose(rig.skeleton);
    if (clip != no_index) sample(rig.animations.at(clip), time, pose);
    return bounds(must(skinned_mesh(rig.skeleton, rig.skin, pose)));
}

void expect_walks_alike(const Rig& loaded, const Rig& figure, float scale) {
    ASSERT_EQ(loaded.animations.size(), 1U);
    EXPECT_NEAR(loaded.animations[0].duration, 1.1, 0.05);
    for (const float time : {0.0F, 0.3F, 0.8F}) {
        const Aabb found = posed_bounds(loaded, 0, time);
        const Aabb expected = posed_bounds(figure, 1, time);
        EXPECT_LT(glm::distance(found.min / scale, expected.min) + glm::distance(found.max / scale, expected.max),
                  0.002F);
    }
}

TEST(LoadRig, ReadsAGlbWithAScaledArmatureAndANodePoseThatIsNotTheBindPose) {
    Rig figure = sample_figure();
    figure.skeleton.bones[0].rest = {{1, 2, 3}, axis_angle({0, 1, 0}, 1), Vec3(0.5F)};
    figure.skeleton.bones[1].rest.rotation = axis_angle({1, 0, 0}, 0.5F);
    const Rig loaded = must(load_rig(saved(figure, &figure.animations[1])));
    EXPECT_EQ(loaded.skin.mesh.triangles.size(), figure.skin.mesh.triangles.size());
    expect_walks_alike(loaded, figure, 1);
}

TEST(LoadRig, ReadsAnFbxInCentimetres) {
    Rig figure = sample_figure();
    // Assimp writes wrong weights for a mesh of several materials.
    figure.skin.mesh.materials.clear();
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(saved(figure, &figure.animations[1]), 0);
    ASSERT_NE(scene, nullptr);
    ASSERT_EQ(Assimp::Exporter().Export(scene, "fbx", scratch_file(".fbx")), aiReturn_SUCCESS);
    const Rig loaded = must(load_rig(scratch_file(".fbx")));
    expect_walks_alike(loaded, figure, 0.01F);
    EXPECT_EQ(must(generate_ragdoll(loaded)).bodies.size(), must(generate_ragdoll(figure)).bodies.size());
}

TEST(LoadRig, AModelWithNoSkinSaysSo) {
    ASSERT_TRUE(ok(write_file(scratch_file(".obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
    EXPECT_TRUE(fails_with(load_rig(scratch_file(".obj")), "has no skin"));
}

TEST(LoadRig, ReadsRealModels) {
    SKIP_WITHOUT_REAL_MODELS();
    const Rig man = must(load_rig(real_model("cesiumman.glb"), false));
    EXPECT_NEAR(posed_bounds(man, no_index, 0).size().y, 1.507, 0.01);
    EXPECT_NEAR(man.animations.at(0).duration, 2, 1e-3);
    const Rig fox = must(load_rig(real_model("fox.glb"), false));
    EXPECT_EQ(must(find_animation(fox.animations, "Run")), 2U);
    EXPECT_EQ(fox.skin.mesh.normals.size(), fox.skin.mesh.positions.size());
    const Rig knight = must(load_rig(real_model("knight.glb"), false));
    EXPECT_EQ(knight.animations.size(), 76U);
    for (const BoneBody& body : must(generate_ragdoll(knight)).bodies)
        EXPECT_EQ(body.bone.find("IK"), std::string::npos);
}

TEST(PhysicsAssetFile, OpensTheFirstVersion) {
    const PhysicsAsset asset = must(load_physics_asset(kept_asset));
    ASSERT_TRUE(ok(validate(asset, sample_figure().skeleton)));
    ASSERT_EQ(asset.bodies.size(), 3U);
    EXPECT_EQ(std::get<Hull>(asset.bodies[1].shapes.at(1).geometry).points.size(), 4U);
    EXPECT_EQ(std::get<Capsule>(asset.bodies[2].shapes.at(0).geometry).length, 0.2F);
    EXPECT_FLOAT_EQ(asset.joints.at(0).limits.twist, radians(60.0F));
    EXPECT_EQ(asset.joints.at(1).limits, BoneLimits());
    EXPECT_EQ(asset.no_collision.at(0)[1], "upper_arm_l");
}

TEST(PhysicsAssetFile, ReadsBackWhatItWrote) {
    for (const PhysicsAsset& asset : {must(load_physics_asset(kept_asset)), must(generate_ragdoll(sample_figure()))}) {
        const PhysicsAsset again = must(parse_physics_asset(to_json(asset)));
        ASSERT_EQ(again.joints.size(), asset.joints.size());
        EXPECT_EQ(again.no_collision, asset.no_collision);
        for (std::size_t i = 0; i < asset.joints.size(); ++i) {
            const Pose change = inverse(again.joints[i].in_parent) * asset.joints[i].in_parent;
            EXPECT_LT(glm::length(change.position) + glm::length(to_rotation_vector(change.rotation)), 1e-4F);
            EXPECT_NEAR(again.joints[i].limits.swing2, asset.joints[i].limits.swing2, 1e-4);
            EXPECT_EQ(again.bodies[i].mass, asset.bodies[i].mass);
        }
    }
}

TEST(PhysicsAssetFile, MistakesAreNamed) {
    const auto edited = [](std::string_view from, std::string_view to) {
        std::string json = must(read_text_file(kept_asset));
        return parse_physics_asset(json.replace(json.find(from), from.size(), to));
    };
    EXPECT_EQ(edited("\"version\": 1", "\"version\": 2").error().code, ErrorCode::newer_version);
    EXPECT_TRUE(fails_with(edited("swing1", "swing"), "\"swing1\""));
    EXPECT_TRUE(fails_with(edited("\"twist\": 60", "\"twist\": 600"), "joints[0].limits.twist"));
    EXPECT_TRUE(fails_with(edited("\"child\": \"head\"", "\"child\": \"hed\""), "\"head\""));
    EXPECT_TRUE(fails_with(edited("\"sphere\": 0.1,", ""), "give one of"));
    EXPECT_TRUE(fails_with(edited("\"parent\": \"chest\"", "\"parent\": \"head\""), "loop"));
}

}  // namespace
}  // namespace sunder::test
