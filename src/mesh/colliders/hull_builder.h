#pragma once

#include "mesh/colliders/quickhull.h"
#include "sunder/mesh/shape.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Makes hulls, and keeps its memory from one to the next.
class HullBuilder {
public:
    /// There must be at least one point, all must be finite, and `max_points` must be from 4 to 255.
    Hull build(std::span<const Vec3> points, std::uint32_t max_points);

    /// The same in steps, for a hull that may turn out too large to be wanted.
    void start(std::span<const Vec3> points, std::uint32_t max_points);
    bool grow() { return quickhull_.grow(max_points_); }
    Hull finish();

    /// The finished hull will hold no less.
    double least_volume() const;

private:
    /// Facets that lie in one plane. Its outline is `count` entries of `outlines_`.
    struct Region {
        DVec3 grid_normal;
        std::uint32_t first;
        std::uint32_t count;
    };

    void drop_repeats(std::span<const Vec3>& points);
    std::array<std::uint32_t, 4> snap_to_grid(std::span<const Vec3>& points);
    void merge_facets();
    void grow_region(std::uint32_t seed);
    Hull assemble(std::span<const Vec3> points);
    void set_planes(Hull& hull);

    HullKernels kernels_ = best_hull_kernels();
    Quickhull quickhull_;
    std::uint32_t max_points_ = 0;
    std::span<const Vec3> points_;  ///< In `distinct_` or `thickened_`.
    std::vector<Vec3> distinct_;
    std::vector<Vec3> thickened_;
    Columns<double> grid_points_;
    double cell_volume_ = 0;
    DMat3 grid_axes_{1};  ///< Takes a normal on the grid to one in space.

    std::vector<Region> regions_;
    std::vector<std::uint32_t> outlines_;
    std::vector<std::uint32_t> region_of_facet_;
    std::vector<std::uint32_t> last_region_of_point_;
    std::vector<std::uint32_t> next_on_outline_;
    std::vector<std::uint32_t> degrees_;
    std::vector<std::uint32_t> names_;
    Columns<float> normals_;
};

}  // namespace sunder
