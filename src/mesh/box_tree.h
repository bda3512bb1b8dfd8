#pragma once

#include "sunder/core/math.h"

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sunder {

/// Zero inside the box.
inline double distance_squared(const Aabb& box, const DVec3& point) {
    return length_squared(glm::max(glm::max(DVec3(box.min) - point, point - DVec3(box.max)), 0.0));
}

/// A binary tree of boxes over items. It puts the items in an order in which every node holds one run of them.
struct BoxTree {
    struct Node {
        Aabb box;
        std::uint32_t first = 0;  ///< Into `order`.
        std::uint32_t count = 0;
        std::uint32_t second_child = 0;  ///< The first child is the next node. Zero in a leaf.

        bool is_leaf() const { return second_child == 0; }
    };

    static constexpr std::size_t most_depth = 128;

    std::vector<Node> nodes;           ///< The root is first. Empty if there are no items.
    std::vector<std::uint32_t> order;  ///< Item numbers.
    std::vector<Aabb> boxes;           ///< Of the items, as in `order`.

    BoxTree() = default;
    explicit BoxTree(std::span<const Aabb> items, std::uint32_t leaf_size = 8);

    /// Replaces `found` with the numbers of the items that overlap `box`, in rising order.
    void find(const Aabb& box, std::vector<std::uint32_t>& found) const;

    /// Calls `enter(node)` from the root down, in order of items, and goes below a node if that returns true.
    template <class Enter>
    void descend(Enter enter) const {
        std::array<std::uint32_t, most_depth> waiting;
        std::size_t depth = 0;
        for (std::uint32_t index = 0; index < nodes.size();) {
            const Node& node = nodes[index];
            if (enter(node) && !node.is_leaf()) {
                waiting[depth++] = node.second_child;
                ++index;
            } else if (depth > 0) {
                index = waiting[--depth];
            } else {
                return;
            }
        }
    }

    /// Calls `visit(item, squared)` for the items whose boxes are nearer to the point than `limit`, a squared distance
    /// that `visit` may lower. Near items tend to come first. There must be an item.
    template <class Visit>
    void search(const DVec3& point, const double& limit, const Visit& visit, std::uint32_t index = 0) const {
        const Node& node = nodes[index];
        if (node.is_leaf()) {
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
                if (const double squared = distance_squared(boxes[i], point); squared < limit) visit(order[i], squared);
            }
            return;
        }
        std::pair closer(distance_squared(nodes[index + 1].box, point), index + 1);
        std::pair further(distance_squared(nodes[node.second_child].box, point), node.second_child);
        if (further.first < closer.first) std::swap(closer, further);
        if (closer.first < limit) search(point, limit, visit, closer.second);
        if (further.first < limit) search(point, limit, visit, further.second);
    }
};

}  // namespace sunder
