#pragma once

#include "mesh/colliders/kernels.h"

#include <array>
#include <cstdint>
#include <vector>

namespace sunder {

/// The hull, as triangles, of points whose coordinates are whole numbers from 0 to `grid_size`. On that grid a
/// double holds every product exactly, so no decision is ever wrong. Keeps its memory from one build to the next.
class Quickhull {
public:
    static constexpr double grid_size = 65536;
    /// In cells of the grid: a point that is no further from a plane counts as on it.
    static constexpr double flatness = 8;

    /// The edge from corner `k` of facet `f` to the next is number `4 * f + k`.
    struct Facet {
        std::array<std::uint32_t, 5> corners;  ///< The first two come again.
        std::array<std::uint32_t, 3> twins;    ///< The same edges, in the neighbours.
        std::uint32_t first_outside;           ///< The points that are above it are a run of `outside_`.
        std::uint32_t outside_count;
        std::uint32_t furthest;  ///< Of those.
        std::uint32_t alive;     ///< One or zero.
    };

    /// Starts from four points that have a volume. The points must outlive the build.
    void start(const Columns<double>& points, std::array<std::uint32_t, 4> corners);

    /// Adds the furthest point, unless none is outside or `max_points` are in use.
    bool grow(std::uint32_t max_points);

    /// In cells of the grid.
    double volume() const { return six_volumes_ / 6; }

    /// Not all are alive.
    std::uint32_t facet_count() const { return count_; }
    const Facet& facet(std::uint32_t f) const { return facets_[f]; }
    const GridPlane& plane(std::uint32_t f) const { return planes_[f]; }

private:
    void set_facet(std::uint32_t f, std::uint32_t a, std::uint32_t b, std::uint32_t c,
                   const std::array<std::uint32_t, 3>& twins);
    void make_room();
    void gather_loose(std::span<const std::uint32_t> gone);
    void assign(const Columns<double>& places, std::uint32_t first_facet);
    void add_furthest_of(std::uint32_t seed);

    HullKernels kernels_ = best_hull_kernels();
    const Columns<double>* points_ = nullptr;
    std::uint32_t count_ = 0;
    std::uint32_t alive_ = 0;
    double six_volumes_ = 0;
    std::vector<Facet> facets_;
    std::vector<GridPlane> planes_;
    std::vector<double> claims_;  ///< For each facet, the rank of its furthest point's height and of its own number.

    std::vector<std::int32_t> loose_;  ///< Points that wait for a facet.
    Columns<double> loose_places_;
    std::vector<std::int32_t> ranks_;    ///< Of the best facet for each of them.
    std::vector<std::int32_t> outside_;  ///< The runs of all facets, alive or not.
    std::uint32_t outside_count_ = 0;
    std::vector<std::uint32_t> facet_from_;  ///< The new facet whose first corner is this point.
};

}  // namespace sunder
