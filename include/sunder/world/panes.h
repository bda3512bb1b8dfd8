// Live panes of glass. A pane is one static body until it is struck, and it breaks within the call that strikes it.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/glass/glass.h"
#include "sunder/mesh/material.h"
#include "sunder/physics/body.h"
#include "sunder/physics/query.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace sunder {

class PaneSystem;

/// The bodies that loose shards become. They count towards the world's DebrisBudget.
struct ShardDef {
    /// Shards heap up, unless more of them are awake than DebrisBudget::crowd. If they ignore `Channel::debris` they
    /// always pass through each other and lie flat, which costs several times less.
    CollisionProfile collision = profiles::debris;
    float linear_damping = 0.1F;   ///< 1/s.
    float angular_damping = 0.4F;  ///< 1/s.
    float gravity_scale = 1;
    std::optional<float> mass;  ///< Of each shard, in place of its true one.
    float lifetime = infinity;  ///< Seconds from its release until it fades.

    /// A shard of at least this area, in m², breaks again if it lands hard enough.
    float rebreak_area = 0.04F;
    std::uint32_t rebreak_depth = 2;  ///< How many times over. Zero is never.

    /// Smaller shards cannot affect play: they push nothing, shots pass them, and they are not shared with replicas.
    float cosmetic_area = infinity;
};

struct PaneDef {
    GlassDef glass;
    Pose pose;
    /// Stretches the outline and the thickness before anything cracks, so cracks and dice are not stretched. Of a
    /// pane with a surface it stretches that, and leaves `glass.thickness` as it is.
    Vec3 scale{1};
    /// Its friction, restitution and solidity. The density is the GlassDef's. If left out, the built-in "glass".
    std::optional<Material> material;
    CollisionProfile collision = profiles::destructible;
    ShardDef shards;

    /// What the pane is set in: a body, or a piece or bone. It follows that from where `pose` puts it, and shatters
    /// when that is gone, is jolted, or is left too small to carry it. For a destructible, `mount_part` is by
    /// default the piece nearest to the pane's middle.
    ObjectId mount;
    std::uint32_t mount_part = no_index;
    std::uint64_t key = 0;  ///< See World::find().
};

/// A blow, in world space.
struct PaneHit {
    Vec3 point{0};                      ///< Moved to the nearest point of the pane.
    Vec3 direction{0};                  ///< The way the projectile travels. Zero is the pane's normal.
    float speed = 150;                  ///< In m/s.
    float mass = 0.008F;                ///< Of the projectile.
    float radius = 0.004F;              ///< Of the projectile.
    std::optional<std::uint32_t> seed;  ///< By default the world draws one.
};

/// One mesh to draw: a loose shard, or all the glass that is still held.
struct PanePiece {
    std::uint32_t shard = no_index;  ///< None for what is held. It is also the part in the body's tag and events.
    BodyId body;
    std::shared_ptr<const Mesh> mesh;  ///< Null on a server. What is held gets a new one whenever it changes.
    Transform transform;               ///< Blended as World::interpolated_pose() is. A fading shard shrinks.
};

class Panes {
public:
    explicit Panes(PaneSystem& system) : system_(system) {}

    /// Replaces the contents of `panes`.
    void list(std::vector<PaneId>& panes) const;

    /// Those that came with a destructible's asset, in order of ids. They go when it is removed.
    std::vector<PaneId> fitted_in(DestructibleId owner) const;
    /// The destructible that a pane came with, or null.
    DestructibleId owner(PaneId id) const;

    /// Its shards and cracks, at its scale. Null for a stale id. Valid until the world is changed.
    const Glass* glass(PaneId id) const;
    /// Takes the space of that Glass to the world's.
    Result<Pose> pose(PaneId id) const;
    /// The same, blended as World::interpolated_pose() is.
    Result<Pose> interpolated_pose(PaneId id) const;
    /// The body of the glass that is still held. Null once there is none.
    BodyId held_body(PaneId id) const;
    /// Null unless the shard is loose and has not been removed.
    BodyId body_of(PaneId id, std::uint32_t shard) const;
    /// Replaces the contents of `pieces`: what is held, then the shards in order.
    Status list_pieces(PaneId id, std::vector<PanePiece>& pieces) const;

    /// Moves what is held. A mounted pane follows its mount from there.
    Status move(PaneId id, const Pose& pose);

    // On a replica these do nothing.

    /// Says whether the blow touched any glass.
    Result<bool> hit(PaneId id, const PaneHit& hit);
    /// For what a ray or sweep found, if that was a pane. It gives the point, and the direction if `hit` has none.
    Result<bool> hit(const Hit& found, PaneHit hit = {});
    /// Cracks what is held and brings all of it down.
    Status shatter(PaneId id);
    /// Takes the frame away, so that what is held falls as it is.
    Status let_go(PaneId id);
    /// Makes the pane whole again, and deletes its shards.
    Status reset(PaneId id);
    /// The same, with the outline stretched to this width and height.
    Status resize(PaneId id, const Vec2& size);

private:
    PaneSystem& system_;
};

}  // namespace sunder
