#pragma once

#include "sunder/core/math.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Finds which of a fixed list of boxes overlap another box.
class BoxTree {
public:
    explicit BoxTree(std::span<const Aabb> boxes = {});

    /// Replaces `found` with the boxes' places in the list, in rising order.
    void find(const Aabb& box, std::vector<std::uint32_t>& found) const;

private:
    struct Item {
        Aabb box;
        std::uint32_t place;
    };

    /// Nodes are stored depth first, so a search goes on to the next one or skips to `after`.
    struct Node {
        Aabb box;
        std::uint32_t after;
        std::uint32_t first;
        std::uint32_t count;  ///< Of items. Zero if it is not a leaf.
    };

    void build(std::uint32_t first, std::uint32_t count);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

}  // namespace sunder
