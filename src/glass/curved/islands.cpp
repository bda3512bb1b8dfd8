// The separate sheets of a surface, and how each is held.
#include "glass/curved/surface.h"

#include <algorithm>

namespace sunder {
namespace {

using Island = GlassSurface::Island;

/// A rim is the mouth of a vessel if its length squared is under this many times the area. A flat sheet has at least
/// 12.6, a hemisphere 6.3, and a tumbler 2.
constexpr double widest_mouth = 4;
constexpr double least_frame = 0.8;   ///< Of the longest rim's length. A shorter rim is that of a hole.
constexpr double foot_height = 0.01;  ///< Of the island's height.

struct RimLoop {
    std::vector<std::uint32_t> edges;
    double length = 0;
    double top = -std::numeric_limits<double>::infinity();
};

std::vector<RimLoop> rims_of(const GlassSurface& surface, const Island& island, std::vector<bool>& seen) {
    std::vector<RimLoop> rims;
    for (const std::uint32_t face : island.faces) {
        for (std::uint32_t first = 3 * face; first < 3 * face + 3; ++first) {
            if (surface.twins[first] != no_index || seen[first]) continue;
            RimLoop& rim = rims.emplace_back();
            for (std::uint32_t edge = first; !seen[edge]; edge = previous_on_rim(surface.twins, edge)) {
                const FaceCorners& corners = surface.tree.corners(edge / 3);
                seen[edge] = true;
                rim.edges.push_back(edge);
                rim.length += glm::distance(corners[edge % 3], corners[(edge + 1) % 3]);
                rim.top = std::max(rim.top, corners[edge % 3].y);
            }
        }
    }
    return rims;
}

/// Gives its area.
double choose_hold(GlassSurface& surface, Island& island, std::vector<bool>& seen) {
    double area = 0;
    for (const std::uint32_t face : island.faces) {
        area += surface.tree.area(face);
        for (const DVec3& corner : surface.tree.corners(face)) island.box.include(Vec3(corner));
    }
    island.foot = island.box.min.y + foot_height * island.box.size().y;
    const std::vector<RimLoop> rims = rims_of(surface, island, seen);
    const double longest = rims.empty() ? 0 : std::ranges::max_element(rims, {}, &RimLoop::length)->length;
    island.is_vessel = true;
    for (const RimLoop& rim : rims) {
        // A bell jar rests on its rim, however narrow that is.
        const bool is_wide = longest * longest >= widest_mouth * area;
        if (rim.length < least_frame * longest || !(is_wide || rim.top <= island.foot)) continue;
        island.is_vessel = false;
        for (const std::uint32_t edge : rim.edges) surface.framed[edge] = true;
    }
    return area;
}

}  // namespace

std::uint32_t previous_on_rim(std::span<const std::uint32_t> twins, std::uint32_t edge) {
    edge = previous_half_edge(edge);
    while (twins[edge] != no_index) edge = previous_half_edge(twins[edge]);
    return edge;
}

void find_islands(GlassSurface& surface) {
    Components components = connected_components(surface.twins);
    std::vector<bool> seen(surface.twins.size());
    std::vector<double> areas;
    surface.framed.resize(surface.twins.size());
    for (std::vector<std::uint32_t>& faces : components.members()) {
        areas.push_back(choose_hold(surface, surface.islands.emplace_back(Island{std::move(faces)}), seen));
    }
    surface.island_of = std::move(components.of_triangle);

    for (std::uint32_t vessel = 0; vessel < areas.size(); ++vessel) {
        const Island& whole = surface.islands[vessel];
        const Aabb reach = whole.box.grown(static_cast<float>(whole.foot) - whole.box.min.y);
        for (std::uint32_t other = 0; whole.is_vessel && other < areas.size(); ++other) {
            Island& part = surface.islands[other];
            if (areas[other] >= areas[vessel] || part.box.min.y <= whole.foot || !reach.overlaps(part.box)) continue;
            if (part.carrier == no_index || areas[vessel] > areas[part.carrier]) part.carrier = vessel;
        }
    }
}

}  // namespace sunder
