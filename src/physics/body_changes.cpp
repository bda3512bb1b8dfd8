// Changing what a body is.
#include "core/errors.h"
#include "physics/body_states.h"
#include "physics/checks.h"
#include "physics/host_adapter.h"

namespace sunder {
namespace {

/// Gives Jolt's body the record's shape, about the same origin and with every point at the same velocity.
void swap_shape(Physics::Data& data, BodyId id, const BodyRecord& record) {
    JPH::Body& body = *record.body;
    JPH::BodyInterface& interface = data.system.interface();
    const JPH::RVec3 old_center = body.GetCenterOfMassPosition();
    interface.SetShape(body.GetID(), record.form.shape, false, JPH::EActivation::DontActivate);
    interface.SetPositionAndRotation(body.GetID(), jolt_point(record.pose.position), jolt(record.pose.rotation),
                                     JPH::EActivation::DontActivate);
    apply_properties(record);
    if (!body.IsStatic()) {
        body.SetLinearVelocityClamped(body.GetPointVelocityCOM(JPH::Vec3(body.GetCenterOfMassPosition() - old_center)));
    }
    if (body.IsDynamic()) interface.ActivateBody(body.GetID());
    data.joints.rebuild(record);
    data.overlaps.note_change(id);
    data.system.unsettled = true;
}

Status change_form(Physics::Data& data, BodyId id, const BodySetup& setup, const Vec3& scale, const MassDef& mass,
                   bool keep_modes, bool wake_neighbours) {
    BodyRecord& record = *data.bodies.find(id);
    follow_host(data, id, record);
    Result<BodyForm> form = data.forms.make(setup, scale, mass, *record.material, record.motion);
    SUNDER_TRY(form);
    if (keep_modes && record.form.own_tree != nullptr && form->scaled == record.form.scaled) {
        // Only the mass differs, so a tree of thousands of shapes need not be built again.
        form->modes = std::move(record.form.modes);
        form->own_tree = record.form.own_tree;
        form->shape = centered(*form->own_tree, form->mass.center);
    } else if (keep_modes) {
        for (std::uint32_t i = 0; i < record.form.modes.size(); ++i) {
            SUNDER_TRY(data.forms.set_shape_mode(*form, i, record.form.modes[i]));
        }
    }
    const Vec3 center_shift = record.pose.rotation * (form->mass.center - record.form.mass.center);
    record.parked_velocity += glm::cross(record.parked_spin, center_shift);
    if (wake_neighbours) disturb(data, id, record);
    record.form = *std::move(form);
    data.journal.mark(id.index, body_change::reshaped);
    if (record.body != nullptr) swap_shape(data, id, record);
    if (wake_neighbours) disturb(data, id, record);
    return {};
}

void update_layer(Physics::Data& data, const BodyRecord& record) {
    const JPH::ObjectLayer layer = data.system.layer_of(record);
    if (layer == record.body->GetObjectLayer()) return;
    data.system.interface().SetObjectLayer(record.body->GetID(), layer);
    data.system.note_tree_changes(1);
}

}  // namespace

Status Physics::set_setup(BodyId body, const BodySetup& setup, const MassDef& mass, bool wake_neighbours) {
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    return change_form(*data_, body, setup, record->form.scale, mass, false, wake_neighbours);
}

Status Physics::set_scale(BodyId body, const Vec3& scale) {
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    return change_form(*data_, body, record->form.setup, scale, record->form.mass_def, true, true);
}

Status Physics::set_mass(BodyId body, const MassDef& mass) {
    const BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    return change_form(*data_, body, record->form.setup, record->form.scale, mass, true, false);
}

Status Physics::set_motion(BodyId body, Motion motion) {
    Data& data = *data_;
    BodyRecord* record = data.bodies.find(body);
    if (record == nullptr) return stale_body();
    if (motion == record->motion) return {};
    SUNDER_TRY(check_motion(record->form.setup, motion));
    record->motion = motion;
    record->sleep_state = {.listed = record->sleep_state.listed};
    record->ballast = 0;
    data.journal.mark(body.index, body_change::altered);
    record->target.reset();
    if (motion == Motion::fixed) record->parked_velocity = record->parked_spin = Vec3(0);
    if (record->body == nullptr) return {};

    data.system.interface().SetMotionType(record->body->GetID(), jolt(motion), JPH::EActivation::Activate);
    data.joints.note_motion(*record);
    apply_properties(*record);
    update_layer(data, *record);
    data.overlaps.note_change(body);
    data.system.unsettled = true;
    return {};
}

Status Physics::set_properties(BodyId body, const BodyProperties& properties) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    SUNDER_TRY(check(properties));
    record->properties = properties;
    data_->journal.mark(body.index, body_change::altered);
    if (record->body == nullptr) return {};
    apply_properties(*record);
    if (data_->host_adapter) data_->host_adapter->note_collision(body, *record);
    data_->system.interface().SetMotionQuality(record->body->GetID(), motion_quality(properties));
    if (record->motion != Motion::dynamic) {
        disturb(*data_, body, *record);
        return {};
    }
    // Setting a velocity applies the locks.
    record->body->SetLinearVelocityClamped(record->body->GetLinearVelocity());
    record->body->SetAngularVelocityClamped(record->body->GetAngularVelocity());
    return wake(body);
}

