// Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls" (1996). Few branches depend on a point, as
// none could be predicted: a list is written to, and then grows by one or by nothing.
#include "mesh/colliders/quickhull.h"

#include "sunder/core/id.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sunder {
namespace {

/// A rank is a whole height times this, plus an index. The greatest rank then tells the highest, with no branch.
constexpr std::int64_t rank_step = std::int64_t{1} << 32;

/// More than the points of a hull, and so than the facets that one point adds.
constexpr std::uint32_t most_new = 1 << HullKernels::plane_bits;

}  // namespace

SUNDER_INLINE void Quickhull::add_facet(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                        const std::array<std::uint32_t, 3>& twins) {
    const Columns<double>& points = *points_;
    const DVec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
    planes_[count_] = {normal, glm::dot(normal, points[a]), glm::length(normal)};
    facets_[count_] = {{a, b, c, a, b}, twins, no_index, 0, 1};
    ++count_;
    ++alive_;
}

void Quickhull::start(const Columns<double>& points, std::array<std::uint32_t, 4> corners) {
    points_ = &points;
    count_ = alive_ = 0;
    for (auto* list : {&next_outside_, &facet_from_, &loose_}) room_for(*list, points.count);
    room_for(ranks_, points.count);
    loose_places_.resize(points.count);
    make_room();

    auto [a, b, c, d] = corners;
    if (glm::dot(glm::cross(points[b] - points[a], points[c] - points[a]), points[d] - points[a]) > 0) std::swap(b, c);
    add_facet(a, b, c, {4, 8, 12});
    add_facet(b, a, d, {0, 14, 9});
    add_facet(c, b, d, {1, 6, 13});
    add_facet(a, c, d, {2, 10, 5});
    six_volumes_ = -planes_[0].lift(points[d]);
    std::iota(loose_.begin(), loose_.begin() + points.count, 0U);
    assign(points, 0);
}

bool Quickhull::grow(std::uint32_t max_points) {
    if (alive_ / 2 + 2 >= max_points) return false;
    const auto highest = static_cast<std::int64_t>(kernels_.greatest(claims_.data(), count_));
    if (highest < rank_step) return false;
    make_room();
    add_furthest_of(static_cast<std::uint32_t>(highest));
    return true;
}

void Quickhull::make_room() {
    const std::size_t most = count_ + alive_ + 64;
    if (facets_.size() >= most + hull_padding) return;
    room_for(facets_, most);
    room_for(planes_, most);
    room_for(claims_, most);
}

/// Gives each loose point to the new facet that it is highest above.
void Quickhull::assign(const Columns<double>& places, std::uint32_t first_facet) {
    const std::uint32_t added = count_ - first_facet;
    std::fill_n(&claims_[count_], hull_padding, 0);
    kernels_.highest_planes(places, {&planes_[first_facet], added}, ranks_.data());

    std::size_t outside = 0;
    for (std::size_t i = 0, count = places.count; i < count; ++i) {
        const std::int32_t rank = ranks_[i];
        loose_[outside] = loose_[i];
        ranks_[outside] = rank;
        outside += rank >= static_cast<std::int32_t>(flatness * most_new) ? 1 : 0;
    }
    std::array<std::int64_t, most_new> highest;
    std::fill_n(highest.begin(), 8, 0);
    if (added > 8) std::fill_n(highest.begin(), added, 0);
    Facet* const facets = &facets_[first_facet];
    for (std::size_t i = 0; i < outside; ++i) {
        const std::uint32_t point = loose_[i];
        const auto rank = static_cast<std::uint32_t>(ranks_[i]);
        const std::uint32_t f = rank % most_new;
        next_outside_[point] = std::exchange(facets[f].first_outside, point);
        highest[f] = std::max(highest[f], rank / most_new * rank_step + point);
    }
    for (std::uint32_t f = 0; f < added; ++f) {
        facets[f].furthest = static_cast<std::uint32_t>(highest[f]);
        claims_[first_facet + f] = static_cast<double>((highest[f] & -rank_step) + first_facet + f);
    }
}

void Quickhull::add_furthest_of(std::uint32_t seed) {
    const Columns<double>& points = *points_;
    const std::uint32_t eye = facets_[seed].furthest;
    const DVec3 place = points[eye];

    std::array<std::uint32_t, 2 * most_new> visible;
    std::array<std::uint32_t, most_new> horizon;  // Edges of the facets that stay.
    std::size_t visible_count = 1;
    std::size_t horizon_count = 0;
    visible[0] = seed;
    facets_[seed].alive = 0;
    for (std::size_t i = 0; i < visible_count; ++i) {
        claims_[visible[i]] = 0;
        six_volumes_ += planes_[visible[i]].lift(place);
        for (const std::uint32_t edge : facets_[visible[i]].twins) {
            const std::uint32_t f = edge / 4;
            const std::uint32_t sees = planes_[f].lift(place) > 0 ? 1 : 0;
            visible[visible_count] = f;
            visible_count += sees & facets_[f].alive;
            facets_[f].alive &= ~sees;
            horizon[horizon_count] = edge;
            horizon_count += 1 - sees;
        }
    }
    alive_ -= static_cast<std::uint32_t>(visible_count);

    const std::uint32_t first_new = count_;
    for (const std::uint32_t edge : std::span(horizon).first(horizon_count)) {
        Facet& kept = facets_[edge / 4];
        const std::uint32_t from = kept.corners[edge % 4 + 1];
        facet_from_[from] = count_;
        kept.twins[edge % 4] = 4 * count_;
        add_facet(from, kept.corners[edge % 4], eye, {edge, 0, 0});
    }
    for (std::uint32_t f = first_new; f < count_; ++f) {
        const std::uint32_t next = facet_from_[facets_[f].corners[1]];
        facets_[f].twins[1] = 4 * next + 2;
        facets_[next].twins[2] = 4 * f + 1;
    }

    std::uint32_t count = 0;
    for (const std::uint32_t gone : std::span(visible).first(visible_count)) {
        for (std::uint32_t point = facets_[gone].first_outside; point != no_index; point = next_outside_[point]) {
            loose_[count] = point;
            loose_places_.set(count, points[point]);
            count += point != eye ? 1 : 0;
        }
    }
    loose_places_.count = count;
    assign(loose_places_, first_new);
}

}  // namespace sunder
