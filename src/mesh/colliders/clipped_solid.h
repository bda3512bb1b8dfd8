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

/// Cuts a solid in two, in steps, as most cuts are only tried. Side 0 is below the plane, and side 1 above it.
/// Keeps its memory from one solid to the next.
class Splitter {
public:
    /// The solid must outlive its use here. Gives twice the area of the surface that is within `slack` of the plane.
    double start(const ClippedSolid& clipped, const ClipPlane& plane, float slack);

    /// The points of each side.
    std::array<std::span<const Vec3>, 2> split_points(const HullErrorMeter& solid);

    /// All of each side. This comes last.
    std::array<ClippedSolid, 2> finish() const;

private:
    Triangle from_lone_corner(std::uint32_t crossed) const;
    void find_cell_corners(const HullErrorMeter& solid);

    const ClippedSolid* clipped_ = nullptr;
    ClipPlane plane_{};
    std::vector<std::uint8_t> flags_;     ///< Of each point.
    std::vector<std::uint32_t> crossed_;  ///< The triangles that have corners on both sides.
    std::uint32_t crossed_count_ = 0;
    std::array<std::uint32_t, 2> counts_{};  ///< Of the solid's own points on each side.
    std::vector<Vec3> cell_corners_;
    std::vector<Vec3> points_;  ///< Of both sides. Each has its own, then two of each crossed triangle, then corners.
    std::array<std::span<Vec3>, 2> sides_;
};

}  // namespace sunder
