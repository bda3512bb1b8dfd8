// Ragdolls for figures that are not as tidy as the sample.
#include "rig/samples.h"
#include "sunder/mesh/primitives.h"
#include "sunder/rig/physics_asset.h"
#include "support/results.h"

#include <algorithm>
#include <set>

namespace sunder::test {
namespace {

std::set<std::string> bones_with_bodies(const Rig& rig) {
    std::set<std::string> bones;
    for (const BoneBody& body : must(generate_ragdoll(rig)).bodies) bones.insert(body.bone);
    return bones;
}

/// Makes rigid the flesh of every bone that `is_rigid` names.
Rig with_rigid(bool (*is_rigid)(const std::string&)) {
    Rig rig = sample_figure();
    Mesh& mesh = rig.skin.mesh;
    mesh.groups.clear();
    for (const Triangle& t : mesh.triangles) {
        mesh.groups.push_back(is_rigid(rig.skeleton.bones[rig.skin.weights[t[0]].bones[0]].name) ? carried_group : 0);
    }
    return rig;
}

void add_part(Rig& rig, std::uint32_t bone, Mesh mesh, const Vec3& center, std::uint16_t group) {
    transform(mesh, to_matrix(Pose{center}));
    mesh.groups.assign(mesh.triangles.size(), group);
    append(rig.skin.mesh, mesh);
    rig.skin.weights.resize(rig.skin.mesh.positions.size(), {{static_cast<std::uint16_t>(bone)}});
}

float mass_of(const PhysicsAsset& asset, std::string_view bone) {
    return std::ranges::find(asset.bodies, bone, &BoneBody::bone)->mass;
}

TEST(Figures, RigidPartsOfTheBodyGetBodies) {
    const std::set<std::string> all = bones_with_bodies(sample_figure());
    EXPECT_EQ(bones_with_bodies(with_rigid([](const std::string&) { return true; })), all);
    EXPECT_EQ(bones_with_bodies(with_rigid([](const std::string& bone) { return !bone.starts_with("hand"); })), all);
    EXPECT_EQ(bones_with_bodies(with_rigid([](const std::string& bone) { return bone == "head"; })), all);
}

TEST(Figures, ASwordGetsNone) {
    Rig rig = sample_figure();
    const std::uint32_t hand = must(find_bone(rig.skeleton, "hand_r"));
    rig.skeleton.bones.push_back({"socket", hand});
    rig.skin.inverse_binds.push_back(rig.skin.inverse_binds[hand]);
    add_part(rig, rig.skeleton.bones.size() - 1, box_mesh({0.03F, 0.15F, 1.2F}), {-0.36F, 0.8F, 0.6F}, carried_group);
    EXPECT_EQ(bones_with_bodies(rig), bones_with_bodies(sample_figure()));
}

TEST(Figures, BothSidesMatchThoughOnlyOneIsAnimated) {
    Rig rig = sample_figure();
    for (AnimationClip& clip : rig.animations) {
        std::erase_if(clip.tracks,
                      [&](const BoneTrack& track) { return rig.skeleton.bones[track.bone].name.ends_with("_r"); });
    }
    add_part(rig, must(find_bone(rig.skeleton, "upper_arm_l")), sphere_mesh(0.09F), {0.24F, 1.42F, 0}, 0);
    const PhysicsAsset asset = must(generate_ragdoll(rig));
    const auto joint_of = [&](const std::string& bone) {
        return *std::ranges::find(asset.joints, bone, &BoneJoint::child);
    };
    for (const std::string limb : {"upper_arm", "forearm", "hand", "thigh", "shin", "foot"}) {
        const BoneLimits left = joint_of(limb + "_l").limits;
        const BoneLimits right = joint_of(limb + "_r").limits;
        EXPECT_NEAR(left.swing1, right.swing1, 0.01) << limb;
        EXPECT_NEAR(left.swing2, right.swing2, 0.01) << limb;
        EXPECT_NEAR(left.twist, right.twist, 0.01) << limb;
        EXPECT_NEAR(mass_of(asset, limb + "_l") / mass_of(asset, limb + "_r"), 1, 0.1) << limb;
    }
    const BoneJoint knee = joint_of("shin_r");
    const auto excess = [&](float angle) {
        return degrees(limit_excess(knee.limits, joint_turn(knee, no_rotation, axis_angle({1, 0, 0}, radians(angle)))));
    };
    EXPECT_LT(excess(110), 3);
    EXPECT_GT(excess(-45), 30);
}

TEST(Figures, HairWeighsLittle) {
    Rig rig = sample_figure();
    add_part(rig, must(find_bone(rig.skeleton, "head")), sphere_mesh(0.21F), {0, 1.68F, -0.04F}, 0);
    EXPECT_GT(mass_of(must(generate_ragdoll(rig, {.plain = true})), "head"), 20);
    EXPECT_LT(mass_of(must(generate_ragdoll(rig)), "head"), 8.5);
}

}  // namespace
}  // namespace sunder::test
