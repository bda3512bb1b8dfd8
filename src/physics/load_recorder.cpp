#include "physics/load_recorder.h"

#include "physics/data.h"
#include "physics/loads.h"

#include <bit>

namespace sunder {

void LoadRecorder::begin_step(const JoltSystem& system, const BodyTable& bodies) {
    loaded_.clear();
    nudges_.clear();
    applied_.clear();
    active_.reserve(std::bit_ceil(system->GetNumActiveBodies(JPH::EBodyType::RigidBody)));
    system->GetActiveBodies(JPH::EBodyType::RigidBody, active_);
    for (const JPH::BodyID& id : active_) {
        const JPH::Body* body = system.find(id);
        if (body == nullptr || !body->IsDynamic()) continue;
        const Wrench added{plain(body->GetAccumulatedForce()), plain(body->GetAccumulatedTorque())};
        if (added.force != Vec3(0) || added.torque != Vec3(0)) applied_.emplace_back(bodies.id_of(*body), added);
    }
    std::ranges::sort(applied_, {}, &std::pair<BodyId, Wrench>::first);
}

bool LoadRecorder::may_load(const BodyRecord* record, const JPH::Body& other, const BodyRecord* other_record,
                            float rise, float depth) {
    if (record == nullptr || record->tag.owner == 0 || other.IsStatic()) return false;
    if (other_record != nullptr && other_record->properties.cosmetic) return false;
    if (record->motion == Motion::fixed) return true;
    if (other_record != nullptr && other_record->tag.owner == record->tag.owner) return false;
    if (record->form.simple().compound == nullptr) return false;
    return other.IsKinematic() ? depth > tuning.squeezing_depth : rise > -0.5F;
}

void LoadRecorder::note_load(BodyId body, BodyId from) {
    const std::scoped_lock lock(mutex_);
    loaded_.emplace_back(body, from);
}

void LoadRecorder::note_nudge(const Contact& contact) {
    const std::scoped_lock lock(mutex_);
    nudges_.push_back(contact);
}

Wrench LoadRecorder::applied_to(BodyId body) const {
    const auto found = std::ranges::lower_bound(applied_, body, {}, &std::pair<BodyId, Wrench>::first);
    return found != applied_.end() && found->first == body ? found->second : Wrench();
}

void list_loaded(const Physics& physics, std::vector<std::pair<BodyId, BodyId>>& loaded) {
    const Physics::Data& data = physics.data();
    loaded.insert(loaded.end(), data.load_recorder.loaded().begin(), data.load_recorder.loaded().end());
    if (data.joints.size() == 0) return;
    for (const BodyId id : data.report.moved) {
        const BodyRecord* record = data.bodies.find(id);
        if (record == nullptr || record->motion != Motion::dynamic) continue;
        for (const BodyId other : record->tied) {
            const BodyRecord* tied = data.bodies.find(other);
            const std::uint64_t owner = tied != nullptr ? tied->tag.owner : 0;
            if (owner == record->tag.owner) continue;
            if (owner != 0) loaded.emplace_back(other, id);
            if (record->tag.owner != 0) loaded.emplace_back(id, other);
        }
    }
}

Drive Drive::of_motor(float mass, const std::optional<float>& max_force) {
    return {mass, std::min(max_force.value_or(mass * tuning.traction), tuning.greatest_drive), !max_force};
}

Drive drive_of(const Physics& physics, BodyId body) {
    const BodyRecord& record = *physics.data().bodies.find(body);
    const BodySetup& setup = record.form.scaled;
    const Vec3 size = setup.bounds().size();
    const float volume = setup.volume() > 0 ? setup.volume() : size.x * size.y * size.z;
    const float mass = record.form.mass_def.mass.value_or(std::max(tuning.driven_density * volume, 1e-3F));
    return Drive::of_motor(mass, record.properties.max_force);
}

}  // namespace sunder
