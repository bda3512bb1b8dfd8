// Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls" (1996).
#include "mesh/colliders/quickhull.h"

#include "sunder/core/id.h"

#include <algorithm>

namespace sunder {

void Quickhull::build(std::span<const DVec3> points, std::array<std::uint32_t, 4> start, std::uint32_t max_points) {
    points_ = points;
    facets_.clear();
    heights_.clear();
    next_outside_.resize(points.size());
    facet_from_.resize(points.size());
    alive_ = 0;

    auto [a, b, c, d] = start;
    if (glm::dot(glm::cross(points[b] - points[a], points[c] - points[a]), points[d] - points[a]) > 0) std::swap(b, c);
    add_facet({a, b, c}, {1, 2, 3});
    add_facet({b, a, d}, {0, 3, 2});
    add_facet({c, b, d}, {0, 1, 3});
    add_facet({a, c, d}, {0, 2, 1});
    for (std::uint32_t point = 0; point < points.size(); ++point) assign(point, 0);

    while (alive_ / 2 + 2 < max_points) {
        const auto highest = std::ranges::max_element(heights_);
        if (*highest == 0) break;
        add_furthest_of(static_cast<std::uint32_t>(highest - heights_.begin()));
    }
}

void Quickhull::add_facet(const std::array<std::uint32_t, 3>& corners, const std::array<std::uint32_t, 3>& neighbours) {
    const DVec3& origin = points_[corners[0]];
    const DVec3 normal = glm::cross(points_[corners[1]] - origin, points_[corners[2]] - origin);
    facets_.push_back(
        {corners, neighbours, normal, glm::dot(normal, origin), glm::length(normal), no_index, no_index, true});
    heights_.push_back(0);
    ++alive_;
}

void Quickhull::assign(std::uint32_t point, std::size_t first_facet) {
    for (std::size_t f = first_facet; f < facets_.size(); ++f) {
        Facet& facet = facets_[f];
        const double lift = facet.lift(points_[point]);
        if (lift <= flatness * facet.twice_area) continue;
        next_outside_[point] = facet.first_outside;
        facet.first_outside = point;
        if (lift > heights_[f] * facet.twice_area) {
            heights_[f] = lift / facet.twice_area;
            facet.furthest = point;
        }
        return;
    }
}

void Quickhull::remove_visible(std::uint32_t seed, const DVec3& eye) {
    visible_.assign(1, seed);
    facets_[seed].alive = false;
    for (std::size_t i = 0; i < visible_.size(); ++i) {
        heights_[visible_[i]] = 0;
        for (const std::uint32_t f : facets_[visible_[i]].neighbours) {
            if (!facets_[f].alive || facets_[f].lift(eye) <= 0) continue;
            facets_[f].alive = false;
            visible_.push_back(f);
        }
    }
    alive_ -= visible_.size();
}

void Quickhull::add_furthest_of(std::uint32_t seed) {
    const std::uint32_t eye = facets_[seed].furthest;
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

    for (const std::uint32_t gone : visible_) {
        for (std::uint32_t point = facets_[gone].first_outside; point != no_index;) {
            const std::uint32_t next = next_outside_[point];
            assign(point, first_new);
            point = next;
        }
    }
}

}  // namespace sunder
