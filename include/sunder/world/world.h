// A world of bodies, destructibles, panes, cables, chains and characters. Add things, step it, poll its events.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/blast.h"
#include "sunder/mesh/drawable.h"
#include "sunder/physics/physics.h"
#include "sunder/world/events.h"
#include "sunder/world/ids.h"
#include "sunder/world/settings.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

// Each kind has a header of its own beside this one.
class Cables;
class Chains;
class Characters;
class Debris;
class Destructibles;
class Feeds;
class Links;
class Panes;
class Replication;
struct CableDef;
struct ChainDef;
struct Changes;
struct CharacterDef;
struct DestructibleDef;
struct LinkDef;
struct PaneDef;

class WorldCore;

enum class NetworkRole : std::uint8_t {
    authority,  ///< Decides what breaks. A game with no network is one.
    replica,    ///< Breaks only what an authority's records tell it to.
};

struct WorldDef {
    PhysicsDef physics;           ///< Its executor runs all of the world's work.
    float rate = 60;              ///< Steps a second.
    std::uint32_t max_steps = 4;  ///< In one advance(). Time beyond that is dropped.
    std::uint64_t seed = 1;
    float solidity = 1;   ///< Multiplies the contact speed that it takes to break anything.
    bool server = false;  ///< Build no render meshes. The simulation is the same.
    NetworkRole role = NetworkRole::authority;
    WorldSettings settings;
};

/// A projectile that arrives at once. It goes on, slowed, through what it breaks.
struct ShotDef {
    Vec3 from{0};
    Vec3 direction{0, 0, -1};  ///< Of any length but zero.
    float speed = 350;         ///< m/s.
    float mass = 0.008F;       ///< kg.
    float range = 1000;
    Channel channel = Channel::projectile;
    ObjectId shooter;  ///< It passes through this.
    float damage = 1;  ///< Multiplies what it breaks out of destructibles. Collisions are not changed by it.
};

struct ShotHit : Hit {
    float speed = 0;       ///< As it arrived.
    float exit_speed = 0;  ///< Zero where it stopped.
};

struct SaveDef {
    /// Put in a copy of each asset that the save needs, so that it still opens when a model is fractured in another
    /// way. Turn this off for bytes that only go to a peer, or back into this run of the game.
    bool lasting = true;
};

enum class Overlay : std::uint8_t { collision, bonds, stress };

class World {
public:
    static Result<World> create(const WorldDef& def = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    const WorldDef& def() const;

    // What is in it

    Physics& physics();
    Destructibles& destructibles();
    Panes& panes();
    Characters& characters();
    Chains& chains();
    Cables& cables();
    Links& links();
    Debris& debris();
    Replication& replication();
    Feeds& feeds();

    const Physics& physics() const;
    const Destructibles& destructibles() const;
    const Panes& panes() const;
    const Characters& characters() const;
    const Chains& chains() const;
    const Cables& cables() const;
    const Links& links() const;
    const Debris& debris() const;
    const Replication& replication() const;

    Result<BodyId> add(const BodyDef& def);
    Result<BodyId> add(const VolumeDef& def);
    Result<BodyId> add(const ProxyDef& def);
    Result<JointId> add(const JointDef& def);
    Result<DestructibleId> add(const DestructibleDef& def);
    Result<PaneId> add(const PaneDef& def);
    Result<CharacterId> add(const CharacterDef& def);
    Result<ChainId> add(const ChainDef& def);
    Result<CableId> add(const CableDef& def);
    Result<LinkId> add(const LinkDef& def);

    bool contains(ObjectId object) const;
    /// A def's `key` is a number that the game chooses, and that names the object in saves, records and the feed.
    /// Zero is none, and no two objects have the same at one time. These give the null id and zero if there is none.
    ObjectId find(std::uint64_t key) const;
    std::uint64_t key_of(ObjectId object) const;
    /// With all its pieces. What was attached to it lets go.
    Status remove(ObjectId object);

    /// `attachment` with its part chosen, if it had none and its object can break.
    Result<Attachment> pinned(const Attachment& attachment) const;
    /// Nothing, once what it was attached to is gone.
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const;

    // Time

    /// One step of 1 / rate seconds.
    Status step();
    /// Takes the steps that are due after a frame of any length, and says how many.
    Result<std::uint32_t> advance(double frame_seconds);
    /// In a host's Jolt system these two go round each of the host's updates, in place of step() and advance().
    Status before_update();
    void after_update();

    /// How far the time given to advance() has run past the last step, from zero to one. One after step().
    float blend() const;
    /// For a host that takes steps by its own clock, and draws between them. It lasts until the next step.
    Status set_blend(float blend);
    /// Where to draw a body: between its last two poses, by blend().
    Result<Pose> interpolated_pose(BodyId body) const;
    std::uint64_t step_count() const;
    double time() const;

    /// Those of the last step() or advance(), after those of the calls that came before it. Valid until the next.
    std::span<const Event> events() const;

    /// What there is to draw or to collide with that has changed since the last call, or the first time all of it.
    /// See sunder/world/feed.h, which also has feeds for more readers.
    Changes changes();

    // Damage. What breaks has its new bodies when the call returns.

    /// What it struck, in order.
    Result<std::vector<ShotHit>> shoot(const ShotDef& shot);
    /// What it does not break shields what is behind.
    Status explode(const BlastDef& blast);
    /// Deletes every piece and shard that reaches into a box.
    Status remove_pieces(const Aabb& box);

    // Large worlds

    /// Moves the origin to `offset`, which is taken from every position. Nothing wakes. Peers and saves may each have
    /// an origin of their own. A host shifts its own bodies.
    Status shift_origin(const Vec3& offset);
    /// The sum of all those offsets.
    DVec3 origin() const;

    // State

    /// Covers every pose and velocity and all damage. The same calls give the same hash on any machine.
    std::uint64_t hash() const;
    /// The whole world, but for its settings, its characters' assets and its render materials.
    std::vector<std::byte> snapshot(const SaveDef& def = {}) const;
    /// Replaces everything in the world, which goes on to the same bits as the one that was saved. Each asset of the
    /// snapshot, or another fracture of its model, must have been added to this world at some time, and still be
    /// alive. A failure changes nothing.
    Status restore(std::span<const std::byte> snapshot);

    /// Appends lines for any renderer.
    void overlay_lines(Overlay overlay, std::vector<Line>& lines) const;

    /// For Sunder's own use.
    WorldCore& core() const { return *core_; }

private:
    explicit World(std::unique_ptr<WorldCore> core);
    std::unique_ptr<WorldCore> core_;
};

}  // namespace sunder
