// What Jolt calls during its update, from any of its threads and in no fixed order.
#pragma once

#include "physics/data.h"

#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include <mutex>

namespace sunder {

class SimulationHooks final : JPH::ContactListener, JPH::SimShapeFilter {
public:
    explicit SimulationHooks(Physics::Data& data) : data_(data) {}

    /// Stands in front of the system's listener and shape filter; and steps back.
    void install();
    void uninstall();

private:
    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg offset,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;
    bool ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& id_a, const JPH::Body& b,
                       const JPH::Shape* shape_b, const JPH::SubShapeID& id_b) const override;

    void on_contact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                    JPH::ContactSettings& settings);
    bool shape_simulates(const JPH::Body& body, const JPH::Shape& shape, const JPH::SubShapeID& id) const;
    ContactSide side(const JPH::Body& body, const JPH::SubShapeID& shape) const;

    Physics::Data& data_;
    JPH::ContactListener* host_listener_ = nullptr;
    const JPH::SimShapeFilter* host_filter_ = nullptr;
    std::mutex report_mutex_;
};

}  // namespace sunder
