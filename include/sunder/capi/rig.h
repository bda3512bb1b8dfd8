// Skeletons, poses and physics assets, with no physics. A local pose has each bone in its parent's space.
#ifndef SUNDER_CAPI_RIG_H
#define SUNDER_CAPI_RIG_H

#include "sunder/capi/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SunderBone {
    const char* name;      ///< Unique in its skeleton.
    uint32_t parent;       ///< An earlier bone, or SUNDER_NO_INDEX.
    SunderTransform rest;  ///< Local.
} SunderBone;

/// The bones that move one vertex. The weights add up to one.
typedef struct SunderBoneWeights {
    uint16_t bones[4];
    SunderVec4 weights;
} SunderBoneWeights;

typedef struct SunderVectorKeys {
    const float* times;
    const SunderVec3* values;
    uint32_t times_count, values_count;
    SunderFlag stepped;
} SunderVectorKeys;

typedef struct SunderRotationKeys {
    const float* times;
    const SunderQuat* values;
    uint32_t times_count, values_count;
    SunderFlag stepped;
} SunderRotationKeys;

typedef struct SunderBoneTrack {
    SunderVectorKeys position;
    SunderRotationKeys rotation;
    SunderVectorKeys scale;
    uint32_t bone;
} SunderBoneTrack;

typedef struct SunderAnimationClip {
    const char* name;
    const SunderBoneTrack* tracks;
    uint32_t tracks_count;
    float duration;
} SunderAnimationClip;

typedef struct SunderSkeleton {
    const SunderBone* bones;
    uint32_t bones_count;
} SunderSkeleton;

typedef struct SunderSkin {
    const SunderMesh* mesh;            ///< As it was bound.
    const SunderBoneWeights* weights;  ///< One for each vertex.
    const SunderMat4* inverse_binds;   ///< One for each bone: from the mesh's space to the bone's.
    uint32_t weights_count, inverse_binds_count;
} SunderSkin;

/// A host that animates for itself needs only the skeleton, and the skin if it wants a ragdoll generated.
typedef struct SunderRigDef {
    uint32_t struct_size;
    uint32_t animations_count;
    const SunderAnimationClip* animations;
    SunderSkeleton skeleton;
    SunderSkin skin;
} SunderRigDef;
SUNDER_API SunderStatus sunder_rig_def_init(SunderRigDef* def, uint32_t struct_size);

/// Immutable.
SUNDER_HANDLE(SunderRig);
SUNDER_API SunderStatus sunder_rig_destroy(SunderRig handle);
SUNDER_API SunderStatus sunder_rig_create(SunderContext context, const SunderRigDef* def, SunderRig* rig);
SUNDER_API SunderStatus sunder_find_bone(SunderRig rig, const char* name, uint32_t* bone);
SUNDER_API SunderStatus sunder_rest_pose(SunderRig rig, SunderTransform* pose, uint32_t capacity, uint32_t* count);
/// The local pose at a time in one of the rig's clips.
SUNDER_API SunderStatus sunder_sample(SunderRig rig, uint32_t animation, float time, SunderTransform* pose,
                                      uint32_t capacity, uint32_t* count);
/// Turns a local pose into one in the space that holds `root`. Null is the model's own.
SUNDER_API SunderStatus sunder_to_model_pose(SunderRig rig, const SunderTransform* local, uint32_t local_count,
                                             const SunderTransform* root, SunderTransform* model, uint32_t capacity,
                                             uint32_t* count);
/// For each bone, what a vertex shader takes.
SUNDER_API SunderStatus sunder_skinning_matrices(SunderRig rig, const SunderTransform* pose, uint32_t pose_count,
                                                 SunderMat4* matrices, uint32_t capacity, uint32_t* count);
/// Moves the local pose `pose` towards `other`, by one weight for all bones or one for each.
SUNDER_API SunderStatus sunder_blend_poses(SunderTransform* pose, uint32_t pose_count, const SunderTransform* other,
                                           uint32_t other_count, const float* weights, uint32_t weights_count);
/// Where a character's root must be for one of its joints to be at `joint_in_world`.
SUNDER_API SunderStatus sunder_solve_root(const SunderTransform* joint_in_world, const SunderTransform* joint_in_mesh,
                                          const SunderTransform* mesh_in_root, SunderTransform* root);

