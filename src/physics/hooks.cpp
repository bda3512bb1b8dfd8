#include "physics/hooks.h"

#include "physics/manifolds.h"
#include "physics/rubble_contacts.h"
#include "physics/sibling_contacts.h"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace sunder {
namespace {

struct Impact {
    JPH::RVec3 point = JPH::RVec3::sZero();
    float speed = 0;       ///< Of the fastest point.
    float mean_speed = 0;  ///< Of the points that strike.
};

/// Jolt makes contacts before bodies touch. Only the points that will close their gap in this step strike.
Impact find_impact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold, float seconds) {
    Impact impact;
    JPH::Vec3 sum = JPH::Vec3::sZero();
    float count = 0;
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); ++i) {
        const JPH::Vec3 on_a = manifold.mRelativeContactPointsOn1[i];
        const JPH::Vec3 on_b = manifold.mRelativeContactPointsOn2[i];
        const JPH::RVec3 point = manifold.mBaseOffset + on_a;
        const float speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
        if (speed <= 0 || speed * seconds < (on_b - on_a).Dot(manifold.mWorldSpaceNormal)) continue;
        impact.speed = std::max(impact.speed, speed);
        impact.mean_speed += speed;
        sum += 0.5F * (on_a + on_b);
        ++count;
    }
    if (count == 0) return impact;
    impact.point = manifold.mBaseOffset + sum / count;
    impact.mean_speed /= count;
    return impact;
}

/// The change of speed along `normal` that a unit impulse at `point` gives.
float yielding(const JPH::Body& body, JPH::RVec3Arg point, JPH::Vec3Arg normal) {
    if (!body.IsDynamic() || !body.IsRigidBody()) return 0;
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    // A swept body is still where it started, which gives no lever.
    if (body.GetWorldSpaceBounds().GetSqDistanceTo(JPH::Vec3(point)) > tuning.wake_reach * tuning.wake_reach) {
        return motion.GetInverseMass();
    }
    const JPH::Vec3 lever = JPH::Vec3(point - body.GetCenterOfMassPosition()).Cross(normal);
    return motion.GetInverseMass() +
           lever.Dot(motion.MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), lever));
}

/// Jolt sweeps `a` by its motion relative to `b`, but looks for `b` as if that stood still. Whether it finds one that
/// comes to meet `a` then depends on the shape of its tree, which no snapshot holds. Barriers stop those.
bool is_found_by_chance(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeResult& result, float seconds) {
    const bool swept = !result.mBodyID2.IsInvalid();
    if (!swept || !is_continuous(b) || !b.IsActive()) return false;
    JPH::AABox target = b.GetWorldSpaceBounds();
    target.ExpandBy(a.GetWorldSpaceBounds().GetExtent());
    const float found_at =
        JPH::RayAABox(a.GetWorldSpaceBounds().GetCenter(), JPH::RayInvDirection(a.GetLinearVelocity() * seconds),
                      target.mMin, target.mMax);
    return found_at > static_cast<const JPH::ShapeCastResult&>(result).mFraction;
}

bool is_cosmetic(const BodyRecord* record) {
    return record != nullptr && record->properties.cosmetic;
}

bool has_shape_materials(const BodyRecord* record) {
    return record != nullptr && !record->form.materials.empty();
}

struct Surface {
    float friction;
    float restitution;
};

Surface surface_of(const JPH::Body& body, const BodyRecord* record, const JPH::SubShapeID& id) {
    if (!has_shape_materials(record)) return {body.GetFriction(), body.GetRestitution()};
    const SetupForm& form = record->form.simple();
    const Material& material = *record->form.materials[form.shapes[form.index_of(id)].material];
    return {record->properties.friction.value_or(material.friction),
            record->properties.restitution.value_or(material.restitution)};
}

}  // namespace

