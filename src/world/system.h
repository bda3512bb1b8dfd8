// How a kind of thing plugs into the world. A system derives from WorldSystem, has a line in systems.cpp, and defines
// its own members of World beside itself:
//
//     Panes& World::panes() { return core_->system<PaneSystem>(ObjectKind::pane).calls(); }
//
// It tags its bodies with `{ObjectId(id).packed(), piece}`, and that is how hits and contacts find it.
//
// A step runs before_step() of every system, the physics, on_contact() for each contact, and after_step() of every
// system; then what can break is given its loads. Systems take their turns in the order of ObjectKind, so a cable sees
// the bodies that a break has just made.
#pragma once

#include "core/archive.h"
#include "core/float_mode.h"
#include "core/hasher.h"
#include "core/known_assets.h"
#include "network/keys.h"
#include "network/records.h"
#include "physics/rebounds.h"
#include "sunder/world/world.h"
#include "world/feed/feed_hub.h"

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

class BlastCover;
class Loads;
class Replicator;
class View;

Status validate(const WorldDef& def);
void transfer(Archive& archive, ObjectId& object);
void transfer(Archive& archive, Attachment& attachment);

inline bool can_break(ObjectKind kind) {
    using enum ObjectKind;
    return kind == destructible || kind == pane || kind == cable || kind == link;
}

/// A shot as it arrives at one shape.
struct ShotImpact {
    Hit hit;  ///< Its body may be stale, if the same shot has broken the object already; its tag still holds.
    ObjectId object;
    Vec3 direction{0};  ///< Of unit length.
    float speed = 0;
    float mass = 0;
    float damage = 1;
};

/// Puts damage that has been read and checked in place. It is called once, before anything else changes the object.
using DamageLoader = std::function<void()>;

class WorldSystem {
public:
    WorldSystem(WorldCore& core, ObjectKind kind) : core_(core), kind_(kind) {}
    WorldSystem(const WorldSystem&) = delete;
    WorldSystem& operator=(const WorldSystem&) = delete;
    /// The physics outlives every system and removes all bodies itself.
    virtual ~WorldSystem() = default;

    WorldCore& core() const { return core_; }
    ObjectKind kind() const { return kind_; }

    // Objects. Every ObjectId that a system is handed is of its own kind.

    virtual bool contains(ObjectId object) const = 0;
    /// Only called for an object that it contains, as are pin(), locate(), fingerprint() and apply_record().
    virtual void remove(ObjectId object) = 0;
    /// Chooses `attachment.part` if it is no_index and the object can break, and refuses a part that does not exist.
    virtual Status pin(Attachment& attachment) const;
    /// Fills in `body` and `local`; the core works out `world`. Nothing, if that piece is gone. It is called often.
    virtual std::optional<AttachmentPlace> locate(const Attachment& attachment) const;

    // The feed

    /// How one of its objects is drawn: see world/feed/view.h. Null for a kind that is not.
    virtual std::unique_ptr<View> make_view() const;
    /// Appends its objects, if they can be without bodies. The feed finds the others by their bodies' tags.
    virtual void list(std::vector<ObjectId>& /*objects*/) const {}

    // Steps. With nothing moving, these must do next to no work.

    virtual void before_step(float /*seconds*/) {}
    /// `contact.a` is a body of `object`. A contact between two objects comes once for each. An earlier contact of
    /// the step may have made either body stale.
    virtual void on_contact(ObjectId /*object*/, const Contact& /*contact*/) {}
    virtual void after_step(float /*seconds*/) {}

    // Damage. These reach replicas too, where they may push but must not break: see WorldCore::decides().

    /// Returns the speed at which the shot goes on. By default it stops, and pushes the body.
    virtual float on_shot(const ShotImpact& shot);
    /// Adds what a blast will not break, before any system is given it.
    virtual void add_cover(const BlastDef& /*blast*/, BlastCover& /*cover*/) {}
    /// By default, pushes the system's dynamic bodies.
    virtual void on_blast(const BlastDef& blast, const BlastCover& cover);
    virtual void on_remove_pieces(const Aabb& /*box*/) {}
    /// Called once a call or a run of records has dealt its damage: see world/hits/release.h.
    virtual void after_damage() {}
    /// Removes a loose body that the debris budget has faded out, and reports it: see world/debris/debris_system.h.
    virtual void discard(ObjectId /*object*/, BodyId /*body*/) {}

