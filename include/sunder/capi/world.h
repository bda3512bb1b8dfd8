// The world: its time, events, weapons, snapshots and replication. Everything is in world space.
#ifndef SUNDER_CAPI_WORLD_H
#define SUNDER_CAPI_WORLD_H

#include "sunder/capi/glass.h"
#include "sunder/capi/structure.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An id names one thing in one world, and never another. Every typed id has the same `bits` as its SunderObjectId,
/// so convert by copying those. An id of the wrong kind is stale.
SUNDER_HANDLE(SunderObjectId);
SUNDER_HANDLE(SunderBodyId);

/// The low eight bits of an id.
typedef uint32_t SunderObjectKind;
enum {
    SUNDER_OBJECT_NONE,
    SUNDER_OBJECT_BODY,
    SUNDER_OBJECT_DESTRUCTIBLE,
    SUNDER_OBJECT_PANE,
    SUNDER_OBJECT_CHARACTER,
    SUNDER_OBJECT_CHAIN,
    SUNDER_OBJECT_CABLE,
    SUNDER_OBJECT_LINK
};

/// A frame on a body, a piece or a bone, which follows it from body to body as things break.
typedef struct SunderAttachment {
    SunderObjectId object;  ///< With none, `frame` is fixed in the world.
    uint32_t part;          ///< The piece, shard or bone. With SUNDER_NO_INDEX, the piece or shard at `frame`.
    SunderPose frame;       ///< In the space of the bone, or else that which the object had while it was whole.
} SunderAttachment;

/// sunder_physics_add_channel() names up to 32 more.
typedef uint32_t SunderChannel;
enum {
    SUNDER_CHANNEL_WORLD_STATIC,
    SUNDER_CHANNEL_WORLD_DYNAMIC,
    SUNDER_CHANNEL_PHYSICS_BODY,
    SUNDER_CHANNEL_PAWN,
    SUNDER_CHANNEL_RAGDOLL,
    SUNDER_CHANNEL_DESTRUCTIBLE,
    SUNDER_CHANNEL_DEBRIS,
    SUNDER_CHANNEL_TRIGGER,
    SUNDER_CHANNEL_CABLE,
    SUNDER_CHANNEL_PROJECTILE,
    SUNDER_CHANNEL_VISIBILITY,
    SUNDER_CHANNEL_CAMERA,
    SUNDER_CHANNEL_FIRST_CUSTOM
};

typedef uint32_t SunderResponse;
enum { SUNDER_RESPONSE_IGNORE, SUNDER_RESPONSE_OVERLAP, SUNDER_RESPONSE_BLOCK };

/// One shape of one body that a query or shot found.
typedef struct SunderHit {
    SunderBodyId body;      ///< Null if nothing was found.
    SunderObjectId object;  ///< What the body belongs to.
    const char* material;   ///< Its name, which lives as long as the world.
    uint32_t part;          ///< The piece, shard or bone.
    uint32_t shape;
    SunderVec3 point;
    SunderVec3 normal;  ///< Out of the body.
    float distance;
    float depth;  ///< How far the query's shape is sunk in.
    SunderResponse response;
} SunderHit;

typedef uint32_t SunderNetworkRole;
enum { SUNDER_ROLE_AUTHORITY, SUNDER_ROLE_REPLICA };

typedef struct SunderPhysicsDef {
    uint32_t struct_size;
    SunderVec3 gravity;
    uint32_t max_bodies;
    uint32_t max_contacts;
    uint32_t iterations;  ///< Solver passes in a step.
} SunderPhysicsDef;
SUNDER_API SunderStatus sunder_physics_def_init(SunderPhysicsDef* def, uint32_t struct_size);

/// See sunder/world/settings.h for what each does.
typedef struct SunderWorldSettings {
    uint32_t struct_size;
    uint32_t fewest_pieces_to_bear_weight;
    uint32_t steps_between_strains;
    uint32_t steps_between_weighings;
    float least_load_share;
    float same_load_share;
    float ease_seconds;
    float farthest_eased;
    float calm_distance;
    uint32_t calm_steps;
    uint32_t joining_lumps;
    const SunderWreckSettings* wrecks;
    const SunderGlassSettings* glass;
    float least_cover_mass;
} SunderWorldSettings;
SUNDER_API SunderStatus sunder_world_settings_init(SunderWorldSettings* def, uint32_t struct_size);

