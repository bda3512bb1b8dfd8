// Cuts the solid wherever a hull bridges a gap, to twice the budget, and then joins the hulls that go best together.
// One cut seldom helps a cup or a ring, so cuts alone would spend the budget badly.
#include "mesh/colliders/hull_fitter.h"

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

HullFitter::HullFitter(const ColliderDef& def) : def_(def) {}
HullFitter::~HullFitter() = default;

std::vector<Hull> HullFitter::fit(const Mesh& mesh, double enough_volume) {
    std::vector<Hull> hulls;
    hasty_ = enough_volume > 0;
    FittedHull whole = wrap(mesh.positions);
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
    std::vector<FittedHull> fits = split_until_fitting({whole_of(mesh), std::move(whole)}, excess);
    if (fits.size() > (hasty_ ? def_.max_hulls : std::min(def_.max_hulls, 3U))) merge(fits);
    for (FittedHull& fit : fits) hulls.push_back(std::move(fit.hull));
    return hulls;
}

FittedHull HullFitter::wrap(std::span<const Vec3> points) {
    return with_volume(builder_.build(points, def_.max_points));
}

/// Along the side of the gap, across the gap both ways, and along its floor.
std::vector<ClipPlane> HullFitter::planes_through(const FittedHull& fit) const {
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

/// The first cut that saves `excess` of volume, or else the one that costs least. The hulls of a cut are built only
/// for as long as it may still be that one.
TrialCut* HullFitter::best_cut(const Candidate& candidate, double excess) {
    const std::vector<ClipPlane> planes = planes_through(candidate.fit);
    const double round_box = 4 * length_squared(DVec3(box_of(candidate.clipped.points).size()));
    const auto start = [&](std::size_t i) { cuts_[i].start(candidate.clipped, planes[i], 1e-3F * size_, round_box); };
    start(0);
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    if (hasty_) {
        // The plane of one small facet of a curve is the least likely to do.
        if (cuts_[0].share_along() < 0.02) order = {1, 2, 0, 3};
        excess = std::min(excess, 0.25 * candidate.fit.volume);
    }
    std::array<TrialCut*, 4> tried{};
    std::size_t count = 0;
    for (const std::size_t i : std::span(order).first(planes.size())) {
        if (i > 0) start(i);
        TrialCut& cut = cuts_[i];
        if (!cut.start_hulls(meter_, def_.max_points)) continue;
        for (; candidate.fit.volume - cut.volume() >= excess; cut.refine()) {
            if (cut.is_finished()) return &cut;
        }
        tried[count++] = &cut;
    }
    while (count > 0) {
        TrialCut* const best = *std::ranges::min_element(std::span(tried).first(count), {}, &TrialCut::cost);
        if (best->is_finished()) return best;
        best->refine();
    }
    return nullptr;
}

std::vector<FittedHull> HullFitter::split_until_fitting(Candidate whole, double excess) {
    std::vector<Candidate> candidates;
    candidates.push_back(std::move(whole));
    while (candidates.size() < std::size_t{2} * def_.max_hulls && excess > 0) {
        Candidate& worst = *std::ranges::max_element(
            candidates, {}, [](const Candidate& candidate) { return candidate.fit.gap.depth; });
        if (worst.fit.gap.depth == 0) break;
        worst.fit.gap.depth = 0;
        TrialCut* const cut = best_cut(worst, excess);
        if (cut == nullptr) continue;
        auto& [below, above] = cut->hulls();
        excess -= worst.fit.volume - below.volume - above.volume;
        std::array<ClippedSolid, 2> solids;
        if (excess > 0) {
            below.gap = meter_.widest_gap(below.hull);
            above.gap = meter_.widest_gap(above.hull);
        }
        // Only a side that has a gap is cut again.
        if (below.gap.depth > 0 || above.gap.depth > 0) solids = cut->solids();
        worst = {std::move(solids[0]), std::move(below)};
        candidates.push_back({std::move(solids[1]), std::move(above)});
    }
    std::vector<FittedHull> fits;
    fits.reserve(candidates.size());
    for (Candidate& candidate : candidates) fits.push_back(std::move(candidate.fit));
    return fits;
}

/// Joins pairs, the best first, while there are too many hulls or the join costs next to nothing.
void HullFitter::merge(std::vector<FittedHull>& fits) {
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Pair, FittedHull> offers;
    std::vector<Aabb> boxes;  // Empty for a hull that has been joined to another.
    boxes.reserve(fits.size());
    for (const FittedHull& fit : fits) boxes.push_back(box_of(fit.hull.points));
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
    std::erase_if(fits, [](const FittedHull& fit) { return fit.hull.points.empty(); });
}

}  // namespace sunder
