#include "mesh/repair/regions.h"

#include "core/disjoint_sets.h"
#include "core/portable_math.h"
#include "mesh/projection.h"
#include "mesh/triangulator.h"
#include "sunder/mesh/polygon.h"

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

/// One direction of a line between two nodes, with a region on its left. Arcs 2i and 2i + 1 are each other's reverse.
struct Arc {
    std::uint32_t from;
    double angle;
    std::uint32_t next = no_index;
    std::uint32_t ring = no_index;
};

struct Ring {
    std::vector<std::uint32_t> nodes;
    std::vector<DVec2> points;
    double area = 0;
    std::uint32_t outline = no_index;  ///< For the rim of an island, the ring round it.
    std::uint32_t region = no_index;
};

class RegionFinder {
public:
    RegionFinder(const PerturbedSurface& perturbed, std::span<const std::uint32_t> twins, const Crossings& crossings,
                 WorkBudget& budget)
        : perturbed_(perturbed), twins_(twins), crossings_(crossings), budget_(budget) {}

    bool add(std::uint32_t triangle) {
        if (crossings_.cuts_of_triangle[triangle].empty()) {
            const Triangle& corners = perturbed_.triangles[triangle];
            for (std::size_t k = 0; k < 3; ++k) add_side(corners[k], corners[(k + 1) % 3], regions_.count);
            regions_.tiles.push_back({corners, regions_.count++, triangle});
            return true;
        }
        flat_ = AxisProjection(area_normal(perturbed_.points, perturbed_.triangles[triangle]));
        lay_arcs(triangle);
        link_arcs();
        if (!trace_rings() || !place_islands()) return false;
        add_regions(triangle);
        return true;
    }

    std::optional<Regions> finish() {
        std::ranges::sort(sides_);
        for (std::size_t i = 0; i < sides_.size(); i += 2) {
            if (i + 1 == sides_.size() || sides_[i].first != sides_[i + 1].first) return {};
            regions_.borders.push_back({sides_[i].second, sides_[i + 1].second, 0});
        }
        return std::move(regions_);
    }

private:
    void add_side(std::uint32_t a, std::uint32_t b, std::uint32_t region) {
        sides_.emplace_back(std::uint64_t{std::min(a, b)} << 32 | std::max(a, b), region);
    }

    /// Every arc takes the direction of the whole line, which is known far better than that of a short part.
    void lay_line(std::vector<Crossings::Stop>& stops, bool backward) {
        if (backward) std::ranges::reverse(stops);
        const DVec2 along = flat_(crossings_.nodes[stops.back().second] - crossings_.nodes[stops.front().second]);
        const double angle = portable::atan2(along.y, along.x);
        for (std::size_t i = 1; i < stops.size(); ++i) {
            arcs_.push_back({stops[i - 1].second, angle});
            arcs_.push_back({stops[i].second, angle > 0 ? angle - pi : angle + pi});
        }
    }