    // State

    /// Adds what the physics does not hold: damage, cable points. The same in server mode.
    virtual void hash(Hasher& hasher) const = 0;
    /// Writes or reads ALL state. Reading replaces what was there, in place, and must not add or remove bodies or
    /// joints: the physics has been read already, with the same ids. After a failed read the system is read again from
    /// good bytes. See physics/transfer.h for defs and setups, and WorldCore::transfer_asset() for assets.
    virtual void transfer(Archive& archive) = 0;
    /// Takes `offset` from every position that it holds, but for those of its attachments and of the physics.
    virtual void shift_origin(const Vec3& /*offset*/) {}
    /// Calls `visit` for every attachment that it holds.
    virtual void visit_attachments(const std::function<void(Attachment&)>& /*visit*/) {}
    virtual void overlay_lines(Overlay /*overlay*/, std::vector<Line>& /*lines*/) const {}

    // Records and saves, for the kinds that can_break()

    virtual std::vector<ObjectId> breakables() const { return {}; }
    /// Where a new object is. One with no key is known by that, and by its id.
    virtual std::vector<Attachment> home(ObjectId /*object*/) const { return {}; }
    /// Stands for what the object was made from. A record for another fingerprint is refused.
    virtual std::uint64_t fingerprint(ObjectId /*object*/) const { return 0; }
    /// Reads what was given to WorldCore::record() and applies it. Checks it all before it changes anything.
    virtual Status apply_record(ObjectId object, Archive& record);
    /// Writes all its damage but the poses, as outcomes: nothing if it is whole. Gives a copy of its asset if the save
    /// is `lasting`, or if that is not the game's own.
    virtual SharedBytes write_damage(ObjectId /*object*/, Archive& /*archive*/, bool /*lasting*/) { return nullptr; }
    /// Reads that, and changes nothing yet. The loader replaces all damage, and makes each lump where it was in the
    /// whole.
    virtual Result<DamageLoader> read_damage(ObjectId object, Archive& archive, const SharedBytes& asset);
    /// One piece for each loose body, awake, asleep or frozen, that matters to play. The authority offers the poses
    /// that locate() gives for them, and replicas ease to those.
    virtual std::vector<std::uint32_t> shared_lumps(ObjectId /*object*/) const { return {}; }

private:
    WorldCore& core_;
    ObjectKind kind_;
};

/// What the systems share.
class WorldCore {
public:
    WorldCore(const WorldDef& def, Physics physics);
    ~WorldCore();

    const WorldDef& def() const { return def_; }
    Physics& physics() { return physics_; }
    const Physics& physics() const { return physics_; }
    Executor* executor() const { return def_.physics.executor; }
    float step_seconds() const { return 1 / def_.rate; }
    std::uint64_t step_count() const { return step_count_; }
    double time() const { return static_cast<double>(step_count_) / def_.rate; }
    const DVec3& origin() const { return origin_; }
    float blend() const { return blend_; }

    /// Null for a kind that has no system.
    WorldSystem* find_system(ObjectKind kind) const;
    template <class System>
    System& system(ObjectKind kind) const {
        return static_cast<System&>(*find_system(kind));
    }

    std::span<const std::unique_ptr<WorldSystem>> systems() const { return systems_; }

    /// Has `maker` add the object, and gives that the def's key, unless another has it.
    template <class Maker, class Def, class... More>
    auto add(Maker& maker, const Def& def, More... more) -> decltype(maker.add(def)) {
        const KeepSubnormals exact;
        if (const Status free = check_key(def.key); !free) return free.error();
        auto id = maker.add(def, more...);
        if (id) register_object(*id, def.key);
        return id;
    }