/// Its space has its bone's position and rotation, but not its scale.
typedef struct SunderBoneBody {
    const char* bone;
    const SunderShape* shapes;  ///< Spheres, boxes, capsules or hulls.
    uint32_t shapes_count;
    float mass;
} SunderBoneBody;

/// How far a joint turns each way from its middle: about Y, Z and X of its frame.
typedef struct SunderBoneLimits {
    float swing1, swing2, twist;
} SunderBoneLimits;

typedef struct SunderBoneJoint {
    const char* parent;
    const char* child;
    SunderPose in_parent, in_child;  ///< The joint's frame in each body's space.
    SunderBoneLimits limits;
} SunderBoneJoint;

typedef struct SunderBonePair {
    const char* a;
    const char* b;
} SunderBonePair;

typedef struct SunderPhysicsAssetDef {
    uint32_t struct_size;
    uint32_t bodies_count, joints_count, no_collision_count;
    const SunderBoneBody* bodies;
    const SunderBoneJoint* joints;
    const SunderBonePair* no_collision;  ///< Bones whose bodies pass through each other, as those of every joint do.
} SunderPhysicsAssetDef;
SUNDER_API SunderStatus sunder_physics_asset_def_init(SunderPhysicsAssetDef* def, uint32_t struct_size);

typedef struct SunderRagdollDef {
    uint32_t struct_size;
    float mass;            ///< Of the whole figure.
    float smallest_share;  ///< A short bone that moves less than this share of the volume gets no body.
    SunderFlag plain;      ///< Fit each bone alone: no rigid parts, no matching of sides, and mass by volume.
} SunderRagdollDef;
SUNDER_API SunderStatus sunder_ragdoll_def_init(SunderRagdollDef* def, uint32_t struct_size);

typedef uint32_t SunderBoneAxis;
enum { SUNDER_BONE_AXIS_X, SUNDER_BONE_AXIS_Y, SUNDER_BONE_AXIS_Z };

typedef struct SunderChainAssetDef {
    uint32_t struct_size;
    float radius;
    const char* first;  ///< The range of bones; `last` lies under `first`.
    const char* last;
    float tip_radius;  ///< Zero is `radius`.
    float mass;        ///< Zero gives it the density of water.
    SunderBoneLimits limits;
    SunderFlag has_twist_axis;
    SunderBoneAxis twist_axis;  ///< If left out, the line to the next bone.
} SunderChainAssetDef;
SUNDER_API SunderStatus sunder_chain_asset_def_init(SunderChainAssetDef* def, uint32_t struct_size);

/// Bodies and joints for a skeleton. Immutable. Names and points that are read from it live as long as it does.
SUNDER_HANDLE(SunderPhysicsAsset);
SUNDER_API SunderStatus sunder_physics_asset_destroy(SunderPhysicsAsset handle);
SUNDER_API SunderStatus sunder_physics_asset_create(SunderContext context, const SunderPhysicsAssetDef* def,
                                                    SunderPhysicsAsset* asset);
/// Fits bodies to the skin weights.
SUNDER_API SunderStatus sunder_generate_ragdoll(SunderRig rig, const SunderRagdollDef* def, SunderPhysicsAsset* asset);
/// A capsule on each bone of a range, joined to the next.
SUNDER_API SunderStatus sunder_generate_chain(SunderRig rig, const SunderChainAssetDef* def, SunderPhysicsAsset* asset);
/// They come with no shapes: the next call reads those.
SUNDER_API SunderStatus sunder_physics_asset_bodies(SunderPhysicsAsset asset, SunderBoneBody* bodies, uint32_t capacity,
                                                    uint32_t* count);
SUNDER_API SunderStatus sunder_physics_asset_shapes(SunderPhysicsAsset asset, uint32_t body, SunderShape* shapes,
                                                    uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_physics_asset_joints(SunderPhysicsAsset asset, SunderBoneJoint* joints,
                                                    uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_physics_asset_no_collision(SunderPhysicsAsset asset, SunderBonePair* pairs,
                                                          uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif
#endif
