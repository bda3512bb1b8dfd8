#include "rig/samples.h"
#include "rig/shape_fit.h"
#include "sunder/rig/physics_asset.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

const BoneBody& body_of(const PhysicsAsset& asset, std::string_view bone) {
    return *std::ranges::find(asset.bodies, bone, &BoneBody::bone);
}

const BoneJoint& joint_to(const PhysicsAsset& asset, std::string_view child) {
    return *std::ranges::find(asset.joints, child, &BoneJoint::child);
}

Pose resting(const Rig& rig, std::string_view bone) {
    std::vector<Transform> pose = rest_pose(rig.skeleton);
    to_model_pose(rig.skeleton, pose, pose);
    return pose[must(find_bone(rig.skeleton, bone))].pose();
}

/// Puts a bone with no flesh before all the others, as the parent of the old root.
void add_top(Rig& rig, const std::string& name, const Transform& rest) {
    for (Bone& bone : rig.skeleton.bones) bone.parent = bone.parent == no_index ? 0 : bone.parent + 1;
    rig.skeleton.bones.insert(rig.skeleton.bones.begin(), {name, no_index, rest});
    rig.skin.inverse_binds.insert(rig.skin.inverse_binds.begin(), Mat4(1));
    for (BoneWeights& vertex : rig.skin.weights) {
        for (std::uint16_t& bone : vertex.bones) ++bone;
    }
    for (AnimationClip& clip : rig.animations) {
        for (BoneTrack& track : clip.tracks) ++track.bone;
    }
}

TEST(Ragdoll, FitsTheFigure) {
    const Rig rig = sample_figure();
    const PhysicsAsset asset = must(generate_ragdoll(rig, {.mass = 80}));
    EXPECT_EQ(asset.joints.size() + 1, asset.bodies.size());
    float mass = 0;
    for (const BoneBody& body : asset.bodies) mass += body.mass;
    EXPECT_NEAR(mass, 80, 0.01);

    const Shape& thigh = body_of(asset, "thigh_l").shapes[0];
    const Shape& shin = body_of(asset, "shin_l").shapes[0];
    EXPECT_NEAR(std::get<Capsule>(thigh.geometry).radius, 0.078, 0.005);
    EXPECT_NEAR(body_of(asset, "thigh_l").mass / body_of(asset, "shin_l").mass,
                shape_volume(thigh) / shape_volume(shin), 0.01);
}

TEST(Ragdoll, KneesBendOneWay) {
    const BoneJoint knee = joint_to(must(generate_ragdoll(sample_figure())), "shin_l");
    const auto excess = [&](const Vec3& axis, float angle) {
        return degrees(limit_excess(knee.limits, joint_turn(knee, no_rotation, axis_angle(axis, radians(angle)))));
    };
    EXPECT_LT(excess({1, 0, 0}, 0), 1);
    EXPECT_LT(excess({1, 0, 0}, 110), 3);
    EXPECT_GT(excess({1, 0, 0}, -45), 30);
    EXPECT_GT(excess({0, 0, 1}, 45), 30);
}

TEST(Ragdoll, BodiesThatOverlapAtRestDoNotCollide) {
    const Rig rig = sample_figure();
    const PhysicsAsset asset = must(generate_ragdoll(rig));
    std::vector<std::array<std::string, 2>> pairs = asset.no_collision;
    for (const BoneJoint& joint : asset.joints) pairs.push_back({joint.parent, joint.child});
    for (const BoneBody& a : asset.bodies) {
        for (const BoneBody& b : asset.bodies) {
            if (&a == &b || !shapes_touch(a.shapes[0], resting(rig, a.bone), b.shapes[0], resting(rig, b.bone), 0))
                continue;
            EXPECT_EQ(std::ranges::count(pairs, std::array{a.bone, b.bone}) +
                          std::ranges::count(pairs, std::array{b.bone, a.bone}),
                      1);
        }
    }
    EXPECT_LT(asset.no_collision.size(), asset.bodies.size());
}