typedef struct SunderWorldDef {
    uint32_t struct_size;
    float rate;  ///< Steps a second.
    uint64_t seed;
    const SunderPhysicsDef* physics;
    uint32_t max_steps;  ///< In one advance. Time beyond that is dropped.
    float solidity;      ///< Multiplies the contact speed that it takes to break anything.
    SunderFlag server;   ///< Build no render meshes. The simulation is the same.
    SunderNetworkRole role;
    const SunderWorldSettings* settings;
} SunderWorldDef;
SUNDER_API SunderStatus sunder_world_def_init(SunderWorldDef* def, uint32_t struct_size);

SUNDER_HANDLE(SunderWorld);
SUNDER_API SunderStatus sunder_world_destroy(SunderWorld handle);
SUNDER_API SunderStatus sunder_world_create(SunderContext context, const SunderWorldDef* def, SunderWorld* world);
SUNDER_API SunderStatus sunder_world_contains(SunderWorld world, SunderObjectId object, SunderFlag* contained);
/// A def's `key` is a number that the game chooses, and that names the object in saves, records and the feed. Zero is
/// none, and no two objects have the same at one time. These give the null id and zero if there is none.
SUNDER_API SunderStatus sunder_world_find(SunderWorld world, uint64_t key, SunderObjectId* object);
SUNDER_API SunderStatus sunder_world_key_of(SunderWorld world, SunderObjectId object, uint64_t* key);
/// With all its pieces. What was attached to it lets go.
SUNDER_API SunderStatus sunder_world_remove(SunderWorld world, SunderObjectId object);
/// Where an attachment is now. SUNDER_STALE_ID once what it was attached to is gone.
SUNDER_API SunderStatus sunder_world_locate(SunderWorld world, const SunderAttachment* attachment, SunderPose* pose);

// Time

/// One step of 1 / rate seconds.
SUNDER_API SunderStatus sunder_world_step(SunderWorld world);
/// Takes the steps that are due after a frame of any length.
SUNDER_API SunderStatus sunder_world_advance(SunderWorld world, double frame_seconds, uint32_t* steps);
/// How far time has run past the last step, from zero to one.
SUNDER_API SunderStatus sunder_world_blend(SunderWorld world, float* blend);
/// For a host that takes steps by its own clock, and draws between them.
SUNDER_API SunderStatus sunder_world_set_blend(SunderWorld world, float blend);
SUNDER_API SunderStatus sunder_world_step_count(SunderWorld world, uint64_t* steps);
SUNDER_API SunderStatus sunder_world_time(SunderWorld world, double* seconds);
/// Where to draw each of these bodies: between its last two poses.
SUNDER_API SunderStatus sunder_world_interpolated_poses(SunderWorld world, const SunderBodyId* bodies,
                                                        uint32_t bodies_count, SunderPose* poses, uint32_t capacity,
                                                        uint32_t* count);

/// See sunder/world/events.h. Later versions may add types: pass over those that you do not know.
typedef uint32_t SunderEventType;
enum {
    SUNDER_EVENT_HIT,
    SUNDER_EVENT_OVERLAP_BEGIN,
    SUNDER_EVENT_OVERLAP_END,
    SUNDER_EVENT_BROKE,
    SUNDER_EVENT_CREATED,
    SUNDER_EVENT_CHANGED,
    SUNDER_EVENT_REMOVED,
    SUNDER_EVENT_DUST,
    SUNDER_EVENT_FROZEN,
    SUNDER_EVENT_JOINT_BROKE,
    SUNDER_EVENT_DETACHED,
    SUNDER_EVENT_CAUGHT,
    SUNDER_EVENT_OBSTRUCTED,
    SUNDER_EVENT_WARNING
};

typedef struct SunderEvent {
    SunderEventType type;
    uint32_t part;  ///< The piece, shard or bone of `object`.
    SunderObjectId object;
    SunderObjectId other;
    SunderBodyId body;     ///< The body of `object` that it concerns.
    const char* material;  ///< Its name, or null. It lives as long as the world.
    const char* message;   ///< Of a warning, or null. Valid until the next step.
    double time;
    uint32_t other_part;
    SunderVec3 point;
    SunderVec3 normal;     ///< Out of `object`.
    SunderVec3 velocity;   ///< Of what came loose.
    float speed, impulse;  ///< Of the impact.
    float size, mass;      ///< Of what came loose.
    uint32_t count;        ///< Pieces or shards.
    uint32_t depth;        ///< How many times they had been broken before.
    SunderAabb bounds;
} SunderEvent;

