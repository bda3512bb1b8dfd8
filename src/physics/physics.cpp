// Starts and ends a Physics.
#include "core/errors.h"
#include "core/initial_capacity.h"
#include "physics/body_states.h"
#include "physics/checks.h"
#include "physics/hooks.h"
#include "physics/host_adapter.h"
#include "physics/slots.h"
#include "sunder/core/limits.h"

#include <Jolt/RegisterTypes.h>

namespace sunder {

Physics::Data::Data(const PhysicsDef& physics_def) : def(physics_def), hooks(std::make_unique<SimulationHooks>(*this)) {
    reserve_initial_capacity(report.moved, report.woke, report.fell_asleep, report.contacts, touches, stepped,
                             barriers);
    def.host = system.host();
    if (def.host != nullptr) host_adapter = std::make_unique<HostAdapter>(*this);
}

Physics::Data::~Data() {
    if (updating) hooks->uninstall();
    if (host_adapter) clear(*this);
}

Result<Physics> Physics::create(const PhysicsDef& def) {
    SUNDER_TRY(check_vector("gravity", def.gravity));
    SUNDER_TRY(require_between("the greatest number of bodies", def.max_bodies, 1, limits::bodies));
    SUNDER_TRY(require_between("the greatest number of contacts", def.max_contacts, 4, 2.0 * limits::bodies));
    SUNDER_TRY(require_between("the number of solver iterations", def.iterations, 2, 255));
    if (def.host != nullptr && def.host->system == nullptr) return invalid("the Jolt host has no PhysicsSystem");
    if (!JPH::VerifyJoltVersionID()) {
        return fail(ErrorCode::system,
                    "Sunder was built with another version or other options than the Jolt it runs on");
    }
    SUNDER_TRY(keep_slots());
    if (def.host != nullptr) SUNDER_TRY(check_slots_are_free(*def.host->system));
    return Physics(std::make_unique<Data>(def));
}

Physics::Physics(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Physics::Physics(Physics&&) noexcept = default;
Physics& Physics::operator=(Physics&&) noexcept = default;
Physics::~Physics() = default;

Vec3 Physics::gravity() const {
    return plain(data_->system->GetGravity());
}

Status Physics::set_gravity(const Vec3& gravity) {
    SUNDER_TRY(check_vector("gravity", gravity));
    if (gravity == this->gravity()) return {};
    data_->system->SetGravity(jolt(gravity));
    data_->awake_bodies.wake_in({Vec3(-FLT_MAX), Vec3(FLT_MAX)});
    return {};
}

Status Physics::shift_origin(const Vec3& offset) {
    Data& data = *data_;
    SUNDER_TRY(check_vector("the shift of the origin", offset));
    if (data.updating) return invalid("the origin cannot shift before after_update()");
    bool fits = true;
    data.bodies.for_each(
        [&](BodyId /*id*/, const BodyRecord& record) { fits &= in_range(record.pose.position - offset); });
    if (!fits) return invalid("the shift of the origin would put a body out of range");

    data.bodies.for_each([&](BodyId id, BodyRecord& record) {
        follow_host(data, id, record);
        record.pose.position -= offset;
        record.previous_pose.position -= offset;
        record.sleep_state.anchor.position -= offset;
        if (record.target) record.target->position -= offset;
        data.journal.mark(id.index, body_change::moved);
        if (record.body == nullptr) return;
        data.system.interface().SetPosition(record.body->GetID(), jolt_point(record.pose.position),
                                            JPH::EActivation::DontActivate);
    });
    data.sleep_manager.list_frozen();
    data.joints.shift(-offset);
    data.awake_bodies.shift(-offset);
    data.system.unsettled = true;
    if (!data.host_adapter) data.system->OptimizeBroadPhase();
    return {};
}

}  // namespace sunder
