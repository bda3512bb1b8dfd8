#include "capi/rig.h"

namespace sunder::capi {

SUNDER_ENUM(BoneAxis::z, SUNDER_BONE_AXIS_Z);

using RigDef = Rig;
using PhysicsAssetDef = PhysicsAsset;
using BonePair = std::array<std::string, 2>;

SUNDER_MIRROR(Bone, name, parent, rest);
SUNDER_MIRROR(BoneWeights, bones, weights);
SUNDER_MIRROR(VectorKeys, times, values, stepped);
SUNDER_MIRROR(RotationKeys, times, values, stepped);
SUNDER_MIRROR(BoneTrack, position, rotation, scale, bone);
SUNDER_MIRROR(AnimationClip, name, tracks, duration);
SUNDER_MIRROR(Skeleton, bones);
SUNDER_MIRROR(Skin, mesh, weights, inverse_binds);
SUNDER_MIRROR(RigDef, animations, skeleton, skin);
SUNDER_MIRROR(BoneBody, bone, shapes, mass);
SUNDER_MIRROR(BoneJoint, parent, child, in_parent, in_child, limits);
SUNDER_MIRROR(PhysicsAssetDef, bodies, joints, no_collision);
SUNDER_MIRROR(RagdollDef, mass, smallest_share, plain);
SUNDER_MIRROR(ChainAssetDef, radius, first, last, tip_radius, mass, limits, twist_axis);

void take(Frame& frame, const SunderBonePair& c, BonePair& pair) {
    take(frame, c.a, pair[0]);
    take(frame, c.b, pair[1]);
}

void give(Giver, const BonePair& pair, SunderBonePair& c) {
    c = {pair[0].c_str(), pair[1].c_str()};
}

namespace {

using Poses = std::vector<Transform>;

template <class T>
Result<T> validated(T value) {
    SUNDER_TRY(validate(value));
    return value;
}

Result<Poses> sampled(const Rig& rig, std::uint32_t animation, float time) {
    SUNDER_TRY(check_index("animation", animation, rig.animations.size()));
    if (!std::isfinite(time)) return invalid("the time must be finite");
    Poses pose = rest_pose(rig.skeleton);
    sample(rig.animations[animation], time, pose);
    return pose;
}

Result<Poses> model_pose(const Rig& rig, const Poses& local, const std::optional<Transform>& root) {
    SUNDER_TRY(validate(rig.skeleton, local));
    Poses model(local.size());
    to_model_pose(rig.skeleton, local, model, root.value_or(Transform{}));
    return model;
}

Result<Poses> blended(Poses pose, const Poses& other, std::span<const float> weights) {
    SUNDER_TRY(blend_poses(pose, other, weights));
    return pose;
}

Result<std::span<const Shape>> shapes_of(const PhysicsAsset& asset, std::uint32_t body) {
    SUNDER_TRY(check_index("body", body, asset.bodies.size()));
    return std::span(asset.bodies[body].shapes);
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(rig_def, RigDef)
SUNDER_INIT(physics_asset_def, PhysicsAssetDef)
SUNDER_INIT(ragdoll_def, RagdollDef)
SUNDER_INIT(chain_asset_def, ChainAssetDef)
SUNDER_DESTROY(rig, Rig)
SUNDER_DESTROY(physics_asset, PhysicsAsset)

SunderStatus sunder_rig_create(SunderContext context, const SunderRigDef* def, SunderRig* rig) {
    return SUNDER_CALL(context, &validated<Rig>, Made(rig), def);
}

SunderStatus sunder_find_bone(SunderRig rig, const char* name, uint32_t* bone) {
    const auto work = [](const Rig& of, std::string_view wanted) { return find_bone(of.skeleton, wanted); };
    return SUNDER_CALL(rig, work, Into(bone), name);
}

SunderStatus sunder_rest_pose(SunderRig rig, SunderTransform* pose, uint32_t capacity, uint32_t* count) {
    const auto work = [](const Rig& of) { return rest_pose(of.skeleton); };
    return SUNDER_CALL(rig, work, List(pose, capacity, count));
}

SunderStatus sunder_sample(SunderRig rig, uint32_t animation, float time, SunderTransform* pose, uint32_t capacity,
                           uint32_t* count) {
    return SUNDER_CALL(rig, &sampled, List(pose, capacity, count), animation, time);
}

SunderStatus sunder_to_model_pose(SunderRig rig, const SunderTransform* local, uint32_t local_count,
                                  const SunderTransform* root, SunderTransform* model, uint32_t capacity,
                                  uint32_t* count) {
    return SUNDER_CALL(rig, &model_pose, List(model, capacity, count), Items(local, local_count), root);
}

SunderStatus sunder_skinning_matrices(SunderRig rig, const SunderTransform* pose, uint32_t pose_count,
                                      SunderMat4* matrices, uint32_t capacity, uint32_t* count) {
    const auto work = [](const Rig& of, const Poses& local) { return skinning_matrices(of.skeleton, of.skin, local); };
    return SUNDER_CALL(rig, work, List(matrices, capacity, count), Items(pose, pose_count));
}

SunderStatus sunder_blend_poses(SunderTransform* pose, uint32_t pose_count, const SunderTransform* other,
                                uint32_t other_count, const float* weights, uint32_t weights_count) {
    return SUNDER_CALL(none, &blended, List(pose, pose_count, nullptr), Items(pose, pose_count),
                       Items(other, other_count), Items(weights, weights_count));
}

SunderStatus sunder_solve_root(const SunderTransform* joint_in_world, const SunderTransform* joint_in_mesh,
                               const SunderTransform* mesh_in_root, SunderTransform* root) {
    return SUNDER_CALL(none, &solve_root, Into(root), joint_in_world, joint_in_mesh, mesh_in_root);
}

SunderStatus sunder_physics_asset_create(SunderContext context, const SunderPhysicsAssetDef* def,
                                         SunderPhysicsAsset* asset) {
    return SUNDER_CALL(context, &validated<PhysicsAsset>, Made(asset), def);
}

SunderStatus sunder_generate_ragdoll(SunderRig rig, const SunderRagdollDef* def, SunderPhysicsAsset* asset) {
    return SUNDER_CALL(rig, &generate_ragdoll, Made(asset), def);
}

SunderStatus sunder_generate_chain(SunderRig rig, const SunderChainAssetDef* def, SunderPhysicsAsset* asset) {
    const auto work = [](const Rig& of, const ChainAssetDef& chain) { return generate_chain(of.skeleton, chain); };
    return SUNDER_CALL(rig, work, Made(asset), def);
}

SunderStatus sunder_physics_asset_bodies(SunderPhysicsAsset asset, SunderBoneBody* bodies, uint32_t capacity,
                                         uint32_t* count) {
    const auto work = [](const PhysicsAsset& of) { return std::span(of.bodies); };
    return SUNDER_CALL(asset, work, List(bodies, capacity, count));
}

SunderStatus sunder_physics_asset_shapes(SunderPhysicsAsset asset, uint32_t body, SunderShape* shapes,
                                         uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(asset, &shapes_of, List(shapes, capacity, count), body);
}

SunderStatus sunder_physics_asset_joints(SunderPhysicsAsset asset, SunderBoneJoint* joints, uint32_t capacity,
                                         uint32_t* count) {
    const auto work = [](const PhysicsAsset& of) { return std::span(of.joints); };
    return SUNDER_CALL(asset, work, List(joints, capacity, count));
}

SunderStatus sunder_physics_asset_no_collision(SunderPhysicsAsset asset, SunderBonePair* pairs, uint32_t capacity,
                                               uint32_t* count) {
    const auto work = [](const PhysicsAsset& of) { return std::span(of.no_collision); };
    return SUNDER_CALL(asset, work, List(pairs, capacity, count));
}
