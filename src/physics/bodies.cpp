// Adding, removing and reading bodies.
#include "core/errors.h"
#include "physics/checks.h"
#include "physics/data.h"
#include "physics/guest.h"
#include "physics/owned_bodies.h"
#include "physics/slots.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <glm/matrix.hpp>

#include <bit>

namespace sunder {
namespace {

Error world_is_full(const JPH::PhysicsSystem& system) {
    return fail(ErrorCode::limit_exceeded, "the world is full: it has room for ", system.GetMaxBodies(),
                " bodies; raise max_bodies");
}

/// The parts of a record that can be refused. A batch holds only these until all are known to be good.
struct Substance {
    const Material* material;
    BodyForm form;
};

Result<Substance> make_substance(Physics::Data& data, const BodyDef& def) {
    SUNDER_TRY(check_pose("a body", def.pose));
    SUNDER_TRY(check_vector("a body's velocity", def.velocity));
    SUNDER_TRY(check_vector("a body's angular velocity", def.angular_velocity));
    SUNDER_TRY(check(def.properties));
    SUNDER_TRY(check(def.collision));
    const Result<const Material*> material = data.keep(def.material);
    SUNDER_TRY(material);
    Result<BodyForm> form = data.make_form_of(def.setup, def.scale, def.mass, def.material, def.motion);
    SUNDER_TRY(form);
    return Substance{*material, *std::move(form)};
}

BodyRecord make_record(const BodyDef& def, Substance substance) {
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
    set_listed(data.sensors, id, false);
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
        while (!joints.empty()) data.lost_joints.push_back(data.break_joint(joints.back()));
    }
    data.destroy_states(ids);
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

Status Physics::Data::check_room(std::size_t count) const {
    const std::size_t used = guest ? system->GetNumBodies() : bodies.size();
    if (used + count > system->GetMaxBodies()) return world_is_full(*system);
    if (guest && tree_changes > system->GetMaxBodies()) {
        return fail(ErrorCode::limit_exceeded, "more bodies were added since the game's last update than its Jolt ",
                    "system has room for, and its broad phase would overflow: update it first");
    }
    return {};
}

Status Physics::Data::create_state(BodyId id, BodyRecord& record) {
    JPH::BodyCreationSettings settings(record.form.shape, jolt_point(record.pose.position), jolt(record.pose.rotation),
                                       jolt(record.motion), layer_of(record));
    settings.mCollisionGroup = JPH::CollisionGroup(pair_filter, sunder_mark, id.index);
    settings.mUserData = record.parked_user_data;
    settings.mAllowDynamicOrKinematic = true;
    settings.mMotionQuality = motion_quality(record.properties);
    settings.mMaxLinearVelocity = max_speed;
    settings.mMaxAngularVelocity = max_spin;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
    // Jolt orders its work by ids, so they must come out the same after a snapshot is restored.
    const JPH::BodyID wanted(id.index, static_cast<JPH::uint8>(id.generation));
    record.body = guest ? interface().CreateBody(settings) : interface().CreateBodyWithID(wanted, settings);
    if (record.body == nullptr) return world_is_full(*system);
    apply_properties(record);
    if (guest) {
        guest->note_collision(id, record);
        guest->note_tag(id, record);
    }
    if (record.motion != Motion::fixed) {
        record.body->SetLinearVelocityClamped(jolt(record.parked_velocity));
        record.body->SetAngularVelocityClamped(jolt(record.parked_spin));
    }
    changed.push_back(id);
    return {};
}

Pose Physics::Data::pose_of(const BodyRecord& record) const {
    if (!guest || record.body == nullptr) return record.pose;
    // Jolt keeps the centre of mass, so a pose that was given comes back a little rounded.
    const Pose live{plain(record.body->GetPosition()), plain(record.body->GetRotation())};
    const float rounding = 1e-6F * (glm::length(live.position) + glm::length(record.form.mass.center));
    const bool same =
        live.rotation == record.pose.rotation && glm::distance(live.position, record.pose.position) <= rounding;
    return same ? record.pose : live;
}

void Physics::Data::follow_host(BodyId id, BodyRecord& record) {
    const Pose live = pose_of(record);
    if (live == record.pose) return;
    record.pose = live;
    record.moved_in_step = 0;
    journal.mark(id.index, body_change::moved);
    changed.push_back(id);
}

void Physics::Data::enter(std::span<JPH::BodyID> ids, bool wake) {
    if (ids.empty()) return;
    const int count = static_cast<int>(ids.size());
    interface().AddBodiesFinalize(ids.data(), count, interface().AddBodiesPrepare(ids.data(), count),
                                  wake ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    note_tree_changes(ids.size() / 3 + 1);
}

void Physics::Data::destroy_states(std::span<const BodyId> ids) {
    for (const BodyId id : ids) {
        const BodyRecord& record = *bodies.find(id);
        if (record.body != nullptr && simulates(record.collision.mode)) {
            wake_in(plain(record.body->GetWorldSpaceBounds()).grown(wake_reach));
        }
    }
    std::vector<JPH::BodyID> leaving;
    for (const BodyId id : ids) {
        BodyRecord& record = *bodies.find(id);
        if (record.body == nullptr) continue;
        for (const JointId joint : record.joints) destroy_constraint(*joints.find(joint));
        if (guest) guest->forget(id);
        follow_host(id, record);
        record.parked_user_data = record.body->GetUserData();
        record.parked_velocity = plain(record.body->GetLinearVelocity());
        record.parked_spin = plain(record.body->GetAngularVelocity());
        leaving.push_back(std::exchange(record.body, nullptr)->GetID());
        changed.push_back(id);
    }
    if (leaving.empty()) return;
    jolt_ids = leaving;  // Removing shuffles the list, and Jolt finds free ids fastest in the order of our slots.
    interface().RemoveBodies(jolt_ids.data(), static_cast<int>(jolt_ids.size()));
    interface().DestroyBodies(leaving.data(), static_cast<int>(leaving.size()));
    unsettled = true;
}

void Physics::Data::clear() {
    joints.for_each([&](JointId /*id*/, JointRecord& joint) { destroy_constraint(joint); });
    std::vector<BodyId> all;
    bodies.for_each([&](BodyId id, const BodyRecord& /*record*/) { all.push_back(id); });
    if (guest) destroy_states(all);
    joints = {};
    bodies = {};
    forget_awake();
    for (std::vector<BodyId>* list : {&awake, &targeted, &arrived, &changed, &sensors}) list->clear();
    overlaps.clear();
    lost_joints.clear();
    report = {};
    if (own) start_own_system();
}

void Physics::Data::wake_in(const Aabb& box) {
    disturbed.push_back(box);
    jolt_ids.clear();
    for_bodies_in(box, [&](const JPH::Body& body) {
        if (body.IsDynamic() && !body.IsActive()) jolt_ids.push_back(body.GetID());
    });
    if (!jolt_ids.empty()) interface().ActivateBodies(jolt_ids.data(), static_cast<int>(jolt_ids.size()));
}

void Physics::Data::disturb(BodyId id, const BodyRecord& record) {
    if (record.body == nullptr) return;
    changed.push_back(id);
    interface().InvalidateContactCache(record.body->GetID());
    wake_in(plain(record.body->GetWorldSpaceBounds()).grown(wake_reach));
}

void Physics::Data::list_ours(std::span<const JPH::BodyID> jolts, std::vector<BodyId>& ids) const {
    ids.clear();
    for (const JPH::BodyID& id : jolts) {
        if (own) {
            ids.push_back(bodies.id_at(id.GetIndex()));
        } else if (const JPH::Body* body = jolt_body(id); body != nullptr && owns(*body)) {
            ids.push_back(id_of(*body));
        }
    }
    std::ranges::sort(ids);
}

void Physics::Data::list_awake(std::vector<BodyId>& ids) const {
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    if (own) return list_ours({system->GetActiveBodiesUnsafe(rigid), system->GetNumActiveBodies(rigid)}, ids);
    JPH::BodyIDVector jolts;
    system->GetActiveBodies(rigid, jolts);
    list_ours({jolts.data(), jolts.size()}, ids);
}

void Physics::Data::recall_awake(std::vector<BodyId>& ids) {
    active.reserve(std::bit_ceil(system->GetNumActiveBodies(JPH::EBodyType::RigidBody)));
    system->GetActiveBodies(JPH::EBodyType::RigidBody, active);
    if (active != last_active) {
        last_active.swap(active);
        list_ours({last_active.data(), last_active.size()}, last_awake);
    }
    ids.reserve(last_awake.capacity());  // A copy alone makes only just enough room, again for each body that wakes.
    ids = last_awake;
}

void Physics::Data::forget_awake() {
    last_active.clear();
    last_awake.clear();
}

Result<std::vector<BodyId>> Physics::add(std::span<const BodyDef> defs) {
    Data& data = *data_;
    SUNDER_TRY(data.check_room(defs.size()));
    std::vector<Substance> substances;
    substances.reserve(defs.size());
    for (const BodyDef& def : defs) {
        Result<Substance> substance = make_substance(data, def);
        SUNDER_TRY(substance);
        substances.push_back(*std::move(substance));
    }
    data.forget_awake();  // A new body may have the same id in Jolt as an old one.
    std::vector<BodyId> ids;
    ids.reserve(defs.size());
    std::array<std::vector<JPH::BodyID>, 2> asleep_and_awake;
    Status created;
    for (std::size_t i = 0; i < defs.size() && created; ++i) {
        const BodyId id = ids.emplace_back(data.bodies.add(make_record(defs[i], std::move(substances[i]))));
        BodyRecord& record = *data.bodies.find(id);
        data.journal.mark(id.index, body_change::all);
        if (is_sensor(record.collision)) set_listed(data.sensors, id, true);
        if (!defs[i].has_state) continue;
        created = data.create_state(id, record);
        if (created) asleep_and_awake[defs[i].awake ? 1 : 0].push_back(record.body->GetID());
    }
    data.enter(asleep_and_awake[0], false);
    data.enter(asleep_and_awake[1], true);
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
    return data_->bodies.find(body) != nullptr || data_->jolt_body(body) != nullptr;
}

std::uint32_t Physics::body_count() const {
    return static_cast<std::uint32_t>(data_->bodies.size());
}

std::uint32_t Physics::awake_count() const {
    if (data_->own) return data_->system->GetNumActiveBodies(JPH::EBodyType::RigidBody);
    std::vector<BodyId> awake;
    list_awake(awake);
    return static_cast<std::uint32_t>(awake.size());
}

void Physics::list_bodies(std::vector<BodyId>& bodies) const {
    bodies.clear();
    data_->bodies.for_each([&](BodyId id, const BodyRecord& /*record*/) { bodies.push_back(id); });
}

void Physics::list_awake(std::vector<BodyId>& bodies) const {
    data_->list_awake(bodies);
}

Result<Pose> Physics::pose(BodyId body) const {
    if (const BodyRecord* record = data_->bodies.find(body)) return data_->pose_of(*record);
    const JPH::Body* hosts = data_->jolt_body(body);
    if (hosts == nullptr) return stale_body();
    return Pose{plain(hosts->GetPosition()), plain(hosts->GetRotation())};
}

Result<BodyState> Physics::state(BodyId body) const {
    const BodyRecord* record = data_->bodies.find(body);
    if (const JPH::Body* live = data_->jolt_body(body))
        return state_of(*live, record != nullptr ? data_->pose_of(*record) : *pose(body));
    if (record == nullptr) return stale_body();
    return BodyState{record->pose, record->pose.apply(record->form.mass.center), record->parked_velocity,
                     record->parked_spin, record->motion};
}

Result<Aabb> Physics::bounds(BodyId body) const {
    if (const JPH::Body* live = data_->jolt_body(body)) return plain(live->GetWorldSpaceBounds());
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    return transformed(record->form.scaled.bounds(), record->pose);
}

Result<BodyMass> Physics::mass(BodyId body) const {
    if (const BodyRecord* record = data_->bodies.find(body)) return record->form.mass;
    if (const JPH::Body* hosts = data_->jolt_body(body)) return mass_of_host_body(*hosts);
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
