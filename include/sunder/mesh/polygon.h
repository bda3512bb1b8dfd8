#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"

#include <span>
#include <vector>

namespace sunder {

/// A flat shape. Its rings may run either way round, and do not repeat their first point.
struct Polygon {
    std::vector<DVec2> outline;
    std::vector<std::vector<DVec2>> holes;
    bool operator==(const Polygon&) const = default;
};

/// Above zero for a counter-clockwise ring.
double signed_area(std::span<const DVec2> ring);

/// The outline's area, less the holes'.
double area(const Polygon& polygon);

bool contains(std::span<const DVec2> ring, const DVec2& point);

/// Refuses points that are not finite, a ring with no area, rings that cross themselves or each other, and a hole
/// that is outside the outline or inside another hole.
Status validate(const Polygon& polygon);

/// Counter-clockwise triangles that cover a valid polygon. Points are numbered through the outline and then through
/// each hole, and every edge of a ring is an edge of a triangle.
Result<std::vector<Triangle>> triangulate(const Polygon& polygon);

/// The groups of an extruded mesh.
inline constexpr std::uint16_t front_group = 0;
inline constexpr std::uint16_t back_group = 1;
inline constexpr std::uint16_t edge_group = 2;

/// A closed slab, centred on the XY plane with its front towards +Z, with flat normals and UVs in metres.
Result<Mesh> extrude(const Polygon& polygon, float thickness);

}  // namespace sunder
