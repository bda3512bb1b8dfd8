// A pane of glass, with no physics. It lies in its own XY plane or follows a surface, and everything here is in its
// space.
#ifndef SUNDER_CAPI_GLASS_H
#define SUNDER_CAPI_GLASS_H

#include "sunder/capi/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t SunderGlassKind;
enum { SUNDER_GLASS_WEB, SUNDER_GLASS_ANNEALED, SUNDER_GLASS_TEMPERED, SUNDER_GLASS_LAMINATED };

typedef struct SunderWebPattern {
    uint32_t rays;                      ///< From 3 to 96.
    uint32_t rings;                     ///< From 1 to 32.
    float angle_jitter, radius_jitter;  ///< From 0 to 1.
} SunderWebPattern;

/// When shards leave. Each waits for the cracks to reach it, and then for its phase.
typedef struct SunderGlassPhases {
    float crack_speed;  ///< m/s.
    float burst_delay;  ///< Seconds until the centre flies out.
    float fall_delay;   ///< Seconds from then until the rest starts to let go.
    float fall_spread;  ///< Seconds over which it does.
} SunderGlassPhases;

/// How shards leave.
typedef struct SunderGlassPush {
    float along;   ///< The share of the projectile's momentum that they get.
    float radial;  ///< A shard's speed away from the hit, over its speed along the shot.
    float spin;
    float min_speed, max_speed;  ///< At the hit.
} SunderGlassPush;

/// It may run either way round, and does not repeat its first point.
typedef struct SunderRing {
    const SunderDVec2* points;
    uint32_t points_count;
} SunderRing;

typedef struct SunderPolygon {
    const SunderDVec2* outline;
    const SunderRing* holes;
    uint32_t outline_count;
    uint32_t holes_count;
} SunderPolygon;

typedef struct SunderGlassDef {
    uint32_t struct_size;
    SunderGlassKind kind;
    SunderVec2 size;      ///< Of a rectangle that is centred on the origin.
    SunderPolygon shape;  ///< Its outline, if it has one, takes the place of `size`.
    float thickness;
    float density;
    SunderFlag framed;  ///< A frame grips the outline, but not the holes.
    float min_area;     ///< A smaller shard merges with a neighbour or is dust.
    SunderWebPattern web;
    float dice_size;       ///< Tempered: the width of a die.
    float clump_area;      ///< Tempered: the largest clump.
    float laminate_limit;  ///< Laminated: the joules, for each m², that bring it down.
    SunderGlassPhases phases;
    SunderGlassPush push;
    SunderFlag meshes;  ///< If not, shards have masses and colliders alone.
    /// The glass as it was modelled, flat or curved, in place of `size` and `shape`. In the meshes that come back,
    /// material 1 is that of broken edges, and the surface's own from 1 up are one higher.
    const SunderMesh* surface;
    SunderFlag modelled_thickness;  ///< A surface with a front and a back keeps the thickness between them.
} SunderGlassDef;
SUNDER_API SunderStatus sunder_glass_def_init(SunderGlassDef* def, uint32_t struct_size);

/// The same hits on the same def give the same shards everywhere.
typedef struct SunderGlassHit {
    uint32_t struct_size;
    SunderVec2 point;
    SunderVec3 direction;       ///< The way the projectile travels.
    float speed, mass, radius;  ///< Of the projectile.
    uint32_t seed;
    float z;  ///< Of the point, for a pane with a surface.
} SunderGlassHit;
SUNDER_API SunderStatus sunder_glass_hit_init(SunderGlassHit* def, uint32_t struct_size);

typedef uint32_t SunderShardState;
enum { SUNDER_SHARD_HELD, SUNDER_SHARD_LOOSE, SUNDER_SHARD_DUST, SUNDER_SHARD_BROKEN };

/// Shards are numbered in the order that they were made. Number 0 is the whole pane.
typedef struct SunderShard {
    SunderShardState state;
    uint32_t parent;
    double area;
    SunderDVec2 center;
} SunderShard;

typedef struct SunderReleasedShard {
    uint32_t id;
    float release_time;  ///< Seconds after the hit. Until then it stays where it was.
    SunderVec3 velocity;
    SunderVec3 spin;
    SunderFlag burst;  ///< Knocked out by the hit itself, rather than left without support.
} SunderReleasedShard;

/// Glass for a particle system.
typedef struct SunderGlassDust {
    uint32_t id;
    SunderVec3 center;
    SunderVec3 velocity;
    float area, mass, release_time;
} SunderGlassDust;

/// See sunder/glass/settings.h for what each does.
typedef struct SunderGlassSettings {
    uint32_t struct_size;
    float energy_to_crack;
    float energy_through_laminate;
    float heaviest_projectile;
    float most_loss;
    float blast_sharpness;
    float frame_cushion;
    float stopping_distance;
    float cracked_strength;
} SunderGlassSettings;
SUNDER_API SunderStatus sunder_glass_settings_init(SunderGlassSettings* def, uint32_t struct_size);

/// A straight stretch of crack, for a shader or a decal.
typedef struct SunderCrack {
    SunderVec2 from, to;
    float from_time, to_time;  ///< Seconds after its hit.
    uint32_t hit;
    uint32_t left, right;  ///< The shards on its two sides.
} SunderCrack;

