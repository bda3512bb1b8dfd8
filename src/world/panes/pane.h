// One live pane: its glass, and the bodies that stand for it.
#pragma once

#include "glass/glass_damage.h"
#include "glass/held_portions.h"
#include "glass/plate.h"
#include "sunder/world/panes.h"
#include "world/hits/release.h"
#include "world/loads/load_bearer.h"
#include "world/panes/pane_collider.h"

#include <memory>
#include <optional>
#include <vector>

namespace sunder {

class Pane {
public:
    /// For a pane that is about to be read from an archive.
    Pane() = default;
    /// It has no body until start().
    static Result<Pane> create(WorldCore& core, const PaneDef& def);
    /// `fitted` says that it comes with the destructible that it is mounted on.
    Status start(PaneId id, bool fitted);
    void remove_bodies();

    const Glass& glass() const { return *glass_; }
    const PaneDef& def() const { return def_; }
    const Pose& pose() const { return def_.pose; }
    DestructibleId owner() const { return fitted_ ? def_.mount.as<DestructibleId>() : DestructibleId(); }
    Pose drawn_pose() const;
    std::uint64_t fingerprint() const { return fingerprint_; }
    BodyId held_body() const { return body_; }
    BodyId body_of(std::uint32_t shard) const { return shard < shards_.size() ? shards_[shard].body : BodyId(); }
    /// Null unless the shard has a body.
    const std::shared_ptr<const Mesh>& mesh_of(std::uint32_t shard) const { return shards_[shard].mesh; }
    /// These two make the meshes of what is held, if it has changed.
    HeldPortions& held_portions();
    void list_pieces(std::vector<PanePiece>& pieces);
    std::vector<std::uint32_t> shared_lumps() const;
    Attachment& mount() { return mount_; }
    Attachment home() const { return mount_.object ? mount_ : Attachment{.frame = def_.pose}; }
    void shift_origin(const Vec3& offset) { def_.pose.position -= offset; }
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const;

    // Changes: pane.cpp

    struct Outcome {
        bool touched = false;
        float impulse = 0;
    };
    /// Changes the glass and its bodies and reports it. `cause` is for the events.
    Result<Outcome> apply(const GlassDamage& change, ObjectId cause = {});
    /// As apply(), and keeps a record of it. Does nothing on a replica.
    Result<Outcome> decide(GlassDamage change, ObjectId cause = {});

    // Damage: pane_damage.cpp

    Result<Outcome> hit(const PaneHit& hit, ObjectId cause = {});
    Status shatter();
    float on_shot(const ShotImpact& shot);
    void on_contact(const Contact& contact);
    void add_cover(const BlastDef& blast, BlastCover& cover) const;
    /// Says whether it cracks the glass. `coarseness` is as in GlassDamage.
    bool on_blast(const BlastDef& blast, const BlastCover& cover, std::uint8_t coarseness);
    void remove_pieces(const Aabb& box);
    void discard(std::uint32_t shard);

    // Force: pane_loads.cpp

    std::optional<LoadQuery> load_query(BodyId body) const;
    void on_loads(std::span<const Load> loads);
    std::optional<float> on_press(const Press& press);

    // Mounts: pane_mount.cpp

    Status move(const Pose& pose);
    void follow_mount();

    // Time: pane_shards.cpp

    /// Whether advance_shards() or follow_mount() has anything to do.
    bool needs_steps() const { return !timed_.empty() || (mount_.object && body_); }
    void advance_shards();

    // State: pane_transfer.cpp

    void hash(Hasher& hasher) const;
    void transfer(Archive& archive, WorldCore& core);
    void write_damage(Archive& archive);
    /// The loader is for this pane, wherever it has been moved to by then.
    Result<std::function<void(Pane&)>> read_damage(Archive& archive) const;

private:
    struct LooseShard {
        BodyId body;
        std::shared_ptr<const Mesh> mesh;
        Aabb bounds;       ///< In its own space.
        Vec3 velocity{0};  ///< At its release, in the world.
        Vec3 spin{0};
        std::uint64_t release_step = 0;
        std::uint32_t depth = 0;  ///< How often it has broken since it left the pane.
        bool waiting = false;     ///< For its release, where it lay in the pane. Only queries meet it.
    };

    /// Where some glass is, and how it moves, as shards come away from it.
    struct Source {
        Pose pose;  ///< From the pane's space to the world's.
        BodyState motion;
        std::uint32_t depth = 0;
    };

    Physics& physics() const { return core_->physics(); }
    template <class Outcome>
    bool check(const Outcome& outcome) const {
        return core_->check(outcome, id_);
    }
    BodyTag tag(std::uint32_t shard) const { return {ObjectId(id_).packed(), shard}; }
    bool is_cosmetic(std::uint32_t shard) const { return glass_->shards()[shard].area < def_.shards.cosmetic_area; }
    /// A point of the world, as a hit on glass whose space `space` places. A flat pane has no use for its depth.
    GlassHit aimed(GlassHit hit, const Pose& space, const Vec3& point) const;
    /// Null for an empty mesh.
    static std::shared_ptr<const Mesh> keep(Mesh mesh);

    Result<Glass> make_glass(const Vec3& scale) const;
    bool rebuild();
    /// Takes the place of the glass, and of all its shards.
    Status replace(Glass glass, const Vec3& scale);
    void take_glass(Glass glass);
    /// A null setup removes the body.
    Status set_held(const BodySetup& setup);
    /// For new glass, which must have something to collide with if it holds anything.
    Status hold_glass();
    std::optional<Source> source_of(const GlassDamage& change) const;
    void report(const GlassBreak& result, const GlassDamage& change, const Source& source, ObjectId cause) const;
    Event event_about(EventType type, std::uint32_t shard) const;

    void add_shards(GlassBreak& result, const Source& source);
    std::optional<BodyDef> shard_body(ReleasedShard& shard, const Source& source);
    void clear_pane(std::uint32_t shard);
    void release(std::uint32_t shard);
    bool advance(std::uint32_t shard);
    void remove_shards(std::span<const std::uint32_t> shards, bool reported);

    void on_body(const Contact& contact);
    void on_landing(const Contact& contact);
    /// In the pane's space. Nothing if the glass withstands it.
    std::optional<BlastDef> felt(const BlastDef& blast) const;
    /// False if no glass gave way.
    bool yield(const PlateSpan& plate, float overload, const Aabb& hole, GlassHit hit, ObjectId cause);
    std::optional<Pose> shard_space(std::uint32_t shard) const;

    Status take_mount();
    void place_on_mount();
    BodyState mount_motion() const;
    void take_carrier(BodyId carrier);
    bool is_mount_failing(const Vec3& velocity) const;

    WorldCore* core_ = nullptr;
    PaneId id_;
    PaneDef def_;  ///< With its present pose and scale, and with a material.
    Vec3 first_scale_{1};
    std::uint64_t fingerprint_ = 0;
    bool fitted_ = false;
    std::optional<Glass> glass_;
    HeldPortions portions_;
    HeldCollider collider_;

    BodyId body_;                       ///< Of what is held.
    std::vector<LooseShard> shards_;    ///< By id. One that is not in the world has no body.
    std::vector<std::uint32_t> timed_;  ///< The shards that are not yet free, or that are to fade.

    Attachment mount_;        ///< Its frame is the pane's.
    BodyId carrier_;          ///< The body that carries the mount.
    Vec3 mount_velocity_{0};  ///< At the pane, after the last step.
};

}  // namespace sunder
