// A world's characters and chains. A frame goes: move and set_pose, advance the world, then state and pose.
#ifndef SUNDER_CAPI_WORLD_RIGS_H
#define SUNDER_CAPI_WORLD_RIGS_H

#include "sunder/capi/physics.h"
#include "sunder/capi/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

SUNDER_HANDLE(SunderCharacterId);
SUNDER_HANDLE(SunderChainId);

// Characters

/// A rig with its bodies cooked. Immutable.
SUNDER_HANDLE(SunderCharacterAsset);
SUNDER_API SunderStatus sunder_character_asset_destroy(SunderCharacterAsset handle);
SUNDER_API SunderStatus sunder_character_asset_create(SunderRig rig, SunderPhysicsAsset physics,
                                                      SunderCharacterAsset* asset);

typedef uint32_t SunderBoneBodies;
enum { SUNDER_BONE_BODIES_NONE, SUNDER_BONE_BODIES_FROZEN, SUNDER_BONE_BODIES_FOLLOWING };

/// Who says where a character is, in a networked game.
typedef uint32_t SunderCharacterRole;
enum { SUNDER_CHARACTER_OWNER, SUNDER_CHARACTER_SERVER, SUNDER_CHARACTER_OBSERVER };

typedef struct SunderCharacterDef {
    uint32_t struct_size;
    SunderPose root;
    SunderCharacterAsset asset;
    const SunderShape* sweep_shape;  ///< What is swept while it is held or falls. Null fits one to the figure.
    SunderCollisionProfile collision;
    SunderTransform mesh_in_root;
    float mass;  ///< Zero is that of the asset's bodies.
    SunderBoneBodies bodies;
    SunderFlag catchable;
    SunderFlag reacts_to_shots;
    SunderCharacterRole role;
    uint64_t key;  ///< See sunder_world_find().
    SunderFlag has_max_force;
    float max_force;  ///< With which its bones break what they are driven into. If left out, it follows its mass.
} SunderCharacterDef;
SUNDER_API SunderStatus sunder_character_def_init(SunderCharacterDef* def, uint32_t struct_size);

typedef struct SunderPlayDef {
    uint32_t struct_size;
    float time, speed;
    SunderFlag loop;
    float blend_time;
} SunderPlayDef;
SUNDER_API SunderStatus sunder_play_def_init(SunderPlayDef* def, uint32_t struct_size);

typedef struct SunderSimulateDef {
    uint32_t struct_size;
    float weight;       ///< From 0, the animation, to 1, physics.
    const char* below;  ///< This bone and all under it. Null is the whole body.
    float blend_time;
    float drive;  ///< From 0, limp, to 1, held stiffly to the animation.
} SunderSimulateDef;
SUNDER_API SunderStatus sunder_simulate_def_init(SunderSimulateDef* def, uint32_t struct_size);

typedef struct SunderReactionDef {
    uint32_t struct_size;
    uint32_t bone;
    SunderVec3 impulse;
    SunderFlag has_point;
    SunderVec3 point;
    float duration, drive;
} SunderReactionDef;
SUNDER_API SunderStatus sunder_reaction_def_init(SunderReactionDef* def, uint32_t struct_size);

typedef struct SunderCharacterState {
    SunderChainId held_by;
    SunderPose root;
    SunderVec3 velocity;
    SunderTransform mesh_in_world;  ///< Where to draw it.
    SunderFlag falling;
    SunderBoneBodies bodies;
} SunderCharacterState;

typedef struct SunderBoneState {
    SunderBodyId body;
    SunderTransform world;
    float weight;  ///< Of physics.
    SunderFlag simulated;
} SunderBoneState;

SUNDER_API SunderStatus sunder_world_add_character(SunderWorld world, const SunderCharacterDef* def,
                                                   SunderCharacterId* id);
SUNDER_API SunderStatus sunder_characters_state(SunderWorld world, SunderCharacterId id, SunderCharacterState* state);
SUNDER_API SunderStatus sunder_characters_bone(SunderWorld world, SunderCharacterId id, const char* name,
                                               SunderBoneState* state);
/// Takes it there by velocity, over `seconds` or, with zero, the next step.
SUNDER_API SunderStatus sunder_characters_move(SunderWorld world, SunderCharacterId id, const SunderPose* root,
                                               float seconds);
SUNDER_API SunderStatus sunder_characters_teleport(SunderWorld world, SunderCharacterId id, const SunderPose* root);
/// The root and velocity that the character's owner has sent.
SUNDER_API SunderStatus sunder_characters_receive(SunderWorld world, SunderCharacterId id, const SunderPose* root,
                                                  SunderVec3 velocity);
SUNDER_API SunderStatus sunder_characters_set_role(SunderWorld world, SunderCharacterId id, SunderCharacterRole role);
/// Plays one of the rig's clips.
SUNDER_API SunderStatus sunder_characters_play(SunderWorld world, SunderCharacterId id, uint32_t animation,
                                               const SunderPlayDef* def);
/// The local pose from your own animation, for the next step.
SUNDER_API SunderStatus sunder_characters_set_pose(SunderWorld world, SunderCharacterId id, const SunderTransform* pose,
                                                   uint32_t pose_count);
