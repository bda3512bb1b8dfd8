// Overlaps and volumes. Jolt's sensors lose bodies that fall asleep, so pairs are kept here, and looked at again only
// when one of the two has moved or changed.
#include "physics/checks.h"
#include "physics/data.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>

namespace sunder {
namespace {

bool shapes_overlap(const Physics::Data& data, const JPH::Body& a, const JPH::Body& b) {
    const auto answers = [&](const JPH::Body& body, const JPH::SubShapeID& shape) {
        const BodyRecord* record = data.record_of(body);
        return record == nullptr || answers_queries(record->form.mode_of(record->form.simple().index_of(shape)));
    };
    bool found = false;
    auto any = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& self) {
        found = found || (answers(a, hit.mSubShapeID1) && answers(b, hit.mSubShapeID2));
        if (found) self.ForceEarlyOut();
    });
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    collide_bodies(a, b, settings, any);
    return found;
}

/// Whether their settings let one of our bodies overlap another body, which may be a host's.
bool may_overlap(const Physics::Data& data, BodyId id, const BodyRecord& record, const JPH::Body& body) {
    if (&body == record.body || (record.motion == Motion::fixed && body.IsStatic())) return false;
    const CollisionProfile profile = data.profile_of(body);
    if (!answers_queries(profile.mode) || response_between(record.collision, profile) != Response::overlap)
        return false;
    const BodyRecord* other = data.record_of(body);
    return other != nullptr ? may_meet(id, record, data.id_of(body), *other) : is_sensor(record.collision);
}

/// Adds the overlaps of one body in which at least one side has changed.
void find_overlaps(Physics::Data& data, BodyId id) {
    const BodyRecord* record = data.bodies.find(id);
    if (record == nullptr || record->body == nullptr || !answers_queries(record->collision.mode)) return;
    const bool changed = std::ranges::binary_search(data.changed, id);
    data.for_bodies_in(plain(record->body->GetWorldSpaceBounds()), [&](const JPH::Body& body) {
        const BodyId other_id = data.id_of(body);
        if (!may_overlap(data, id, *record, body)) return;
        if (!changed && !std::ranges::binary_search(data.changed, other_id)) return;
        const bool first = id < other_id;
        if (!shapes_overlap(data, first ? *record->body : body, first ? body : *record->body)) return;
        const BodyRecord* other = data.record_of(body);
        const BodyTag other_tag = other != nullptr ? other->tag : BodyTag();
        const bool cosmetic = record->properties.cosmetic || (other != nullptr && other->properties.cosmetic);
        data.next_overlaps.push_back(first ? OverlapPair{id, other_id, record->tag, other_tag, cosmetic}
                                           : OverlapPair{other_id, id, other_tag, record->tag, cosmetic});
    });
}

/// Reports the pairs of `pairs` that `others` lacks.
void report_changes(Physics::Data& data, const std::vector<OverlapPair>& pairs, const std::vector<OverlapPair>& others,
                    bool began) {
    auto other = others.begin();
    for (const OverlapPair& pair : pairs) {
        while (other != others.end() && *other < pair) ++other;
        if (other != others.end() && *other == pair) continue;
        if (!pair.cosmetic) data.report.overlaps.push_back({pair.a, pair.b, pair.tag_a, pair.tag_b, began});
        for (const auto& [volume, body] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
            // What a volume held up must fall when the volume has gone.
            const BodyRecord* record = data.bodies.find(volume);
            const JPH::Body* live = data.jolt_body(body);
            if ((record == nullptr || record->effect) && live != nullptr && live->IsDynamic()) {
                data.interface().ActivateBody(live->GetID());
            }
        }
    }
}

/// Adds the lift of the fluid, and returns the share of the body that is under.
float buoy(JPH::Body& body, const BodyRecord& volume, JPH::Vec3Arg gravity) {
    const JPH::Vec3 up = (-gravity).NormalizedOr(JPH::Vec3::sAxisY());
    const JPH::RVec3 surface(volume.body->GetWorldSpaceBounds().GetSupport(up));
    float total = 0;
    float under = 0;
    JPH::Vec3 center;
    body.GetSubmergedVolume(surface, up, total, under, center);
    if (under <= 0) return 0;
    body.AddForce(-gravity * volume.effect->fluid_density * under, body.GetCenterOfMassPosition() + center);
    return std::min(under / total, 1.0F);
}

