#include "mesh/box_tree.h"

#include "mesh/projection.h"

#include <algorithm>

namespace sunder {

BoxTree::BoxTree(std::span<const Aabb> boxes) {
    items_.reserve(boxes.size());
    for (const Aabb& box : boxes) items_.push_back({box, static_cast<std::uint32_t>(items_.size())});
    if (!items_.empty()) build(0, static_cast<std::uint32_t>(items_.size()));
}

void BoxTree::build(std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t leaf_size = 8;
    const auto items = std::span(items_).subspan(first, count);
    Aabb box;
    Aabb middles;
    for (const Item& item : items) {
        box.include(item.box);
        middles.include(item.box.min + item.box.max);
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({box, 0, first, count <= leaf_size ? count : 0});
    if (count > leaf_size) {
        const int axis = largest_axis(middles.size());
        std::ranges::nth_element(items, items.begin() + count / 2, {},
                                 [&](const Item& item) { return item.box.min[axis] + item.box.max[axis]; });
        build(first, count / 2);
        build(first + count / 2, count - count / 2);
    }
    nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

void BoxTree::find(const Aabb& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (std::size_t next = 0; next < nodes_.size();) {
        const Node& node = nodes_[next++];
        if (!node.box.overlaps(box)) {
            next = node.after;
            continue;
        }
        for (const Item& item : std::span(items_).subspan(node.first, node.count)) {
            if (item.box.overlaps(box)) found.push_back(item.place);
        }
    }
    std::ranges::sort(found);
}

}  // namespace sunder
