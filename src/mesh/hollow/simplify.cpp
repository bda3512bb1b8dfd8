// Edges collapse as in Garland and Heckbert, "Surface simplification using quadric error metrics" (1997). The quadrics
// are those of the true surface, as in Ju and others, "Dual contouring of Hermite data" (2002).
#include "mesh/hollow/simplify.h"

#include "mesh/mesh_edits.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

namespace sunder {
namespace {

/// The sum of the squared distances from some planes.
struct Quadric {
    DMat3 squares{0};
    DVec3 moment{0};
    double constant = 0;
    double count = 0;
    DVec3 normals{0};  ///< Their sum.

    static Quadric of(const HalfSpace& plane) {
        const DVec3& n = plane.normal;
        return {DMat3(n.x * n, n.y * n, n.z * n), plane.offset * n, plane.offset * plane.offset, 1, n};
    }

    Quadric operator+(const Quadric& q) const {
        return {squares + q.squares, moment + q.moment, constant + q.constant, count + q.count, normals + q.normals};
    }

    double at(const DVec3& point) const { return glm::dot(point, squares * point - 2.0 * moment) + constant; }

    /// Damped steps, so that the point does not slide far along planes that are nearly parallel.
    DVec3 least_near(DVec3 point) const {
        const DMat3 damped = glm::inverse(squares + DMat3(0.1 * std::sqrt(count)));
        for (int step = 0; step < 5; ++step) point += damped * (moment - squares * point);
        return point;
    }
};

class Simplifier {
public:
    Simplifier(Contour contour, const SurfaceGuide& guide, double most_drift)
        : points_(std::move(contour.points)),
          triangles_(std::move(contour.triangles)),
          twins_(find_twins(triangles_, std::vector<Vec3>(points_.begin(), points_.end()))),
          origin_(points_[0]),
          drifts_(points_.size()),
          guide_(guide),
          most_drift_(most_drift) {
        for (const HalfSpace& plane : contour.planes)
            quadrics_.push_back(Quadric::of({plane.normal, -plane.height_of(origin_)}));
        // Both ends of an edge that cuts off a crease belong on the crease. Left to slide, they would widen the cut.
        const std::vector<Quadric> own = quadrics_;
        for (std::uint32_t edge = 0; edge < twins_.size(); ++edge) {
            const double cosine = glm::dot(own[tail(edge)].normals, own[head(edge)].normals);
            if (cosine < 0.9 && cosine > -0.7) quadrics_[tail(edge)] = quadrics_[tail(edge)] + own[head(edge)];
        }
    }

    /// In rounds, the shortest edges first. An edge is tried again only when something near it has changed.
    void run(double tolerance) {
        std::vector<bool> stirred(points_.size(), true);
        for (std::vector<std::uint64_t> edges; !(edges = by_length(stirred)).empty();) {
            stirred.assign(points_.size(), false);
            std::vector<bool> moved(points_.size());
            for (const std::uint64_t key : edges) {
                const auto edge = static_cast<std::uint32_t>(key);
                if (twins_[edge] == no_index || moved[tail(edge)] || moved[head(edge)]) continue;
                const std::uint32_t kept = tail(edge);
                if (!collapse(edge, tolerance)) continue;
                moved[kept] = stirred[kept] = true;
                for (const std::uint32_t spoke : spokes_) stirred[head(spoke)] = true;
            }
        }
    }