    /// Even arcs have on their left the inside of the triangle, or the back of the triangle that cuts it.
    void lay_arcs(std::uint32_t triangle) {
        arcs_.clear();
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const std::uint32_t lower = std::min(edge, twins_[edge]);
            stops_ = crossings_.stops_on_edge[lower];
            stops_.emplace(stops_.begin(), 0, tail_of(perturbed_.triangles, lower));
            stops_.emplace_back(1, head_of(perturbed_.triangles, lower));
            lay_line(stops_, edge != lower);
        }
        side_arcs_ = arcs_.size();
        for (const std::uint32_t cut : crossings_.cuts_of_triangle[triangle]) {
            stops_ = crossings_.cuts[cut].stops;
            lay_line(stops_, crossings_.cuts[cut].first != triangle);
        }
    }

    /// An arc that arrives at a node goes on along the first one clockwise from its reverse.
    void link_arcs() {
        std::vector<std::uint32_t> order(arcs_.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(order, {}, [&](std::uint32_t a) { return std::tuple(arcs_[a].from, arcs_[a].angle, a); });
        for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
            while (end < order.size() && arcs_[order[end]].from == arcs_[order[begin]].from) ++end;
            for (std::size_t i = begin; i < end; ++i) arcs_[order[i] ^ 1].next = order[(i == begin ? end : i) - 1];
        }
    }

    /// Ring 0 runs round the outside of the triangle.
    bool trace_rings() {
        rings_.clear();
        for (std::uint32_t i = 0; i < arcs_.size(); ++i) {
            if (arcs_[i ^ 1].ring != no_index) continue;
            Ring& ring = rings_.emplace_back();
            for (std::uint32_t a = i ^ 1; arcs_[a].ring == no_index; a = arcs_[a].next) {
                if ((a < side_arcs_ && a % 2 == 1) != (i == 0)) return false;
                arcs_[a].ring = static_cast<std::uint32_t>(rings_.size() - 1);
                ring.nodes.push_back(arcs_[a].from);
                ring.points.push_back(flat_(crossings_.nodes[arcs_[a].from]));
            }
            ring.area = signed_area(ring.points);
        }
        return true;
    }

    /// Cuts that do not reach the triangle's sides make an island. Its rim is its ring of least signed area.
    bool place_islands() {
        DisjointSets figures(rings_.size());
        for (std::size_t a = 0; a < arcs_.size(); a += 2) figures.join(arcs_[a].ring, arcs_[a + 1].ring);
        std::vector<std::uint32_t> rims(rings_.size(), no_index);
        for (std::uint32_t r = 1; r < rings_.size(); ++r) {
            const std::uint32_t figure = figures.find(r);
            if (figure != 0 && (figure == r || rings_[r].area < rings_[rims[figure]].area)) rims[figure] = r;
        }
        for (const std::uint32_t rim : rims) {
            if (rim == no_index) continue;
            if (!budget_.spend(arcs_.size() / 64)) return false;
            std::uint32_t& best = rings_[rim].outline;
            for (std::uint32_t r = 1; r < rings_.size(); ++r) {
                if (rims[figures.find(r)] == r || figures.find(r) == figures.find(rim)) continue;
                if (best != no_index && rings_[r].area >= rings_[best].area) continue;
                if (contains(rings_[r].points, rings_[rim].points[0])) best = r;
            }
            if (best == no_index) return false;
        }
        return true;
    }

    void add_regions(std::uint32_t triangle) {
        std::vector<std::vector<std::uint32_t>> parts(rings_.size());
        for (std::uint32_t r = 1; r < rings_.size(); ++r) {
            if (rings_[r].outline == no_index) parts[r].insert(parts[r].begin(), r);
            if (rings_[r].outline != no_index) parts[rings_[r].outline].push_back(r);
        }
        for (const std::vector<std::uint32_t>& rings : parts) {
            if (!rings.empty()) add_region(rings, triangle);
        }
        for (std::size_t a = 0; a < arcs_.size(); a += 2) {
            const std::uint32_t left = rings_[arcs_[a].ring].region;
            if (a < side_arcs_) {
                add_side(arcs_[a].from, arcs_[a + 1].from, left);
            } else {
                regions_.borders.push_back({rings_[arcs_[a + 1].ring].region, left, 1});
            }
        }
    }

    void add_region(std::span<const std::uint32_t> rings, std::uint32_t triangle) {
        Ring all;
        std::vector<std::uint32_t> ends;
        for (const std::uint32_t r : rings) {
            rings_[r].region = regions_.count;
            all.nodes.insert(all.nodes.end(), rings_[r].nodes.begin(), rings_[r].nodes.end());
            all.points.insert(all.points.end(), rings_[r].points.begin(), rings_[r].points.end());
            ends.push_back(static_cast<std::uint32_t>(all.nodes.size()));
        }
        constexpr double rounding = 1e-14;
        for (const Triangle& tile : renamed(triangulator_.run(all.points, ends, rounding), all.nodes)) {
            if (!is_collapsed(tile)) regions_.tiles.push_back({tile, regions_.count, triangle});
        }
        ++regions_.count;
    }

    const PerturbedSurface& perturbed_;
    std::span<const std::uint32_t> twins_;
    const Crossings& crossings_;
    WorkBudget& budget_;
    Regions regions_;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sides_;  ///< Two nodes along an edge, and the region there.

    // Of the triangle in hand.
    AxisProjection flat_{DVec3(0, 0, 1)};
    std::vector<Crossings::Stop> stops_;
    std::vector<Arc> arcs_;
    std::size_t side_arcs_ = 0;
    std::vector<Ring> rings_;
    Triangulator triangulator_;
};

}  // namespace

std::optional<Regions> find_regions(const PerturbedSurface& perturbed, std::span<const std::uint32_t> twins,
                                    const Crossings& crossings, const std::vector<bool>& chosen, WorkBudget& budget) {
    RegionFinder finder(perturbed, twins, crossings, budget);
    for (std::uint32_t t = 0; t < chosen.size(); ++t) {
        if (chosen[t] && !finder.add(t)) return {};
    }
    return finder.finish();
}

}  // namespace sunder
