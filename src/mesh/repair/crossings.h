#pragma once

#include "mesh/repair/perturbed_surface.h"
#include "mesh/repair/work_budget.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

/// Where the triangles of a perturbed surface pass through each other. Each node is made once, by what makes it: a
/// point of the surface, an edge and a triangle, or three triangles. So all who share it agree on it.
struct Crossings {
    /// A node along a line, by its share of the way.
    using Stop = std::pair<double, std::uint32_t>;

    /// The segment that two triangles share. Seen from the front of `first`, the back of `second` is on its left.
    struct Cut {
        std::uint32_t first;
        std::uint32_t second;
        std::vector<Stop> stops;  ///< In order, with both ends.
    };

    std::vector<DVec3> nodes;       ///< The surface's points come first.
    std::vector<DVec3> true_nodes;  ///< Where they would be if nothing were perturbed, in metres.
    std::vector<Cut> cuts;
    std::vector<std::vector<std::uint32_t>> cuts_of_triangle;
    std::vector<std::vector<Stop>> stops_on_edge;  ///< In order, under the lower of two twins.
};

bool triangles_cross(const PerturbedSurface& perturbed, std::uint32_t a, std::uint32_t b);

/// Among the `chosen` triangles. Gives nothing if the surface is not in general position after all, or is too
/// tangled for the budget.
std::optional<Crossings> find_crossings(const PerturbedSurface& perturbed, std::span<const std::uint32_t> twins,
                                        const std::vector<bool>& chosen, WorkBudget& budget);

}  // namespace sunder