    /// Flat triangles on a curve lie to one side of it. This moves them to lie as much within it as without.
    void straddle(double tolerance) {
        std::vector<Quadric> wanted(points_.size());
        std::vector<double> depths(twins_.size());
        std::vector<std::uint32_t> leaving(points_.size(), no_index);
        for (std::uint32_t edge = 0; edge < twins_.size(); ++edge) {
            if (twins_[edge] > edge) continue;
            depths[edge] = depths[twins_[edge]] = guide_.depth(0.5 * (points_[tail(edge)] + points_[head(edge)]));
        }
        for (std::uint32_t edge = 0; edge < twins_.size(); ++edge) {
            if (twins_[edge] == no_index) continue;
            // The middles of its edges give the mean of a quadratic over a triangle.
            const double mean = (depths[edge] + depths[next_half_edge(edge)] + depths[previous_half_edge(edge)]) / 3;
            const DVec3 normal = normalize_or(area_normal(points_, triangles_[edge / 3]), DVec3(0));
            wanted[tail(edge)] = wanted[tail(edge)] + Quadric::of({normal, std::clamp(mean, -tolerance, tolerance)});
            leaving[tail(edge)] = edge;
        }
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            if (leaving[point] == no_index) continue;
            spokes_.assign(1, leaving[point]);
            while (turned(spokes_.back()) != spokes_[0]) spokes_.push_back(turned(spokes_.back()));
            const DVec3 place = points_[point] + wanted[point].least_near(DVec3(0));
            if (fits(place, drifts_[point])) points_[point] = place;
        }
    }

    Surface finish() {
        Surface surface{.mesh = {.positions = {points_.begin(), points_.end()}, .triangles = std::move(triangles_)},
                        .twins = std::move(twins_)};
        surface.origins.resize(surface.triangle_count(), FaceOrigin::made);
        std::vector<bool> gone(surface.triangle_count());
        for (std::size_t t = 0; t < gone.size(); ++t) gone[t] = surface.twins[3 * t] == no_index;
        surface.remove(gone);
        remove_folds(surface);
        drop_unused_vertices(surface.mesh);
        return surface;
    }

private:
    std::uint32_t tail(std::uint32_t edge) const { return tail_of(triangles_, edge); }
    std::uint32_t head(std::uint32_t edge) const { return head_of(triangles_, edge); }
    std::uint32_t turned(std::uint32_t edge) const { return twins_[previous_half_edge(edge)]; }