/// The local pose after the last step, with physics blended in.
SUNDER_API SunderStatus sunder_characters_pose(SunderWorld world, SunderCharacterId id, SunderTransform* pose,
                                               uint32_t capacity, uint32_t* count);
/// Blends the last step's physics into a newer animated pose.
SUNDER_API SunderStatus sunder_characters_blend_into(SunderWorld world, SunderCharacterId id, SunderTransform* pose,
                                                     uint32_t pose_count);
SUNDER_API SunderStatus sunder_characters_set_bodies(SunderWorld world, SunderCharacterId id, SunderBoneBodies bodies);
SUNDER_API SunderStatus sunder_characters_simulate(SunderWorld world, SunderCharacterId id,
                                                   const SunderSimulateDef* def);
/// Fades a bone and all under it, or with null the whole body, back to the animation.
SUNDER_API SunderStatus sunder_characters_animate(SunderWorld world, SunderCharacterId id, const char* below,
                                                  float blend_time);
/// Puts the root under the ragdoll, and fades back to the animation.
SUNDER_API SunderStatus sunder_characters_get_up(SunderWorld world, SunderCharacterId id, float blend_time);
SUNDER_API SunderStatus sunder_characters_react(SunderWorld world, SunderCharacterId id, const SunderReactionDef* def);

// Chains: tongues and tentacles

typedef struct SunderGrabDef {
    uint32_t struct_size;
    float blend_time;
    const char* joint;                  ///< The victim's bone that stays on the tip. Null is that of its first body.
    const char* const* simulate_below;  ///< These bones, and all under them, dangle.
    uint32_t simulate_below_count;
    SunderFlag weighted;  ///< The victim keeps its momentum, and pulls on what the mouth is attached to.
    SunderVec3 offset;    ///< Of the joint, in the tip's space.
    SunderFlag turns;     ///< The victim leans and turns with the tip.
} SunderGrabDef;
SUNDER_API SunderStatus sunder_grab_def_init(SunderGrabDef* def, uint32_t struct_size);

/// Bones of a character that a chain takes over.
typedef struct SunderChainBones {
    SunderCharacterId character;
    const char* first;
    const char* last;
    const char* mouth;  ///< The bone whose origin is the mouth, or null.
} SunderChainBones;

typedef struct SunderChainDef {
    uint32_t struct_size;
    float length;
    SunderAttachment mouth;          ///< It comes out along -Y of this frame.
    const SunderChainBones* on_rig;  ///< In place of `length`, `mouth` and `bones`.
    const SunderGrabDef* on_catch;
    SunderCollisionProfile collision;
    uint32_t bones;
    SunderFlag has_outside;
    float outside;  ///< The length that is past the mouth at the start. If left out, all of it.
    float radius, tip_radius;
    float mass;  ///< Zero gives it the density of water.
    SunderBoneLimits limits;
    float damping;
    float weight;  ///< Of physics.
    float mouth_radius;
    float fade_length;
    float reel_acceleration;
    float catch_radius;  ///< It grabs a character that comes this near. Zero never does.
    uint64_t key;        ///< See sunder_world_find().
    SunderFlag has_throat;
    float throat;  ///< Metres behind the mouth, past which swallowed bones gather. If left out, where a rig's first
                   ///< rests.
} SunderChainDef;
SUNDER_API SunderStatus sunder_chain_def_init(SunderChainDef* def, uint32_t struct_size);

typedef struct SunderChainState {
    SunderCharacterId victim;
    SunderPose mouth;
    float length, outside;
    SunderFlag reeling, gripping;
    float pull;
} SunderChainState;

SUNDER_API SunderStatus sunder_world_add_chain(SunderWorld world, const SunderChainDef* def, SunderChainId* id);
SUNDER_API SunderStatus sunder_chains_state(SunderWorld world, SunderChainId id, SunderChainState* state);
/// From the root to the tip, each with its -Y towards the next.
SUNDER_API SunderStatus sunder_chains_bones(SunderWorld world, SunderChainId id, SunderPose* bones, uint32_t capacity,
                                            uint32_t* count);
SUNDER_API SunderStatus sunder_chains_move(SunderWorld world, SunderChainId id, const SunderPose* mouth);
SUNDER_API SunderStatus sunder_chains_teleport(SunderWorld world, SunderChainId id, const SunderPose* mouth);
/// Until `length` is left outside.
SUNDER_API SunderStatus sunder_chains_reel(SunderWorld world, SunderChainId id, float length, float speed);
SUNDER_API SunderStatus sunder_chains_set_weight(SunderWorld world, SunderChainId id, float weight, float blend_time);
SUNDER_API SunderStatus sunder_chains_set_catch_radius(SunderWorld world, SunderChainId id, float radius);
SUNDER_API SunderStatus sunder_chains_grab(SunderWorld world, SunderChainId id, SunderCharacterId victim,
                                           const SunderGrabDef* def);
SUNDER_API SunderStatus sunder_chains_release(SunderWorld world, SunderChainId id);

#ifdef __cplusplus
}
#endif
#endif
