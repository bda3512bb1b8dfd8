// Whether a pane bears the forces that stand on it. Everything is in the pane's space.
#pragma once

#include "sunder/glass/glass.h"
#include "sunder/glass/settings.h"

#include <span>

namespace sunder {

/// A force across the pane, spread evenly over a rectangle.
struct PlateLoad {
    Vec2 center{0};
    Vec2 half_size{0};
    float force = 0;  ///< N, along the pane's normal.
};

/// The greatest bending stress, in pascals, in a plate that rests on the edges of the box round the pane.
float plate_stress(const GlassDef& def, std::span<const PlateLoad> loads);

/// That stress over what the glass can bear as it is now, if it is above one. `tension` is the strength of plain glass.
float overload_of(const Glass& glass, float tension, std::span<const PlateLoad> loads, const GlassSettings& settings);

/// What a pane does under such an overload: the hit that cracks it, and lets through what has the outline `hole`.
/// Laminated glass first cracks and holds. False if nothing is to be done.
bool give_way(const Glass& glass, float overload, const Aabb& hole, GlassHit& hit);

}  // namespace sunder
