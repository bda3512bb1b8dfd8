// What Jolt calls during its update, from any of its threads and in no fixed order.
#pragma once

#include "physics/data.h"

#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include <mutex>

namespace sunder {

class SimulationHooks final : JPH::ContactListener, JPH::SimShapeFilter {
public:
    explicit SimulationHooks(Physics::Data& data) : data_(data) {}

    /// Stands in front of the system's listener, shape filter and search for contacts; and steps back.
    void install();
    void uninstall();

    /// Whether the host's listener would let such a contact be.
    bool host_accepts(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg offset,
                      const JPH::CollideShapeResult& result) const;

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

    void collide(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_frame, JPH::Mat44Arg b_frame,
                 JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& found,
                 const JPH::ShapeFilter& filter) const;
    void on_contact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                    JPH::ContactSettings& settings);
    void note_touch(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                    const JPH::ContactSettings& settings);
    bool note_loads(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold);
    bool shape_simulates(const JPH::Body& body, const JPH::Shape& shape, const JPH::SubShapeID& id) const;
    ContactSide side(const JPH::Body& body, const JPH::SubShapeID& shape) const;

    Physics::Data& data_;
    JPH::ContactListener* host_listener_ = nullptr;
    const JPH::SimShapeFilter* host_filter_ = nullptr;
    JPH::PhysicsSystem::SimCollideBodyVsBody host_collide_;
    Vec3 up_{0};
    std::mutex report_mutex_;
};

}  // namespace sunder
