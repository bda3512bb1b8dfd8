// Fracture off the main thread. Asking costs next to nothing: see sunder/core/job.h for who does the work.
#pragma once

#include "sunder/core/job.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/colliders.h"

#include <optional>

namespace sunder {

using FractureJob = Job<Fragments>;

/// Each gives what shatter() or slice() would, errors too, after add_colliders() unless `colliders` is nullopt.
FractureJob shatter_later(const Solid& solid, const PatternDef& pattern, const CutDef& cut = {},
                          const std::optional<ColliderDef>& colliders = ColliderDef{});
FractureJob slice_later(const Solid& solid, const DVec3& point, const DVec3& normal, const CutDef& cut = {},
                        const std::optional<ColliderDef>& colliders = ColliderDef{});

}  // namespace sunder