    /// The bits of a squared length above the number of a half-edge.
    std::vector<std::uint64_t> by_length(const std::vector<bool>& stirred) const {
        std::vector<std::uint64_t> keys;
        for (std::uint32_t edge = 0; edge < twins_.size(); ++edge) {
            if (twins_[edge] > edge || !(stirred[tail(edge)] || stirred[head(edge)])) continue;
            const auto squared = static_cast<float>(length_squared(points_[head(edge)] - points_[tail(edge)]));
            keys.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(squared)} << 32 | edge);
        }
        std::ranges::sort(keys);
        return keys;
    }

    /// Finds the half-edges that will leave the merged point, in order. False if the surface would be pinched.
    bool find_spokes(std::uint32_t edge) {
        spokes_.clear();
        for (const std::uint32_t side : {edge, twins_[edge]}) {
            for (std::uint32_t spoke = turned(side); turned(spoke) != side; spoke = turned(spoke)) {
                const auto has_same_head = [&](std::uint32_t other) { return head(other) == head(spoke); };
                if (std::ranges::any_of(spokes_, has_same_head)) return false;
                spokes_.push_back(spoke);
            }
        }
        constexpr std::size_t most_spokes = 24;
        return spokes_.size() >= 3 && spokes_.size() <= most_spokes;
    }

    /// Each triangle must still face about as it did, or as the true surface does.
    /// `drift` grows by how far the surface would move.
    bool fits(const DVec3& hub, double& drift) {
        rim_.clear();
        double moved = 0;
        double growth = 0;
        for (const std::uint32_t spoke : spokes_) {
            const Triangle t{tail(spoke), head(spoke), head(next_half_edge(spoke))};
            const DVec3 normal = glm::cross(points_[t[1]] - hub, points_[t[2]] - hub);
            const auto agrees_with = [&](const DVec3& other) {
                const double along = glm::dot(normal, other);
                return along > 0 && along * along > 0.4 * length_squared(normal) * length_squared(other);
            };
            const auto facing = [&](std::size_t k) { return quadrics_[t[k]].normals / quadrics_[t[k]].count; };
            const double span = length_squared(points_[t[1]] - hub) + length_squared(points_[t[2]] - hub);
            if (length_squared(normal) < 1e-10 * span * span) return false;
            const DVec3 before = area_normal(points_, t);
            moved = std::max(moved, std::abs(glm::dot(normalize_or(before, DVec3(0)), hub - points_[t[0]])));
            growth += glm::dot(before, hub - points_[t[0]]);
            if (!agrees_with(before) && !agrees_with(facing(0) + facing(1) + facing(2))) return false;
            rim_.push_back(points_[t[1]]);
        }
        drift += moved;
        if (drift <= most_drift_ || !guide_.allows) return true;
        drift = 0;
        return guide_.allows(hub, rim_, growth < 0);
    }

    bool collapse(std::uint32_t edge, double tolerance) {
        const std::uint32_t kept = tail(edge);
        const Quadric both = quadrics_[kept] + quadrics_[head(edge)];
        const DVec3 a = points_[kept] - origin_;
        const DVec3 b = points_[head(edge)] - origin_;
        // A mean would let a wide, flat face swallow a small feature, and a sum would keep every ripple.
        const double limit = tolerance * tolerance * std::sqrt(both.count);
        const DVec3 middle = 0.5 * (a + b);
        const DVec3 better_end = both.at(a) <= both.at(b) ? a : b;
        const bool is_crease = both.at(better_end) + 1e-4 * limit < both.at(middle);
        const DVec3 best = both.least_near(is_crease ? better_end : middle);
        if (both.at(best) > limit || !find_spokes(edge)) return false;
        // Points that crowd round a corner would turn each other's triangles over, so they merge before they go there.
        const bool is_short = glm::distance(a, b) < 6 * tolerance;
        for (const DVec3& place : {best, better_end, better_end == a ? b : a}) {
            double drift = std::max(drifts_[kept], drifts_[head(edge)]);
            if ((both.at(place) > limit && !is_short) || !fits(origin_ + place, drift)) continue;
            drifts_[kept] = drift;
            points_[kept] = origin_ + place;
            quadrics_[kept] = both;
            merge(edge);
            return true;
        }
        return false;
    }

    void merge(std::uint32_t edge) {
        const std::uint32_t kept = tail(edge);
        for (const std::uint32_t spoke : spokes_) triangles_[spoke / 3][spoke % 3] = kept;
        for (const std::uint32_t side : {edge, twins_[edge]}) {
            const std::uint32_t left = twins_[next_half_edge(side)];
            const std::uint32_t right = twins_[previous_half_edge(side)];
            twins_[left] = right;
            twins_[right] = left;
            std::ranges::fill(std::span(twins_).subspan(side - side % 3, 3), no_index);
        }
    }

    std::vector<DVec3> points_;
    std::vector<Triangle> triangles_;
    std::vector<std::uint32_t> twins_;  ///< `no_index` in a triangle that has gone.
    DVec3 origin_;                      ///< Of the quadrics.
    std::vector<Quadric> quadrics_;
    std::vector<double> drifts_;  ///< How far the surface at each point has moved since the rule was asked.
    const SurfaceGuide& guide_;
    double most_drift_;
    std::vector<std::uint32_t> spokes_;
    std::vector<DVec3> rim_;
};

}  // namespace

Surface simplified(Contour contour, double tolerance, const SurfaceGuide& guide) {
    if (contour.triangles.empty()) return {};
    Simplifier simplifier(std::move(contour), guide, 0.7 * tolerance);
    // What is flat goes first, so that flat faces stay exact.
    simplifier.run(0.1 * tolerance);
    simplifier.run(tolerance);
    if (guide.depth) simplifier.straddle(tolerance);
    return simplifier.finish();
}

}  // namespace sunder
