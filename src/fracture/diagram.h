#pragma once

#include "fracture/convex_cell.h"
#include "mesh/box_tree.h"

#include <optional>
#include <vector>

namespace sunder {

/// Sites, in the space of a CutSurface, and how distance to them is measured.
struct Sites {
    std::vector<DVec3> points;
    DVec3 grain{1, 0, 0};  ///< A unit vector.
    double stretch = 1;    ///< Cells are this many times longer along `grain` than they would be.
};

/// A Voronoi diagram whose cells are built one at a time, each on its own and from any thread.
class Diagram {
public:
    /// Cells reach a little past the box from `-half_size` to `half_size`.
    Diagram(const Sites& sites, const DVec3& half_size, const Kernels& kernels);

    std::uint32_t size() const { return static_cast<std::uint32_t>(points_.size()); }

    /// Cells in an order in which each is near the one before.
    std::uint32_t cell_at(std::uint32_t rank) const { return tree_.order[rank]; }

    /// Each `attempt` moves the faces by another few billionths of the box. False if this one met a tie.
    [[nodiscard]] bool build(std::uint32_t site, std::uint32_t attempt, ConvexCell& cell) const;

private:
    class NearSites;

    DVec3 point_at(std::uint32_t rank) const { return {sorted_[0][rank], sorted_[1][rank], sorted_[2][rank]}; }
    /// False if there are too many.
    [[nodiscard]] bool find_near(const DVec3& here, NearSites& near) const;
    /// By the sites of a leaf that were not near.
    [[nodiscard]] bool clip_by_leaf(const BoxTree::Node& leaf, double near_range, std::uint32_t site,
                                    std::uint32_t attempt, ConvexCell& cell) const;
    [[nodiscard]] bool clip_by(std::span<const std::uint32_t> ranks, std::uint32_t site, std::uint32_t attempt,
                               ConvexCell& cell) const;

    Kernels kernels_;
    DMat3 squash_{1};  ///< Into the space where distance is plain. The members below are in that space.
    DMat3 unsquash_{1};
    bool stretched_ = false;
    std::vector<DVec3> points_;
    std::array<std::vector<double>, 3> sorted_;  ///< The points in the order of the tree, as PointLanes.
    std::vector<double> near_ranges_;  ///< For each site, the square of a distance that holds a dozen others or two.
    BoxTree tree_;
    DVec3 reach_{0};
    double nudge_ = 0;
    double spacing_squared_ = 0;
};

}  // namespace sunder