/// What a crack in a pane with a surface has besides. It lies on the front.
typedef struct SunderCrackDepth {
    float from_z, to_z;
    SunderVec3 through;  ///< The way from the front to the back.
} SunderCrackDepth;

/// A point of a pane, and the separate sheet that it is in.
typedef struct SunderGlassPlace {
    SunderVec3 point;
    SunderVec3 normal;
    SunderAabb bounds;  ///< Of the sheet.
    SunderFlag cracked;
} SunderGlassPlace;

typedef struct SunderGlassOutcome {
    SunderFlag touched;  ///< False if the hit went through a gap. Nothing has then changed.
    SunderVec2 point;    ///< Where the cracks start.
    uint32_t radial_cracks;
    float impulse;  ///< The momentum that the projectile loses.
} SunderGlassOutcome;

/// What one blow did. Immutable.
SUNDER_HANDLE(SunderGlassBreak);
SUNDER_API SunderStatus sunder_glass_break_destroy(SunderGlassBreak handle);
SUNDER_API SunderStatus sunder_glass_break_outcome(SunderGlassBreak result, SunderGlassOutcome* outcome);
SUNDER_API SunderStatus sunder_glass_break_released(SunderGlassBreak result, SunderReleasedShard* shards,
                                                    uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_glass_break_dust(SunderGlassBreak result, SunderGlassDust* dust, uint32_t capacity,
                                                uint32_t* count);
/// The released shards, in the same order, with their meshes, hulls and masses.
SUNDER_API SunderStatus sunder_glass_break_fragments(SunderGlassBreak result, SunderFragments* fragments);
/// What is still held: one piece with only a mesh and hulls, in the pane's space. No piece after a miss.
SUNDER_API SunderStatus sunder_glass_break_remainder(SunderGlassBreak result, SunderFragments* fragments);

SUNDER_HANDLE(SunderGlass);
SUNDER_API SunderStatus sunder_glass_destroy(SunderGlass handle);
SUNDER_API SunderStatus sunder_glass_create(SunderContext context, const SunderGlassDef* def, SunderGlass* glass);
/// Cracks the held glass that the projectile touches, and releases what it knocks out or leaves without support.
SUNDER_API SunderStatus sunder_glass_hit(SunderGlass glass, const SunderGlassHit* hit, SunderGlassBreak* result);
/// As a hit, but all the glass comes down.
SUNDER_API SunderStatus sunder_glass_shatter(SunderGlass glass, const SunderGlassHit* hit, SunderGlassBreak* result);
/// The pattern alone: every shard stays held.
SUNDER_API SunderStatus sunder_glass_crack(SunderGlass glass, const SunderGlassHit* hit, SunderGlassBreak* result);
/// Breaks a loose shard into a few more. Their velocities are relative to the old one.
SUNDER_API SunderStatus sunder_glass_break_shard(SunderGlass glass, uint32_t id, const SunderGlassHit* hit,
                                                 SunderGlassBreak* result);
/// Releases all that is held, as when the frame is gone.
SUNDER_API SunderStatus sunder_glass_let_go(SunderGlass glass, SunderGlassBreak* result);
/// Releases these held shards, and whatever that leaves with no path to the frame.
SUNDER_API SunderStatus sunder_glass_take_out(SunderGlass glass, const uint32_t* ids, uint32_t ids_count,
                                              SunderGlassBreak* result);
SUNDER_API SunderStatus sunder_glass_area(SunderGlass glass, double* area);
SUNDER_API SunderStatus sunder_glass_held_area(SunderGlass glass, double* area);
SUNDER_API SunderStatus sunder_glass_shards(SunderGlass glass, SunderShard* shards, uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_glass_shard_at(SunderGlass glass, SunderVec2 point, uint32_t* id);
SUNDER_API SunderStatus sunder_glass_cracks(SunderGlass glass, SunderCrack* cracks, uint32_t capacity, uint32_t* count);
/// The hairlines between the dice of broken tempered glass. They are worked out anew on each call.
SUNDER_API SunderStatus sunder_glass_dice_cracks(SunderGlass glass, SunderCrack* cracks, uint32_t capacity,
                                                 uint32_t* count);
/// One for each of sunder_glass_cracks(), or with `dice` for each of sunder_glass_dice_cracks().
SUNDER_API SunderStatus sunder_glass_crack_depths(SunderGlass glass, SunderFlag dice, SunderCrackDepth* depths,
                                                  uint32_t capacity, uint32_t* count);
/// As sunder_glass_shard_at(), for a pane with a surface.
SUNDER_API SunderStatus sunder_glass_shard_near(SunderGlass glass, SunderVec3 point, uint32_t* id);
/// The point of the pane, broken or not, that is nearest to another.
SUNDER_API SunderStatus sunder_glass_nearest(SunderGlass glass, SunderVec3 point, SunderGlassPlace* place);
/// As sunder_glass_break_remainder(), at any time.
SUNDER_API SunderStatus sunder_glass_remainder(SunderGlass glass, SunderFragments* fragments);

#ifdef __cplusplus
}
#endif
#endif