void SimulationHooks::install() {
    host_listener_ = data_.system->GetContactListener();
    host_filter_ = data_.system->GetSimShapeFilter();
    host_collide_ = data_.system->GetSimCollideBodyVsBody();
    up_ = normalize_or(-plain(data_.system->GetGravity()), Vec3(0));
    data_.system->SetContactListener(this);
    data_.system->SetSimCollideBodyVsBody([this](auto&&... arguments) { collide(arguments...); });
    if (data_.forms.need_shape_filter()) data_.system->SetSimShapeFilter(this);
}

void SimulationHooks::uninstall() {
    data_.system->SetContactListener(host_listener_);
    data_.system->SetSimShapeFilter(host_filter_);
    data_.system->SetSimCollideBodyVsBody(host_collide_);
}

void SimulationHooks::collide(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_frame, JPH::Mat44Arg b_frame,
                              JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& found,
                              const JPH::ShapeFilter& filter) const {
    const BodyRecord* first = data_.bodies.record_of(a);
    const BodyRecord* second = data_.bodies.record_of(b);
    const JPH::PhysicsSettings& physics = data_.system->GetPhysicsSettings();
    const bool merges = physics.mUseManifoldReduction && a.GetUseManifoldReductionWithBody(b);
    if ((first == nullptr && second == nullptr) || a.IsSensor() || b.IsSensor() || !merges) {
        return host_collide_(a, b, a_frame, b_frame, settings, found, filter);
    }
    const auto rim_speed = [](const JPH::Body& body) {
        return body.GetAngularVelocity().Length() * body.GetWorldSpaceBounds().GetExtent().Length();
    };
    const float turning = rim_speed(a) + rim_speed(b);
    if (first != nullptr && second != nullptr && b.IsDynamic()) {
        // In a heap, many of the contacts within Jolt's own reach are across gaps that cannot close in a step.
        const float closing = (a.GetLinearVelocity() - b.GetLinearVelocity()).Length() + turning;
        settings.mMaxSeparationDistance =
            std::min(settings.mMaxSeparationDistance, tuning.least_reach + closing * data_.step_seconds);
    }
    Manifolds manifolds(found, settings.mMaxSeparationDistance + physics.mManifoldTolerance,
                        physics.mContactNormalCosMaxDeltaRotation, turning * data_.step_seconds);
    auto accepted = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& /*self*/) {
        if (host_accepts(a, b, a.GetCenterOfMassPosition(), hit)) manifolds.add(hit);
    });
    const bool siblings = are_siblings(first, second);
    if (siblings && meet_as_boxes(*first, *second)) {
        collide_as_boxes(*first, *second, {a_frame, b_frame}, settings.mMaxSeparationDistance, filter, accepted);
    } else if (siblings) {
        settings.mPenetrationTolerance = tuning.overlap_tolerance;
        SiblingContacts kin(accepted, *first, *second);
        host_collide_(a, b, a_frame, b_frame, settings, kin, filter);
    } else {
        host_collide_(a, b, a_frame, b_frame, settings, accepted, filter);
    }
    const bool cold = (first != nullptr && first->starts_cold) || (second != nullptr && second->starts_cold);
    manifolds.finish(cold ? 1.2F * std::sqrt(physics.mContactPointPreserveLambdaMaxDistSq) : 0);
}

JPH::ValidateResult SimulationHooks::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg offset,
                                                       const JPH::CollideShapeResult& result) {
    if (data_.bodies.owns(a) != data_.bodies.owns(b) && !(data_.bodies.owns(a) ? b : a).IsSensor()) {
        const CollisionProfile first = data_.bodies.profile_of(a);
        const CollisionProfile second = data_.bodies.profile_of(b);
        if (!simulates(first.mode) || !simulates(second.mode) || response_between(first, second) != Response::block) {
            return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
        }
    }
    if (!data_.host_adapter && is_found_by_chance(a, b, result, data_.step_seconds))
        return JPH::ValidateResult::RejectContact;
    if (host_listener_ != nullptr) return host_listener_->OnContactValidate(a, b, offset, result);
    return is_continuous(b) ? JPH::ValidateResult::AcceptContact
                            : JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
}