void apply_effect(JPH::Body& body, const BodyRecord& volume, JPH::Vec3Arg world_gravity, float seconds) {
    const VolumeEffect& effect = *volume.effect;
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    const JPH::Vec3 usual = motion.GetGravityFactor() * world_gravity;
    const JPH::Vec3 gravity = effect.gravity ? motion.GetGravityFactor() * jolt(*effect.gravity) : usual;
    const float share = effect.fluid_density > 0 ? buoy(body, volume, gravity) : 1;

    // Jolt is yet to add its own gravity and the forces, so work on the velocity as it will be, then take them off.
    const JPH::Vec3 pushed = seconds * motion.GetInverseMass() * body.GetAccumulatedForce();
    const float kept = 1 / (1 + share * effect.drag * seconds);
    JPH::Vec3 velocity = body.GetLinearVelocity() + pushed + seconds * gravity;
    velocity = jolt(effect.flow) + kept * (velocity - jolt(effect.flow));
    if (const float speed = velocity.Length(); speed > effect.terminal_speed) velocity *= effect.terminal_speed / speed;
    body.SetLinearVelocityClamped(velocity - pushed - seconds * usual);
    body.SetAngularVelocity(kept * body.GetAngularVelocity());
}

}  // namespace

void collide_bodies(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeSettings& settings,
                    JPH::CollideShapeCollector& found) {
    const JPH::RVec3 origin = a.GetCenterOfMassPosition();
    JPH::CollisionDispatch::sCollideShapeVsShape(
        a.GetShape(), b.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(), JPH::Mat44::sRotation(a.GetRotation()),
        b.GetCenterOfMassTransform().PostTranslated(-origin).ToMat44(), {}, {}, settings, found);
}

void Physics::Data::update_overlaps() {
    if (changed.empty() || (sensors.empty() && overlaps.empty())) {
        changed.clear();
        return;
    }
    sort_unique(changed);
    next_overlaps.clear();
    for (const OverlapPair& pair : overlaps) {
        if (!std::ranges::binary_search(changed, pair.a) && !std::ranges::binary_search(changed, pair.b)) {
            next_overlaps.push_back(pair);
        }
    }
    // Every pair to look at has a sensor and a changed body in it, so either list finds them all.
    for (const BodyId id : sensors.size() < changed.size() ? sensors : changed) find_overlaps(*this, id);
    std::sort(next_overlaps.begin(), next_overlaps.end());
    next_overlaps.erase(std::unique(next_overlaps.begin(), next_overlaps.end()), next_overlaps.end());
    report_changes(*this, overlaps, next_overlaps, false);
    report_changes(*this, next_overlaps, overlaps, true);
    overlaps.swap(next_overlaps);
    changed.clear();
}

void Physics::Data::apply_volumes() {
    if (system->GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0) return;
    claims.clear();
    for (const OverlapPair& pair : overlaps) {
        for (const auto& [volume, body] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
            const BodyRecord* record = bodies.find(volume);
            const JPH::Body* live = jolt_body(body);
            if (record == nullptr || !record->effect || live == nullptr) continue;
            if (live->IsDynamic() && live->IsActive() && live->IsRigidBody()) {
                claims.push_back({body, -std::int64_t{record->effect->priority}, volume});
            }
        }
    }
    std::ranges::sort(claims);
    for (std::size_t i = 0; i < claims.size(); ++i) {
        if (i > 0 && claims[i - 1].body == claims[i].body) continue;
        apply_effect(*jolt_body(claims[i].body), *bodies.find(claims[i].volume), system->GetGravity(), step_seconds);
    }
}

Status Physics::overlapping(BodyId body, std::vector<BodyId>& bodies) const {
    if (!contains(body)) return stale_body();
    bodies.clear();
    for (const OverlapPair& pair : data_->overlaps) {
        if (pair.a == body || pair.b == body) bodies.push_back(pair.a == body ? pair.b : pair.a);
    }
    return {};
}

}  // namespace sunder
