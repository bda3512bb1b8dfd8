#pragma once

#include "io/model_file.h"

#include <span>

namespace sunder {

/// Poses a node's skinned submeshes as their joints stand in `worlds`, and returns the transform that then places them.
/// Where the joints agree with `own`, which is the node's transform, nothing is changed and that is returned.
DMat4 pose_skinned_submeshes(std::span<Submesh> submeshes, const DMat4& own, std::span<const DMat4> worlds);

}  // namespace sunder