void SimulationHooks::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                     JPH::ContactSettings& settings) {
    on_contact(a, b, manifold, settings);
    if (host_listener_ != nullptr) host_listener_->OnContactAdded(a, b, manifold, settings);
}

void SimulationHooks::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                         JPH::ContactSettings& settings) {
    on_contact(a, b, manifold, settings);
    if (host_listener_ != nullptr) host_listener_->OnContactPersisted(a, b, manifold, settings);
}

void SimulationHooks::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    if (host_listener_ != nullptr) host_listener_->OnContactRemoved(pair);
}

bool SimulationHooks::ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& id_a,
                                    const JPH::Body& b, const JPH::Shape* shape_b, const JPH::SubShapeID& id_b) const {
    return shape_simulates(a, *shape_a, id_a) && shape_simulates(b, *shape_b, id_b) &&
           (host_filter_ == nullptr || host_filter_->ShouldCollide(a, shape_a, id_a, b, shape_b, id_b));
}

bool SimulationHooks::shape_simulates(const JPH::Body& body, const JPH::Shape& shape, const JPH::SubShapeID& id) const {
    const BodyRecord* record = data_.bodies.record_of(body);
    const bool leaf = shape.GetType() != JPH::EShapeType::Compound && shape.GetType() != JPH::EShapeType::Decorated;
    if (record == nullptr || !leaf) return true;
    const std::uint32_t index = record->form.simple().index_of(id);
    return index >= record->form.simple().shapes.size() || simulates(record->form.mode_of(index));
}

ContactSide SimulationHooks::side(const JPH::Body& body, const JPH::SubShapeID& shape) const {
    const BodyRecord* record = data_.bodies.record_of(body);
    const float inverse_mass = body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
    const bool laden = inverse_mass > 0 && record != nullptr && record->ballast > 0;
    return {data_.bodies.describe(body, shape), plain(body.GetLinearVelocity()), plain(body.GetAngularVelocity()),
            laden ? record->form.mass.mass : 1 / inverse_mass, is_cosmetic(record)};
}

void SimulationHooks::note_touch(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                 const JPH::ContactSettings& settings) {
    std::array<Touch, 2> sides;
    std::size_t count = 0;
    // Jolt's own figure is that of the rounded shapes.
    float depth = manifold.mPenetrationDepth;
    for (JPH::uint i = 0; i < manifold.mRelativeContactPointsOn1.size(); ++i) {
        const JPH::Vec3 apart = manifold.mRelativeContactPointsOn1[i] - manifold.mRelativeContactPointsOn2[i];
        depth = std::max(depth, apart.Dot(manifold.mWorldSpaceNormal));
    }
    const auto add = [&](const JPH::Body& body, const JPH::Body& other, float felt, float rise) {
        const BodyRecord* record = data_.bodies.record_of(body);
        if (record == nullptr || record->motion != Motion::dynamic || felt == 0) return;
        const float mass = other.IsDynamic() ? 1 / other.GetMotionProperties()->GetInverseMass() : infinity;
        sides[count++] = {data_.bodies.id_of(body), data_.bodies.id_of(other), mass, depth, rise};
    };
    const float rise = manifold.mWorldSpaceNormal.Dot(jolt(up_));
    add(a, b, settings.mInvMassScale1, rise);
    add(b, a, settings.mInvMassScale2, -rise);
    data_.touches.add(std::span(sides).first(count));
}

