// The cables of a world. Each strand is a cable of the solver, under an id that the game never sees: so tears give out
// no ids, and an authority and its replicas agree on them whenever records arrive.
#pragma once

#include "core/slot_map.h"
#include "mesh/box_tree.h"
#include "physics/loads.h"
#include "physics/soft_shapes.h"
#include "sunder/cable/solver.h"
#include "world/cables/coupling.h"
#include "world/cables/strand.h"
#include "world/system.h"

#include <vector>

namespace sunder {

struct CableCut {
    std::uint32_t strand = 0;
    float fraction = 0;
    bool operator==(const CableCut&) const = default;
};

void transfer(Archive& archive, CableCut& cut);

class CableSystem final : public WorldSystem, SoftShapes {
public:
    explicit CableSystem(WorldCore& core);

    Cables& calls() { return calls_; }
    Result<CableId> add(const CableDef& def) { return lay(def, {}); }

    bool contains(ObjectId object) const override { return cables_.find(object.as<CableId>()) != nullptr; }
    void remove(ObjectId object) override;
    std::unique_ptr<View> make_view() const override;
    void list(std::vector<ObjectId>& objects) const override;
    void before_step(float seconds) override;
    void after_step(float seconds) override;
    float on_shot(const ShotImpact& shot) override;
    void on_blast(const BlastDef& blast, const BlastCover& cover) override;
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    std::uint64_t fingerprint(ObjectId object) const override;
    Status apply_record(ObjectId object, Archive& record) override;
    std::vector<ObjectId> breakables() const override { return cables_.ids<ObjectId>(); }
    std::vector<Attachment> home(ObjectId object) const override;
    SharedBytes write_damage(ObjectId object, Archive& archive, bool lasting) override;
    Result<DamageLoader> read_damage(ObjectId object, Archive& archive, const SharedBytes& asset) override;
    void visit_attachments(const std::function<void(Attachment&)>& visit) override;
    void shift_origin(const Vec3& offset) override;
    /// Appends the force of each cable on what it lies on, or of those alone that are awake. Says whether there are any
    /// such cables.
    bool list_loads(bool only_awake, std::vector<Load>& loads) const;
    /// For a cut that a snapshot of version 1 has made already, from its record.
    void remember_cut(ObjectId object, Archive& record);

private:
    friend class Cables;

    struct Entry {
        std::vector<CableId> strands;  ///< In the solver.
        std::uint32_t segments = 0;    ///< As it was made.
        std::optional<CableDef> def;   ///< By which it is laid anew. A snapshot of version 1 has none.
        std::vector<CableCut> cuts;
    };

    // cable_system.cpp
    /// Null, which the solver refuses as stale, if there is no such strand.
    CableId solver_id(CableStrand name) const;
    /// As a new cable, or in the place of all the strands of `cable`.
    Result<CableId> lay(const CableDef& def, CableId cable);
    void remove_strands(CableId cable);
    Strand& keep(Strand strand);
    Result<StrandPin> pin_for(const Attachment& to, bool pulls) const;
    Status add_pin(Strand& strand, std::uint32_t point, const StrandPin& pin);
    Status remove_pin(Strand& strand, std::uint32_t point);
    Result<CableStrand> cut(CableStrand name, float fraction);
    Result<CableStrand> cut_and_record(CableStrand name, float fraction);
    void set_channels(const Strand& strand);

    // cable_hits.cpp
    void find_shapes(const QueryReach& reach, const QueryFilter& filter, SoftShapeSink& sink) const override;
    Vec3 point_at(CableId id, float fraction) const;
    void strike(CableStrand name, float fraction, const Vec3& impulse);
    Result<CableStrand> sever(CableStrand name, float fraction);
    Result<std::uint32_t> slice(CableId cable, const Blade& blade, float speed);

    // cable_step.cpp
    void activate(Strand& strand);
    void activate_woken();
    void sort_busy();
    void activate_disturbed();
    void find_pins(Strand& strand);
    bool may_rest(const Strand& strand) const;
    void rest(Strand& strand);

    Cables calls_{*this};
    Material material_{.name = "cable"};
    CableSolver solver_;
    CableCoupling coupling_;
    SlotMap<CableId, Entry> cables_;
    std::vector<Strand> strands_;      ///< By their slots in the solver.
    std::vector<std::uint32_t> busy_;  ///< Slots.

    /// Over what strands watch, or last watched. It may still hold some that are gone.
    BoxTree resting_;
    std::vector<std::uint32_t> resting_slots_;  ///< For each item of the tree.
    std::vector<std::uint32_t> newly_resting_;  ///< Slots that are not in the tree yet.
    std::vector<std::uint32_t> found_;
    std::vector<CableOverload> overloads_;
};

}  // namespace sunder
