#pragma once

#include "mesh/colliders/hull_error.h"

namespace sunder {

struct ClipPlane {
    Vec3 normal;  ///< Of unit length.
    float offset;

    float height_of(const Vec3& point) const { return glm::dot(normal, point) - offset; }
};

/// What a solid has within a convex cell. It needs no caps, for only its convex hull is wanted.
struct ClippedSolid {
    std::vector<Vec3> points;         ///< Of the surface, and those corners of the cell that are in the solid.
    std::vector<Triangle> triangles;  ///< The surface within the cell.
    std::vector<ClipPlane> walls;     ///< The cell is what is below them all.
};

ClippedSolid whole_of(const Mesh& mesh);

/// The parts below and above a plane.
std::array<ClippedSolid, 2> split(const ClippedSolid& clipped, const ClipPlane& plane, const HullErrorMeter& solid);

}  // namespace sunder
