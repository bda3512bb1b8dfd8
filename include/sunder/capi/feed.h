// The feed: what has changed in a world, for whoever draws it or mirrors its colliders. See sunder/world/feed.h.
#ifndef SUNDER_CAPI_FEED_H
#define SUNDER_CAPI_FEED_H

#include "sunder/capi/cable.h"
#include "sunder/capi/physics.h"
#include "sunder/capi/rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Names a mesh, an instance or a collider of one feed. The indices of each sort are small and dense, and none stands
/// for two things in one SunderChanges.
typedef struct SunderItemId {
    uint32_t index, generation;
} SunderItemId;

/// Whose an instance or a collider is.
typedef struct SunderFeedOwner {
    SunderObjectId object;
    uint64_t key;        ///< That of the object's def.
    uint64_t user_data;  ///< See sunder_feeds_set_user_data().
} SunderFeedOwner;

/// A mesh that is new, or has grown. It is announced once, however many instances share it.
typedef struct SunderFeedMesh {
    SunderItemId id;
    const SunderMesh* mesh;   ///< sunder_convert_mesh() takes it to your conventions. It may have no triangles.
    SunderSkeleton skeleton;  ///< With no bones for a rigid mesh.
    SunderSkin skin;
    SunderFlag added;
    uint32_t first_new_vertex;    ///< Of a merged wreck that has grown.
    uint32_t first_new_triangle;  ///< Likewise.
} SunderFeedMesh;

/// Something to draw that is new, or has another mesh or owner. The same SunderChanges has a move for it.
typedef struct SunderFeedInstance {
    SunderItemId id;
    SunderItemId mesh;
    SunderFeedOwner owner;
    const char* material;  ///< The name of what it is made of, or null. It lives as long as the world.
    uint32_t part;         ///< The piece, shard or strand, or SUNDER_NO_INDEX.
    SunderFlag added;
    SunderFlag detail;  ///< Decals or cracks, which lie on the instance before it in the list.
} SunderFeedInstance;

/// Where to draw an instance: between the last two steps.
typedef struct SunderInstanceMove {
    SunderItemId id;
    SunderTransform transform;
    const SunderTransform* joints;  ///< The local pose of a skinned mesh's skeleton.
    uint32_t joints_count;
} SunderInstanceMove;

typedef struct SunderColliderShape {
    SunderShape shape;
    uint64_t geometry;  ///< The same for shapes that differ only in pose, for as long as any collider has one.
    uint32_t part;      ///< The piece or bone, or SUNDER_NO_INDEX for that of the collider.
} SunderColliderShape;

/// A body that is new, or has other shapes or settings. The same SunderChanges has a move for it.
typedef struct SunderFeedCollider {
    SunderItemId id;
    SunderBodyId body;
    SunderFeedOwner owner;
    SunderCollisionProfile collision;
    const char* material;
    const SunderColliderShape* shapes;  ///< Null if it has the shapes that it had.
    const uint8_t* modes;               ///< A SunderCollisionMode for each shape. A piece that has left a wall is off.
    const uint32_t* switched;           ///< Those of its old shapes whose modes are new.
    uint32_t shapes_count, modes_count, switched_count;
    uint32_t part;
    SunderMotion motion;  ///< Mirror a fixed one as static, and the others as kinematic.
    SunderFlag added;
} SunderFeedCollider;

/// Where a collider is after the last step.
typedef struct SunderColliderMove {
    SunderItemId id;
    SunderPose pose;
} SunderColliderMove;

/// All that has changed since a feed was last read, or the first time all there is. Its arrays, and all that they point
/// to, are Sunder's. They are valid until that feed is read again or closed, or the world is destroyed.
typedef struct SunderChanges {
    const SunderFeedMesh* meshes;
    const SunderFeedInstance* instances;
    const SunderInstanceMove* moves;
    const SunderItemId* removed_instances;
    const SunderItemId* removed_meshes;
    const SunderFeedCollider* colliders;
    const SunderColliderMove* collider_moves;
    const SunderItemId* removed_colliders;
    uint32_t meshes_count, instances_count, moves_count, removed_instances_count, removed_meshes_count;
    uint32_t colliders_count, collider_moves_count, removed_colliders_count;
} SunderChanges;

/// Reads the world's own feed, which has the default def.
SUNDER_API SunderStatus sunder_world_changes(SunderWorld world, SunderChanges* changes);

/// How a destructible is drawn. See WreckStyle in sunder/world/feed.h.
typedef uint32_t SunderWreckStyle;
enum { SUNDER_WRECKS_PIECES, SUNDER_WRECKS_MERGED, SUNDER_WRECKS_ALWAYS_PIECES };

typedef struct SunderFeedDef {
    uint32_t struct_size;
    SunderFlag instances;  ///< With their meshes. A server has none.
    SunderWreckStyle wrecks;
    float crack_width;   ///< Of the ribbons that show cracks in glass. Zero draws none.
    uint64_t colliders;  ///< A bit for each channel whose bodies are colliders.
} SunderFeedDef;
SUNDER_API SunderStatus sunder_feed_def_init(SunderFeedDef* def, uint32_t struct_size);

typedef struct SunderFeedId {
    uint32_t index, generation;
} SunderFeedId;

/// For another reader, or other settings. Its first changes are the whole state of the world.
SUNDER_API SunderStatus sunder_feeds_open(SunderWorld world, const SunderFeedDef* def, SunderFeedId* feed);
SUNDER_API SunderStatus sunder_feeds_close(SunderWorld world, SunderFeedId feed);
SUNDER_API SunderStatus sunder_feeds_read(SunderWorld world, SunderFeedId feed, SunderChanges* changes);

/// How an object is drawn, where it has no say itself.
typedef struct SunderLook {
    uint32_t struct_size;
    const SunderMesh* mesh;     ///< For a plain body, which is not drawn without one. Its scale does not apply.
    const SunderTubeDef* tube;  ///< For a cable.
} SunderLook;
SUNDER_API SunderStatus sunder_look_init(SunderLook* def, uint32_t struct_size);

SUNDER_API SunderStatus sunder_feeds_set_look(SunderWorld world, SunderObjectId object, const SunderLook* look);
/// Any number or pointer, to be handed back with the object's instances and colliders. It is in no save.
SUNDER_API SunderStatus sunder_feeds_set_user_data(SunderWorld world, SunderObjectId object, uint64_t user_data);

#ifdef __cplusplus
}
#endif
#endif
