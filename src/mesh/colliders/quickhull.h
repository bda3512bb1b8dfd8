#pragma once

#include "sunder/core/math.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// The hull, as triangles, of points whose coordinates are whole numbers from 0 to `grid_size`. On that grid a
/// double holds every product exactly, so no decision is ever wrong. Keeps its memory from one build to the next.
class Quickhull {
public:
    static constexpr double grid_size = 65536;
    /// In cells of the grid: a point that is no further from a plane counts as on it.
    static constexpr double flatness = 8;

    struct Facet {
        std::array<std::uint32_t, 3> corners;
        std::array<std::uint32_t, 3> neighbours;  ///< Across the edge from each corner to the next.
        DVec3 normal;                             ///< As long as twice the area.
        double offset;
        double twice_area;
        std::uint32_t first_outside;  ///< The head of a list of points that are above it.
        bool alive;

        /// The height above the facet, times `twice_area`.
        double lift(const DVec3& point) const { return glm::dot(normal, point) - offset; }
    };

    /// Starts from four points that have a volume, and adds the furthest point until `max_points` are in use.
    void build(std::span<const DVec3> points, std::array<std::uint32_t, 4> start, std::uint32_t max_points);

    /// Not all are alive.
    std::span<const Facet> facets() const { return facets_; }

private:
    void add_facet(const std::array<std::uint32_t, 3>& corners, const std::array<std::uint32_t, 3>& neighbours);
    void assign_loose(std::size_t first_facet);
    void remove_visible(std::uint32_t seed, const DVec3& eye);
    void add_furthest_of(std::uint32_t seed);

    std::span<const DVec3> points_;
    std::vector<Facet> facets_;
    std::vector<std::int64_t> claims_;  ///< The rank of each facet's furthest point; zero if it has none.
    std::vector<std::uint32_t> loose_;  ///< Points that wait for a facet.
    std::vector<std::int64_t> ranks_;   ///< Of the best facet for each of them.
    std::vector<std::uint32_t> next_outside_;
    std::vector<std::uint32_t> facet_from_;  ///< The new facet whose first corner is this point.
    std::vector<std::uint32_t> visible_;
    std::size_t alive_ = 0;
};

}  // namespace sunder
