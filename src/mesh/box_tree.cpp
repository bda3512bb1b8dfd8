// Items are sorted along a Morton curve and split where their codes first differ: Lauterbach and others,
// "Fast BVH Construction on GPUs" (2009).
#include "mesh/box_tree.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace sunder {
namespace {

constexpr int bits_per_axis = 10;

/// Puts two zero bits after each of ten bits.
std::uint32_t spread(std::uint32_t x) {
    x = (x | x << 16) & 0x030000FF;
    x = (x | x << 8) & 0x0300F00F;
    x = (x | x << 4) & 0x030C30C3;
    return (x | x << 2) & 0x09249249;
}

/// A Morton code above an item number.
using Key = std::uint64_t;

std::uint32_t code_of(Key key) {
    return static_cast<std::uint32_t>(key >> 32);
}
std::uint32_t item_of(Key key) {
    return static_cast<std::uint32_t>(key);
}

/// The keys must be in order of item. Long runs are sorted by counting, a third of the code at a time.
void sort_by_code(std::span<Key> keys) {
    if (keys.size() < 100) {
        std::ranges::sort(keys);
        return;
    }
    constexpr std::uint32_t digits = 1 << bits_per_axis;
    std::array<std::array<std::uint32_t, digits>, 3> places{};
    for (const Key key : keys) {
        for (int pass = 0; pass < 3; ++pass) ++places[pass][(code_of(key) >> pass * bits_per_axis) % digits];
    }
    std::vector<Key> copy(keys.begin(), keys.end());
    std::span<Key> from = copy;
    for (int pass = 0; pass < 3; ++pass) {
        std::exclusive_scan(places[pass].begin(), places[pass].end(), places[pass].begin(), 0U);
        for (const Key key : from) keys[places[pass][(code_of(key) >> pass * bits_per_axis) % digits]++] = key;
        std::swap(from, keys);
    }
}

class Builder {
public:
    Builder(std::span<const Aabb> items, std::uint32_t leaf_size, BoxTree& tree)
        : items_(items), leaf_size_(leaf_size), tree_(tree), keys_(items.size()) {
        for (std::size_t i = 0; i < keys_.size(); ++i) keys_[i] = i;
        tree.nodes.reserve(4 * items.size() / leaf_size + 1);
        add_node(keys_, 0);
        tree.order.resize(keys_.size());
        tree.boxes.resize(keys_.size());
        std::ranges::transform(keys_, tree.order.begin(), item_of);
        std::ranges::transform(tree.order, tree.boxes.begin(), [&](std::uint32_t item) { return items[item]; });
    }

private:
    Aabb add_node(std::span<Key> keys, std::size_t depth) {
        const std::size_t index = tree_.nodes.size();
        tree_.nodes.push_back(
            {{}, static_cast<std::uint32_t>(keys.data() - keys_.data()), static_cast<std::uint32_t>(keys.size())});
        Aabb box;
        if (keys.size() <= leaf_size_) {
            for (const Key key : keys) box.include(items_[item_of(key)]);
        } else {
            // Halving ends any branch within 32 more levels.
            const std::size_t half = depth + 32 < BoxTree::most_depth ? split(keys) : keys.size() / 2;
            box = add_node(keys.first(half), depth + 1);
            tree_.nodes[index].second_child = static_cast<std::uint32_t>(tree_.nodes.size());
            box.include(add_node(keys.subspan(half), depth + 1));
        }
        return tree_.nodes[index].box = box;
    }

    std::size_t split(std::span<Key> keys) {
        if (code_of(keys.front()) == code_of(keys.back())) sort_along_curve(keys);
        const std::uint32_t bit = std::bit_floor(code_of(keys.front()) ^ code_of(keys.back()));
        if (bit == 0) return keys.size() / 2;
        return std::ranges::partition_point(keys, [bit](Key key) { return (code_of(key) & bit) == 0; }) - keys.begin();
    }

    /// Codes are relative to the run's own box, so a dense spot gets a finer curve of its own.
    void sort_along_curve(std::span<Key> keys) {
        Aabb centers;
        for (const Key key : keys) centers.include(items_[item_of(key)].center());
        const Vec3 size = centers.size();
        const double longest = std::max({size.x, size.y, size.z});
        if (!(longest > 0)) return;
        const double scale = ((1 << bits_per_axis) - 0.5) / longest;
        for (Key& key : keys) {
            const glm::uvec3 cell(DVec3(items_[item_of(key)].center() - centers.min) * scale);
            key = Key{spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)} << 32 | item_of(key);
        }
        sort_by_code(keys);
    }

    std::span<const Aabb> items_;
    std::uint32_t leaf_size_;
    BoxTree& tree_;
    std::vector<Key> keys_;
};

}  // namespace

BoxTree::BoxTree(std::span<const Aabb> items, std::uint32_t leaf_size) {
    if (!items.empty()) const Builder builder(items, leaf_size, *this);
}

void BoxTree::find(const Aabb& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    descend([&](const Node& node) {
        if (!node.box.overlaps(box)) return false;
        if (!node.is_leaf()) return true;
        for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
            if (boxes[i].overlaps(box)) found.push_back(order[i]);
        }
        return false;
    });
    std::ranges::sort(found);
}

}  // namespace sunder
