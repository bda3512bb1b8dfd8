// Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls" (1996). Few branches depend on a point, as
// none could be predicted: a list is written to, and then grows by one or by nothing.
#include "mesh/colliders/quickhull.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace sunder {
namespace {

/// A rank is a whole height times this, plus an index. The greatest rank then tells the highest, with no branch.
constexpr std::int64_t rank_step = std::int64_t{1} << 32;

/// More than the points of a hull, and so than the facets that one point adds.
constexpr std::uint32_t most_new = 1 << HullKernels::plane_bits;

}  // namespace

SUNDER_INLINE void Quickhull::set_facet(std::uint32_t f, std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                        const std::array<std::uint32_t, 3>& twins) {
    const Columns<double>& points = *points_;
    const DVec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
    planes_[f] = {normal, glm::dot(normal, points[a]), glm::length(normal)};
    facets_[f] = {{a, b, c, a, b}, twins, 0, 0, 0, 1};
}

void Quickhull::start(const Columns<double>& points, std::array<std::uint32_t, 4> corners) {
    points_ = &points;
    count_ = alive_ = 4;
    outside_count_ = 0;
    room_for(facet_from_, points.count);
    room_for(loose_, points.count);
    room_for(ranks_, points.count);
    make_room();

    auto [a, b, c, d] = corners;
    if (glm::dot(glm::cross(points[b] - points[a], points[c] - points[a]), points[d] - points[a]) > 0) std::swap(b, c);
    set_facet(0, a, b, c, {4, 8, 12});
    set_facet(1, b, a, d, {0, 14, 9});
    set_facet(2, c, b, d, {1, 6, 13});
    set_facet(3, a, c, d, {2, 10, 5});
    six_volumes_ = -planes_[0].lift(points[d]);
    std::iota(loose_.begin(), loose_.begin() + points.count, 0);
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

/// Runs are copied in whole blocks, as most are shorter than one.
SUNDER_INLINE void Quickhull::gather_loose(std::span<const std::uint32_t> gone) {
    std::size_t count = 0;
    for (const std::uint32_t f : gone) {
        const std::int32_t* const run = &outside_[facets_[f].first_outside];
        const std::uint32_t length = facets_[f].outside_count;
        std::uint32_t i = 0;
        do {
            std::memcpy(&loose_[count + i], run + i, sizeof(*run) * hull_padding);
            i += hull_padding;
        } while (i < length);
        count += length;
    }
    loose_places_.resize(count);
    for (std::size_t i = 0; i < count; ++i) loose_places_.set(i, (*points_)[loose_[i]]);
}

/// Gives each loose point to the new facet that it is highest above.
void Quickhull::assign(const Columns<double>& places, std::uint32_t first_facet) {
    const std::uint32_t added = count_ - first_facet;
    std::fill_n(&claims_[count_], hull_padding, 0);
    kernels_.highest_planes(places, {&planes_[first_facet], added}, ranks_.data());

    std::fill_n(&ranks_[places.count], hull_padding, 0);
    std::array<OutsideRun, most_new> runs;
    std::int32_t* const sorted = room_for(outside_, outside_count_ + places.count) + outside_count_;
    kernels_.sort_by_plane({ranks_.data(), places.count}, loose_.data(), static_cast<std::int32_t>(flatness),
                           {runs.data(), added}, sorted);

    std::uint32_t f = first_facet;
    std::uint32_t start = 0;
    for (const OutsideRun& run : std::span(runs).first(added)) {
        facets_[f].first_outside = outside_count_ + start;
        facets_[f].outside_count = run.end - start;
        facets_[f].furthest = run.furthest;
        claims_[f] = static_cast<double>(run.height * rank_step + f);
        start = run.end;
        ++f;
    }
    outside_count_ += start;
}

void Quickhull::add_furthest_of(std::uint32_t seed) {
    const Columns<double>& points = *points_;
    const std::uint32_t eye = facets_[seed].furthest;
    const DVec3 place = points[eye];

    std::array<std::uint32_t, 2 * most_new> visible;
    std::array<std::uint32_t, most_new> horizon;  // Edges of the facets that stay.
    std::uint32_t visible_count = 1;
    std::uint32_t horizon_count = 0;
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
    const std::uint32_t first_new = count_;
    count_ += horizon_count;
    alive_ += horizon_count - visible_count;

    for (std::uint32_t i = 0; i < horizon_count; ++i) {
        const std::uint32_t edge = horizon[i];
        Facet& kept = facets_[edge / 4];
        const std::uint32_t from = kept.corners[edge % 4 + 1];
        facet_from_[from] = first_new + i;
        kept.twins[edge % 4] = 4 * (first_new + i);
        set_facet(first_new + i, from, kept.corners[edge % 4], eye, {edge, 0, 0});
    }
    for (std::uint32_t f = first_new; f < count_; ++f) {
        const std::uint32_t next = facet_from_[facets_[f].corners[1]];
        facets_[f].twins[1] = 4 * next + 2;
        facets_[next].twins[2] = 4 * f + 1;
    }

    // The eye is among these, but is above none of its own facets.
    gather_loose(std::span(visible).first(visible_count));
    assign(loose_places_, first_new);
}

}  // namespace sunder
