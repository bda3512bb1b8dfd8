// What a pane of glass is, and what can happen to it. A pane lies in the XY plane of its own space, with half of its
// thickness on each side and its normal along +Z, unless it is given a `surface` to follow.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/polygon.h"

#include <cstdint>
#include <memory>
#include <string_view>

namespace sunder {

enum class GlassKind : std::uint8_t {
    web,        ///< Rays and rings, as WebPattern sets them, whatever the hit.
    annealed,   ///< Window glass: a hole, radial cracks by the hit's speed, partial rings and long daggers.
    tempered,   ///< The whole pane dices and comes down in clumps.
    laminated,  ///< Cracks and holds, but for the hole, until it has taken enough damage.
};

std::string_view name_of(GlassKind kind);
Result<GlassKind> glass_kind_named(std::string_view name);

/// Ring `k` has a radius of (k / rings)^1.45 times the distance to the farthest corner, so the edge of the pane
/// stands for the last ring.
struct WebPattern {
    std::uint32_t rays = 18;      ///< From 3 to 96.
    std::uint32_t rings = 5;      ///< From 1 to 32.
    float angle_jitter = 0.12F;   ///< From 0 to 1. Rays never cross.
    float radius_jitter = 0.12F;  ///< From 0 to 1. Rings never cross.
    bool operator==(const WebPattern&) const = default;
};

/// When shards leave. Each waits for the cracks to reach it, and then for its phase.
struct GlassPhases {
    float crack_speed = 1500;   ///< In m/s. Lower it to let the player watch the cracks run.
    float burst_delay = 0;      ///< Seconds until the centre flies out.
    float fall_delay = 0.05F;   ///< Seconds from then until the rest starts to let go.
    float fall_spread = 0.08F;  ///< Seconds over which it does, from the hit outwards.
};

/// How shards leave. One impulse is shared among them by mass, and by a weight that falls off with distance.
struct GlassPush {
    float along = 0.5F;    ///< The share of the projectile's momentum that goes into that impulse: from 0 to 1.
    float radial = 0.35F;  ///< A shard's speed away from the hit, over its speed along the shot.
    float spin = 1;        ///< Scales the spin.
    /// Bounds in m/s on the speed at the hit, which never exceeds the projectile's. The lower one makes heavy glass
    /// fly as an audience expects; at zero, shards carry no momentum that the projectile did not bring.
    float min_speed = 3;
    float max_speed = 10;
};

struct GlassDef {
    GlassKind kind = GlassKind::web;
    Vec2 size{1, 1};  ///< Of a rectangle that is centred on the origin.
    Polygon shape;    ///< Its outline, if it has one, takes the place of `size`. At most 4,096 points.
    float thickness = 0.004F;
    float density = 2500;    ///< kg/m³.
    bool framed = true;      ///< A frame grips the outline, but not the holes.
    float min_area = 1e-4F;  ///< In m². A smaller shard merges with a neighbour or, except in `web`, is dust.
    WebPattern web;
    float dice_size = 0.0075F;   ///< Tempered: the width of a die, in metres.
    float clump_area = 0.02F;    ///< Tempered: the largest clump in m², unless that would make over 1,000 or so.
    float laminate_limit = 2e3;  ///< Laminated: the joules of hits, for each m² of the pane, that bring it down.
    GlassPhases phases;
    GlassPush push;
    bool meshes = true;  ///< If not, shards and remainders have masses and colliders alone, as a server needs.

    /// The glass as it was modelled, flat or curved, in place of `size` and `shape`: at most 100,000 triangles, which
    /// need not be clean. Its wall grows behind it. Each separate sheet cracks by itself. A frame grips a sheet's
    /// longest rim, and one that has no rim but a mouth, as a bottle, stands on its lowest part.
    std::shared_ptr<const Mesh> surface;
    /// Where the surface has a front and a back, it keeps the thickness between them. If not, `thickness` is for all.
    bool modelled_thickness = true;
};

Status validate(const GlassDef& def);

/// The outline and the holes, whether `size` or `shape` gives them; and the box round the glass or its surface.
Polygon pane_shape(const GlassDef& def);
Aabb pane_bounds(const GlassDef& def);

/// A blow, in the pane's space. The same hits on the same def give the same shards with the same ids everywhere.
struct GlassHit {
    Vec2 point{0};            ///< A point on or past the edge of the pane is moved just inside it.
    Vec3 direction{0, 0, 1};  ///< The way the projectile travels. Zero also means the pane's normal.
    float speed = 150;        ///< In m/s.
    float mass = 0.008F;      ///< Of the projectile.
    float radius = 0.004F;    ///< Of the projectile. All the glass in its way is knocked out.
    std::uint32_t seed = 0;
    float z = 0;  ///< Of the point, for a pane with a surface. The hit is at the nearest point of that.

    Vec3 place() const { return {point, z}; }
    void aim_at(const Vec3& place) {
        point = Vec2(place);
        z = place.z;
    }
    bool operator==(const GlassHit&) const = default;
};

Status validate(const GlassHit& hit);

}  // namespace sunder
