// Shattering and slicing, with no physics.
#ifndef SUNDER_CAPI_FRACTURE_H
#define SUNDER_CAPI_FRACTURE_H

#include "sunder/capi/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SunderRepairDef {
    uint32_t struct_size;
    float thickness;    ///< Above zero, open surfaces get walls this thick behind them. At zero, holes are capped.
    SunderFlag strict;  ///< Refuse a mesh that needs repair.
    float hollow;       ///< Above zero, only a wall this thick is left inside the surface.
    float floors;       ///< Above zero, a hollow gets floors this far apart.
    uint32_t double_sided_count;
    const uint32_t* double_sided;  ///< The materials that are drawn from behind too.
    const uint32_t* see_through;   ///< The materials that do not hide what is behind them.
    uint32_t see_through_count;
} SunderRepairDef;
SUNDER_API SunderStatus sunder_repair_def_init(SunderRepairDef* def, uint32_t struct_size);

typedef uint32_t SunderPattern;
enum {
    SUNDER_PATTERN_UNIFORM,
    SUNDER_PATTERN_IMPACT,
    SUNDER_PATTERN_CLUSTERED,
    SUNDER_PATTERN_RADIAL,
    SUNDER_PATTERN_SPLINTERS,
    SUNDER_PATTERN_SLABS,
    SUNDER_PATTERN_GRID,
    SUNDER_PATTERN_BRICKS
};

/// Points and directions are in the solid's space.
typedef struct SunderPatternDef {
    uint32_t struct_size;
    SunderPattern kind;
    uint32_t pieces;  ///< How many sites are placed inside the solid. Islands in a cell add a few.
    uint32_t clusters;
    uint64_t seed;
    SunderDVec3 impact;  ///< If left out, the middle of the solid's box.
    SunderDVec3 axis;    ///< If left out, the box's shortest side for `radial`, and else its longest.
    SunderFlag has_impact;
    SunderFlag has_axis;
    double radius;       ///< Of the fine zone round `impact` or a cluster. Zero follows the solid's size.
    double stretch;      ///< How many times longer than wide a splinter is.
    uint32_t counts[3];  ///< Cells along X, Y and Z for `grid` and `bricks`. Zeros follow `pieces`.
    uint32_t sites_count;
    const SunderDVec3* sites;  ///< Your own. If there are any, they alone count.
} SunderPatternDef;
SUNDER_API SunderStatus sunder_pattern_def_init(SunderPatternDef* def, uint32_t struct_size);

/// What the pieces are made of, and how their cut faces look.
typedef struct SunderCutDef {
    uint32_t struct_size;
    float uv_scale;  ///< Repeats of the inner texture in a metre.
    double density;  ///< kg/m³.
    uint64_t seed;   ///< Of the bumps and of jagged cracks.
    SunderFlag has_inner_material;
    uint32_t inner_material;  ///< Of cut faces. If left out: that of earlier ones, or one past the mesh's last.
    float roughness;          ///< Of cut faces, from 0 to 1.
    double jagged;            ///< From 0 to 1: how far cracks wander where they meet the outside.
    SunderDVec3 grain;        ///< The direction in which V of the inner texture runs, on faces along it.
    SunderFlag has_grain;
} SunderCutDef;
SUNDER_API SunderStatus sunder_cut_def_init(SunderCutDef* def, uint32_t struct_size);

typedef uint32_t SunderSplit;
enum {
    SUNDER_SPLIT_NONE,  ///< Shells that touch or overlap are one solid.
    SUNDER_SPLIT_PARTS  ///< Each connected shell is a solid of its own.
};

typedef uint32_t SunderPreset;
enum {
    SUNDER_PRESET_MASONRY,
    SUNDER_PRESET_CONCRETE,
    SUNDER_PRESET_TIMBER,
    SUNDER_PRESET_CRATE,
    SUNDER_PRESET_POTTERY,
    SUNDER_PRESET_BOTTLE,
    SUNDER_PRESET_BUILDING
};

/// Each is the field of that name in the def of a pattern, a cut, a repair or an asset.
typedef struct SunderPresetSettings {
    double stretch;
    SunderMaterial material;
    SunderPattern kind;
    uint32_t pieces;
    SunderSplit split;
    float jagged, roughness, hollow, floors;
} SunderPresetSettings;

/// `size` is the diagonal of the model's box in metres, which the thickness of walls follows.
SUNDER_API SunderStatus sunder_preset_settings(SunderContext context, SunderPreset preset, float size,
                                               SunderPresetSettings* settings);

/// A mesh that is ready to be cut, any number of times. Immutable.
SUNDER_HANDLE(SunderSolid);
SUNDER_API SunderStatus sunder_solid_destroy(SunderSolid handle);
/// Repairs the mesh as far as it needs, and tells the log what it did.
SUNDER_API SunderStatus sunder_solid_prepare(SunderContext context, const SunderMesh* mesh, const SunderRepairDef* def,
                                             SunderSolid* solid);
/// A piece of an earlier fracture, to be cut again. Its space has the piece's centre of mass as its origin.
SUNDER_API SunderStatus sunder_solid_prepare_piece(SunderFragments fragments, uint32_t piece, SunderSolid* solid);
SUNDER_API SunderStatus sunder_solid_volume(SunderSolid solid, double* volume);
SUNDER_API SunderStatus sunder_solid_bounds(SunderSolid solid, SunderAabb* bounds);
SUNDER_API SunderStatus sunder_solid_contains(SunderSolid solid, SunderDVec3 point, SunderFlag* inside);

/// Parts that nearly touch are bonded, and crumbs ride on a neighbour. Pieces come with no hulls: see
/// sunder_add_colliders().
SUNDER_API SunderStatus sunder_shatter(SunderSolid solid, const SunderPatternDef* pattern, const SunderCutDef* cut,
                                       SunderFragments* fragments);
/// Repairs and shatters each connected shell by itself, so that planks and bricks come away as they were modelled.
SUNDER_API SunderStatus sunder_shatter_parts(SunderContext context, const SunderMesh* mesh,
                                             const SunderPatternDef* pattern, const SunderRepairDef* repair,
                                             const SunderCutDef* cut, SunderFragments* fragments);
/// Cuts along the plane through `point`. The pieces behind `normal` come first.
SUNDER_API SunderStatus sunder_slice(SunderSolid solid, SunderDVec3 point, SunderDVec3 normal, const SunderCutDef* cut,
                                     SunderFragments* fragments);
/// The solid uncut: a piece for each part that stands apart.
SUNDER_API SunderStatus sunder_separate(SunderSolid solid, const SunderCutDef* cut, SunderFragments* fragments);

#ifdef __cplusplus
}
#endif
#endif
