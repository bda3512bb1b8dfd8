// Where the cracks of each kind of glass go.
#pragma once

#include "core/random.h"
#include "glass/cracker.h"
#include "sunder/glass/glass_def.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Where cracks start, in unbroken glass, and how far it is from there to the farthest corner of the pane.
struct CrackOrigin {
    DVec2 point{0};
    double reach = 0;
    double aim = 0;  ///< The angle at which most of the shard lies.
};

/// Radial cracks and the rings between them, as a real blow leaves them.
struct StarPattern {
    std::uint32_t radials = 4;
    double first_ring = 0.01;  ///< Its radius.
    double ring_ratio = 1.6;   ///< Of each radius to the one before.
    double whole_rings = 0;    ///< Rings have no gaps up to this radius,
    double partial_rings = 0;  ///< and more gaps than cracks beyond this one.
    double forks = 0;          ///< The chance that a radial crack forks at each ring.
    double splinters = 0;      ///< The chance of a slanting crack from one of the inner rings to the next.
    double daggers = 0;        ///< The chance that a partial ring slants steeply, and so leaves a point.
    double wander = 0.03;      ///< How far a radial crack turns from one ring to the next, in radians.
};

/// The sizes, in metres, of what a hit does.
struct HitZones {
    double crushed = 0;      ///< Small shards within this radius are dust.
    double knocked_out = 0;  ///< Shards within about this radius fly out.
};

double energy_of(const GlassHit& hit);
HitZones zones_of(const GlassDef& def, const GlassHit& hit, double pane_area, double reach);

/// What a hit does to annealed or laminated glass.
StarPattern star_of(GlassKind kind, const GlassHit& hit, const HitZones& zones);

/// Each returns the number of cracks that leave the origin.
std::uint32_t crack_web(Cracker& cracker, const CrackOrigin& origin, const WebPattern& web, Random& random);
std::uint32_t crack_star(Cracker& cracker, const CrackOrigin& origin, const StarPattern& star, Random& random);

/// Cracks that zigzag from die to die leave no clump over `clump_area`, and ever smaller ones towards the origin.
std::uint32_t crack_clumps(Cracker& cracker, const CrackOrigin& origin, double clump_area, double dice_size,
                           Random& random);

/// Courses of equal length that leave one point, in counter-clockwise order.
class Rays {
public:
    Rays(std::size_t count, std::size_t length, const DVec2& origin)
        : waypoints_(count * length, Waypoint{origin}), length_(length) {}

    std::size_t count() const { return waypoints_.size() / length_; }
    Course operator[](std::size_t ray) { return Course(waypoints_).subspan(ray * length_, length_); }

    /// Returns how many of them cracked.
    std::uint32_t run(Cracker& cracker);

private:
    std::vector<Waypoint> waypoints_;
    std::size_t length_;
};

}  // namespace sunder
