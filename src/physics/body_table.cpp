#include "physics/body_table.h"

#include "physics/pair_filter.h"
#include "physics/slots.h"

namespace sunder {

BodyTable::BodyTable(const JoltSystem& system, const BodyFormCache& forms)
    : system_(system), forms_(forms), pair_filter_(new PairFilter(this)) {}

JPH::CollisionGroup BodyTable::collision_group(BodyId id) const {
    return {pair_filter_, sunder_mark, id.index};
}

JPH::Body* BodyTable::jolt_body(BodyId id) const {
    if (const BodyRecord* record = find(id)) return record->body;
    if (system_.host() == nullptr || id.generation != host_generation || (id.index & JPH::BodyID::cBroadPhaseBit) != 0)
        return nullptr;
    return system_.find(JPH::BodyID(id.index));
}

Pose BodyTable::pose_of(const BodyRecord& record) const {
    if (system_.host() == nullptr || record.body == nullptr) return record.pose;
    // Jolt keeps the centre of mass, so a pose that was given comes back a little rounded.
    const Pose live{plain(record.body->GetPosition()), plain(record.body->GetRotation())};
    const float rounding = 1e-6F * (glm::length(live.position) + glm::length(record.form.mass.center));
    const bool same =
        live.rotation == record.pose.rotation && glm::distance(live.position, record.pose.position) <= rounding;
    return same ? record.pose : live;
}

CollisionProfile BodyTable::profile_of(const JPH::Body& body) const {
    if (const BodyRecord* record = record_of(body)) return record->collision;
    if (const JoltHost* host = system_.host(); host != nullptr && host->profile_of)
        return host->profile_of(body.GetObjectLayer());
    if (body.IsSensor()) return profiles::trigger;
    return body.IsStatic() ? profiles::block_all : CollisionProfile{};
}

BodyShape BodyTable::describe(const JPH::Body& body, const JPH::SubShapeID& shape, bool complex) const {
    const BodyRecord* record = record_of(body);
    if (record == nullptr) return {.body = id_of(body), .material = &forms_.default_material()};
    const BodyForm& form = record->form;
    const SetupForm& used = complex ? form.scaled.data().complex : form.simple();
    const std::uint32_t index = used.index_of(shape);
    const SetupShape& placed = used.shapes[index];
    return {id_of(body),
            {record->tag.owner, placed.part != no_index ? placed.part : record->tag.part},
            index,
            form.materials.empty() ? record->material : form.materials[placed.material]};
}

}  // namespace sunder