/// True for a body of another object on what stands, which may have the momentum to break it at any speed.
bool SimulationHooks::note_loads(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold) {
    const auto note = [&](const JPH::Body& body, const JPH::Body& other, float rise) {
        const BodyRecord* record = data_.bodies.record_of(body);
        const BodyRecord* from = data_.bodies.record_of(other);
        if (!LoadRecorder::may_load(record, other, from, rise, manifold.mPenetrationDepth)) return false;
        data_.load_recorder.note_load(data_.bodies.id_of(body), data_.bodies.id_of(other));
        return record->motion == Motion::fixed && (from == nullptr || from->tag.owner != record->tag.owner);
    };
    const float rise = manifold.mWorldSpaceNormal.Dot(jolt(up_));
    const bool on_a = note(a, b, rise);
    return note(b, a, -rise) || on_a;
}

bool SimulationHooks::host_accepts(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg offset,
                                   const JPH::CollideShapeResult& result) const {
    return host_listener_ == nullptr ||
           host_listener_->OnContactValidate(a, b, offset, result) <= JPH::ValidateResult::AcceptContact;
}

void SimulationHooks::on_contact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                 JPH::ContactSettings& settings) {
    const BodyRecord* first = data_.bodies.record_of(a);
    const BodyRecord* second = data_.bodies.record_of(b);
    if ((first == nullptr && second == nullptr) || settings.mIsSensor) return;

    if (has_shape_materials(first) || has_shape_materials(second)) {
        const Surface of_a = surface_of(a, first, manifold.mSubShapeID1);
        const Surface of_b = surface_of(b, second, manifold.mSubShapeID2);
        settings.mCombinedFriction = std::sqrt(of_a.friction * of_b.friction);
        settings.mCombinedRestitution = std::max(of_a.restitution, of_b.restitution);
    }
    if (a.IsDynamic() && b.IsDynamic() && is_cosmetic(first) != is_cosmetic(second)) {
        (is_cosmetic(first) ? settings.mInvMassScale2 : settings.mInvMassScale1) = 0;
        (is_cosmetic(first) ? settings.mInvInertiaScale2 : settings.mInvInertiaScale1) = 0;
    }
    if (are_siblings(first, second) && meet_as_boxes(*first, *second))
        settings.mCombinedFriction *= tuning.interlocking;
    note_touch(a, b, manifold, settings);

    const bool a_is_proxy = data_.proxies.contains(data_.bodies.id_of(a));
    const bool b_is_proxy = data_.proxies.contains(data_.bodies.id_of(b));
    const bool moves_proxy = (a_is_proxy && a.IsDynamic()) || (b_is_proxy && b.IsDynamic());
    if (moves_proxy && !is_cosmetic(first) && !is_cosmetic(second)) {
        data_.proxies.note_touch(data_.bodies.id_of(a), data_.bodies.id_of(b));
    }
    if (a_is_proxy && b_is_proxy) return;  // The host tells of its own contacts.

    const float threshold = std::min(first != nullptr ? first->properties.hit_speed : infinity,
                                     second != nullptr ? second->properties.hit_speed : infinity);
    const bool nudges = data_.protects_owned_bodies && note_loads(a, b, manifold);
    if (threshold == infinity && !nudges) return;
    const Impact impact = find_impact(a, b, manifold, data_.step_seconds / static_cast<float>(data_.collision_steps));
    if (impact.speed == 0 || (impact.speed < threshold && !nudges)) return;

    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    const float give = settings.mInvMassScale1 * yielding(a, impact.point, normal) +
                       settings.mInvMassScale2 * yielding(b, impact.point, normal);
    Contact contact{.a = side(a, manifold.mSubShapeID1),
                    .b = side(b, manifold.mSubShapeID2),
                    .point = plain(impact.point),
                    .normal = plain(normal),
                    .speed = impact.speed,
                    .impulse = give > 0 ? (1 + settings.mCombinedRestitution) * impact.mean_speed / give : 0};
    if (contact.b.body < contact.a.body) {
        std::swap(contact.a, contact.b);
        contact.normal = -contact.normal;
    }
    if (impact.speed < threshold) return data_.load_recorder.note_nudge(contact);
    const std::scoped_lock lock(report_mutex_);
    data_.report.contacts.push_back(contact);
}

}  // namespace sunder
