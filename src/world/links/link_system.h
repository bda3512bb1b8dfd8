#pragma once

#include "core/slot_map.h"
#include "sunder/world/links.h"
#include "world/system.h"

namespace sunder {

class LinkSystem final : public WorldSystem {
public:
    explicit LinkSystem(WorldCore& core) : WorldSystem(core, ObjectKind::link) {}

    Links& calls() { return calls_; }
    Result<LinkId> add(const LinkDef& def);

    bool contains(ObjectId object) const override { return links_.find(object.as<LinkId>()) != nullptr; }
    void remove(ObjectId object) override;
    void before_step(float seconds) override;
    void after_step(float seconds) override;
    void on_blast(const BlastDef& /*blast*/, const BlastCover& /*cover*/) override {}
    void hash(Hasher& hasher) const override;
    void transfer(Archive& archive) override;
    Status apply_record(ObjectId object, Archive& record) override;
    std::vector<ObjectId> breakables() const override { return links_.ids<ObjectId>(); }
    std::vector<Attachment> home(ObjectId object) const override;
    SharedBytes write_damage(ObjectId object, Archive& archive, bool lasting) override;
    Result<DamageLoader> read_damage(ObjectId object, Archive& archive, const SharedBytes& asset) override;
    void visit_attachments(const std::function<void(Attachment&)>& visit) override;

private:
    friend class Links;

    struct Link {
        LinkDef def;
        JointId joint;  ///< Null while both ends are on one body.
        bool holds = true;
        bool snapped = false;  ///< It was overloaded, and did not just lose an end.
    };

    void follow(LinkId id, Link& link);
    /// Its joint may have broken, or gone with a body.
    void remove_joint(Link& link);
    void let_go(Link& link, Event event);
    void snap(LinkId id, Link& link);

    Links calls_{*this};
    SlotMap<LinkId, Link> links_;
};

}  // namespace sunder
