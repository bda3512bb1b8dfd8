// Joins a record log of records to the objects of a world.
#pragma once

#include "network/outbox_data.h"
#include "physics/remote_poses.h"
#include "sunder/world/replication.h"
#include "world/system.h"

namespace sunder {

class Replicator final : public RecordLogHost {
public:
    explicit Replicator(WorldCore& core);

    ObjectName name_of(ObjectId object) const;
    /// The names of all the objects that can break.
    std::vector<ObjectName> breakables() const;
    /// Stands for what a record is for. That of a change covers the asset too; a state's is checked by its system.
    std::uint32_t fingerprint(ObjectId object, bool of_change) const;
    /// The large lumps that have moved since a step, or all.
    std::vector<LumpOffer> offers(std::uint64_t since) const;
    /// Puts a lump that has just been loaded in its place.
    void jump(ObjectId object, const LumpPose& pose);
    Status added(ObjectId object);
    void removing(ObjectId object) { record_log.removing(name_of(object)); }
    void before_step();
    void after_step();
    /// Ends every call that may have applied a record.
    Status finish(Status status);

    Presence presence(const ObjectName& name) const override;
    Status apply_change(const Record& change) override;
    Result<std::function<void()>> prepare_state(const Record& state) override;
    std::uint32_t state_fingerprint(const ObjectName& name) const override {
        return fingerprint(object_of(name), false);
    }
    Record capture(const ObjectName& name, bool lasting) override;
    void steer(const ObjectName& name, const LumpPose& pose, std::uint64_t step) override;

    Replication calls;
    RecordLog record_log;
    RemotePoses lumps;

private:
    ObjectId object_of(const ObjectName& name) const;
    void add_offers(ObjectId object, std::uint64_t since, std::vector<LumpOffer>& offers) const;
    /// It has no body if the lump is not here.
    RemoteState state_of(ObjectId object, const LumpPose& pose) const;
    WorldSystem& system_of(ObjectId object) const { return *core_.find_system(object.kind); }

    WorldCore& core_;
};

}  // namespace sunder
