// All the destructibles of a world.
#pragma once

#include "asset/saved_asset.h"
#include "asset/saved_lumps.h"
#include "core/initial_capacity.h"
#include "core/slot_map.h"
#include "world/destructibles/regroup.h"
#include "world/loads/load_bearer.h"
#include "world/system.h"

#include <map>
#include <memory_resource>
#include <set>
#include <vector>

namespace sunder {

class DestructibleSystem final : public WorldSystem, public LoadBearer {
public:
    explicit DestructibleSystem(WorldCore& core)
        : WorldSystem(core, ObjectKind::destructible), gravity_(core.physics().gravity()) {
        reserve_initial_capacity(contacts_, loads_);
    }

    Destructibles& calls() { return calls_; }
    const Destructibles& calls() const { return calls_; }
    Result<DestructibleId> add(const DestructibleDef& def);
    std::span<const Particle> particles(ObjectId object) const { return find(object)->particles; }

    bool contains(ObjectId object) const override { return find(object) != nullptr; }
    void remove(ObjectId object) override;
    std::unique_ptr<View> make_view() const override;
    void list(std::vector<ObjectId>& objects) const override {
        objects.insert(objects.end(), dusty_.begin(), dusty_.end());
    }
    Status pin(Attachment& attachment) const override;
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const override;
    void after_step(float seconds) override;
    void after_damage() override;
    void discard(ObjectId object, BodyId body) override;

    void overlay_lines(Overlay overlay, std::vector<Line>& lines) const override;

    // causes.cpp
    void on_contact(ObjectId object, const Contact& contact) override;
    Status apply_record(ObjectId object, Archive& record) override;
    float on_shot(const ShotImpact& shot) override;
    void on_remove_pieces(const Aabb& box) override;

    // blasts.cpp
    void add_cover(const BlastDef& blast, BlastCover& cover) override;
    void on_blast(const BlastDef& blast, const BlastCover& cover) override;

    // loads.cpp
    bool has_objects() const override { return objects_.size() > 0; }
    std::optional<LoadQuery> load_query(ObjectId object, BodyId body) const override;
    void on_loads(ObjectId object, BodyId body, std::span<const Load> loads) override;
    bool feels(ObjectId object, BodyId body, ObjectId source) const override;
    std::optional<float> on_press(ObjectId object, const Press& press) override;

    /// For a world that has just been read from a save of version 1. See Destructible::old_integrity.
    void finish_version_1();

    // snapshots.cpp
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    std::uint64_t fingerprint(ObjectId object) const override;
    std::vector<ObjectId> breakables() const override { return objects_.ids<ObjectId>(); }
    std::vector<Attachment> home(ObjectId object) const override { return {{.frame = find(object)->def.pose}}; }
    void shift_origin(const Vec3& offset) override;

    // saved_damage.cpp
    SharedBytes write_damage(ObjectId object, Archive& archive, bool lasting) override;
    Result<DamageLoader> read_damage(ObjectId object, Archive& archive, const SharedBytes& embedded) override;
    std::vector<std::uint32_t> shared_lumps(ObjectId object) const override;

private:
    friend class Destructibles;

    const Destructible* find(ObjectId object) const { return objects_.find(object.as<DestructibleId>()); }
    Destructible* find(ObjectId object) { return objects_.find(object.as<DestructibleId>()); }

    /// Gives an object with a def its shapes and an undamaged wreck of `asset`.
    Status make_wreck(Destructible& object, const AssetPtr& asset);
    /// The body of all that has not come loose.
    Status add_first_body(DestructibleId id, Destructible& object, std::span<const std::uint32_t> pieces);
    /// Gives the box round them.
    Aabb remove_bodies(Destructible& object);
    /// Has the object looked at when the step ends.
    void make_busy(ObjectId object);
    /// Ends a call that has added to `hits_`.
    template <class Outcome>
    Outcome finish(Outcome outcome) {
        core().after_damage();
        return outcome;
    }
    /// Takes what has come loose to bodies, events and a record.
    void loosen(DestructibleId id, Destructible& object, PendingDamage& hits);
    void start_collapse(Destructible& object, const CollapseDef& def);
    void move_particles(float seconds);
    void release_floaters();
    void release(Destructible& object, BodyId body);

    // causes.cpp
    bool can_damage(const Destructible& object, BodyId body) const;
    void report_chip(const ShotImpact& shot, const Destructible& object, float damage);
    void take_all_contacts();
    std::optional<StruckBody> struck_body(Destructible& object, std::span<const Contact> contacts);
    void collide(DestructibleId id, Destructible& object, std::span<const Contact> contacts);
    Status deal(DestructibleId id, const DamageDef& damage, ObjectId source);
    /// Calls `visit(id, object, body)` for each body of an object whose bounds reach into `box`.
    template <class Visit>
    void for_bodies_in(const Aabb& box, Visit visit) {
        std::vector<BodyId> bodies;
        core().physics().bodies_in(box, bodies);
        for (const BodyId body : bodies) {
            const auto id = owner_of(body, *core().physics().tag(body)).as<DestructibleId>();
            Destructible* object = find(id);
            if (object != nullptr && object->lumps.contains(body)) visit(id, *object, body);
        }
    }

    // snapshots.cpp
    using SavedAssets = std::map<std::uint64_t, SavedAsset>;  ///< By fingerprint.
    void transfer_object(Archive& archive, Destructible& object, SavedAssets& assets);
    AssetPtr transfer_asset(Archive& archive, Destructible& object, SavedAssets& assets);

    // saved_damage.cpp
    Status find_asset(AssetPtr& asset, std::uint64_t wanted, const SharedBytes& embedded);
    void replace(DestructibleId id, Destructible loaded, const SavedLumps& saved);
    void repin_attachments(DestructibleId id, const Destructible& object, std::uint32_t first_piece);

    // loads.cpp
    Vec3 gravity_in(const Pose& pose) const;
    void follow_gravity();
    /// Snaps a loose body that is too weak for `loads_`.
    void load_lump(DestructibleId id, BodyId body, const Load& hardest);

    Destructibles calls_{*this};
    SlotMap<DestructibleId, Destructible> objects_;
    std::map<std::uint64_t, std::weak_ptr<AssetShapes>> shapes_;  ///< By the fingerprint of the asset.
    std::vector<DestructibleId> busy_;                            ///< In order.
    std::vector<DestructibleId> dusty_;                           ///< Those with particles.
    std::set<std::uint64_t> fingerprints_;                        ///< Of every asset that the game has added.
    Vec3 gravity_;
    bool any_floating_ = false;
    std::uint32_t blast_cuts_ = 0;  ///< Since the last step.

    // Empty between calls.
    std::pmr::unsynchronized_pool_resource hits_pool_;  ///< So that a step that only weighs loads allocates nothing.
    std::pmr::map<DestructibleId, PendingDamage> hits_{&hits_pool_};
    std::vector<Contact> contacts_;

    // Scratch.
    std::vector<PointLoad> loads_;
};

}  // namespace sunder
