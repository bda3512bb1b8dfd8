// Cuts the solid wherever a hull bridges a gap, to twice the budget, and then joins the hulls that go best together.
// One cut seldom helps a cup or a ring, so cuts alone would spend the budget badly.
#include "mesh/colliders/hull_fitter.h"

#include "mesh/half_edges.h"
#include "sunder/mesh/mass.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

Aabb box_of(std::span<const Vec3> points) {
    Aabb box;
    for (const Vec3& point : points) box.include(point);
    return box;
}

/// Twice the area of the surface that lies in a plane.
double twice_area_along(const ClippedSolid& clipped, const ClipPlane& plane, float slack) {
    const auto is_on = [&](std::uint32_t p) { return std::abs(plane.height_of(clipped.points[p])) < slack; };
    double twice_area = 0;
    for (const Triangle& t : clipped.triangles) {
        if (is_on(t[0]) && is_on(t[1]) && is_on(t[2])) twice_area += glm::length(area_normal(clipped.points, t));
    }
    return twice_area;
}

/// The few boxes that are nearest to one, of those that are not empty.
std::vector<std::uint32_t> neighbours_of(std::uint32_t own, const std::vector<Aabb>& boxes) {
    constexpr std::size_t most = 5;
    const Aabb& box = boxes[own];
    std::vector<std::pair<float, std::uint32_t>> ranked;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (i == own || boxes[i].empty()) continue;
        const Vec3 gap = glm::max(glm::max(boxes[i].min - box.max, box.min - boxes[i].max), 0.0F);
        ranked.emplace_back(4 * glm::length(gap) + glm::distance(box.center(), boxes[i].center()), i);
    }
    std::ranges::sort(ranked);
    std::vector<std::uint32_t> nearest;
    for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i) nearest.push_back(ranked[i].second);
    return nearest;
}

}  // namespace

std::vector<Hull> HullFitter::fit(const Mesh& mesh, double enough_volume) {
    std::vector<Hull> hulls;
    hasty_ = enough_volume > 0;
    Fit whole = wrap(mesh.positions);
    if (def_.max_hulls > 1 && whole.volume > enough_volume) {
        size_ = glm::length(box_of(whole.hull.points).size());
        meter_.reset(mesh, std::max(def_.tolerance, 1e-3F) * size_, hasty_);
        whole.gap = meter_.widest_gap(whole.hull);
    }
    if (whole.gap.depth == 0) {
        hulls.push_back(std::move(whole.hull));
        return hulls;
    }
    // Beside a gap as deep as that between a table's legs, volume is a poor guide.
    const bool gapes = whole.gap.depth > 3 * def_.tolerance * size_;
    const double excess = whole.volume - (gapes ? 0 : enough_volume);
    std::vector<Fit> fits = split_until_fitting({whole_of(mesh), std::move(whole)}, excess);
    if (fits.size() > (hasty_ ? def_.max_hulls : std::min(def_.max_hulls, 3U))) merge(fits);
    for (Fit& fit : fits) hulls.push_back(std::move(fit.hull));
    return hulls;
}

HullFitter::Fit HullFitter::wrap(std::span<const Vec3> points) {
    Fit fit{builder_.build(points, def_.max_points)};
    const Hull& hull = fit.hull;
    for (const HullFace& face : hull.faces) {
        const auto corner = [&](std::size_t k) {
            return DVec3(hull.points[hull.corners[face.first + k]] - hull.points[0]);
        };
        for (std::size_t k = 2; k < face.count; ++k)
            fit.volume += glm::dot(corner(0), glm::cross(corner(k - 1), corner(k)));
    }
    fit.volume /= 6;
    return fit;
}

/// Along the side of the gap, across the gap both ways, and along its floor.
std::vector<ClipPlane> HullFitter::planes_through(const Fit& fit) const {
    const HullError& gap = fit.gap;
    // A gap is often found on an edge of the hull, from which rays would only graze the solid.
    const Vec3 inside = glm::mix(gap.point, Vec3(volume_properties(fit.hull).center), 0.02F);
    const Vec3 across = glm::normalize(meter_.nearest_on(gap.nearest, gap.point) - gap.point);
    std::vector<ClipPlane> planes;
    const auto add_face = [&](std::uint32_t triangle) {
        const auto [a, b, c] = meter_.tree().corners_of(triangle);
        Vec3 normal = normalize_or(glm::cross(b - a, c - a), gap.normal);
        if (glm::dot(normal, gap.point - a) < 0) normal = -normal;
        // Just clear of the face, so that all that lies in its plane goes one way.
        planes.push_back({normal, glm::dot(normal, a) + 3e-4F * size_});
    };
    add_face(meter_.tree().cast(inside, across).first.value_or(gap.nearest));
    const Vec3 sideways = glm::cross(gap.normal, across);
    const Vec3 along = length_squared(sideways) > 1e-6F ? glm::normalize(sideways) : perpendicular(gap.normal);
    for (const Vec3& normal : {glm::cross(along, gap.normal), along}) {
        planes.push_back({normal, glm::dot(normal, gap.point)});
    }
    if (const auto floor = meter_.tree().cast(inside, -gap.normal).first) add_face(*floor);
    return planes;
}

