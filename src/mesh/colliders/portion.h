#pragma once

#include "mesh/colliders/gauge.h"

namespace sunder {

struct PortionWall {
    Vec3 normal;  ///< Of unit length.
    float offset;

    float height_of(const Vec3& point) const { return glm::dot(normal, point) - offset; }
};

/// What a solid has within a convex cell. It needs no caps, for only its convex hull is wanted.
struct Portion {
    std::vector<Vec3> points;         ///< Of the surface, and those corners of the cell that are in the solid.
    std::vector<Triangle> triangles;  ///< The surface within the cell.
    std::vector<PortionWall> walls;   ///< The cell is what is below them all.
};

Portion whole_of(const Mesh& mesh);

/// The parts below and above a plane.
std::array<Portion, 2> split(const Portion& portion, const PortionWall& plane, const HullGauge& solid);

}  // namespace sunder
