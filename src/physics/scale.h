#pragma once

#include "sunder/physics/setup.h"

namespace sunder {

/// A setup with the scale worked into its geometry. A sphere, capsule or turned box that the scale would distort
/// becomes a hull.
Result<BodySetup> scaled_setup(const BodySetup& setup, const Vec3& scale);

}  // namespace sunder
