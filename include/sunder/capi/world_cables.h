// A world's cables, which pull on what they are tied to and collide with what is near.
#ifndef SUNDER_CAPI_WORLD_CABLES_H
#define SUNDER_CAPI_WORLD_CABLES_H

#include "sunder/capi/cable.h"
#include "sunder/capi/physics.h"
#include "sunder/capi/structure.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SunderCableTie {
    SunderAttachment to;
    uint32_t point;
} SunderCableTie;

typedef struct SunderCableDef {
    uint32_t struct_size;
    uint32_t segments;
    SunderAttachment start;
    const SunderAttachment* end;  ///< With null, the end hangs free.
    const SunderCableProperties* properties;
    const SunderVec3* route;  ///< Places that it is laid through, as over a beam.
    const SunderCableTie* ties;
    uint32_t route_count, ties_count;
    SunderCollisionProfile collision;
    SunderFlag start_free, end_free;  ///< That end is laid there, but not held.
    SunderFlag has_length;
    float length;      ///< If left out, it just reaches.
    SunderFlag pulls;  ///< If not, it follows bodies but never moves them.
    uint64_t key;      ///< See sunder_world_find().
} SunderCableDef;
SUNDER_API SunderStatus sunder_cable_def_init(SunderCableDef* def, uint32_t struct_size);

/// One unbroken run of a cable. Strand zero has the start, and each cut or tear makes the next.
typedef struct SunderCableStrand {
    SunderCableId cable;
    uint32_t index;
} SunderCableStrand;

SUNDER_API SunderStatus sunder_world_add_cable(SunderWorld world, const SunderCableDef* def, SunderCableId* cable);
SUNDER_API SunderStatus sunder_cables_attach(SunderWorld world, SunderCableStrand strand, uint32_t point,
                                             const SunderAttachment* to);
SUNDER_API SunderStatus sunder_cables_release(SunderWorld world, SunderCableStrand strand, uint32_t point);
/// Winds cable in or out at the start until `length` is left.
SUNDER_API SunderStatus sunder_cables_reel(SunderWorld world, SunderCableStrand strand, float length, float speed);
SUNDER_API SunderStatus sunder_cables_cut(SunderWorld world, SunderCableStrand strand, float fraction,
                                          SunderCableStrand* rest);
/// Cuts every strand wherever it crosses the blade, and pushes the new ends apart at `speed`.
SUNDER_API SunderStatus sunder_cables_slice(SunderWorld world, SunderCableId cable, const SunderBlade* blade,
                                            float speed, uint32_t* cuts);
SUNDER_API SunderStatus sunder_cables_set_properties(SunderWorld world, SunderCableStrand strand,
                                                     const SunderCableProperties* properties);
SUNDER_API SunderStatus sunder_cables_set_paused(SunderWorld world, SunderCableId cable, SunderFlag paused);
SUNDER_API SunderStatus sunder_cables_strand_count(SunderWorld world, SunderCableId cable, uint32_t* strands);
SUNDER_API SunderStatus sunder_cables_points(SunderWorld world, SunderCableStrand strand, SunderVec3* points,
                                             uint32_t capacity, uint32_t* count);
/// Where to draw them: between the last two steps.
SUNDER_API SunderStatus sunder_cables_interpolated_points(SunderWorld world, SunderCableStrand strand,
                                                          SunderVec3* points, uint32_t capacity, uint32_t* count);
/// They keep a tube's texture from sliding.
SUNDER_API SunderStatus sunder_cables_distances(SunderWorld world, SunderCableStrand strand, float* distances,
                                                uint32_t capacity, uint32_t* count);
/// The share of the length at which a strand comes nearest to a place.
SUNDER_API SunderStatus sunder_cables_fraction_near(SunderWorld world, SunderCableStrand strand, SunderVec3 place,
                                                    float* fraction);
/// At a share of the length or, with null, the greatest.
SUNDER_API SunderStatus sunder_cables_tension(SunderWorld world, SunderCableStrand strand, const float* fraction,
                                              float* tension);
SUNDER_API SunderStatus sunder_cables_length(SunderWorld world, SunderCableStrand strand, float* length);
SUNDER_API SunderStatus sunder_cables_awake(SunderWorld world, SunderCableStrand strand, SunderFlag* awake);

#ifdef __cplusplus
}
#endif
#endif
