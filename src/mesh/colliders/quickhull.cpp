// Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls" (1996).
#include "mesh/colliders/quickhull.h"

#include "sunder/core/id.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sunder {
namespace {

/// A rank is a whole height times this, plus an index. The greatest rank then tells the highest, with no branch.
constexpr std::int64_t rank_step = std::int64_t{1} << 32;

}  // namespace

void Quickhull::build(std::span<const DVec3> points, std::array<std::uint32_t, 4> start, std::uint32_t max_points) {
    points_ = points;
    facets_.clear();
    claims_.clear();
    next_outside_.resize(points.size());
    facet_from_.resize(points.size());
    alive_ = 0;

    auto [a, b, c, d] = start;
    if (glm::dot(glm::cross(points[b] - points[a], points[c] - points[a]), points[d] - points[a]) > 0) std::swap(b, c);
    add_facet({a, b, c}, {1, 2, 3});
    add_facet({b, a, d}, {0, 3, 2});
    add_facet({c, b, d}, {0, 1, 3});
    add_facet({a, c, d}, {0, 2, 1});
    loose_.resize(points.size());
    std::iota(loose_.begin(), loose_.end(), 0U);
    assign_loose(0);

    while (alive_ / 2 + 2 < max_points) {
        std::int64_t highest = 0;
        for (std::size_t f = 0; f < claims_.size(); ++f) {
            highest = std::max(highest, (claims_[f] & -rank_step) + static_cast<std::int64_t>(f));
        }
        if (highest < rank_step) break;
        add_furthest_of(static_cast<std::uint32_t>(highest));
    }
}

void Quickhull::add_facet(const std::array<std::uint32_t, 3>& corners, const std::array<std::uint32_t, 3>& neighbours) {
    const DVec3& origin = points_[corners[0]];
    const DVec3 normal = glm::cross(points_[corners[1]] - origin, points_[corners[2]] - origin);
    facets_.push_back({corners, neighbours, normal, glm::dot(normal, origin), glm::length(normal), no_index, true});
    claims_.push_back(0);
    ++alive_;
}

/// Gives each loose point to the new facet that it is highest above. No branch here depends on a point, as none could
/// be predicted.
void Quickhull::assign_loose(std::size_t first_facet) {
    const std::size_t count = loose_.size();
    ranks_.assign(count, 0);
    for (std::size_t f = first_facet; f < facets_.size(); ++f) {
        const Facet facet = facets_[f];
        const double scale = 1 / facet.twice_area;
        for (std::size_t i = 0; i < count; ++i) {
            const auto height = static_cast<std::int64_t>(facet.lift(points_[loose_[i]]) * scale);
            ranks_[i] = std::max(ranks_[i], height * rank_step + static_cast<std::int64_t>(f));
        }
    }
    std::size_t outside = 0;
    for (std::size_t i = 0; i < count; ++i) {
        loose_[outside] = loose_[i];
        ranks_[outside] = ranks_[i];
        outside += ranks_[i] >= static_cast<std::int64_t>(flatness) * rank_step ? 1 : 0;
    }
    for (std::size_t i = 0; i < outside; ++i) {
        const std::int64_t f = ranks_[i] % rank_step;
        next_outside_[loose_[i]] = std::exchange(facets_[f].first_outside, loose_[i]);
        claims_[f] = std::max(claims_[f], ranks_[i] - f + loose_[i]);
    }
}

void Quickhull::remove_visible(std::uint32_t seed, const DVec3& eye) {
    visible_.assign(1, seed);
    facets_[seed].alive = false;
    for (std::size_t i = 0; i < visible_.size(); ++i) {
        claims_[visible_[i]] = 0;
        for (const std::uint32_t f : facets_[visible_[i]].neighbours) {
            if (!facets_[f].alive || facets_[f].lift(eye) <= 0) continue;
            facets_[f].alive = false;
            visible_.push_back(f);
        }
    }
    alive_ -= visible_.size();
}

void Quickhull::add_furthest_of(std::uint32_t seed) {
    const auto eye = static_cast<std::uint32_t>(claims_[seed]);
    remove_visible(seed, points_[eye]);

    const auto first_new = static_cast<std::uint32_t>(facets_.size());
    for (const std::uint32_t gone : visible_) {
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t kept = facets_[gone].neighbours[k];
            if (!facets_[kept].alive) continue;
            const std::uint32_t from = facets_[gone].corners[k];
            const std::uint32_t to = facets_[gone].corners[(k + 1) % 3];
            facet_from_[from] = static_cast<std::uint32_t>(facets_.size());
            Facet& rim = facets_[kept];
            rim.neighbours[std::ranges::find(rim.corners, to) - rim.corners.begin()] = facet_from_[from];
            add_facet({from, to, eye}, {kept, no_index, no_index});
        }
    }
    for (std::uint32_t f = first_new; f < facets_.size(); ++f) {
        const std::uint32_t next = facet_from_[facets_[f].corners[1]];
        facets_[f].neighbours[1] = next;
        facets_[next].neighbours[2] = f;
    }

    loose_.clear();
    for (const std::uint32_t gone : visible_) {
        for (std::uint32_t point = facets_[gone].first_outside; point != no_index; point = next_outside_[point]) {
            if (point != eye) loose_.push_back(point);
        }
    }
    assign_loose(first_new);
}

}  // namespace sunder