/// The first cut that saves `excess` of volume, or else the one that saves most. Even halves, and cuts along a wide
/// face, are favoured: they may save nothing yet, but they let the next cut do so.
std::optional<std::array<HullFitter::Candidate, 2>> HullFitter::best_split(const Candidate& candidate, double excess) {
    std::optional<std::array<Candidate, 2>> best;
    double least = infinity;
    const double round_box = 4 * length_squared(DVec3(box_of(candidate.clipped.points).size()));
    const auto share_along = [&](const ClipPlane& plane) {
        return twice_area_along(candidate.clipped, plane, 1e-3F * size_) / round_box;
    };
    std::vector<ClipPlane> cuts = planes_through(candidate.fit);
    if (hasty_) {
        // The plane of one small facet of a curve is the least likely to do.
        if (share_along(cuts[0]) < 0.02) std::rotate(cuts.begin(), cuts.begin() + 1, cuts.begin() + 3);
        excess = std::min(excess, 0.25 * candidate.fit.volume);
    }
    for (const ClipPlane& plane : cuts) {
        auto [below, above] = split(candidate.clipped, plane, meter_);
        if (below.points.empty() || above.points.empty()) continue;
        std::array<Candidate, 2> sides{Candidate{std::move(below)}, Candidate{std::move(above)}};
        for (Candidate& side : sides) side.fit = wrap(side.clipped.points);
        const double both = sides[0].fit.volume + sides[1].fit.volume;
        if (candidate.fit.volume - both >= excess) return sides;
        const double larger = std::max(sides[0].fit.volume, sides[1].fit.volume);
        const double cost = (both + 0.2 * larger) / (1 + 4 * share_along(plane));
        if (cost < least) {
            least = cost;
            best = std::move(sides);
        }
    }
    return best;
}

std::vector<HullFitter::Fit> HullFitter::split_until_fitting(Candidate whole, double excess) {
    std::vector<Candidate> candidates;
    candidates.push_back(std::move(whole));
    while (candidates.size() < std::size_t{2} * def_.max_hulls && excess > 0) {
        Candidate& worst = *std::ranges::max_element(
            candidates, {}, [](const Candidate& candidate) { return candidate.fit.gap.depth; });
        if (worst.fit.gap.depth == 0) break;
        worst.fit.gap.depth = 0;
        auto sides = best_split(worst, excess);
        if (!sides) continue;
        auto& [below, above] = *sides;
        excess -= worst.fit.volume - below.fit.volume - above.fit.volume;
        for (Candidate& side : *sides) side.fit.gap = excess > 0 ? meter_.widest_gap(side.fit.hull) : HullError{};
        worst = std::move(below);
        candidates.push_back(std::move(above));
    }
    std::vector<Fit> fits;
    fits.reserve(candidates.size());
    for (Candidate& candidate : candidates) fits.push_back(std::move(candidate.fit));
    return fits;
}

/// Joins pairs, the best first, while there are too many hulls or the join costs next to nothing.
void HullFitter::merge(std::vector<Fit>& fits) {
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Pair, Fit> offers;
    std::vector<Aabb> boxes;  // Empty for a hull that has been joined to another.
    boxes.reserve(fits.size());
    for (const Fit& fit : fits) boxes.push_back(box_of(fit.hull.points));
    const auto make_offers = [&](std::uint32_t own) {
        for (const std::uint32_t other : neighbours_of(own, boxes)) {
            const auto [offer, is_new] = offers.try_emplace(std::minmax(own, other));
            if (!is_new) continue;
            std::vector<Vec3> points = fits[own].hull.points;
            points.insert(points.end(), fits[other].hull.points.begin(), fits[other].hull.points.end());
            offer->second = wrap(points);
            offer->second.gap = meter_.widest_gap(offer->second.hull);
        }
    };
    const auto cost_of = [&](const auto& offer) {
        const auto& [pair, joined] = offer;
        return std::pair(joined.gap.depth, joined.volume - fits[pair.first].volume - fits[pair.second].volume);
    };

    for (std::uint32_t i = 0; i < fits.size(); ++i) make_offers(i);
    for (std::size_t count = fits.size(); !offers.empty(); --count) {
        const auto best = std::ranges::min_element(offers, {}, cost_of);
        const auto [depth, waste] = cost_of(*best);
        if (count <= def_.max_hulls && (depth > 0 || waste > 0.1 * best->second.volume)) break;
        const auto [kept, gone] = best->first;
        fits[kept] = std::move(best->second);
        fits[gone] = {};
        boxes[kept] = box_of(fits[kept].hull.points);
        boxes[gone] = {};
        std::erase_if(offers, [&](const auto& offer) {
            const auto [a, b] = offer.first;
            return a == kept || a == gone || b == kept || b == gone;
        });
        make_offers(kept);
    }
    std::erase_if(fits, [](const Fit& fit) { return fit.hull.points.empty(); });
}

}  // namespace sunder
