// What Sunder does in a host's Jolt system that it need not do in its own.
#pragma once

#include "physics/data.h"

#include <Jolt/Physics/PhysicsStepListener.h>

namespace sunder {

class HostAdapter final : JPH::PhysicsStepListener {
public:
    explicit HostAdapter(Physics::Data& data);
    ~HostAdapter() override;
    HostAdapter(const HostAdapter&) = delete;
    HostAdapter& operator=(const HostAdapter&) = delete;

    /// Each is for a body that has its simulation state: when that is made, and when what the call names changes.
    void note_collision(BodyId id, const BodyRecord& record);
    void note_tag(BodyId id, const BodyRecord& record) const;
    /// Before its state is destroyed.
    void forget(BodyId id);

    void after_update();

private:
    void OnStep(const JPH::PhysicsStepListenerContext& context) override;
    void set_passable_sensors(bool sensors);

    Physics::Data& data_;
    const JoltHost& host_;
    /// Bodies that simulate, but must not stop a player, in order. A CharacterVirtual knows no channels, and passes
    /// only through sensors. So these are sensors, except while Jolt simulates.
    std::vector<BodyId> passable_;
    bool simulating_ = false;
    std::uint32_t collision_steps_left_ = 0;
};

}  // namespace sunder
