// What the physics refuses. Nothing here builds a message unless it fails.
#pragma once

#include "core/in_range.h"
#include "sunder/core/result.h"
#include "sunder/physics/body.h"
#include "sunder/physics/joint.h"

#include <string_view>

namespace sunder {

/// `what` is as the user knows it: "a body's velocity".
Status check_vector(std::string_view what, const Vec3& vector);
Status check_pose(std::string_view what, const Pose& pose);

/// With its rotation at unit length. A pose that has been through this comes back with the same bits.
Pose normalized(const Pose& pose);

Status check(const Geometry& geometry);
Status check(const Hull& hull);
Status check(const CollisionProfile& profile);
Status check(const MassDef& mass);
Status check(const BodyProperties& properties);
Status check(const VolumeEffect& effect);
Status check(const JointKind& kind);
/// All but its bodies.
Status check(const JointDef& def);
Status check_scale(const Vec3& scale);

Error stale_body();

}  // namespace sunder
