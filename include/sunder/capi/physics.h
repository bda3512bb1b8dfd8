// A world's rigid bodies, volumes, links and queries.
#ifndef SUNDER_CAPI_PHYSICS_H
#define SUNDER_CAPI_PHYSICS_H

#include "sunder/capi/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Collision

typedef uint32_t SunderCollisionMode;
enum { SUNDER_COLLISION_OFF, SUNDER_COLLISION_QUERY_ONLY, SUNDER_COLLISION_SIMULATION_ONLY, SUNDER_COLLISION_BOTH };

/// Of the responses that two bodies ask of each other, the weaker wins.
typedef struct SunderCollisionProfile {
    SunderChannel channel;
    SunderCollisionMode mode;
    uint64_t blocks;    ///< A bit for each channel.
    uint64_t overlaps;  ///< Where a channel is in both sets, it is blocked.
} SunderCollisionProfile;

/// "no_collision", "block_all", "physics_actor", "destructible", "pawn", "ragdoll", "debris" or "trigger".
SUNDER_API SunderStatus sunder_built_in_profile(const char* name, SunderCollisionProfile* profile);
/// Names a new channel, or finds the one that has this name.
SUNDER_API SunderStatus sunder_physics_add_channel(SunderWorld world, const char* name, SunderChannel* channel);

typedef uint32_t SunderSetupFit;
enum { SUNDER_FIT_BOX, SUNDER_FIT_SPHERE, SUNDER_FIT_CAPSULE, SUNDER_FIT_HULL, SUNDER_FIT_HULLS, SUNDER_FIT_TRIANGLES };

typedef struct SunderSetupFitDef {
    uint32_t struct_size;
    SunderSetupFit fit;
    const SunderColliderDef* colliders;
    SunderFlag keep_triangles;  ///< The mesh itself answers complex queries.
} SunderSetupFitDef;
SUNDER_API SunderStatus sunder_setup_fit_def_init(SunderSetupFitDef* def, uint32_t struct_size);

/// The collision of any number of bodies. Immutable.
SUNDER_HANDLE(SunderBodySetup);
SUNDER_API SunderStatus sunder_body_setup_destroy(SunderBodySetup handle);
SUNDER_API SunderStatus sunder_make_setup(SunderContext context, const SunderShape* shapes, uint32_t shapes_count,
                                          SunderBodySetup* setup);
SUNDER_API SunderStatus sunder_fit_setup(SunderContext context, const SunderMesh* mesh, const SunderSetupFitDef* def,
                                         SunderBodySetup* setup);

// Bodies

typedef uint32_t SunderMotion;
enum { SUNDER_MOTION_FIXED, SUNDER_MOTION_KINEMATIC, SUNDER_MOTION_DYNAMIC };

/// What is left out comes from the shapes and their density.
typedef struct SunderMassDef {
    SunderFlag has_mass;
    float mass;
    SunderFlag has_center;
    SunderVec3 center;
    SunderFlag has_inertia;
    SunderMat3 inertia;
} SunderMassDef;

/// World axes along or about which a body cannot move. X is 1, Y is 2 and Z is 4.
typedef struct SunderLockedAxes {
    uint32_t translation, rotation;
} SunderLockedAxes;

typedef struct SunderBodyProperties {
    uint32_t struct_size;
    SunderFlag has_friction;
    float friction;  ///< If left out, the material's.
    SunderFlag has_restitution;
    float restitution;
    float linear_damping, angular_damping;  ///< 1/s.
    float gravity_scale;
    SunderLockedAxes locked;
    SunderFlag continuous;  ///< Sweeps its path when it is fast.
    SunderFlag can_sleep;
    SunderFlag cosmetic;  ///< It is pushed by other bodies but never pushes them.
    float hit_speed;      ///< A contact is reported if it closes at this speed.
    uint32_t iterations;  ///< Zero is the world's own number.
    SunderFlag has_max_force;
    float max_force;  ///< With which a kinematic body breaks what it is driven into. If left out, it follows its mass.
} SunderBodyProperties;
SUNDER_API SunderStatus sunder_body_properties_init(SunderBodyProperties* def, uint32_t struct_size);

