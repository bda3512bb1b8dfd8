// Calls, shots and contacts damage an object's wreck at once. Its bodies follow at the end of the step.
#pragma once

#include "core/slot_map.h"
#include "world/destructibles/collisions.h"
#include "world/destructibles/destructible.h"
#include "world/part.h"

#include <map>
#include <vector>

namespace sunder {

class DestructiblePart final : public WorldPart {
public:
    explicit DestructiblePart(WorldCore& core)
        : WorldPart(core, ObjectKind::destructible), gravity_(core.physics().gravity()) {}

    Destructibles& calls() { return calls_; }
    Result<DestructibleId> add(const DestructibleDef& def);

    bool contains(ObjectId object) const override { return find(object) != nullptr; }
    void remove(ObjectId object) override;
    Status pin(Attachment& attachment) const override;
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const override;
    void on_contact(ObjectId object, const Contact& contact) override;
    void after_step(float seconds) override;
    void discard(ObjectId object, BodyId body) override;

    // weapons.cpp
    float on_shot(const ShotImpact& shot) override;
    void on_blast(const BlastDef& blast) override;
    void on_remove_pieces(const Aabb& box) override;

    // snapshots.cpp
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;

    // overlays.cpp
    void overlay_lines(Overlay overlay, std::vector<Line>& lines) const override;

    // records.cpp
    std::uint64_t fingerprint(ObjectId object) const override;
    Status apply_record(ObjectId object, Archive& record) override;
    void after_records() override;
    void list_shared_lumps(std::vector<SharedLump>& lumps) const override;

private:
    friend class Destructibles;

    /// A lump on its way out of a hole in `wall`, which it would be wedged in if the two collided.
    struct Passage {
        BodyId lump;
        BodyId wall;
        std::uint64_t last_step = 0;
    };

    const Destructible* find(ObjectId object) const { return objects_.find(object.as<DestructibleId>()); }
    Destructible* find(ObjectId object) { return objects_.find(object.as<DestructibleId>()); }

    /// Gives an object with a def its shapes and an undamaged wreck.
    Status make_wreck(Destructible& object);
    /// Has the object looked at when the step ends.
    void make_busy(ObjectId object);
    void advance(DestructibleId id, Destructible& object, float seconds);
    void update_bodies(DestructibleId id, Destructible& object);
    void start_collapse(Destructible& object, const CollapseDef& def);
    void end_passages();
    void release_floaters();
    void release(Destructible& object, BodyId body);

    // weapons.cpp
    Status deal(DestructibleId id, const DamageDef& damage, ObjectId source);
    /// Calls `visit(id, object, body)` for each body of an object whose bounds reach into `box`.
    template <class Visit>
    void for_bodies_in(const Aabb& box, Visit visit);

    // loads.cpp
    Vec3 gravity_in(const Pose& pose) const;
    void follow_gravity();
    void weigh_loads();
    void weigh(DestructibleId id, Destructible& object);

    Destructibles calls_{*this};
    SlotMap<DestructibleId, Destructible> objects_;
    std::map<std::uint64_t, std::weak_ptr<AssetShapes>> shapes_;  ///< By the fingerprint of the asset.
    std::vector<DestructibleId> busy_;                            ///< In order.
    std::vector<Passage> passages_;
    Vec3 gravity_;
    bool watch_loads_ = false;  ///< Something has moved, or lies on a structure.
    bool any_floating_ = false;

    Collisions collisions_;

    // Scratch.
    std::vector<DestructibleId> working_;
    std::vector<Aabb> moved_bounds_;
    std::vector<RestingLoad> resting_;
    std::vector<PointLoad> loads_;
};

}  // namespace sunder