Status Physics::set_tag(BodyId body, const BodyTag& tag) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    record->tag = tag;
    data_->journal.mark(body.index, body_change::reshaped);
    if (data_->host_adapter && record->body != nullptr) data_->host_adapter->note_tag(body, *record);
    return {};
}

Status Physics::set_effect(BodyId volume, const std::optional<VolumeEffect>& effect) {
    BodyRecord* record = data_->bodies.find(volume);
    if (record == nullptr) return stale_body();
    if (effect) SUNDER_TRY(check(*effect));
    record->effect = effect;
    disturb(*data_, volume, *record);
    return {};
}

Status Physics::set_has_state(BodyId body, bool has_state) {
    Data& data = *data_;
    BodyRecord* record = data.bodies.find(body);
    if (record == nullptr) return stale_body();
    if (has_state == (record->body != nullptr)) return {};
    data.journal.mark(body.index, body_change::altered);
    if (!has_state) {
        destroy_states(data, std::span(&body, 1));
        return {};
    }
    if (data.host_adapter) SUNDER_TRY(check_room(data, 1));
    SUNDER_TRY(create_state(data, body, *record));
    JPH::BodyID id = record->body->GetID();
    data.system.enter(std::span(&id, 1), true);
    data.system.interface().InvalidateContactCache(id);
    data.joints.rebuild(*record);
    return {};
}

Status Physics::set_collision(BodyId body, const CollisionProfile& profile) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    SUNDER_TRY(check(profile));
    if (profile == record->collision) return {};
    record->collision = profile;
    data_->journal.mark(body.index, body_change::altered);
    data_->overlaps.note_sensor(body, is_sensor(profile));
    if (record->body == nullptr) return {};
    if (data_->host_adapter) data_->host_adapter->note_collision(body, *record);
    update_layer(*data_, *record);
    disturb(*data_, body, *record);
    return {};
}

Status Physics::set_shape_collision(BodyId body, std::uint32_t shape, CollisionMode mode) {
    Data& data = *data_;
    BodyRecord* record = data.bodies.find(body);
    if (record == nullptr) return stale_body();
    SUNDER_TRY(data.forms.set_shape_mode(record->form, shape, mode));
    data.journal.mark(body.index, body_change::reshaped);
    if (record->body == nullptr) return {};

    follow_host(data, body, *record);
    const JPH::Shape* root = record->form.shape;
    if (record->body->GetShape() != root) swap_shape(data, body, *record);
    data.system.interface().NotifyShapeChanged(record->body->GetID(), root->GetCenterOfMass(), false,
                                               JPH::EActivation::DontActivate);
    const SetupShape& placed = record->form.simple().shapes[shape];
    data.awake_bodies.wake_in(
        transformed(bounds_of(*placed.shape.data().shape), record->pose * placed.pose).grown(tuning.wake_reach));
    data.overlaps.note_change(body);
    return {};
}

Status Physics::set_group(BodyId body, std::uint32_t group) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    if (std::exchange(record->group, group) != group) disturb(*data_, body, *record);
    return {};
}

std::uint32_t Physics::new_group() {
    if (++data_->last_group == 0) data_->last_group = Data::first_group;
    return data_->last_group;
}

Status Physics::set_excluded(BodyId a, BodyId b, bool excluded) {
    BodyRecord* first = data_->bodies.find(a);
    BodyRecord* second = data_->bodies.find(b);
    if (first == nullptr || second == nullptr) return stale_body();
    if (a == b) return invalid("a body cannot be excluded from itself");
    if ((std::ranges::count(first->excluded, b) != 0) == excluded) return {};
    if (excluded) {
        first->excluded.push_back(b);
        second->excluded.push_back(a);
    } else {
        erase_one(first->excluded, b);
        erase_one(second->excluded, a);
    }
    data_->overlaps.note_change(a);
    SUNDER_TRY(wake(a));
    return wake(b);
}

}  // namespace sunder
