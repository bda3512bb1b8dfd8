#include "glass/patterns.h"
#include "glass/plane_geometry.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

struct Cut {
    DVec2 point{0};
    DVec2 direction{0};
    double length = 0;  ///< Enough to reach the edge of the cell either way.
};

/// Across the length of a cell, a little askew.
Cut choose_cut(const CrackMap& map, std::uint32_t cell, const DVec2& center, Random& random) {
    DVec2 longest{0};
    map.for_edges_of(cell, [&](std::uint32_t edge) {
        const DVec2 offset = map.start(edge) - center;
        if (length_squared(offset) > length_squared(longest)) longest = offset;
    });
    Cut cut{.point = center + longest * random.between(-0.15, 0.15),
            .direction = flat::heading(flat::angle_of(longest) + pi / 2 + random.between(-0.4, 0.4))};
    if (!map.contains(cell, cut.point)) {
        // The cell curls round its centre. Just inside its longest side there is glass.
        std::uint32_t side = map.cells[cell].edge;
        map.for_edges_of(cell, [&](std::uint32_t edge) { side = map.length(edge) > map.length(side) ? edge : side; });
        cut.direction = flat::left_of(map.end(side) - map.start(side)) / map.length(side);
        cut.point = glm::mix(map.start(side), map.end(side), random.between(0.3, 0.7));
        cut.point += cut.direction * (16 * map.clearance);
    }
    map.for_edges_of(cell, [&](std::uint32_t edge) {
        cut.length = std::max(cut.length, std::abs(glm::dot(map.start(edge) - cut.point, cut.direction)));
    });
    return cut;
}

void lay_zigzag(std::vector<Waypoint>& course, const Cut& cut, double sign, double dice_size, Random& random) {
    constexpr double max_bends = 48;
    const double stride = std::max(1.5 * dice_size, cut.length / max_bends);
    course.assign(1, Waypoint{cut.point});
    double swing = 0.5 * sign * dice_size;
    for (double along = 0; along <= cut.length; swing = -swing) {
        along += stride * random.between(0.6, 1.4);
        const DVec2 aside = flat::left_of(cut.direction) * (swing * random.unit());
        course.push_back({cut.point + cut.direction * (sign * along) + aside});
    }
}

/// The first cracks, from the hit to the edge.
std::uint32_t crack_spokes(Cracker& cracker, const CrackOrigin& origin, double dice_size, Random& random) {
    constexpr std::size_t spokes = 5;
    constexpr std::size_t bends = 64;
    Rays rays(spokes, bends + 1, origin.point);
    for (std::size_t ray = 0; ray < spokes; ++ray) {
        const DVec2 direction = flat::heading(origin.aim + 2 * pi * (ray + random.between(-0.2, 0.2)) / spokes);
        double along = 0;
        for (std::size_t bend = 1; bend <= bends; ++bend) {
            along += std::max(1.5 * dice_size, (origin.reach - along) / 40) * random.between(0.8, 1.8);
            rays[ray][bend].point +=
                direction * along + flat::left_of(direction) * (dice_size * random.between(-0.45, 0.45));
        }
        rays[ray][bends].point += direction * origin.reach;
    }
    return rays.run(cracker);
}

}  // namespace

std::uint32_t crack_clumps(Cracker& cracker, const CrackOrigin& origin, double clump_area, double dice_size,
                           Random& random) {
    const std::uint32_t spokes = crack_spokes(cracker, origin, dice_size, random);
    const double least_size = std::max(dice_size, std::sqrt(clump_area) / 20);
    constexpr int max_failures = 4;
    const CrackMap& map = cracker.map();
    std::vector<Waypoint> one;
    std::vector<Waypoint> other;
    // A new cell follows the one that it was cut from, so this reaches them all.
    for (std::uint32_t cell = cracker.first_cell(); cell != no_index; cell = map.cells[cell].sibling) {
        for (int failures = 0; failures < max_failures;) {
            const CrackMap::Measure before = map.measure(cell);
            const double size = least_size + 0.42 * glm::distance(DVec2(before.center()), origin.point);
            if (before.area <= std::min(clump_area, size * size) * random.between(0.5, 1.0)) break;
            const Cut cut = choose_cut(map, cell, DVec2(before.center()), random);
            lay_zigzag(one, cut, 1, dice_size, random);
            lay_zigzag(other, cut, -1, dice_size, random);
            if (map.contains(cell, cut.point)) cracker.run_both_ways(cell, one, other, false);
            const double share = map.measure(cell).area / before.area;
            if (share > 0.99) ++failures;
        }
    }
    return spokes;
}

}  // namespace sunder
