// Which triangle of a surface is nearest to a point, or first in the way of a ray.
#pragma once

#include "mesh/box_tree.h"
#include "sunder/core/id.h"
#include "sunder/mesh/mesh.h"

#include <array>
#include <limits>
#include <span>
#include <vector>

namespace sunder {

using FaceCorners = std::array<DVec3, 3>;

/// The weights of the corners for the point of a triangle that is nearest to `point`.
DVec3 nearest_weights(const FaceCorners& corners, const DVec3& point);

inline DVec3 weighted(const FaceCorners& corners, const DVec3& weights) {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

class FaceTree {
public:
    struct Found {
        std::uint32_t face = no_index;
        double distance = std::numeric_limits<double>::infinity();
    };

    FaceTree() = default;
    FaceTree(std::span<const Vec3> positions, std::span<const Triangle> triangles);

    const FaceCorners& corners(std::uint32_t face) const { return corners_[face]; }
    /// Of unit length, or zero for a face with no area.
    const DVec3& normal(std::uint32_t face) const { return normals_[face]; }
    double area(std::uint32_t face) const { return areas_[face]; }

    Found nearest(const DVec3& point) const;

    /// The first face that a ray meets from behind, between two distances along the unit vector `direction`.
    Found way_out(const DVec3& from, const DVec3& direction, double least, double most) const;

private:
    std::vector<FaceCorners> corners_;
    std::vector<DVec3> normals_;
    std::vector<double> areas_;
    BoxTree tree_;
};

}  // namespace sunder