typedef struct SunderBodyDef {
    uint32_t struct_size;
    SunderMotion motion;
    SunderBodySetup setup;
    const SunderBodyProperties* properties;
    SunderCollisionProfile collision;
    SunderPose pose;
    SunderVec3 scale;
    SunderVec3 velocity;  ///< Of the centre of mass.
    SunderVec3 angular_velocity;
    SunderMaterial material;
    SunderMassDef mass;
    uint32_t group;  ///< Bodies that share a group other than zero pass through each other.
    SunderFlag awake;
    SunderFlag has_state;  ///< Without, it keeps its id and settings, but nothing meets it.
    uint64_t key;          ///< See sunder_world_find().
} SunderBodyDef;
SUNDER_API SunderStatus sunder_body_def_init(SunderBodyDef* def, uint32_t struct_size);

/// What a volume does to the dynamic bodies in it. Only the volume of highest priority acts on a body.
typedef struct SunderVolumeEffect {
    uint32_t struct_size;
    int32_t priority;
    SunderFlag has_gravity;
    SunderVec3 gravity;
    float drag;  ///< 1/s, towards `flow`.
    float terminal_speed;
    float fluid_density;  ///< Above zero, bodies float.
    SunderVec3 flow;
} SunderVolumeEffect;
SUNDER_API SunderStatus sunder_volume_effect_init(SunderVolumeEffect* def, uint32_t struct_size);

/// A body that only overlaps.
typedef struct SunderVolumeDef {
    uint32_t struct_size;
    SunderPose pose;
    SunderBodySetup setup;
    const SunderVolumeEffect* effect;  ///< Null makes it a trigger.
    SunderCollisionProfile collision;
    SunderVec3 scale;
    uint64_t key;  ///< See sunder_world_find().
} SunderVolumeDef;
SUNDER_API SunderStatus sunder_volume_def_init(SunderVolumeDef* def, uint32_t struct_size);

typedef struct SunderBodyState {
    SunderPose pose;
    SunderVec3 center;  ///< Of mass.
    SunderVec3 velocity;
    SunderVec3 angular_velocity;
    SunderMotion motion;
    SunderFlag awake;
} SunderBodyState;

/// In the body's own space.
typedef struct SunderBodyMass {
    float mass;
    SunderVec3 center;
    SunderMat3 inertia;
} SunderBodyMass;

SUNDER_API SunderStatus sunder_world_add_body(SunderWorld world, const SunderBodyDef* def, SunderBodyId* body);
SUNDER_API SunderStatus sunder_world_add_volume(SunderWorld world, const SunderVolumeDef* def, SunderBodyId* body);
SUNDER_API SunderStatus sunder_physics_gravity(SunderWorld world, SunderVec3* gravity);
SUNDER_API SunderStatus sunder_physics_set_gravity(SunderWorld world, SunderVec3 gravity);
/// Lumps, shards and bones too, in order of ids.
SUNDER_API SunderStatus sunder_physics_list_bodies(SunderWorld world, SunderBodyId* bodies, uint32_t capacity,
                                                   uint32_t* count);
SUNDER_API SunderStatus sunder_physics_list_awake(SunderWorld world, SunderBodyId* bodies, uint32_t capacity,
                                                  uint32_t* count);
