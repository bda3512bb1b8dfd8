// The bytes of the physics and its defs, for snapshots.
#pragma once

#include "core/archive.h"
#include "core/hasher.h"
#include "sunder/physics/physics.h"

namespace sunder {

void transfer(Archive& archive, CollisionProfile& profile);
void transfer(Archive& archive, BodyTag& tag);
void transfer(Archive& archive, MassDef& mass);
void transfer(Archive& archive, BodyProperties& properties);
void transfer(Archive& archive, JointMotor& motor);
void transfer(Archive& archive, JointKind& kind);
void transfer(Archive& archive, JointDef& def);
/// With all its geometry. It may be null.
void transfer(Archive& archive, BodySetup& setup);

/// Every body and joint, under the same ids. After a failed read the physics is sound, but holds only some of them.
void transfer(Archive& archive, Physics& physics);

/// Adds the pose and velocity of every body.
void hash_bodies(const Physics& physics, Hasher& hasher);

/// The physics' own copy of a material, which lives as long as it does.
const Material* kept_material(Physics& physics, const Material& material);

}  // namespace sunder
