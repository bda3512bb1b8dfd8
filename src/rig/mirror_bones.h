#pragma once

#include "rig/skin_samples.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// For each bone, the same bone on the other side, or `no_index`. They are known by their lengths and their flesh,
/// so neither names nor the pose matter. `frames` and `flesh` are in one space.
std::vector<std::uint32_t> find_mirror_bones(const Skeleton& skeleton, std::span<const Pose> frames,
                                             std::span<const Cloud> flesh);

}  // namespace sunder
