// Things that stand, crumble and collapse. What a call breaks has its bodies when the call returns.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/asset/wreck.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/physics/body.h"
#include "sunder/structure/structure.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

class DestructibleSystem;

/// What sets pieces in motion.
struct Activation {
    bool by_contact = true;
    bool by_damage = true;  ///< Shots, blasts, hitboxes and blades.
    /// If not, what loses its path to an anchor stays where it is until it is struck or activated itself.
    bool by_lost_connection = true;
    bool by_call = true;

    /// For stopped time: loose lumps hang in the air and can be pushed, until they pass one of these.
    bool floating = false;
    float speed = infinity;   ///< m/s.
    float offset = infinity;  ///< Metres from where they came loose.
};

/// Sizes are the side of a cube of the same volume, in metres.
struct DestructibleDef {
    AssetPtr asset;
    Pose pose;
    Vec3 velocity{0};  ///< Of an object with no anchors.
    Vec3 angular_velocity{0};

    /// In the asset's space. A piece that reaches into one never yields. With no anchors or foundations the
    /// object is dynamic.
    std::vector<Aabb> anchors;
    bool stress = false;  ///< Its own weight loads it too. What lies on it, hangs from it or pushes it always does.
    float solidity = 1;   ///< Multiplies that of its materials.
    Activation activation;
    Refracture refracture;

    CollapseDef collapse;
    bool collapse_at_start = false;
    float collapse_below = 0;  ///< The integrity, in percent, under which the collapse starts.

    /// Smaller lumps become `dust` events and particles in the feed, and get no bodies. If left out: a thousandth of
    /// the mean piece's volume, and in a crowd some larger chips too, up to half a percent of the object.
    std::optional<float> least_size;
    /// Smaller lumps cannot affect play: they push nothing, use `debris_collision`, and are not shared with replicas.
    float cosmetic_size = 0;
    CollisionProfile collision = profiles::destructible;
    CollisionProfile debris_collision = profiles::debris;
    std::uint64_t key = 0;  ///< See World::find().

    /// In the asset's space. A piece that reaches into one is bonded to the ground, and can be broken off it.
    std::vector<Aabb> foundations;
    float shot_damage = 1;              ///< Multiplies ShotDef::damage.
    bool refracture_by_contact = true;  ///< If not, only shots, blasts and damage calls shatter a piece again.
};

/// Damage at one point of one piece. In world space.
struct DamageDef {
    std::uint32_t piece = no_index;  ///< If left out, the nearest to `point`.
    Vec3 point{0};
    float amount = 1000;  ///< Joules. A piece comes loose at its kinetic energy at its solidity.
    float radius = infinity;
    Vec3 impulse{0};  ///< N s, shared by what comes loose.
};

/// A swing of a weapon, or a kick. In world space.
struct HitboxDef {
    Shape shape;          ///< A sphere, box, capsule or hull, with its pose.
    float amount = 1000;  ///< Joules for each object, shared by the pieces that it overlaps.
    Vec3 impulse{0};      ///< N s for each object.
    ObjectId source;      ///< Named in the events, and spared.
};

/// A cut of one piece that is worked out off the main thread. In world space, as the object stands when it is asked.
struct CutRequest {
    std::uint32_t piece = no_index;  ///< If left out, the nearest to `point`.
    Vec3 point{0};
    Vec3 normal{0};           ///< Of a plane to slice along. With zero, the piece is shattered round `point`.
    std::uint32_t parts = 8;  ///< Of a shattering: from 2 to 1,000.
    std::uint32_t seed = 0;
};

/// Pieces that move as one body. The body's space is the asset's.
struct LumpInfo {
    BodyId body;
    bool standing = false;  ///< It is the static body of all that has not come loose.
    std::vector<std::uint32_t> pieces;
};

class Destructibles {
public:
    explicit Destructibles(DestructibleSystem& system) : system_(system) {}

    /// Replaces the contents of `objects`.
    void list(std::vector<DestructibleId>& objects) const;

    /// Its pieces, bonds, islands, integrity and stress. Null for a stale id. Valid until the world is changed.
    const Wreck* wreck(DestructibleId id) const;
    /// The one body of an object that is still whole, whose asset's original mesh is then all there is to draw.
    /// Null once it has lost or parted with a piece.
    BodyId whole_body(DestructibleId id) const;
    /// The body that carries a piece. Null if the piece is gone.
    BodyId body_of(DestructibleId id, std::uint32_t piece) const;
    Result<std::vector<LumpInfo>> lumps(DestructibleId id) const;
    /// For each piece, what takes the asset's space to the world's, blended as World::interpolated_pose() is. The
    /// scale is zero for a piece that is gone, and shrinks a lump that is fading. It replaces the contents.
    Status piece_transforms(DestructibleId id, std::vector<Transform>& transforms) const;
    /// The percentage of its volume that is still attached.
    Result<float> integrity(DestructibleId id) const;

    /// Changes nothing: give the job a thread, and apply() it at the step you choose. See sunder/asset/cut_job.h.
    Result<CutJob> cut_later(DestructibleId id, const CutRequest& request) const;

    // On a replica these do nothing.

    Status damage(DestructibleId id, const DamageDef& damage);
    /// Gives the number of objects that it struck.
    Result<std::uint32_t> strike(const HitboxDef& hitbox);
    /// `blade` is in world space. The two sides are pushed apart at `speed`.
    Status slice(DestructibleId id, const Blade& blade, float speed = 0);
    /// Waits for the job if it must, and puts the subpieces in the piece's place. They hold on to its neighbours but
    /// not to each other, and those that come loose fly apart at up to `speed`. Gives their number.
    Result<std::uint32_t> apply(DestructibleId id, const CutJob& job, float speed = 0);
    /// With the object's own CollapseDef, if none is given.
    Status collapse(DestructibleId id, const std::optional<CollapseDef>& def = {});

    /// Breaks a piece out and lets it fall, even an anchor.
    Status activate(DestructibleId id, std::uint32_t piece);
    /// Lets fall every lump that is floating, or that has lost its connection and waits.
    Status activate(DestructibleId id);
    /// These two are made in runs, so the bodies follow at the next step, or at the next hit on the object.
    Status remove_piece(DestructibleId id, std::uint32_t piece);
    Status break_bond(DestructibleId id, std::uint32_t bond);

private:
    DestructibleSystem& system_;
};

}  // namespace sunder
