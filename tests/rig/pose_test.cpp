#include "core/random.h"
#include "rig/easing.h"
#include "rig/samples.h"
#include "support/results.h"

#include <glm/matrix.hpp>

namespace sunder::test {
namespace {

float difference(const Mat4& a, const Mat4& b) {
    float largest = 0;
    for (int column = 0; column < 4; ++column) largest = std::max(largest, glm::distance(a[column], b[column]));
    return largest;
}

Transform random_transform(Random& random, bool mirrored = false) {
    const auto vector = [&] {
        return Vec3{random.between(-2.0F, 2.0F), random.between(-2.0F, 2.0F), random.between(-2.0F, 2.0F)};
    };
    return {vector(), from_rotation_vector(vector()), Vec3(mirrored ? -1 : 1, 1, 1) * random.between(0.5F, 2.0F)};
}

TEST(Pose, CombiningIsTheProductOfMatrices) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Transform outer = random_transform(random, i % 2 == 0);
        const Transform inner = random_transform(random, i % 3 == 0);
        const Transform both = combine(outer, inner);
        ASSERT_LT(difference(to_matrix(both), to_matrix(outer) * to_matrix(inner)), 1e-4F);
        ASSERT_LT(difference(to_matrix(relative_to(outer, both)), to_matrix(inner)), 1e-4F);
    }
}

TEST(Pose, TheSolvedRootIsTheProductOfInversesWithRotationAndScale) {
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const Transform in_world = random_transform(random, i % 2 == 0);
        const Transform in_mesh = random_transform(random);
        const Transform mesh = random_transform(random, i % 3 == 0);
        const Mat4 expected = to_matrix(in_world) * glm::inverse(to_matrix(in_mesh)) * glm::inverse(to_matrix(mesh));
        ASSERT_LT(difference(to_matrix(solve_root(in_world, in_mesh, mesh)), expected), 1e-3F);
    }
}

TEST(Pose, RotationsBlendTheShortWayAtASteadyRate) {
    const Vec3 axis(0, 0, 1);
    const Quat turned = blend(no_rotation, -axis_angle(axis, radians(120.0F)), 0.25F);
    EXPECT_NEAR(degrees(to_rotation_vector(turned).z), 30, 0.01);

    std::vector<Transform> pose(2);
    const std::vector<Transform> other(2, {.position = {4, 0, 0}});
    ASSERT_TRUE(ok(blend_poses(pose, other, std::vector{0.25F, 1.0F})));
    EXPECT_EQ(pose[0].position.x, 1);
    EXPECT_EQ(pose[1].position.x, 4);
    EXPECT_TRUE(fails_with(blend_poses(pose, other, std::vector{2.0F}), "weight"));
}

TEST(Animation, KeysBlendHoldAndLoop) {
    AnimationClip clip{"slide", 4, {{0, {{1, 3}, {Vec3(0), Vec3(2, 0, 0)}}}}};
    const auto x_at = [&](float time) {
        Transform bone{.scale = Vec3(3)};
        sample(clip, time, {&bone, 1});
        EXPECT_EQ(bone.scale, Vec3(3));
        return bone.position.x;
    };
    EXPECT_EQ(x_at(0), 0);
    EXPECT_EQ(x_at(1.5F), 0.5F);
    EXPECT_EQ(x_at(9), 2);
    EXPECT_EQ(looped_time(clip, 9.5), 1.5F);
    EXPECT_EQ(looped_time(clip, -1), 3);
    clip.tracks[0].position.stepped = true;
    EXPECT_EQ(x_at(2.9F), 0);
}

TEST(Skin, AVertexFollowsItsBonesByWeight) {
    const Skeleton skeleton{{{"upper"}, {"lower", 0, {.position = {0, 1, 0}}}}};
    const Skin skin{{.positions = {{0, 0, 0}, {0, 2, 0}, {0, 2, 0}}, .triangles = {{0, 1, 2}}},
                    {{}, {{1}}, {{0, 1}, {0.5F, 0.5F, 0, 0}}},
                    {Mat4(1), to_matrix(Pose{{0, -1, 0}})}};
    std::vector<Transform> pose = rest_pose(skeleton);
    pose[1].rotation = axis_angle({0, 0, 1}, radians(90.0F));
    const Mesh mesh = must(skinned_mesh(skeleton, skin, pose));
    EXPECT_LT(glm::distance(mesh.positions[1], Vec3(-1, 1, 0)), 1e-5F);
    EXPECT_LT(glm::distance(mesh.positions[2], Vec3(-0.5F, 1.5F, 0)), 1e-5F);
}

TEST(Rig, FaultsAreNamed) {
    const Rig figure = sample_figure();
    ASSERT_TRUE(ok(validate(figure)));
    ASSERT_TRUE(ok(validate(sample_monster())));
    EXPECT_TRUE(fails_with(find_bone(figure.skeleton, "hed"), "\"head\""));
    EXPECT_TRUE(fails_with(find_animation(figure.animations, "wlak"), "\"walk\""));
    EXPECT_TRUE(fails_with(bone_range(figure.skeleton, "head", "hips"), "does not lie under"));
    const auto spoiled = [&](auto spoil) {
        Rig rig = figure;
        spoil(rig);
        return validate(rig);
    };
    EXPECT_TRUE(fails_with(spoiled([](Rig& r) { r.skeleton.bones[1].parent = 5; }), "after its parent"));
    EXPECT_TRUE(fails_with(spoiled([](Rig& r) { r.skeleton.bones[1].name = "hips"; }), "two bones"));
    EXPECT_TRUE(fails_with(spoiled([](Rig& r) { r.skeleton.bones[1].rest.position.x = infinity; }), "spine"));
    EXPECT_TRUE(fails_with(spoiled([](Rig& r) { r.skin.weights[7].bones[0] = 99; }), "vertex 7"));
    EXPECT_TRUE(fails_with(spoiled([](Rig& r) { r.animations[0].tracks[0].rotation.times[3] = -1; }), "idle"));
}

TEST(Reel, StartsAndStopsWithinItsAcceleration) {
    for (const float goal : {-3.8F, -0.01F, 0.37F, 12.0F}) {
        Reel reel{.goal = goal, .speed = 2};
        int steps = 0;
        for (; reel.running() && steps < 1000; ++steps) {
            const float before = reel.velocity;
            reel.advance(8, 0.02F);
            ASSERT_LE(std::abs(reel.velocity - before), 1.51F * 8 * 0.02F);
            ASSERT_LE(std::abs(reel.position), std::abs(goal) + 0.002F);
        }
        EXPECT_EQ(reel.position, goal);
        EXPECT_LT(0.02 * steps, std::abs(goal) / 2 + 0.35);
    }
}

}  // namespace
}  // namespace sunder::test
