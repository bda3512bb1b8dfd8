#include "physics/volumes.h"

namespace sunder {
namespace {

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

void Volumes::apply(std::span<const OverlapPair> overlaps, float seconds) {
    if (system_->GetNumActiveBodies(JPH::EBodyType::RigidBody) == 0) return;
    claims_.clear();
    for (const OverlapPair& pair : overlaps) {
        for (const auto& [volume, body] : {std::pair(pair.a, pair.b), std::pair(pair.b, pair.a)}) {
            const BodyRecord* record = bodies_.find(volume);
            const JPH::Body* live = bodies_.jolt_body(body);
            if (record == nullptr || !record->effect || live == nullptr) continue;
            if (live->IsDynamic() && live->IsActive() && live->IsRigidBody()) {
                claims_.push_back({body, -std::int64_t{record->effect->priority}, volume});
            }
        }
    }
    std::ranges::sort(claims_);
    for (std::size_t i = 0; i < claims_.size(); ++i) {
        if (i > 0 && claims_[i - 1].body == claims_[i].body) continue;
        apply_effect(*bodies_.jolt_body(claims_[i].body), *bodies_.find(claims_[i].volume), system_->GetGravity(),
                     seconds);
    }
}

}  // namespace sunder
