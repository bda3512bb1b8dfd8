// Plain bodies, volumes and joints. The physics holds them; this system only speaks for them.
#pragma once

#include "world/system.h"

#include <vector>

namespace sunder {

class BodySystem final : public WorldSystem {
public:
    explicit BodySystem(WorldCore& core) : WorldSystem(core, ObjectKind::body) {}

    Result<JointId> add(const JointDef& def);

    bool contains(ObjectId object) const override;
    void remove(ObjectId object) override;
    std::unique_ptr<View> make_view() const override;
    Status pin(Attachment& /*attachment*/) const override { return {}; }
    std::optional<AttachmentPlace> locate(const Attachment& attachment) const override;
    void before_step(float seconds) override;
    void after_step(float seconds) override;
    void hash(Hasher& /*hasher*/) const override {}
    void transfer(Archive& archive) override;

private:
    /// A joint of the game's, which gets an event when it breaks. Those inside cables and ragdolls do not.
    struct Watched {
        JointId joint;
        ObjectId a;
        ObjectId b;
        bool gone = false;
    };

    std::vector<Watched> watched_;  ///< In order of ids.
    std::size_t tidy_above_ = 0;
};

}  // namespace sunder
