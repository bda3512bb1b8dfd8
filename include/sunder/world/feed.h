// The feed: what has changed in a world, for whoever draws it or mirrors its colliders. See docs/feed.md.
//
//     const Changes changes = world.changes();
//     for (const FeedMesh& mesh : changes.meshes) upload(mesh.id, *mesh.mesh);
//     for (const FeedInstance& instance : changes.instances) nodes[instance.id].mesh = instance.mesh;
//     for (const InstanceMove& move : changes.moves) nodes[move.id].place(move.transform, move.joints);
//     for (const InstanceId id : changes.removed_instances) nodes.erase(id);
//     for (const MeshId id : changes.removed_meshes) unload(id);
#pragma once

#include "sunder/cable/tube.h"
#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"
#include "sunder/physics/body.h"
#include "sunder/rig/skin.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace sunder {

class FeedHub;

using FeedId = Id<struct FeedIdTag>;

// These belong to one feed. Their indices are small and dense, and none stands for two things in one Changes.
using MeshId = Id<struct MeshIdTag>;
using InstanceId = Id<struct InstanceIdTag>;
using ColliderId = Id<struct ColliderIdTag>;

/// Whose an instance or a collider is.
struct FeedOwner {
    ObjectId object;
    std::uint64_t key = 0;        ///< That of the object's def.
    std::uint64_t user_data = 0;  ///< See Feeds::set_user_data().
    bool operator==(const FeedOwner&) const = default;
};

/// A mesh that is new, or has grown. It is announced once, however many instances share it.
struct FeedMesh {
    MeshId id;
    bool added = true;
    /// It has no triangles where only the joints matter, as for a chain on a character's own skin.
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Palette> palette;  ///< Null if its object was given none.
    std::shared_ptr<const Rig> rig;          ///< The joints and weights of a skinned mesh. Null for a rigid one.
    /// A merged wreck's mesh and rig grow in place as its pieces are cut. What lies before these is as it was.
    std::uint32_t first_new_vertex = 0;
    std::uint32_t first_new_triangle = 0;
};

/// Something to draw that is new, or has another mesh or owner. The same Changes has a move for it.
struct FeedInstance {
    InstanceId id;
    bool added = true;
    MeshId mesh;
    FeedOwner owner;
    /// The piece, shard or strand. None for a whole object, a merged wreck, or the glass that a pane still holds.
    std::uint32_t part = no_index;
    bool detail = false;                 ///< Decals or cracks, which lie on the instance before it in the list.
    const Material* material = nullptr;  ///< What it is made of, if it has bodies. It lives as long as the world.
    bool operator==(const FeedInstance&) const = default;
};

/// Where to draw an instance: between the last two steps, by World::blend().
struct InstanceMove {
    InstanceId id;
    Transform transform;  ///< Debris shrinks as it fades.
    /// The local pose of a skinned mesh's skeleton, as skinning_matrices() takes it. Empty for a rigid mesh.
    std::span<const Transform> joints;
};

/// A body that is new, or has other shapes or settings. The same Changes has a move for it.
struct FeedCollider {
    ColliderId id;
    bool added = true;
    BodyId body;
    FeedOwner owner;
    std::uint32_t part = no_index;  ///< The piece, shard or bone of those shapes that name none themselves.
    Motion motion = Motion::fixed;  ///< In Sunder. Mirror a fixed one as static, and the others as kinematic.
    CollisionProfile collision;
    const Material* material = nullptr;
    /// Its shapes are `setup.def().simple`, with any scale applied. Colliders share setups, and setups share shapes.
    BodySetup setup;
    bool new_setup = true;  ///< If not, only the last three fields need be looked at to bring its shapes up to date.
    std::span<const CollisionMode> modes;     ///< Of each shape. A piece that has left a wall is `off` in it.
    std::span<const std::uint32_t> switched;  ///< The shapes of an old setup whose modes are new.
};

/// Where a collider is after the last step. It is not blended.
struct ColliderMove {
    ColliderId id;
    Pose pose;
};

/// All that has changed since a feed was last read, or the first time all there is. Each thing is in a list once at
/// most. It is valid until that feed is read again or closed.
struct Changes {
    std::span<const FeedMesh> meshes;
    std::span<const FeedInstance> instances;
    std::span<const InstanceMove> moves;
    std::span<const InstanceId> removed_instances;
    std::span<const MeshId> removed_meshes;  ///< No instance has them any more.

    std::span<const FeedCollider> colliders;
    std::span<const ColliderMove> collider_moves;
    std::span<const ColliderId> removed_colliders;
};

/// How a destructible is drawn.
enum class WreckStyle : std::uint8_t {
    pieces,  ///< As its original mesh until it breaks, and then as an instance for each piece.
    /// Likewise, but then as one skinned mesh whose joints are its pieces, with a scale of zero for those that are
    /// gone. All the wrecks of an asset share it, and it is announced while they are still whole. The parts of later
    /// cuts are appended to a second mesh, which is the wreck's own. A mesh holds up to 65,536 pieces.
    merged,
    always_pieces,  ///< Piece by piece, even while it is whole: for tools.
};

struct FeedDef {
    bool instances = true;  ///< With their meshes. A server has none, whatever this says.
    WreckStyle wrecks = WreckStyle::pieces;
    /// Metres. A shard's edge cannot be seen from straight ahead, so cracks are drawn as ribbons. Zero draws none.
    float crack_width = 0.0015F;
    /// The bodies on these channels are colliders, unless they are cosmetic, block nothing, or are proxies. Bones are
    /// left out by default, as a host's character would run into its own.
    ChannelMask colliders = ~mask_of(Channel::ragdoll);
};

/// How an object is drawn, where it has no say itself.
struct Look {
    /// For a plain body, which is not drawn without one. It is in the body's space, and its scale does not apply.
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Palette> palette;  ///< In place of that of the object's asset, or of Sunder's own.
    std::optional<TubeDef> tube;             ///< For a cable. By default it has eight sides, and the cable's width.
};

/// Each feed keeps its own place, so any number of readers may follow one world. One that is not read does not grow.
/// Feeds, looks and user data belong to this machine: they are in no save, and go when their object does.
class Feeds {
public:
    explicit Feeds(FeedHub& hub) : hub_(hub) {}

    /// Its first changes are the whole state of the world.
    Result<FeedId> open(const FeedDef& def = {});
    Status close(FeedId feed);
    /// The null id is the feed of World::changes().
    Result<Changes> read(FeedId feed);

    Status set_look(ObjectId object, const Look& look);
    /// Any number or pointer, to be handed back with the object's instances and colliders.
    Status set_user_data(ObjectId object, std::uint64_t user_data);

private:
    FeedHub& hub_;
};

}  // namespace sunder
