#pragma once

#include "mesh/repair/crossings.h"

namespace sunder {

/// The areas into which cuts divide triangles. The winding number just in front of a region is the same all over it.
struct Regions {
    /// A triangle over nodes.
    struct Tile {
        Triangle nodes;
        std::uint32_t region;
        std::uint32_t source;  ///< The triangle that it is part of.
    };

    /// The winding number before `to` is that before `from`, plus `step`.
    struct Border {
        std::uint32_t from;
        std::uint32_t to;
        int step;
    };

    std::uint32_t count = 0;
    std::vector<Tile> tiles;  ///< In order of their sources.
    std::vector<Border> borders;
};

/// Of the `chosen` triangles. Gives nothing if the cuts in one of them do not make a plane figure, or if the
/// budget runs out.
std::optional<Regions> find_regions(const PerturbedSurface& perturbed, std::span<const std::uint32_t> twins,
                                    const Crossings& crossings, const std::vector<bool>& chosen, WorkBudget& budget);

}  // namespace sunder
