// A world's destructibles and panes, and the budget for their debris. On a replica, damage does nothing.
#ifndef SUNDER_CAPI_WORLD_BREAKABLES_H
#define SUNDER_CAPI_WORLD_BREAKABLES_H

#include "sunder/capi/glass.h"
#include "sunder/capi/physics.h"
#include "sunder/capi/structure.h"

#ifdef __cplusplus
extern "C" {
#endif

// Destructibles

SUNDER_HANDLE(SunderDestructibleId);

/// What sets pieces in motion.
typedef struct SunderActivation {
    SunderFlag by_contact, by_damage, by_lost_connection, by_call;
    SunderFlag floating;  ///< Loose lumps hang in the air, until they pass one of the next two.
    float speed, offset;
} SunderActivation;

/// Sizes are the side of a cube of the same volume.
typedef struct SunderDestructibleDef {
    uint32_t struct_size;
    SunderPose pose;
    SunderAsset asset;
    SunderCollisionProfile collision, debris_collision;
    const SunderCollapseDef* collapse;
    const SunderAabb* anchors;  ///< In the asset's space. With none, and no foundations, the object is dynamic.
    uint32_t anchors_count;
    SunderVec3 velocity, angular_velocity;
    SunderFlag stress;  ///< Its own weight loads it too.
    float solidity;
    SunderActivation activation;
    SunderRefracture refracture;
    SunderFlag collapse_at_start;
    float collapse_below;  ///< The integrity, in percent, under which the collapse starts.
    SunderFlag has_least_size;
    float least_size;     ///< Smaller lumps are dust.
    float cosmetic_size;  ///< Smaller lumps cannot affect play.
    uint64_t key;         ///< See sunder_world_find().
    const SunderAabb*
        foundations;  ///< A piece that reaches into one is bonded to the ground, and can be broken off it.
    uint32_t foundations_count;
    float shot_damage;                 ///< Multiplies the damage of every shot.
    SunderFlag refracture_by_contact;  ///< If not, only shots, blasts and damage calls shatter a piece again.
} SunderDestructibleDef;
SUNDER_API SunderStatus sunder_destructible_def_init(SunderDestructibleDef* def, uint32_t struct_size);

typedef struct SunderDamageDef {
    uint32_t struct_size;
    uint32_t piece;  ///< With SUNDER_NO_INDEX, the nearest to `point`.
    SunderVec3 point;
    float amount;  ///< Joules.
    float radius;
    SunderVec3 impulse;  ///< Shared by what comes loose.
} SunderDamageDef;
SUNDER_API SunderStatus sunder_damage_def_init(SunderDamageDef* def, uint32_t struct_size);

/// A swing of a weapon, or a kick.
typedef struct SunderHitboxDef {
    uint32_t struct_size;
    float amount;  ///< Joules for each object.
    SunderShape shape;
    SunderObjectId source;  ///< Named in the events, and spared.
    SunderVec3 impulse;
} SunderHitboxDef;
SUNDER_API SunderStatus sunder_hitbox_def_init(SunderHitboxDef* def, uint32_t struct_size);

SUNDER_API SunderStatus sunder_world_add_destructible(SunderWorld world, const SunderDestructibleDef* def,
                                                      SunderDestructibleId* id);
SUNDER_API SunderStatus sunder_destructibles_list(SunderWorld world, SunderDestructibleId* ids, uint32_t capacity,
                                                  uint32_t* count);
/// A copy of its pieces, bonds, islands and stress as they are now.
SUNDER_API SunderStatus sunder_destructibles_wreck(SunderWorld world, SunderDestructibleId id, SunderWreck* wreck);
/// A copy of its pieces from number `first` on: read those past the asset's when it has been cut again.
SUNDER_API SunderStatus sunder_destructibles_fragments(SunderWorld world, SunderDestructibleId id, uint32_t first,
                                                       SunderFragments* fragments);
/// The one body of an object that is still whole, or null.
SUNDER_API SunderStatus sunder_destructibles_whole_body(SunderWorld world, SunderDestructibleId id, SunderBodyId* body);
/// Null if the piece is gone.
SUNDER_API SunderStatus sunder_destructibles_body_of(SunderWorld world, SunderDestructibleId id, uint32_t piece,
                                                     SunderBodyId* body);
/// For each piece, what takes the asset's space to the world's; in that space its mesh lies at its `center`. The
/// scale is zero for a piece that is gone.
SUNDER_API SunderStatus sunder_destructibles_piece_transforms(SunderWorld world, SunderDestructibleId id,
                                                              SunderTransform* transforms, uint32_t capacity,
                                                              uint32_t* count);
SUNDER_API SunderStatus sunder_destructibles_integrity(SunderWorld world, SunderDestructibleId id, float* percent);
SUNDER_API SunderStatus sunder_destructibles_damage(SunderWorld world, SunderDestructibleId id,
                                                    const SunderDamageDef* damage);
SUNDER_API SunderStatus sunder_destructibles_strike(SunderWorld world, const SunderHitboxDef* hitbox,
                                                    uint32_t* objects_struck);
/// The two sides are pushed apart at `speed`.
SUNDER_API SunderStatus sunder_destructibles_slice(SunderWorld world, SunderDestructibleId id, const SunderBlade* blade,
                                                   float speed);
/// A null def is the object's own.
SUNDER_API SunderStatus sunder_destructibles_collapse(SunderWorld world, SunderDestructibleId id,
                                                      const SunderCollapseDef* def);
/// Breaks a piece out and lets it fall. With SUNDER_NO_INDEX, lets fall every lump that floats or waits.
SUNDER_API SunderStatus sunder_destructibles_activate(SunderWorld world, SunderDestructibleId id, uint32_t piece);
SUNDER_API SunderStatus sunder_destructibles_remove_piece(SunderWorld world, SunderDestructibleId id, uint32_t piece);
SUNDER_API SunderStatus sunder_destructibles_break_bond(SunderWorld world, SunderDestructibleId id, uint32_t bond);

// Panes

SUNDER_HANDLE(SunderPaneId);

/// The bodies that loose shards become.
typedef struct SunderShardDef {
    uint32_t struct_size;
    float lifetime;  ///< Seconds from its release until it fades.
    SunderCollisionProfile collision;
    float linear_damping, angular_damping;
    float gravity_scale;
    SunderFlag has_mass;
    float mass;          ///< Of each shard, in place of its true one.
    float rebreak_area;  ///< A shard this large breaks again if it lands hard enough.
    uint32_t rebreak_depth;
    float cosmetic_area;  ///< Smaller shards cannot affect play.
} SunderShardDef;
SUNDER_API SunderStatus sunder_shard_def_init(SunderShardDef* def, uint32_t struct_size);

typedef struct SunderPaneDef {
    uint32_t struct_size;
    SunderPose pose;
    const SunderGlassDef* glass;
    const SunderShardDef* shards;
    const SunderMaterial* material;  ///< Null is the built-in "glass".
    SunderCollisionProfile collision;
    SunderObjectId mount;  ///< What the pane is set in, and follows.
    uint32_t mount_part;
    SunderVec3 scale;
    uint64_t key;  ///< See sunder_world_find().
} SunderPaneDef;
SUNDER_API SunderStatus sunder_pane_def_init(SunderPaneDef* def, uint32_t struct_size);

typedef struct SunderPaneHit {
    uint32_t struct_size;
    SunderVec3 point;
    SunderVec3 direction;       ///< Zero is the pane's normal.
    float speed, mass, radius;  ///< Of the projectile.
    SunderFlag has_seed;
    uint32_t seed;  ///< If left out, the world draws one.
} SunderPaneHit;
SUNDER_API SunderStatus sunder_pane_hit_init(SunderPaneHit* def, uint32_t struct_size);

/// One mesh to draw: a loose shard, or all the glass that is still held.
typedef struct SunderPanePiece {
    SunderBodyId body;
    uint32_t shard;  ///< SUNDER_NO_INDEX for what is held.
    SunderTransform transform;
} SunderPanePiece;

SUNDER_API SunderStatus sunder_world_add_pane(SunderWorld world, const SunderPaneDef* def, SunderPaneId* id);
SUNDER_API SunderStatus sunder_panes_list(SunderWorld world, SunderPaneId* ids, uint32_t capacity, uint32_t* count);
/// The panes that came with a destructible's asset. They go when it is removed.
SUNDER_API SunderStatus sunder_panes_fitted_in(SunderWorld world, SunderDestructibleId id, SunderPaneId* ids,
                                               uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_panes_pose(SunderWorld world, SunderPaneId id, SunderPose* pose);
SUNDER_API SunderStatus sunder_panes_held_body(SunderWorld world, SunderPaneId id, SunderBodyId* body);
SUNDER_API SunderStatus sunder_panes_body_of(SunderWorld world, SunderPaneId id, uint32_t shard, SunderBodyId* body);
/// What is held, then the shards in order.
SUNDER_API SunderStatus sunder_panes_list_pieces(SunderWorld world, SunderPaneId id, SunderPanePiece* pieces,
                                                 uint32_t capacity, uint32_t* count);
/// A piece with only a mesh for each of those, in the same order. Read them again after an event of the pane.
SUNDER_API SunderStatus sunder_panes_meshes(SunderWorld world, SunderPaneId id, SunderFragments* meshes);
/// In the pane's space.
SUNDER_API SunderStatus sunder_panes_cracks(SunderWorld world, SunderPaneId id, SunderCrack* cracks, uint32_t capacity,
                                            uint32_t* count);
SUNDER_API SunderStatus sunder_panes_move(SunderWorld world, SunderPaneId id, const SunderPose* pose);
SUNDER_API SunderStatus sunder_panes_hit(SunderWorld world, SunderPaneId id, const SunderPaneHit* hit,
                                         SunderFlag* touched);
SUNDER_API SunderStatus sunder_panes_shatter(SunderWorld world, SunderPaneId id);
/// Takes the frame away.
SUNDER_API SunderStatus sunder_panes_let_go(SunderWorld world, SunderPaneId id);
/// Makes the pane whole again, and deletes its shards.
SUNDER_API SunderStatus sunder_panes_reset(SunderWorld world, SunderPaneId id);
SUNDER_API SunderStatus sunder_panes_resize(SunderWorld world, SunderPaneId id, SunderVec2 size);

// Debris

/// By default nothing is removed.
typedef struct SunderDebrisBudget {
    uint32_t struct_size;
    uint32_t max_awake;  ///< Over this, slow lumps are frozen and fast ones fade.
    uint32_t max_total;  ///< Over this, lumps fade.
    uint32_t crowd;      ///< With more awake, new shards do not heap up, and contacts free whole clusters.
    float fade_seconds;
    SunderFlag has_focus;
    SunderVec3 focus;  ///< The player or the camera.
} SunderDebrisBudget;
SUNDER_API SunderStatus sunder_debris_budget_init(SunderDebrisBudget* def, uint32_t struct_size);

typedef struct SunderDebrisCounts {
    uint32_t total, awake, frozen, fading;
} SunderDebrisCounts;

SUNDER_API SunderStatus sunder_debris_set_budget(SunderWorld world, const SunderDebrisBudget* budget);
SUNDER_API SunderStatus sunder_debris_counts(SunderWorld world, SunderDebrisCounts* counts);

#ifdef __cplusplus
}
#endif
#endif
