// The cable solver, for a host with its own physics, and tubes to draw. A cable of n segments has n + 1 points.
#ifndef SUNDER_CAPI_CABLE_H
#define SUNDER_CAPI_CABLE_H

#include "sunder/capi/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

SUNDER_HANDLE(SunderCableId);

typedef struct SunderCableProperties {
    uint32_t struct_size;
    float mass;  ///< Of the whole cable.
    float width;
    float damping;     ///< 1/s.
    float bending;     ///< Flexural rigidity, N m².
    float elasticity;  ///< Stretch for each newton of tension, as a share of the length.
    float friction;
    float gravity_scale;
    SunderVec3 force;  ///< Spread evenly over the cable.
    SunderVec3 wind;
    float gusts;     ///< The share by which the wind rises and falls.
    float end_mass;  ///< A weight on the last point while that is free.
    float tear_tension;
    SunderFlag can_sleep;
} SunderCableProperties;
SUNDER_API SunderStatus sunder_cable_properties_init(SunderCableProperties* def, uint32_t struct_size);

/// Where a cable begins its life, at rest in the curve that it would hang in.
typedef struct SunderCableLayout {
    uint32_t struct_size;
    SunderVec3 start;
    SunderFlag has_end;
    SunderVec3 end;
    const SunderVec3* route;  ///< Places that it is laid through, as over a beam. They do not hold it.
    uint32_t route_count;
    SunderFlag start_pinned, end_pinned;
    float length;  ///< At rest.
    uint32_t segments;
    SunderVec3 velocity;
} SunderCableLayout;
SUNDER_API SunderStatus sunder_cable_layout_init(SunderCableLayout* def, uint32_t struct_size);

typedef struct SunderCableSolverDef {
    uint32_t struct_size;
    SunderVec3 gravity;
    SunderFlag collide;  ///< Whether cables meet each other, and themselves.
} SunderCableSolverDef;
SUNDER_API SunderStatus sunder_cable_solver_def_init(SunderCableSolverDef* def, uint32_t struct_size);

/// Holds one point of a cable.
typedef struct SunderCablePin {
    SunderVec3 position;  ///< Where it is at the end of the next step.
    float inverse_mass;   ///< Of the body at that point. Zero if the pull will not be applied.
    uint64_t body;        ///< Near the pin, the cable ignores colliders with this tag.
} SunderCablePin;

/// Something solid, as it is at the end of the next step. A hull's faces are found anew on each call.
typedef struct SunderCableCollider {
    SunderShape shape;
    SunderVec3 velocity;  ///< Of the origin of the shape's pose.
    SunderVec3 angular_velocity;
    float friction;
    float inverse_mass;
    uint64_t body;  ///< Your own tag.
} SunderCableCollider;

/// A force on a collider, for you to apply over your next step.
typedef struct SunderCableContact {
    uint64_t body;
    SunderVec3 point;
    SunderVec3 force;
    SunderFlag movable;
} SunderCableContact;

typedef struct SunderSpanEnds {
    SunderVec3 first, last;
} SunderSpanEnds;

/// What the stretch between two pins asks of the bodies at its ends.
typedef struct SunderCableSpanState {
    uint32_t first, last;  ///< The points at its ends.
    SunderSpanEnds pulls;  ///< Forces to apply over your next step.
    SunderSpanEnds leads;  ///< Where the cable would head from each end if it were taut.
    SunderFlag wrapped;
    float reach;      ///< The most that the ends may be apart or, if it is wrapped, from their leads together.
    float stiffness;  ///< N/m past that.
    float to_reel, reel_speed;
} SunderCableSpanState;

/// A cable that was pulled harder than its `tear_tension`.
typedef struct SunderCableOverload {
    SunderCableId cable;
    float fraction, tension;
} SunderCableOverload;

SUNDER_HANDLE(SunderCableSolver);
SUNDER_API SunderStatus sunder_cable_solver_destroy(SunderCableSolver handle);
SUNDER_API SunderStatus sunder_cable_solver_create(SunderContext context, const SunderCableSolverDef* def,
                                                   SunderCableSolver* solver);
SUNDER_API SunderStatus sunder_cable_solver_add(SunderCableSolver solver, const SunderCableLayout* layout,
                                                const SunderCableProperties* properties, SunderCableId* cable);
SUNDER_API SunderStatus sunder_cable_solver_remove(SunderCableSolver solver, SunderCableId cable);
/// Pins a point, or moves its pin.
SUNDER_API SunderStatus sunder_cable_solver_pin(SunderCableSolver solver, SunderCableId cable, uint32_t point,
                                                const SunderCablePin* pin);
