// Adding, removing and reading bodies.
#include "core/errors.h"
#include "core/sort_unique.h"
#include "physics/body_states.h"
#include "physics/checks.h"
#include "physics/owned_bodies.h"

#include <glm/matrix.hpp>

namespace sunder {
namespace {

/// The parts of a record that can be refused. A batch holds only these until all are known to be good.
struct CheckedBody {
    const Material* material;
    BodyForm form;
};

Result<CheckedBody> make_substance(Physics::Data& data, const BodyDef& def) {
    SUNDER_TRY(check_pose("a body", def.pose));
    SUNDER_TRY(check_vector("a body's velocity", def.velocity));
    SUNDER_TRY(check_vector("a body's angular velocity", def.angular_velocity));
    SUNDER_TRY(check(def.properties));
    SUNDER_TRY(check(def.collision));
    const Result<const Material*> material = data.forms.keep(def.material);
    SUNDER_TRY(material);
    Result<BodyForm> form = data.forms.make(def.setup, def.scale, def.mass, def.material, def.motion);
    SUNDER_TRY(form);
    return CheckedBody{*material, *std::move(form)};
}

BodyRecord make_record(const BodyDef& def, CheckedBody substance) {
    const bool moves = def.motion != Motion::fixed;
    return BodyRecord{.tag = def.tag,
                      .pose = normalized(def.pose),
                      .motion = def.motion,
                      .collision = def.collision,
                      .group = def.group,
                      .properties = def.properties,
                      .material = substance.material,
                      .form = std::move(substance.form),
                      .parked_velocity = moves ? def.velocity : Vec3(0),
                      .parked_spin = moves ? def.angular_velocity : Vec3(0)};
}

void forget(Physics::Data& data, BodyId id) {
    const BodyRecord& record = *data.bodies.find(id);
    for (const BodyId other : record.excluded) erase_one(data.bodies.find(other)->excluded, id);
    data.overlaps.note_sensor(id, false);
    data.proxies.forget(id);
    data.journal.mark(id.index, body_change::all);
    data.bodies.remove(id);
}

/// Those of them that exist.
void remove_bodies(Physics::Data& data, std::span<const BodyId> bodies) {
    std::vector<BodyId> ids(bodies.begin(), bodies.end());
    sort_unique(ids);
    std::erase_if(ids, [&](BodyId id) { return data.bodies.find(id) == nullptr; });
    for (const BodyId id : ids) {
        const std::vector<JointId>& joints = data.bodies.find(id)->joints;
        while (!joints.empty()) data.joints.lose(joints.back());
    }
    destroy_states(data, ids);
    for (const BodyId id : ids) forget(data, id);
}

BodyState state_of(const JPH::Body& body, const Pose& pose) {
    return {pose,
            plain(body.GetCenterOfMassPosition()),
            plain(body.GetLinearVelocity()),
            plain(body.GetAngularVelocity()),
            static_cast<Motion>(body.GetMotionType()),
            body.IsActive()};
}

BodyMass mass_of_host_body(const JPH::Body& body) {
    const JPH::MotionProperties* motion = body.GetMotionPropertiesUnchecked();
    const Vec3 center = plain(body.GetShape()->GetCenterOfMass());
    if (motion == nullptr || motion->GetInverseMassUnchecked() == 0) return {0, center};
    const JPH::Mat44 columns = motion->GetLocalSpaceInverseInertiaUnchecked();
    const Mat3 inverse(plain(columns.GetAxisX()), plain(columns.GetAxisY()), plain(columns.GetAxisZ()));
    return {1 / motion->GetInverseMassUnchecked(), center,
            glm::determinant(inverse) > 0 ? glm::inverse(inverse) : Mat3(0)};
}

}  // namespace

Result<std::vector<BodyId>> Physics::add(std::span<const BodyDef> defs) {
    Data& data = *data_;
    SUNDER_TRY(check_room(data, defs.size()));
    std::vector<CheckedBody> substances;
    substances.reserve(defs.size());
    for (const BodyDef& def : defs) {
        Result<CheckedBody> substance = make_substance(data, def);
        SUNDER_TRY(substance);
        substances.push_back(*std::move(substance));
    }
    data.awake_bodies.forget_awake();  // A new body may have the same id in Jolt as an old one.
    std::vector<BodyId> ids;
    ids.reserve(defs.size());
    std::array<std::vector<JPH::BodyID>, 2> asleep_and_awake;
    Status created;
    for (std::size_t i = 0; i < defs.size() && created; ++i) {
        const BodyId id = ids.emplace_back(data.bodies.add(make_record(defs[i], std::move(substances[i]))));
        BodyRecord& record = *data.bodies.find(id);
        data.journal.mark(id.index, body_change::all);
        if (is_sensor(record.collision)) data.overlaps.note_sensor(id, true);
        if (!defs[i].has_state) continue;
        created = create_state(data, id, record);
        if (created) asleep_and_awake[defs[i].awake ? 1 : 0].push_back(record.body->GetID());
    }
    data.system.enter(asleep_and_awake[0], false);
    data.system.enter(asleep_and_awake[1], true);
    if (created) return ids;
    remove_bodies(data, ids);
    return created.error();
}

Result<BodyId> Physics::add(const BodyDef& def) {
    const Result<std::vector<BodyId>> ids = add(std::span(&def, 1));
    SUNDER_TRY(ids);
    return ids->front();
}

Result<BodyId> Physics::add(const VolumeDef& def) {
    if (def.effect) SUNDER_TRY(check(*def.effect));
    Result<BodyId> id = add(BodyDef{
        .setup = def.setup, .pose = def.pose, .scale = def.scale, .motion = Motion::fixed, .collision = def.collision});
    if (id) data_->bodies.find(*id)->effect = def.effect;
    return id;
}

void protect_owned_bodies(Physics& physics) {
    physics.data().protects_owned_bodies = true;
}

void remove_owned(Physics& physics, std::span<const BodyId> bodies) {
    remove_bodies(physics.data(), bodies);
}

Status Physics::remove(std::span<const BodyId> bodies) {
    for (const BodyId id : bodies) {
        const BodyRecord* record = data_->bodies.find(id);
        if (record == nullptr) return stale_body();
        if (!data_->protects_owned_bodies || record->tag.owner == 0) continue;
        return invalid("the body is a lump, shard or bone: remove its object, or its pieces with remove_pieces()");
    }
    remove_bodies(*data_, bodies);
    return {};
}

Status Physics::remove(BodyId body) {
    return remove(std::span(&body, 1));
}

bool Physics::contains(BodyId body) const {
    return data_->bodies.find(body) != nullptr || data_->bodies.jolt_body(body) != nullptr;
}

std::uint32_t Physics::body_count() const {
    return static_cast<std::uint32_t>(data_->bodies.size());
}

std::uint32_t Physics::awake_count() const {
    if (!data_->host_adapter) return data_->system->GetNumActiveBodies(JPH::EBodyType::RigidBody);
    std::vector<BodyId> awake;
    list_awake(awake);
    return static_cast<std::uint32_t>(awake.size());
}

void Physics::list_bodies(std::vector<BodyId>& bodies) const {
    bodies.clear();
    data_->bodies.for_each([&](BodyId id, const BodyRecord& /*record*/) { bodies.push_back(id); });
}

void Physics::list_awake(std::vector<BodyId>& bodies) const {
    data_->awake_bodies.list_awake(bodies);
}

Result<Pose> Physics::pose(BodyId body) const {
    if (const BodyRecord* record = data_->bodies.find(body)) return data_->bodies.pose_of(*record);
    const JPH::Body* hosts = data_->bodies.jolt_body(body);
    if (hosts == nullptr) return stale_body();
    return Pose{plain(hosts->GetPosition()), plain(hosts->GetRotation())};
}

Result<BodyState> Physics::state(BodyId body) const {
    const BodyRecord* record = data_->bodies.find(body);
    if (const JPH::Body* live = data_->bodies.jolt_body(body))
        return state_of(*live, record != nullptr ? data_->bodies.pose_of(*record) : *pose(body));
    if (record == nullptr) return stale_body();
    return BodyState{record->pose, record->pose.apply(record->form.mass.center), record->parked_velocity,
                     record->parked_spin, record->motion};
}

Result<Aabb> Physics::bounds(BodyId body) const {
    if (const JPH::Body* live = data_->bodies.jolt_body(body)) return plain(live->GetWorldSpaceBounds());
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    return transformed(record->form.scaled.bounds(), record->pose);
}

Result<BodyMass> Physics::mass(BodyId body) const {
    if (const BodyRecord* record = data_->bodies.find(body)) return record->form.mass;
    if (const JPH::Body* hosts = data_->bodies.jolt_body(body)) return mass_of_host_body(*hosts);
    return stale_body();
}

Result<BodyTag> Physics::tag(BodyId body) const {
    if (const BodyRecord* record = data_->bodies.find(body)) return record->tag;
    if (contains(body)) return BodyTag{};
    return stale_body();
}

Result<BodyDef> Physics::def(BodyId body) const {
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    const BodyState now = *state(body);
    return BodyDef{.setup = record->form.setup,
                   .pose = now.pose,
                   .scale = record->form.scale,
                   .motion = now.motion,
                   .velocity = now.velocity,
                   .angular_velocity = now.angular_velocity,
                   .material = *record->material,
                   .mass = record->form.mass_def,
                   .properties = record->properties,
                   .collision = record->collision,
                   .group = record->group,
                   .tag = record->tag,
                   .awake = now.awake,
                   .has_state = record->body != nullptr};
}

}  // namespace sunder
