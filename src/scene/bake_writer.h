// Writes the objects of a bake as one GLB file.
#pragma once

#include "scene/baked_object.h"

#include <span>
#include <vector>

namespace sunder {

/// It frees their timelines as it goes.
Result<std::vector<std::byte>> write_bake(std::span<BakedObject> objects, float frames_per_second, bool skinned);

}  // namespace sunder
