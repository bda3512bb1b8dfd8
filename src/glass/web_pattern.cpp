#include "glass/patterns.h"
#include "glass/plane_geometry.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder {
namespace {

/// Up to this share of the way to the next ray or ring. The root lets the default jitter show, and full jitter stops
/// short of half way, so that neighbours never meet.
double sway_of(float jitter) {
    return 0.45 * std::sqrt(double{jitter});
}

/// The chords from ring `first` up to `end` between two rays. The middle one goes first, as it halves the cell that
/// each of the others has to search.
void crack_rings(Cracker& cracker, Course a, Course b, std::uint32_t first, std::uint32_t end) {
    if (first >= end) return;
    const std::uint32_t ring = (first + end) / 2;
    // Starting from the end that is in the glass saves the search for a way in.
    std::array chord = a[ring].vertex != no_index ? std::array{a[ring], b[ring]} : std::array{b[ring], a[ring]};
    cracker.run_across_gaps(chord);
    crack_rings(cracker, a, b, ring + 1, end);
    crack_rings(cracker, a, b, first, ring);
}

}  // namespace

std::uint32_t Rays::run(Cracker& cracker) {
    const std::uint32_t cell = cracker.map().cell_at(cracker.first_cell(), waypoints_[0].point);
    if (cell == no_index) return 0;
    for (std::size_t first = 0; first < count(); ++first) {
        const std::size_t opposite = (first + count() / 2) % count();
        if (!cracker.run_both_ways(cell, (*this)[first], (*this)[opposite], true)) continue;
        const std::uint32_t center = (*this)[first][0].vertex;
        for (std::size_t ray = 0; ray < count(); ++ray) {
            if (ray == first || ray == opposite) continue;
            (*this)[ray][0].vertex = center;
            cracker.run_across_gaps((*this)[ray]);
        }
        std::uint32_t cracked = 0;
        cracker.map().find_edge_from(center, [&](std::uint32_t) { return ++cracked == 0; });
        return cracked;
    }
    return 0;
}

std::uint32_t crack_web(Cracker& cracker, const CrackOrigin& origin, const WebPattern& web, Random& random) {
    std::vector<double> radii;
    for (std::uint32_t ring = 0; ring <= web.rings; ++ring) {
        radii.push_back(origin.reach * portable::pow(static_cast<double>(ring) / web.rings, 1.45));
    }
    const double step = 2 * pi / web.rays;
    // A chord cannot span a gap of half a turn.
    const double angle_sway = std::min(sway_of(web.angle_jitter) * step, (0.9 * pi - step) / 2);
    const double radius_sway = sway_of(web.radius_jitter);
    const double first_angle = origin.aim + random.between(-0.5, 0.5) * std::min(step, 0.5);

    Rays rays(web.rays, web.rings + 1, origin.point);
    for (std::uint32_t ray = 0; ray < web.rays; ++ray) {
        const DVec2 direction = flat::heading(first_angle + ray * step + random.between(-angle_sway, angle_sway));
        for (std::uint32_t ring = 1; ring < web.rings; ++ring) {
            const double sway = random.between(-radius_sway, radius_sway);
            const double towards = radii[sway < 0 ? ring - 1 : ring + 1];
            rays[ray][ring].point += direction * (radii[ring] + std::abs(sway) * (towards - radii[ring]));
        }
        rays[ray][web.rings].point += direction * (2 * origin.reach);
    }

    const std::uint32_t radials = rays.run(cracker);
    for (std::uint32_t ray = 0; ray < web.rays; ++ray) {
        crack_rings(cracker, rays[ray], rays[(ray + 1) % web.rays], 1, web.rings);
    }
    return radials;
}

}  // namespace sunder
