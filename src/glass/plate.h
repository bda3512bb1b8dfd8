// Whether a pane bears the forces that stand on it. Loads and holes are in the space of a PlateSpan.
#pragma once

#include "sunder/glass/glass.h"
#include "sunder/glass/settings.h"

#include <span>

namespace sunder {

/// The flat plate that stands for the glass round a point. For a flat pane it is the pane itself.
struct PlateSpan {
    Pose frame;  ///< From the plate's space, in whose XY plane it lies, to the pane's.
    Aabb box;
    bool cracked = false;
};

PlateSpan plate_at(const Glass& glass, const Vec3& point);

/// A force across the pane, spread evenly over a rectangle.
struct PlateLoad {
    Vec2 center{0};
    Vec2 half_size{0};
    float force = 0;  ///< N, along the pane's normal.
};

/// The greatest bending stress in a plate that rests on the edges of its box, over what the glass can bear as it is
/// now, if that is above one. `tension` is the strength of plain glass.
float overload_of(const GlassDef& def, const PlateSpan& plate, float tension, std::span<const PlateLoad> loads,
                  const GlassSettings& settings);

/// What a pane does under such an overload: the hit that cracks it, and lets through what has the outline `hole`.
/// Its point is in the pane's space. Laminated glass first cracks and holds. False if nothing is to be done.
bool give_way(const GlassDef& def, const PlateSpan& plate, float overload, const Aabb& hole, GlassHit& hit);

}  // namespace sunder