SUNDER_API SunderStatus sunder_physics_states(SunderWorld world, const SunderBodyId* bodies, uint32_t bodies_count,
                                              SunderBodyState* states, uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_physics_bounds(SunderWorld world, SunderBodyId body, SunderAabb* bounds);
SUNDER_API SunderStatus sunder_physics_mass(SunderWorld world, SunderBodyId body, SunderBodyMass* mass);
/// What a body belongs to. A plain body is its own owner.
SUNDER_API SunderStatus sunder_physics_owner_of(SunderWorld world, SunderBodyId body, SunderObjectId* owner);

SUNDER_API SunderStatus sunder_physics_set_setup(SunderWorld world, SunderBodyId body, SunderBodySetup setup,
                                                 const SunderMassDef* mass);
SUNDER_API SunderStatus sunder_physics_set_scale(SunderWorld world, SunderBodyId body, SunderVec3 scale);
SUNDER_API SunderStatus sunder_physics_set_mass(SunderWorld world, SunderBodyId body, const SunderMassDef* mass);
SUNDER_API SunderStatus sunder_physics_set_motion(SunderWorld world, SunderBodyId body, SunderMotion motion);
SUNDER_API SunderStatus sunder_physics_set_properties(SunderWorld world, SunderBodyId body,
                                                      const SunderBodyProperties* properties);
SUNDER_API SunderStatus sunder_physics_set_effect(SunderWorld world, SunderBodyId volume,
                                                  const SunderVolumeEffect* effect);
SUNDER_API SunderStatus sunder_physics_set_has_state(SunderWorld world, SunderBodyId body, SunderFlag has_state);
SUNDER_API SunderStatus sunder_physics_set_collision(SunderWorld world, SunderBodyId body,
                                                     const SunderCollisionProfile* profile);
SUNDER_API SunderStatus sunder_physics_set_shape_collision(SunderWorld world, SunderBodyId body, uint32_t shape,
                                                           SunderCollisionMode mode);
/// A group that no earlier call has given.
SUNDER_API SunderStatus sunder_physics_new_group(SunderWorld world, uint32_t* group);
SUNDER_API SunderStatus sunder_physics_set_group(SunderWorld world, SunderBodyId body, uint32_t group);
SUNDER_API SunderStatus sunder_physics_set_excluded(SunderWorld world, SunderBodyId a, SunderBodyId b,
                                                    SunderFlag excluded);

/// Jumps there, meeting nothing on the way.
SUNDER_API SunderStatus sunder_physics_teleport(SunderWorld world, SunderBodyId body, const SunderPose* pose);
/// Gives it the velocity that gets it there in the next step.
SUNDER_API SunderStatus sunder_physics_move_to(SunderWorld world, SunderBodyId body, const SunderPose* pose);
/// Moves it at once, as far as it can go before something blocks it.
SUNDER_API SunderStatus sunder_physics_sweep_by(SunderWorld world, SunderBodyId body, SunderVec3 displacement,
                                                SunderHit* hit);
SUNDER_API SunderStatus sunder_physics_set_velocity(SunderWorld world, SunderBodyId body, SunderVec3 velocity,
                                                    SunderVec3 angular_velocity);
/// For the next step. A null point is the centre of mass.
SUNDER_API SunderStatus sunder_physics_add_force(SunderWorld world, SunderBodyId body, SunderVec3 force,
                                                 const SunderVec3* point);
SUNDER_API SunderStatus sunder_physics_add_torque(SunderWorld world, SunderBodyId body, SunderVec3 torque);
SUNDER_API SunderStatus sunder_physics_add_impulse(SunderWorld world, SunderBodyId body, SunderVec3 impulse,
                                                   const SunderVec3* point);
SUNDER_API SunderStatus sunder_physics_add_angular_impulse(SunderWorld world, SunderBodyId body, SunderVec3 impulse);
SUNDER_API SunderStatus sunder_physics_wake(SunderWorld world, SunderBodyId body);
SUNDER_API SunderStatus sunder_physics_put_to_sleep(SunderWorld world, SunderBodyId body);

// Queries. Between steps, several threads may make them at once.

typedef struct SunderQueryFilter {
    uint32_t struct_size;
    SunderChannel channel;  ///< Bodies are found by their response to it.
    uint64_t on_channels;   ///< Bodies that are on other channels are passed over.
    SunderObjectId ignored_owner;
    const SunderBodyId* ignored;
    uint32_t ignored_count;
    SunderResponse at_least;
    SunderFlag use_complex;  ///< Use each setup's complex form, and each character's skin.
    SunderFlag simulated;    ///< Find the shapes that simulate, in place of those that answer queries.
    SunderFlag cables;       ///< Find cables too. Such a hit has no body, and its part is the strand.
} SunderQueryFilter;
SUNDER_API SunderStatus sunder_query_filter_init(SunderQueryFilter* def, uint32_t struct_size);

typedef struct SunderRay {
    SunderVec3 from;
    SunderVec3 direction;
    float distance;
} SunderRay;

/// A sphere, box, capsule or hull that moves in a straight line.
typedef struct SunderSweep {
    SunderShape shape;
    SunderVec3 displacement;
} SunderSweep;

/// The nearest hit. As in C++, these three find nothing for input that is not valid.
SUNDER_API SunderStatus sunder_physics_cast_ray(SunderWorld world, const SunderRay* ray,
                                                const SunderQueryFilter* filter, SunderHit* hit);
SUNDER_API SunderStatus sunder_physics_sweep(SunderWorld world, const SunderSweep* sweep,
                                             const SunderQueryFilter* filter, SunderHit* hit);
SUNDER_API SunderStatus sunder_physics_closest_point(SunderWorld world, SunderVec3 point, float reach,
                                                     const SunderQueryFilter* filter, SunderHit* hit);
/// Every hit, nearest first.
SUNDER_API SunderStatus sunder_physics_cast_ray_all(SunderWorld world, const SunderRay* ray,
                                                    const SunderQueryFilter* filter, SunderHit* hits, uint32_t capacity,
                                                    uint32_t* count);
SUNDER_API SunderStatus sunder_physics_sweep_all(SunderWorld world, const SunderSweep* sweep,
                                                 const SunderQueryFilter* filter, SunderHit* hits, uint32_t capacity,
                                                 uint32_t* count);
SUNDER_API SunderStatus sunder_physics_overlap(SunderWorld world, const SunderShape* shape,
                                               const SunderQueryFilter* filter, SunderHit* hits, uint32_t capacity,
                                               uint32_t* count);
/// The bodies that overlapped `body` after the last step.
SUNDER_API SunderStatus sunder_physics_overlapping(SunderWorld world, SunderBodyId body, SunderBodyId* bodies,
                                                   uint32_t capacity, uint32_t* count);

// Links: joints between bodies, pieces or bones, which follow them as things break

SUNDER_HANDLE(SunderLinkId);

typedef uint32_t SunderMotorMode;
enum { SUNDER_MOTOR_OFF, SUNDER_MOTOR_VELOCITY, SUNDER_MOTOR_POSITION };

typedef struct SunderJointMotor {
    SunderMotorMode mode;
    float max_force;
    float frequency, damping;  ///< Of the spring that seeks a position.
} SunderJointMotor;

/// Turns about the frames' X axis.
typedef struct SunderHingeJoint {
    float min_angle, max_angle;
    float friction;
    SunderJointMotor motor;
    float target_angle, target_speed;
} SunderHingeJoint;

/// Twists about the frames' X axis, and swings that axis in a cone.
typedef struct SunderSwingTwistJoint {
    float swing_y, swing_z;
    float min_twist, max_twist;
    float friction;
    SunderJointMotor motor;
    SunderQuat target_rotation;
    SunderVec3 target_velocity;
} SunderSwingTwistJoint;

typedef struct SunderPulley {
    SunderVec3 over_a, over_b;
} SunderPulley;

/// A rope, or with equal limits a rod.
typedef struct SunderDistanceJoint {
    float min_length, max_length;
    float stiffness, damping;  ///< Past a limit.
    SunderFlag has_pulley;
    SunderPulley pulley;
    SunderJointMotor motor;
    float target_length, target_speed;
} SunderDistanceJoint;

typedef uint32_t SunderJointType;
enum { SUNDER_JOINT_FIXED, SUNDER_JOINT_HINGE, SUNDER_JOINT_SWING_TWIST, SUNDER_JOINT_DISTANCE };

/// Only the part that `type` names counts.
typedef struct SunderJointKind {
    uint32_t struct_size;
    SunderJointType type;
    SunderHingeJoint hinge;
    SunderSwingTwistJoint swing_twist;
    SunderDistanceJoint distance;
} SunderJointKind;
SUNDER_API SunderStatus sunder_joint_kind_init(SunderJointKind* def, uint32_t struct_size);

typedef struct SunderLinkDef {
    uint32_t struct_size;
    SunderFlag collide;  ///< Whether the two ends still collide with each other.
    SunderAttachment a, b;
    const SunderJointKind* kind;
    float break_force, break_torque;
    uint32_t iterations;
    uint64_t key;  ///< See sunder_world_find().
} SunderLinkDef;
SUNDER_API SunderStatus sunder_link_def_init(SunderLinkDef* def, uint32_t struct_size);

typedef struct SunderJointState {
    float force, torque;
    float position;  ///< A hinge's angle, or a distance joint's length.
} SunderJointState;

SUNDER_API SunderStatus sunder_world_add_link(SunderWorld world, const SunderLinkDef* def, SunderLinkId* link);
/// False once it has broken or let go.
SUNDER_API SunderStatus sunder_links_holds(SunderWorld world, SunderLinkId link, SunderFlag* holds);
SUNDER_API SunderStatus sunder_links_state(SunderWorld world, SunderLinkId link, SunderJointState* state);
SUNDER_API SunderStatus sunder_links_set_kind(SunderWorld world, SunderLinkId link, const SunderJointKind* kind);

#ifdef __cplusplus
}
#endif
#endif