/// Those of the last step or advance, after those of the calls that came before it.
SUNDER_API SunderStatus sunder_world_events(SunderWorld world, SunderEvent* events, uint32_t capacity, uint32_t* count);

// Damage

/// A projectile that arrives at once. It goes on, slowed, through what it breaks.
typedef struct SunderShotDef {
    uint32_t struct_size;
    SunderVec3 from;
    SunderVec3 direction;
    float speed, mass, range;
    SunderObjectId shooter;  ///< It passes through this.
    SunderChannel channel;
    double damage;  ///< Multiplies what it breaks out of destructibles.
} SunderShotDef;
SUNDER_API SunderStatus sunder_shot_def_init(SunderShotDef* def, uint32_t struct_size);

typedef struct SunderShotHit {
    SunderHit hit;
    float speed;       ///< As it arrived.
    float exit_speed;  ///< Zero where it stopped.
} SunderShotHit;

/// Breaks what is within the radius, and throws it outward.
typedef struct SunderBlastDef {
    uint32_t struct_size;
    SunderVec3 center;
    float radius;
    float speed;    ///< At the centre.
    float falloff;  ///< The speed is that times (1 - distance / radius) to this power.
    float charge;   ///< Kilograms of TNT. Above zero, it takes the place of the three before it.
} SunderBlastDef;
SUNDER_API SunderStatus sunder_blast_def_init(SunderBlastDef* def, uint32_t struct_size);

