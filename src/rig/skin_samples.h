#pragma once

#include "sunder/rig/skin.h"

#include <vector>

namespace sunder {

using Cloud = std::vector<Vec3>;

/// Points spread evenly over the body, however coarse its triangles, listed by the bone that moves each most. What
/// is only carried is left out. Rigid meshes that make up the body are too, unless `with_rigid_parts`.
std::vector<Cloud> sample_body(const Rig& rig, bool with_rigid_parts);

}  // namespace sunder
