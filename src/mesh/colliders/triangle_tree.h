#pragma once

#include "mesh/box_tree.h"
#include "mesh/colliders/kernels.h"
#include "sunder/mesh/mesh.h"

#include <optional>
#include <vector>

namespace sunder {

/// Finds the triangles of a mesh that are near a point or on a ray. Keeps its memory from one mesh to the next.
class TriangleTree {
public:
    /// What a ray passes through.
    struct Crossings {
        int winding = 0;                     ///< How many more times it leaves the solid than it enters.
        std::optional<std::uint32_t> first;  ///< The triangle that it meets first.
    };

    /// The mesh must have triangles.
    void reset(const Mesh& mesh);

    const Aabb& bounds() const { return bounds_; }

    /// Triangles are numbered in the order of the tree. This is the number of the mesh's first.
    std::uint32_t first_of_mesh() const { return first_of_mesh_; }

    std::array<Vec3, 3> corners_of(std::uint32_t t) const { return {corners_[0][t], corners_[1][t], corners_[2][t]}; }

    /// Replaces `triangle` with nearer ones until its squared distance, which is returned, is `enough` or the least.
    float approach(const Vec3& point, float enough, std::uint32_t& triangle) const {
        return kernels_.approach(nodes_.data(), corners_, point, enough, triangle);
    }

    Crossings cast(const Vec3& from, const Vec3& direction) const;

private:
    void add_node(const BoxTree& tree, std::uint32_t top);

    HullKernels kernels_ = best_hull_kernels();
    std::vector<Aabb> boxes_;  ///< Of the triangles, in the order of the mesh.
    std::vector<WideNode> nodes_;
    TriangleColumns corners_;
    Aabb bounds_;
    std::uint32_t first_of_mesh_ = 0;
};

}  // namespace sunder