TEST(Ragdoll, SkipsControlBonesAndFollowsAScaledArmature) {
    Rig rig = sample_figure();
    const PhysicsAsset plain = must(generate_ragdoll(rig));
    add_top(rig, "armature", {{1, 2, 3}, axis_angle({1, 0, 0}, 1), Vec3(0.01F)});
    const PhysicsAsset scaled = must(generate_ragdoll(rig));
    ASSERT_EQ(scaled.bodies.size(), plain.bodies.size());
    EXPECT_NEAR(std::get<Capsule>(body_of(scaled, "thigh_l").shapes[0].geometry).radius, 0.00078, 0.00005);
}

TEST(Ragdoll, DoesNotDependOnTheNodesPose) {
    Rig rig = sample_figure();
    const PhysicsAsset bound = must(generate_ragdoll(rig));
    for (Bone& bone : rig.skeleton.bones) bone.rest.rotation = axis_angle({0.6F, 0, 0.8F}, 0.4F);
    const PhysicsAsset posed = must(generate_ragdoll(rig));
    ASSERT_EQ(posed.bodies.size(), bound.bodies.size());
    for (std::size_t i = 0; i < bound.bodies.size(); ++i) {
        EXPECT_LT(glm::distance(posed.bodies[i].shapes[0].pose.position, bound.bodies[i].shapes[0].pose.position),
                  0.005F);
    }
}

TEST(Ragdoll, JoinsLegsThatHangFromABoneWithNoFlesh) {
    Rig rig = sample_figure();
    add_top(rig, "root", {});
    for (const char* name : {"thigh_l", "thigh_r"}) {
        const Pose rest = resting(rig, name);
        rig.skeleton.bones[must(find_bone(rig.skeleton, name))] = {name, 0, {rest.position}};
    }
    const PhysicsAsset asset = must(generate_ragdoll(rig));
    ASSERT_EQ(asset.joints.size() + 1, asset.bodies.size());
    EXPECT_EQ(joint_to(asset, "thigh_l").parent, "hips");
    EXPECT_EQ(joint_to(asset, "thigh_r").parent, "hips");
}

TEST(Ragdoll, NeedsASkin) {
    EXPECT_TRUE(fails_with(generate_ragdoll({sample_figure().skeleton}), "no skin"));
}

TEST(ChainAsset, JoinsNeighboursMidway) {
    const Rig rig = sample_tongue(2, 8, 0.04F);
    ChainAssetDef def{.first = "tongue_2", .last = "tongue_6", .radius = 0.07F};
    const PhysicsAsset asset = must(generate_chain(rig.skeleton, def));
    ASSERT_EQ(asset.bodies.size(), 5U);
    ASSERT_EQ(asset.joints.size(), 4U);
    EXPECT_EQ(std::get<Capsule>(asset.bodies[1].shapes[0].geometry).radius, 0.07F);
    for (const BoneJoint& joint : asset.joints) {
        EXPECT_LT(glm::distance(joint.in_parent.position, Vec3(0, -0.125F, 0)), 1e-5F);
        EXPECT_LT(glm::distance(joint.in_child.position, Vec3(0, 0.125F, 0)), 1e-5F);
        EXPECT_NEAR((joint.in_child.rotation * Vec3(1, 0, 0)).y, -1, 1e-5);
        EXPECT_EQ(joint.limits, (BoneLimits{radians(5.0F), radians(30.0F), radians(15.0F)}));
    }
    def.twist_axis = BoneAxis::z;
    EXPECT_NEAR((must(generate_chain(rig.skeleton, def)).joints[0].in_child.rotation * Vec3(1, 0, 0)).z, 1, 1e-5);
    def.last = "tonge_6";
    EXPECT_TRUE(fails_with(generate_chain(rig.skeleton, def), "\"tongue_6\""));
}

}  // namespace
}  // namespace sunder::test
