#include "mesh/colliders/triangle_tree.h"

#include "mesh/ray_crossing.h"
#include "sunder/core/id.h"

#include <bit>

namespace sunder {

void TriangleTree::reset(const Mesh& mesh) {
    // An axis at a time, as whole vectors would be copied by loads that stall on their stores.
    const auto least = [](float a, float b, float c) { return glm::min(glm::min(a, b), c); };
    const auto most = [](float a, float b, float c) { return glm::max(glm::max(a, b), c); };
    boxes_.resize(mesh.triangles.size());
    for (std::size_t t = 0; t < boxes_.size(); ++t) {
        const Vec3& a = mesh.positions[mesh.triangles[t][0]];
        const Vec3& b = mesh.positions[mesh.triangles[t][1]];
        const Vec3& c = mesh.positions[mesh.triangles[t][2]];
        boxes_[t] = {{least(a.x, b.x, c.x), least(a.y, b.y, c.y), least(a.z, b.z, c.z)},
                     {most(a.x, b.x, c.x), most(a.y, b.y, c.y), most(a.z, b.z, c.z)}};
    }
    const BoxTree tree(boxes_, hull_padding);
    bounds_ = tree.nodes[0].box;
    for (Columns<float>& corner : corners_) corner.resize(boxes_.size());
    for (std::uint32_t i = 0; i < boxes_.size(); ++i) {
        if (tree.order[i] == 0) first_of_mesh_ = i;
        const Triangle& t = mesh.triangles[tree.order[i]];
        for (std::size_t k = 0; k < 3; ++k) corners_[k].set(i, mesh.positions[t[k]]);
    }
    nodes_.clear();
    add_node(tree, 0);
}

/// A leaf above the third level is its own first child, and has an empty box for a second.
void TriangleTree::add_node(const BoxTree& tree, std::uint32_t top) {
    const std::size_t own = nodes_.size();
    nodes_.emplace_back();
    std::array<std::uint32_t, 16> heap;
    heap[1] = top;
    for (std::uint32_t fork = 1; fork < 8; ++fork) {
        const std::uint32_t second = heap[fork] == no_index ? 0 : tree.nodes[heap[fork]].second_child;
        heap[2 * fork] = heap[fork] + (second != 0 ? 1 : 0);
        heap[2 * fork + 1] = second != 0 ? second : no_index;
    }
    for (std::uint32_t i = 2; i < 16; ++i) {
        const BoxTree::Node node = heap[i] == no_index ? BoxTree::Node{} : tree.nodes[heap[i]];
        for (int axis = 0; axis < 3; ++axis) {
            nodes_[own].min[axis][WideNode::lane_of(i)] = node.box.min[axis];
            nodes_[own].max[axis][WideNode::lane_of(i)] = node.box.max[axis];
        }
        if (i < 8) continue;
        if (node.is_leaf()) {
            nodes_[own].children[i - 8] = {node.first, node.count};
        } else {
            nodes_[own].children[i - 8] = {static_cast<std::uint32_t>(nodes_.size()), 0};
            add_node(tree, heap[i]);
        }
    }
}

TriangleTree::Crossings TriangleTree::cast(const Vec3& from, const Vec3& direction) const {
    Crossings crossings;
    float nearest = 0;
    const DVec3 along(direction);
    const auto try_triangle = [&](std::uint32_t t) {
        const std::array<Vec3, 3> at = corners_of(t);
        const auto crossing = ray_crossing(DVec3(at[0] - from), DVec3(at[1] - from), DVec3(at[2] - from), along);
        if (!crossing) return;
        crossings.winding += crossing->leaving ? 1 : -1;
        if (crossings.first && static_cast<float>(crossing->distance) >= nearest) return;
        crossings.first = t;
        nearest = static_cast<float>(crossing->distance);
    };

    std::array<WideNode::Child, WideNode::most_waiting> waiting;
    waiting[0] = {0, 0};
    for (std::size_t count = 1; count > 0;) {
        const WideNode::Child next = waiting[--count];
        std::uint32_t bits = kernels_.boxes_on_ray(nodes_.data(), corners_, next, from, direction);
        if (next.count > 0) {
            for (; bits != 0; bits &= bits - 1) try_triangle(next.first + std::countr_zero(bits));
            continue;
        }
        for (std::uint32_t i = 15; i >= 8; --i) {
            waiting[count] = nodes_[next.first].children[i - 8];
            count += bits >> WideNode::lane_of(i) & 1;
        }
    }
    return crossings;
}

}  // namespace sunder
