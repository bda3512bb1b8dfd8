// Destructible assets, and damage, islands and stress with no physics. Everything is in the asset's space.
#ifndef SUNDER_CAPI_STRUCTURE_H
#define SUNDER_CAPI_STRUCTURE_H

#include "sunder/capi/fracture.h"
#include "sunder/capi/glass.h"

#ifdef __cplusplus
extern "C" {
#endif

// Assets

/// Says what the triangles of one render material, or one group, or both are made of.
typedef struct SunderMaterialRule {
    SunderFlag has_render_material;
    uint32_t render_material;
    SunderFlag has_group;
    uint32_t group;
    SunderMaterial material;
    SunderFlag has_inner_material;
    uint32_t inner_material;
} SunderMaterialRule;

typedef uint32_t SunderPartRole;
enum {
    SUNDER_ROLE_BREAKABLE,
    SUNDER_ROLE_UNBREAKABLE,  ///< Each lump is one piece, which nothing cuts.
    SUNDER_ROLE_DECORATION,   ///< It has no mass or collider, and is carried by the nearest pieces.
    SUNDER_ROLE_GLASS         ///< It is left out of the solid, and becomes live panes.
};

/// Says how the triangles of one render material, or one group, or both break. What is left out is as for the whole.
typedef struct SunderPartRule {
    SunderFlag has_render_material;
    uint32_t render_material;
    SunderFlag has_group;
    uint32_t group;
    SunderPartRole role;
    SunderFlag has_pattern;
    SunderPattern pattern;
    float piece_size;  ///< The side of a cube as large as a piece. Zero takes a share of the pattern's pieces.
    SunderFlag has_split;
    SunderSplit split;  ///< If left out, splinters split into parts.
    SunderFlag has_jagged;
    float jagged;
    SunderFlag has_kind;
    SunderGlassKind kind;  ///< Of glass. If left out, annealed.
    float thickness;       ///< Of glass. Zero is as it was modelled, or that of a window if it is a sheet.
} SunderPartRule;

typedef uint32_t SunderBondsBy;
enum { SUNDER_BONDS_BY_SHARED_AREA, SUNDER_BONDS_BY_BOUNDING_BOX };

typedef struct SunderBondSearch {
    SunderBondsBy by;  ///< For pre-cut pieces.
    float gap;         ///< The widest that is bridged. Zero follows the size of the pieces and of the model.
} SunderBondSearch;

/// Bonds that do not pass only touch.
typedef struct SunderBondFilter {
    uint64_t seed;
    float least_area, least_size, keep_percent;
} SunderBondFilter;

typedef uint32_t SunderClusterBy;
enum { SUNDER_CLUSTER_BY_SHARED_AREA, SUNDER_CLUSTER_BY_PROXIMITY };

typedef struct SunderClusterLevel {
    uint32_t count;
    SunderFlag demolishable;  ///< If not, nothing inside these clusters ever breaks.
} SunderClusterLevel;

typedef struct SunderClusterDef {
    uint32_t struct_size;
    SunderClusterBy by;
    SunderFlag has_levels;  ///< If not, each level has about an eighth of the count before it.
    uint32_t levels_count;
    const SunderClusterLevel* levels;  ///< The finest first.
} SunderClusterDef;
SUNDER_API SunderStatus sunder_cluster_def_init(SunderClusterDef* def, uint32_t struct_size);

/// Young's modulus, by which materials share a load. A material that is given none has that of the built-in material
/// that is most like it in density and strength.
typedef struct SunderStiffness {
    char material[32];  ///< Its name.
    float pascals;
} SunderStiffness;

typedef struct SunderAssetDef {
    uint32_t struct_size;
    SunderMaterial material;                   ///< Wherever no rule says otherwise.
    const SunderMaterialRule* material_rules;  ///< The first that fits a triangle counts.
    uint32_t material_rules_count;
    SunderBondSearch bond_search;
    SunderBondFilter bond_filter;
    const SunderRepairDef* repair;
    const SunderCutDef* cut;  ///< Its density is not used.
    const SunderColliderDef* colliders;
    const SunderClusterDef* clusters;
    const SunderStiffness* stiffnesses;
    uint32_t stiffnesses_count;
    SunderSplit split;                 ///< For sunder_asset_shatter(), like `part_rules`.
    const SunderPartRule* part_rules;  ///< The first that fits a triangle counts.
    uint32_t part_rules_count;
} SunderAssetDef;
SUNDER_API SunderStatus sunder_asset_def_init(SunderAssetDef* def, uint32_t struct_size);

/// Writes a preset into defs that have been initialised, and points `asset` at `repair` and `cut`. Set what should
/// differ afterwards. `size` is the diagonal of the model's box.
SUNDER_API SunderStatus sunder_apply_preset(SunderPreset preset, float size, SunderPatternDef* pattern,
                                            SunderRepairDef* repair, SunderCutDef* cut, SunderAssetDef* asset);

/// A piece that was cut elsewhere, where it lies in the whole.
typedef struct SunderPrecutPiece {
    const SunderMesh* mesh;
    const SunderMaterial* material;  ///< Null is what the asset's def gives.
    SunderFlag anchored;
} SunderPrecutPiece;

/// Pieces, hulls, bonds and clusters, for any number of objects to share. Immutable.
SUNDER_HANDLE(SunderAsset);
SUNDER_API SunderStatus sunder_asset_destroy(SunderAsset handle);
SUNDER_API SunderStatus sunder_asset_shatter(SunderContext context, const SunderMesh* mesh,
                                             const SunderPatternDef* pattern, const SunderAssetDef* def,
                                             SunderAsset* asset);
/// Makes the colliders and finds the bonds.
SUNDER_API SunderStatus sunder_asset_from_pieces(SunderContext context, const SunderPrecutPiece* pieces,
                                                 uint32_t pieces_count, const SunderAssetDef* def, SunderAsset* asset);
/// From a fracture of `whole` that is done already.
SUNDER_API SunderStatus sunder_asset_from_fragments(SunderContext context, const SunderMesh* whole,
                                                    SunderFragments fragments, const SunderAssetDef* def,
                                                    SunderAsset* asset);
SUNDER_API SunderStatus sunder_asset_piece_count(SunderAsset asset, uint32_t* pieces);
SUNDER_API SunderStatus sunder_asset_bounds(SunderAsset asset, SunderAabb* bounds);
/// A hash of all that bears on how it breaks and moves. The same on every machine.
SUNDER_API SunderStatus sunder_asset_fingerprint(SunderAsset asset, uint64_t* fingerprint);
/// What is drawn until it breaks.
SUNDER_API SunderStatus sunder_asset_whole(SunderAsset asset, SunderMeshBuffer* buffer);
/// A copy of its pieces and bonds.
SUNDER_API SunderStatus sunder_asset_fragments(SunderAsset asset, SunderFragments* fragments);
/// The asset as versioned, checksummed bytes, as `sunder cook` writes them.
SUNDER_API SunderStatus sunder_cook(SunderAsset asset, uint8_t* bytes, uint32_t capacity, uint32_t* count);
/// Bytes that are at fault give SUNDER_BAD_DATA or SUNDER_NEWER_VERSION.
SUNDER_API SunderStatus sunder_load_cooked(SunderContext context, const uint8_t* bytes, uint32_t bytes_count,
                                           SunderAsset* asset);

// Structures: which pieces hold together. Pieces and bonds keep their numbers for good.

typedef struct SunderStressDef {
    uint32_t struct_size;
    SunderVec3 gravity;
    float tolerance;         ///< The share of error in the bonds' forces that counts as settled.
    uint32_t work_per_step;  ///< In units of about one bond visited once.
} SunderStressDef;
SUNDER_API SunderStatus sunder_stress_def_init(SunderStressDef* def, uint32_t struct_size);

/// A piece as the graph sees it.
typedef struct SunderGraphPiece {
    SunderVec3 center;
    float volume, mass;
    uint32_t material;  ///< Into the def's materials.
} SunderGraphPiece;

/// A face by which a piece is bonded to the ground. It is as strong as the piece's material.
typedef struct SunderFooting {
    uint32_t piece;
    float area;  ///< Zero takes the face of a cube of the piece's volume, in place of `center` and `section` too.
    SunderVec3 center;
    SunderVec3 normal;   ///< Into the ground. Zero is down.
    SunderMat3 section;  ///< As in SunderBond.
} SunderFooting;

typedef struct SunderStructureDef {
    uint32_t struct_size;
    SunderFlag stress;  ///< Its own weight loads it. Point loads do so in any case.
    const SunderGraphPiece* pieces;
    const SunderBond* bonds;
    const SunderMaterial* materials;  ///< With none, stone.
    const uint32_t* anchors;          ///< The pieces that never yield.
    uint32_t pieces_count, bonds_count, materials_count, anchors_count;
    const SunderStressDef* stress_def;
    const SunderStiffness* stiffnesses;
    const SunderFooting* footings;  ///< At most one for a piece.
    uint32_t stiffnesses_count, footings_count;
} SunderStructureDef;
SUNDER_API SunderStatus sunder_structure_def_init(SunderStructureDef* def, uint32_t struct_size);

/// Damage at a point. It knocks out the nearest pieces, and cracks off clusters beyond them.
typedef struct SunderBlow {
    uint32_t struct_size;
    uint32_t piece;
    SunderVec3 point;
    float energy;  ///< Joules.
    float reach;
    uint32_t grain;  ///< The level of the smallest clusters that it may free. Zero is single pieces.
} SunderBlow;
SUNDER_API SunderStatus sunder_blow_init(SunderBlow* def, uint32_t struct_size);

typedef struct SunderBlowOutcome {
    uint32_t bonds_broken;
    float energy_spent, mass_freed;
} SunderBlowOutcome;

typedef uint32_t SunderCollapseOrder;
enum { SUNDER_COLLAPSE_BY_SIZE, SUNDER_COLLAPSE_BY_BOND_AREA, SUNDER_COLLAPSE_RANDOM };

typedef struct SunderCollapseDef {
    uint32_t struct_size;
    SunderCollapseOrder order;
    float duration;
    float share;  ///< Of the pieces or bonds that it has taken by the end.
    uint64_t seed;
} SunderCollapseDef;
SUNDER_API SunderStatus sunder_collapse_def_init(SunderCollapseDef* def, uint32_t struct_size);

/// A force from outside, such as the weight of a body that lies on a piece.
typedef struct SunderPointLoad {
    uint32_t node;  ///< The piece.
    SunderVec3 point;
    SunderVec3 force;
} SunderPointLoad;

/// Pieces that went from one island to a new one.
typedef struct SunderIslandSplit {
    uint32_t from, island;
} SunderIslandSplit;

typedef struct SunderPieceState {
    uint32_t island;  ///< SUNDER_NO_INDEX once the piece is gone.
    SunderFlag anchor;
    SunderFlag exposed;  ///< Its cut faces can be seen.
    float damage;        ///< From 0 for a sound piece to 1 for one that has been knocked loose.
    float toughness;     ///< The joules that knock it loose when it is sound.
} SunderPieceState;

/// All zero without stress or loads.
typedef struct SunderBondStress {
    SunderVec3 force, moment;  ///< What piece `b` does to piece `a`.
    float tension, compression, shear;
    float usage;  ///< The greatest ratio of stress to strength.
} SunderBondStress;

typedef struct SunderBondState {
    SunderFlag holds;
    SunderBondStress stress;
} SunderBondState;

SUNDER_HANDLE(SunderStructure);
SUNDER_API SunderStatus sunder_structure_destroy(SunderStructure handle);
/// From a graph of your own. For an asset, make a wreck.
SUNDER_API SunderStatus sunder_structure_create(SunderContext context, const SunderStructureDef* def,
                                                SunderStructure* structure);
SUNDER_API SunderStatus sunder_structure_strike(SunderStructure structure, const SunderBlow* blow,
                                                SunderBlowOutcome* outcome);
SUNDER_API SunderStatus sunder_structure_break_bond(SunderStructure structure, uint32_t bond);
/// Breaks the bonds of an island whose centres lie in a ball.
SUNDER_API SunderStatus sunder_structure_break_within(SunderStructure structure, uint32_t island, SunderVec3 center,
                                                      float radius, uint32_t* broken);
SUNDER_API SunderStatus sunder_structure_remove_piece(SunderStructure structure, uint32_t piece);
SUNDER_API SunderStatus sunder_structure_loosen(SunderStructure structure, uint32_t piece);
SUNDER_API SunderStatus sunder_structure_set_anchor(SunderStructure structure, uint32_t piece, SunderFlag anchor);
/// Replaces all point loads.
SUNDER_API SunderStatus sunder_structure_set_loads(SunderStructure structure, const SunderPointLoad* loads,
                                                   uint32_t loads_count);
SUNDER_API SunderStatus sunder_structure_set_gravity(SunderStructure structure, SunderVec3 gravity);
SUNDER_API SunderStatus sunder_structure_collapse(SunderStructure structure, const SunderCollapseDef* def);
/// Moves a collapse on, does work on stress in proportion to `seconds`, and breaks what gives way.
SUNDER_API SunderStatus sunder_structure_advance(SunderStructure structure, float seconds);
SUNDER_API SunderStatus sunder_structure_at_rest(SunderStructure structure, SunderFlag* at_rest);
/// Finds the islands. The next four reads tell what changed since the update before.
SUNDER_API SunderStatus sunder_structure_update(SunderStructure structure);
/// Each that is new, gained or lost pieces, or lost an anchor: make, change or drop your body for it.
SUNDER_API SunderStatus sunder_structure_changed_islands(SunderStructure structure, uint32_t* islands,
                                                         uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_structure_splits(SunderStructure structure, SunderIslandSplit* splits, uint32_t capacity,
                                                uint32_t* count);
SUNDER_API SunderStatus sunder_structure_broken_bonds(SunderStructure structure, uint32_t* bonds, uint32_t capacity,
                                                      uint32_t* count);
SUNDER_API SunderStatus sunder_structure_removed_pieces(SunderStructure structure, uint32_t* pieces, uint32_t capacity,
                                                        uint32_t* count);
SUNDER_API SunderStatus sunder_structure_island_count(SunderStructure structure, uint32_t* islands);
SUNDER_API SunderStatus sunder_structure_pieces_of(SunderStructure structure, uint32_t island, uint32_t* pieces,
                                                   uint32_t capacity, uint32_t* count);
/// Whether the island has an anchor in it.
SUNDER_API SunderStatus sunder_structure_is_held(SunderStructure structure, uint32_t island, SunderFlag* held);
/// The percentage of pieces that are attached.
SUNDER_API SunderStatus sunder_structure_integrity(SunderStructure structure, float* percent);
SUNDER_API SunderStatus sunder_structure_piece_states(SunderStructure structure, SunderPieceState* states,
                                                      uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_structure_bond_states(SunderStructure structure, SunderBondState* states,
                                                     uint32_t capacity, uint32_t* count);

// Wrecks: one object's damage to an asset

/// Shattering a piece again, where it is hit.
typedef struct SunderRefracture {
    uint32_t depth;   ///< How many times over: up to 8.
    uint32_t pieces;  ///< Each time.
    float least_size;
} SunderRefracture;

/// See sunder/asset/settings.h for what each does.
typedef struct SunderWreckSettings {
    uint32_t struct_size;
    float crater_share;
    float loose_crater_share;
    float ringing;
    float longest_run;
    float boring_cost;
    uint32_t most_cuts_by_a_blast;
    float shock_seconds;
    float least_blow_speed;
    float contact_margin;
    uint32_t most_touches;
    uint32_t fewest_pieces_to_snap;
    float lead;
    float most_kicked_speed;
    float spray_spread;
    float tumble;
    float crushed_share;
    float burst_share;
    float least_burst;
    float most_burst;
    uint32_t most_crumbling_pieces;
    float stopping_distance;
    float charge_speed_share;
} SunderWreckSettings;
SUNDER_API SunderStatus sunder_wreck_settings_init(SunderWreckSettings* def, uint32_t struct_size);

typedef struct SunderWreckDef {
    uint32_t struct_size;
    SunderFlag stress;
    SunderAsset asset;
    const SunderStressDef* stress_def;
    const SunderAabb* anchors;  ///< A piece that reaches into one never yields.
    uint32_t anchors_count;
    float solidity;  ///< Multiplies that of its materials.
    SunderRefracture refracture;
    const SunderWreckSettings* settings;
    const SunderAabb* foundations;  ///< A piece that reaches into one is bonded to the ground.
    uint32_t foundations_count;
    SunderFlag refracture_by_contact;  ///< If not, collisions shatter no piece again.
} SunderWreckDef;
SUNDER_API SunderStatus sunder_wreck_def_init(SunderWreckDef* def, uint32_t struct_size);

/// Something that runs into a piece.
typedef struct SunderImpact {
    uint32_t struct_size;
    uint32_t piece;
    SunderVec3 point;
    float speed;  ///< At which the two close.
    float mass;   ///< What the contact feels: its impulse over its speed.
    float force;  ///< More than the piece can bear crushes it, at any speed.
    float width;  ///< Of what strikes.
    uint32_t grain;
} SunderImpact;
SUNDER_API SunderStatus sunder_impact_init(SunderImpact* def, uint32_t struct_size);

typedef struct SunderImpactOutcome {
    SunderBlowOutcome blow;
    SunderFlag crushed;
    float reach;
    float exit_speed;  ///< Zero if the piece stood firm.
} SunderImpactOutcome;

/// A second fracture of one piece.
typedef struct SunderPieceCut {
    uint32_t struct_size;
    uint32_t piece;
    SunderVec3 point;
    SunderVec3 normal;  ///< Of a plane to slice along. With zero, the piece is shattered round `point`.
    uint32_t parts;
    uint32_t seed;
} SunderPieceCut;
SUNDER_API SunderStatus sunder_piece_cut_init(SunderPieceCut* def, uint32_t struct_size);

/// A plane, or a convex part of one.
typedef struct SunderBlade {
    SunderVec3 point;
    SunderVec3 normal;
    const SunderVec3* outline;  ///< Points round the part that cuts. With none, the whole plane does.
    uint32_t outline_count;
} SunderBlade;

typedef struct SunderLumpMass {
    float mass, volume;
    SunderVec3 center;
    SunderMat3 inertia;  ///< About `center`.
} SunderLumpMass;

SUNDER_HANDLE(SunderWreck);
SUNDER_API SunderStatus sunder_wreck_destroy(SunderWreck handle);
SUNDER_API SunderStatus sunder_wreck_create(SunderContext context, const SunderWreckDef* def, SunderWreck* wreck);
/// A new handle to the wreck's own structure. For threads, the two count as one.
SUNDER_API SunderStatus sunder_wreck_structure(SunderWreck wreck, SunderStructure* structure);
/// Those of the asset, then the parts of each cut. It counts pieces that are gone too.
SUNDER_API SunderStatus sunder_wreck_piece_count(SunderWreck wreck, uint32_t* pieces);
/// A copy of its pieces from number `first` on, with no bonds.
SUNDER_API SunderStatus sunder_wreck_fragments(SunderWreck wreck, uint32_t first, SunderFragments* fragments);
/// The piece that holds `point` or is nearest to it, or SUNDER_NO_INDEX if none is left.
SUNDER_API SunderStatus sunder_wreck_piece_at(SunderWreck wreck, SunderVec3 point, uint32_t* piece);
SUNDER_API SunderStatus sunder_wreck_mass_of(SunderWreck wreck, const uint32_t* pieces, uint32_t pieces_count,
                                             SunderLumpMass* mass);
SUNDER_API SunderStatus sunder_wreck_strike(SunderWreck wreck, const SunderBlow* blow, SunderBlowOutcome* outcome);
SUNDER_API SunderStatus sunder_wreck_collide(SunderWreck wreck, const SunderImpact* impact,
                                             SunderImpactOutcome* outcome);
/// As a collision, for a projectile that must bore through what it loosens.
SUNDER_API SunderStatus sunder_wreck_pierce(SunderWreck wreck, const SunderImpact* impact,
                                            SunderImpactOutcome* outcome);
/// Breaks the bonds of an island that lie in a ball, after shattering the largest pieces there if it may.
SUNDER_API SunderStatus sunder_wreck_blast(SunderWreck wreck, uint32_t island, SunderVec3 center, float radius);
SUNDER_API SunderStatus sunder_wreck_cut(SunderWreck wreck, const SunderPieceCut* cut, uint32_t* parts);
/// Cuts the pieces of `islands` that the blade passes through, and breaks the bonds that cross it.
SUNDER_API SunderStatus sunder_wreck_slice(SunderWreck wreck, const uint32_t* islands, uint32_t islands_count,
                                           const SunderBlade* blade);

#ifdef __cplusplus
}
#endif
#endif