    const Keys& keys() const { return keys_; }
    void enter_key(ObjectId object, std::uint64_t key);

    /// As those of World.
    ObjectId find(std::uint64_t key) const {
        const ObjectId object = ObjectId::unpacked(keys_.find(key));
        return contains(object) ? object : ObjectId();
    }
    std::uint64_t key_of(ObjectId object) const { return contains(object) ? keys_.of(object.packed()).key : 0; }
    bool contains(ObjectId object) const;
    Result<Attachment> pinned(const Attachment& attachment) const;
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const;

    /// Sets the event's time, and points its material, which need only outlive this call, at the world's own copy.
    void emit(Event event);
    /// Those that the next step will publish.
    std::vector<Event>& coming_events() { return coming_events_; }
    /// For work that has no caller to give its error to: a failure becomes a `warning` event about `object`.
    /// Says whether it went well.
    bool check(const Status& status, ObjectId object = {});
    template <class Value>
    bool check(const Result<Value>& result, ObjectId object = {}) {
        return result || check(Status(result.error()), object);
    }
    /// A seed for one decision, which belongs in its record.
    std::uint32_t next_seed();
    std::uint64_t seeds_drawn = 0;

    /// Ends every call that deals damage.
    void after_damage();
    FeedHub& feeds() { return feeds_; }
    Loads& loads() const { return *loads_; }
    Rebounds& rebounds() { return rebounds_; }

    /// False on a replica, which must never start a break.
    bool decides() const { return def_.role == NetworkRole::authority; }
    /// Numbers and keeps a break that the caller has decided and applies itself. `decision` needs a `transfer`
    /// function. About 14 bytes are added to it.
    template <class Decision>
    void record(ObjectId object, Decision& decision) {
        Archive archive;
        archive(decision);
        record_bytes(object, archive.written());
    }
    void record_bytes(ObjectId object, std::span<const std::byte> decision);
    /// For an object that has been made anew, which its records would not say.
    void record_state(ObjectId object);
    /// Runs `work` as a replica that is catching up would. If that fails, the world is put back as it was.
    Status replay(const std::function<Status()>& work);
    /// True while saved damage is loaded: make no cosmetic debris. Events of sound and dust are dropped by emit().
    bool catching_up() const { return catching_up_; }

    Replicator& replicator() const { return *replicator_; }

    KnownAssets& assets() { return assets_; }
    /// Call this whenever an object is added, so that snapshots can name its asset.
    void remember_asset(std::uint64_t fingerprint, const std::shared_ptr<const void>& asset) {
        assets_.remember(fingerprint, asset);
    }
    /// Writes which remembered asset this is, or reads it. An unknown one fails the archive and leaves null.
    template <class Asset>
    void transfer_asset(Archive& archive, std::shared_ptr<const Asset>& asset) {
        asset = std::static_pointer_cast<const Asset>(assets_.transfer(archive, asset));
    }

private:
    friend class World;
    friend class Replicator;

    std::vector<std::byte> snapshot(const SaveDef& def);
    Status restore(std::span<const std::byte> snapshot);
    bool transfer(Archive& archive);
    Status check_key(std::uint64_t key) const;
    void register_object(ObjectId object, std::uint64_t key);

    WorldDef def_;
    Physics physics_;
    Keys keys_;
    KnownAssets assets_;
    Rebounds rebounds_;
    std::unique_ptr<Replicator> replicator_;
    std::unique_ptr<Loads> loads_;
    std::vector<std::unique_ptr<WorldSystem>> systems_;  ///< In order of kinds.
    FeedHub feeds_{*this};

    std::vector<Event> coming_events_;
    std::vector<Event> events_;  ///< Those that World::events() gives.

    DVec3 origin_{0};
    std::uint64_t step_count_ = 0;
    double unspent_seconds_ = 0;
    float blend_ = 1;
    bool updating_ = false;  ///< Between before_update() and after_update().
    bool catching_up_ = false;
};

/// One of every system, in any order.
std::vector<std::unique_ptr<WorldSystem>> make_systems(WorldCore& core);

}  // namespace sunder