/// Every call fires, whatever room there is for what it struck.
SUNDER_API SunderStatus sunder_world_shoot(SunderWorld world, const SunderShotDef* shot, SunderShotHit* hits,
                                           uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_world_explode(SunderWorld world, const SunderBlastDef* blast);
/// Deletes every piece and shard that reaches into a box.
SUNDER_API SunderStatus sunder_world_remove_pieces(SunderWorld world, const SunderAabb* box);

// Large worlds

/// Moves the origin to `offset`, which is taken from every position. Nothing wakes.
SUNDER_API SunderStatus sunder_world_shift_origin(SunderWorld world, SunderVec3 offset);
/// The sum of all those offsets.
SUNDER_API SunderStatus sunder_world_origin(SunderWorld world, SunderDVec3* origin);

// State

typedef struct SunderSaveDef {
    uint32_t struct_size;
    SunderFlag lasting;  ///< Put in a copy of each asset, so that it opens when a model is fractured in another way.
} SunderSaveDef;
SUNDER_API SunderStatus sunder_save_def_init(SunderSaveDef* def, uint32_t struct_size);

/// Covers every pose and velocity and all damage.
SUNDER_API SunderStatus sunder_world_hash(SunderWorld world, uint64_t* hash);
/// The whole world, but for its settings, its characters' assets and its render materials.
SUNDER_API SunderStatus sunder_world_snapshot(SunderWorld world, uint8_t* bytes, uint32_t capacity, uint32_t* count);
SUNDER_API SunderStatus sunder_world_snapshot_with(SunderWorld world, const SunderSaveDef* def, uint8_t* bytes,
                                                   uint32_t capacity, uint32_t* count);
/// Each asset of the snapshot, or another fracture of its model, must have been added to this world at some time, and
/// still be alive.
SUNDER_API SunderStatus sunder_world_restore(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count);

typedef uint32_t SunderOverlay;
enum { SUNDER_OVERLAY_COLLISION, SUNDER_OVERLAY_BONDS, SUNDER_OVERLAY_STRESS };

typedef struct SunderLine {
    SunderVec3 from, to;
    SunderVec4 color;
} SunderLine;

SUNDER_API SunderStatus sunder_world_overlay_lines(SunderWorld world, SunderOverlay overlay, SunderLine* lines,
                                                   uint32_t capacity, uint32_t* count);

// Replication and saved games: see sunder/world/replication.h. Objects go by the `key` of their defs.

/// Runs of bytes to send. Immutable.
SUNDER_HANDLE(SunderPackets);
SUNDER_API SunderStatus sunder_packets_destroy(SunderPackets handle);
SUNDER_API SunderStatus sunder_packets_count(SunderPackets packets, uint32_t* packet_count);
SUNDER_API SunderStatus sunder_packets_read(SunderPackets packets, uint32_t packet, uint8_t* bytes, uint32_t capacity,
                                            uint32_t* count);

/// How many records this world has made, or has received with none missing.
SUNDER_API SunderStatus sunder_replication_record_count(SunderWorld world, uint64_t* records);
/// The records from number `first` on. Each must reach every replica at least once, in any order.
SUNDER_API SunderStatus sunder_replication_records(SunderWorld world, uint64_t first, SunderPackets* records);
/// The poses of the large lumps that have moved since the step count was `since`. They may be lost or reordered.
SUNDER_API SunderStatus sunder_replication_poses(SunderWorld world, uint64_t since, SunderPackets* poses);
/// All damage so far: for a late joiner, or a saved game.
SUNDER_API SunderStatus sunder_replication_damage_state(SunderWorld world, uint8_t* bytes, uint32_t capacity,
                                                        uint32_t* count);
SUNDER_API SunderStatus sunder_replication_apply_record(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count);
/// How many records have come ahead of a missing one.
SUNDER_API SunderStatus sunder_replication_waiting_count(SunderWorld world, uint64_t* records);
SUNDER_API SunderStatus sunder_replication_apply_poses(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count);
/// Jumps to a damage state.
SUNDER_API SunderStatus sunder_replication_catch_up(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count);
SUNDER_API SunderStatus sunder_replication_damage_state_with(SunderWorld world, const SunderSaveDef* def,
                                                             uint8_t* bytes, uint32_t capacity, uint32_t* count);
/// As sunder_replication_catch_up(), but each step takes only a few objects.
SUNDER_API SunderStatus sunder_replication_join(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count);
/// How many objects it has yet to load.
SUNDER_API SunderStatus sunder_replication_joining_count(SunderWorld world, uint64_t* objects);

/// The damage of one destructible, pane, cable or link. Take it before the object is removed.
SUNDER_API SunderStatus sunder_replication_damage_of(SunderWorld world, SunderObjectId object, const SunderSaveDef* def,
                                                     uint8_t* bytes, uint32_t capacity, uint32_t* count);
/// Gives that to the object that has been added in its place.
SUNDER_API SunderStatus sunder_replication_load_damage(SunderWorld world, SunderObjectId object, const uint8_t* bytes,
                                                       uint32_t bytes_count);
/// Drops the damage that is waiting for a key that no object has.
SUNDER_API SunderStatus sunder_replication_forget(SunderWorld world, uint64_t key);

typedef struct SunderOutboxDef {
    uint32_t struct_size;
    SunderVec3 place;           ///< Where the player is. Large, near lumps go first.
    float radius;               ///< The poses of lumps that are further off wait.
    uint32_t bytes_per_second;  ///< Of records and poses together.
} SunderOutboxDef;
SUNDER_API SunderStatus sunder_outbox_def_init(SunderOutboxDef* def, uint32_t struct_size);

/// What an authority has sent to one replica.
SUNDER_HANDLE(SunderOutbox);
SUNDER_API SunderStatus sunder_outbox_destroy(SunderOutbox handle);
SUNDER_API SunderStatus sunder_outbox_create(SunderContext context, const SunderOutboxDef* def, SunderOutbox* outbox);
SUNDER_API SunderStatus sunder_outbox_set_def(SunderOutbox outbox, const SunderOutboxDef* def);
SUNDER_API SunderStatus sunder_outbox_resend_from(SunderOutbox outbox, uint64_t record);
/// Those of the last sunder_replication_send(). Each must arrive at least once.
SUNDER_API SunderStatus sunder_outbox_records(SunderOutbox outbox, SunderPackets* records);
/// Those of the last sunder_replication_send(). They may be lost.
SUNDER_API SunderStatus sunder_outbox_poses(SunderOutbox outbox, SunderPackets* poses);
/// Fills the outbox with what its replica needs most, within its budget. Call it about ten times a second.
SUNDER_API SunderStatus sunder_replication_send(SunderWorld world, SunderOutbox outbox);
/// One packet: a damage state for a replica that joins now. Sending goes on from there.
SUNDER_API SunderStatus sunder_replication_welcome(SunderWorld world, SunderOutbox outbox, SunderPackets* damage_state);

#ifdef __cplusplus
}
#endif
#endif
