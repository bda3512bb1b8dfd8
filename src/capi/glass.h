#pragma once

#include "capi/mesh.h"
#include "sunder/capi/glass.h"
#include "sunder/glass/glass.h"
#include "sunder/glass/settings.h"

namespace sunder::capi {

SUNDER_HELD(Glass, Glass);
SUNDER_HELD(GlassBreak, GlassBreak);

SUNDER_ENUM(GlassKind::laminated, SUNDER_GLASS_LAMINATED);

SUNDER_MIRROR(WebPattern, rays, rings, angle_jitter, radius_jitter);
SUNDER_MIRROR(GlassPhases, crack_speed, burst_delay, fall_delay, fall_spread);
SUNDER_MIRROR(GlassPush, along, radial, spin, min_speed, max_speed);
SUNDER_MIRROR(Polygon, outline, holes);
SUNDER_MIRROR(GlassDef, kind, size, shape, thickness, density, framed, min_area, web, dice_size, clump_area,
              laminate_limit, phases, push, meshes, surface, modelled_thickness);
SUNDER_MIRROR(GlassSettings, energy_to_crack, energy_through_laminate, heaviest_projectile, most_loss, blast_sharpness,
              frame_cushion, stopping_distance, cracked_strength);
SUNDER_MIRROR(Crack, from, to, from_time, to_time, hit, left, right);

inline void take(Frame& frame, const SunderRing& c, std::vector<DVec2>& ring) {
    take(frame, Items(c.points, c.points_count), ring);
}

}  // namespace sunder::capi
