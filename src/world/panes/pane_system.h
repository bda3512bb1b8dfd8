// All the panes of a world.
#pragma once

#include "core/slot_map.h"
#include "world/panes/pane.h"

#include <mutex>
#include <vector>

namespace sunder {

class PaneSystem final : public WorldSystem, public LoadBearer {
public:
    explicit PaneSystem(WorldCore& core) : WorldSystem(core, ObjectKind::pane) {}

    Panes& calls() { return calls_; }
    /// `fitted` says that it comes with the destructible that it is mounted on.
    Result<PaneId> add(const PaneDef& def, bool fitted = false);

    /// Null for a stale id. For views, which change nothing but the meshes that a pane keeps.
    Pane* find(PaneId id) { return panes_.find(id); }

    bool contains(ObjectId object) const override { return panes_.find(object.as<PaneId>()) != nullptr; }
    void remove(ObjectId object) override;
    std::unique_ptr<View> make_view() const override;
    Status pin(Attachment& attachment) const override;
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const override;

    void before_step(float seconds) override;
    void on_contact(ObjectId object, const Contact& contact) override;
    void after_step(float seconds) override;

    float on_shot(const ShotImpact& shot) override;
    bool has_objects() const override { return panes_.size() > 0; }
    std::optional<LoadQuery> load_query(ObjectId object, BodyId body) const override;
    void on_loads(ObjectId object, BodyId body, std::span<const Load> loads) override;
    bool feels(ObjectId object, BodyId body, ObjectId source) const override;
    std::optional<float> on_press(ObjectId object, const Press& press) override;
    void add_cover(const BlastDef& blast, BlastCover& cover) override;
    void on_blast(const BlastDef& blast, const BlastCover& cover) override;
    void on_remove_pieces(const Aabb& box) override;
    void after_damage() override;
    void discard(ObjectId object, BodyId body) override;

    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    void shift_origin(const Vec3& offset) override;
    void visit_attachments(const std::function<void(Attachment&)>& visit) override;

    std::uint64_t fingerprint(ObjectId object) const override;
    Status apply_record(ObjectId object, Archive& record) override;
    std::vector<ObjectId> breakables() const override { return panes_.ids<ObjectId>(); }
    std::vector<Attachment> home(ObjectId object) const override { return {panes_.find(object.as<PaneId>())->home()}; }
    SharedBytes write_damage(ObjectId object, Archive& archive, bool lasting) override;
    Result<DamageLoader> read_damage(ObjectId object, Archive& archive, const SharedBytes& asset) override;
    std::vector<std::uint32_t> shared_lumps(ObjectId object) const override;

private:
    friend class Panes;

    /// Every change to a pane goes through this, so that it is stepped if it then needs to be. It gives what
    /// `change(pane)` gives, or `otherwise` for a stale id.
    template <class Change, class Value>
    Value with_pane(PaneId id, Change change, Value otherwise) {
        Pane* pane = panes_.find(id);
        if (pane == nullptr) return otherwise;
        Value value = change(*pane);
        watch(id);
        return value;
    }
    void watch(PaneId id);

    Panes calls_{*this};
    SlotMap<PaneId, Pane> panes_;
    std::vector<PaneId> watched_;  ///< Those that need steps, in order of ids.
    std::mutex meshing_;           ///< Panes::list_pieces() is const, but makes meshes.
};

}  // namespace sunder