SUNDER_API SunderStatus sunder_cable_solver_unpin(SunderCableSolver solver, SunderCableId cable, uint32_t point);
/// For the next step alone. Give only what is within sunder_cable_solver_reach().
SUNDER_API SunderStatus sunder_cable_solver_set_colliders(SunderCableSolver solver, SunderCableId cable,
                                                          const SunderCableCollider* colliders,
                                                          uint32_t colliders_count);
/// The tension that your own distance limit carries for a span. It stays until it is set again.
SUNDER_API SunderStatus sunder_cable_solver_set_load(SunderCableSolver solver, SunderCableId cable, uint32_t span,
                                                     float tension);
SUNDER_API SunderStatus sunder_cable_solver_set_properties(SunderCableSolver solver, SunderCableId cable,
                                                           const SunderCableProperties* properties);
SUNDER_API SunderStatus sunder_cable_solver_set_gravity(SunderCableSolver solver, SunderVec3 gravity);
SUNDER_API SunderStatus sunder_cable_solver_set_paused(SunderCableSolver solver, SunderCableId cable,
                                                       SunderFlag paused);
SUNDER_API SunderStatus sunder_cable_solver_wake(SunderCableSolver solver, SunderCableId cable);
/// Winds cable in or out at the start until `length` is left.
SUNDER_API SunderStatus sunder_cable_solver_reel(SunderCableSolver solver, SunderCableId cable, float length,
                                                 float speed);
/// Cuts at a share of the length. What lay past the cut becomes `rest`.
SUNDER_API SunderStatus sunder_cable_solver_cut(SunderCableSolver solver, SunderCableId cable, float fraction,
                                                SunderCableId* rest);
/// Adds a velocity to each point that is not pinned.
SUNDER_API SunderStatus sunder_cable_solver_push(SunderCableSolver solver, SunderCableId cable,
                                                 const SunderVec3* velocities, uint32_t velocities_count);
SUNDER_API SunderStatus sunder_cable_solver_step(SunderCableSolver solver, float seconds);
SUNDER_API SunderStatus sunder_cable_solver_points(SunderCableSolver solver, SunderCableId cable, SunderVec3* points,
                                                   uint32_t capacity, uint32_t* count);
/// For each point, metres along the cable from a mark that is fixed in its material.
SUNDER_API SunderStatus sunder_cable_solver_distances(SunderCableSolver solver, SunderCableId cable, float* distances,
                                                      uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_cable_solver_contacts(SunderCableSolver solver, SunderCableId cable,
                                                     SunderCableContact* contacts, uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_cable_solver_spans(SunderCableSolver solver, SunderCableId cable,
                                                  SunderCableSpanState* spans, uint32_t capacity, uint32_t* count);
/// The solver tears nothing by itself: cut these.
SUNDER_API SunderStatus sunder_cable_solver_overloads(SunderCableSolver solver, SunderCableOverload* overloads,
                                                      uint32_t capacity, uint32_t* count);
/// At a share of the length or, with null, the greatest.
SUNDER_API SunderStatus sunder_cable_solver_tension(SunderCableSolver solver, SunderCableId cable,
                                                    const float* fraction, float* tension);
SUNDER_API SunderStatus sunder_cable_solver_length(SunderCableSolver solver, SunderCableId cable, float* length);
/// What the cable may touch in a next step of `seconds`.
SUNDER_API SunderStatus sunder_cable_solver_reach(SunderCableSolver solver, SunderCableId cable, float seconds,
                                                  SunderAabb* reach);
SUNDER_API SunderStatus sunder_cable_solver_awake(SunderCableSolver solver, SunderCableId cable, SunderFlag* awake);

typedef struct SunderTubeDef {
    uint32_t struct_size;
    float width;  ///< At the start.
    float taper;  ///< The width at the end, as a share of that.
    uint32_t sides;
    uint32_t smoothing;  ///< Rings on a spline between one point and the next.
    float tiling;        ///< Repeats of the material in a metre.
    SunderFlag caps;
    SunderVec4 color;
} SunderTubeDef;
SUNDER_API SunderStatus sunder_tube_def_init(SunderTubeDef* def, uint32_t struct_size);

/// The surface of one cable. It remembers its twist, so keep one for each.
SUNDER_HANDLE(SunderCableTube);
SUNDER_API SunderStatus sunder_cable_tube_destroy(SunderCableTube handle);
SUNDER_API SunderStatus sunder_cable_tube_create(SunderContext context, const SunderTubeDef* def, uint32_t point_count,
                                                 SunderCableTube* tube);
/// Its indices never change. With no `distances`, U is measured along the points.
SUNDER_API SunderStatus sunder_cable_tube_mesh(SunderCableTube tube, const SunderVec3* points, uint32_t points_count,
                                               const float* distances, uint32_t distances_count,
                                               SunderMeshBuffer* buffer);

#ifdef __cplusplus
}
#endif
#endif
