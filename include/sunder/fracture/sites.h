// Where a solid breaks. Each site gets the part of the solid that is nearer to it than to any other.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/fracture/solid.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sunder {

enum class Pattern : std::uint8_t {
    uniform,    ///< Evenly through the solid.
    impact,     ///< Small pieces round `impact`, and large ones far from it.
    clustered,  ///< Patches of small pieces among large ones.
    radial,     ///< Rays and rings round the line through `impact` along `axis`.
    splinters,  ///< Long pieces along `axis`.
    slabs,      ///< Slices across `axis`.
    grid,       ///< Equal boxes.
    bricks,     ///< Boxes in courses, each shifted by half a brick.
};

Result<Pattern> pattern_named(std::string_view name);
std::string_view name_of(Pattern pattern);

/// Points and directions are in the solid's space.
struct PatternDef {
    Pattern kind = Pattern::uniform;
    std::uint32_t pieces = 50;  ///< How many sites are placed inside the solid. Islands in a cell add a few.
    std::uint64_t seed = 0;

    std::optional<DVec3> impact;  ///< The middle of the solid's box if it is left out.
    double radius = 0;            ///< Of the fine zone round `impact` or a cluster. Zero follows the solid's size.
    std::optional<DVec3> axis;    ///< If left out: the box's shortest side for `radial`, and else its longest.
    double stretch = 6;           ///< How many times longer than wide a splinter is.
    std::uint32_t clusters = 4;
    std::array<std::uint32_t, 3> counts{};  ///< Cells along X, Y and Z for `grid` and `bricks`. Zeros follow `pieces`.

    std::vector<DVec3> sites;  ///< Your own sites, inside the solid or not. If there are any, they alone count.
};

}  // namespace sunder
