// Proxies: the colliders of a host's own physics engine, in a world. See sunder/physics/proxy.h.
#ifndef SUNDER_CAPI_PROXIES_H
#define SUNDER_CAPI_PROXIES_H

#include "sunder/capi/physics.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SunderProxyDef {
    uint32_t struct_size;
    SunderMotion motion;  ///< A dynamic proxy yields as its mass allows. A kinematic one never does.
    SunderBodySetup setup;
    SunderCollisionProfile collision;
    uint64_t user_data;  ///< Comes back with its impulses.
    uint64_t key;
    SunderPose pose;
    SunderVec3 scale;
    SunderMaterial material;
    SunderMassDef mass;
    SunderLockedAxes locked;
    float gravity_scale;  ///< The share of the world's gravity that the host gives it.
    uint32_t group;       ///< Proxies that the host lets overlap must share a group other than zero.
    SunderFlag has_max_force;
    float max_force;  ///< With which a kinematic proxy breaks what it is driven into. If left out, it follows its mass.
} SunderProxyDef;
SUNDER_API SunderStatus sunder_proxy_def_init(SunderProxyDef* def, uint32_t struct_size);

/// A collider as the host has it before its step.
typedef struct SunderProxyState {
    SunderBodyId body;
    SunderPose pose;
    SunderVec3 velocity;  ///< Of the centre of mass. A kinematic proxy with none goes to its pose during the step.
    SunderVec3 angular_velocity;
    SunderFlag has_mass;
    float mass;  ///< If it has changed.
} SunderProxyState;

/// What the host must do to one of its bodies before its own step.
typedef struct SunderProxyImpulse {
    SunderBodyId body;
    uint64_t user_data;
    SunderVec3 impulse;  ///< At the centre of mass.
    SunderVec3 angular_impulse;
    SunderVec3 displacement;  ///< To add to its position.
    SunderFlag resting;       ///< The impulse only bears its weight: leave the body alone if it sleeps.
} SunderProxyImpulse;

/// The array is Sunder's, and valid until the next are taken.
typedef struct SunderProxyImpulses {
    const SunderProxyImpulse* impulses;
    uint32_t impulses_count;
} SunderProxyImpulses;

/// A proxy is a body: attach things to it, and remove it, by that id.
SUNDER_API SunderStatus sunder_world_add_proxy(SunderWorld world, const SunderProxyDef* def, SunderBodyId* body);
/// Before each step, for those that move.
SUNDER_API SunderStatus sunder_physics_move_proxies(SunderWorld world, const SunderProxyState* states,
                                                    uint32_t states_count);
/// What has been done to them since the last call.
SUNDER_API SunderStatus sunder_physics_take_proxy_impulses(SunderWorld world, SunderProxyImpulses* taken);

#ifdef __cplusplus
}
#endif
#endif
