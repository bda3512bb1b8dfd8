#include "fracture/diagram.h"

#include "core/portable_math.h"
#include "core/random.h"

#include <algorithm>
#include <bit>

namespace sunder {
namespace {

constexpr std::uint32_t sites_in_leaf = 8;
/// The square of the range of near sites, over that of a leaf's diagonal.
constexpr double near_range_in_leaves = 0.35;

DMat3 scaling_along(const DVec3& axis, double factor) {
    return DMat3(1) + (factor - 1) * DMat3(axis * axis.x, axis * axis.y, axis * axis.z);
}

/// A box in single precision that is sure to hold the point.
Aabb box_round(const DVec3& point) {
    const DVec3 slack = 1e-6 * glm::abs(point);
    return {Vec3(point - slack), Vec3(point + slack)};
}

}  // namespace

/// The sites within some range of one. Clipping by them nearest first makes few faces that are later cut away.
class Diagram::NearSites {
public:
    static constexpr std::uint32_t capacity = 32;

    /// The square of a distance.
    double range() const { return range_; }
    void start(double range) {
        range_ = range;
        count_ = 0;
    }

    bool full() const { return count_ == capacity; }

    void add_if_in_range(std::uint32_t rank, double squared) {
        // The bits of a float that is not negative sort as it does. The lowest ones make each key differ.
        const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(squared));
        keys_[count_] = (bits & -std::int32_t{capacity}) | static_cast<std::int32_t>(count_);
        ranks_[count_] = rank;
        count_ += squared < range_ ? 1 : 0;
    }

    /// Sorts by counting, which has no branch.
    std::span<const std::uint32_t> sorted() {
        std::fill(keys_.begin() + count_, keys_.end(), std::numeric_limits<std::int32_t>::max());
        for (std::uint32_t i = 0; i < count_; ++i) {
            std::uint32_t nearer = 0;
            for (const std::int32_t key : keys_) nearer += key < keys_[i] ? 1 : 0;
            sorted_[nearer] = ranks_[i];
        }
        return {sorted_.data(), count_};
    }

private:
    double range_ = 0;
    std::array<std::int32_t, capacity> keys_;
    std::array<std::uint32_t, capacity> ranks_;
    std::array<std::uint32_t, capacity> sorted_;
    std::uint32_t count_ = 0;
};

Diagram::Diagram(const Sites& sites, const DVec3& half_size, const Kernels& kernels)
    : kernels_(kernels), stretched_(sites.stretch != 1), points_(sites.points) {
    const DVec3 padded = half_size + 0.01 * glm::length(half_size);
    reach_ = padded;
    if (stretched_) {
        squash_ = scaling_along(sites.grain, 1 / sites.stretch);
        unsquash_ = scaling_along(sites.grain, sites.stretch);
        for (DVec3& point : points_) point = squash_ * point;
        reach_ = glm::abs(squash_[0]) * padded.x + glm::abs(squash_[1]) * padded.y + glm::abs(squash_[2]) * padded.z;
    }
    nudge_ = 1e-9 * glm::length(half_size) / std::max(sites.stretch, 1.0);
    const double spacing = 2 * portable::cbrt(reach_.x * reach_.y * reach_.z / size());
    spacing_squared_ = spacing * spacing;

    std::vector<Aabb> boxes(points_.size());
    std::ranges::transform(points_, boxes.begin(), box_round);
    tree_ = BoxTree(boxes, sites_in_leaf);
    for (int axis = 0; axis < 3; ++axis) {
        sorted_[axis].resize(size() + PointLanes::padding);
        for (std::uint32_t rank = 0; rank < size(); ++rank) sorted_[axis][rank] = points_[cell_at(rank)][axis];
    }
    near_ranges_.resize(size());
    for (const BoxTree::Node& node : tree_.nodes) {
        for (std::uint32_t rank = node.first; node.is_leaf() && rank < node.first + node.count; ++rank) {
            near_ranges_[cell_at(rank)] = near_range_in_leaves * length_squared(DVec3(node.box.size()));
        }
    }
}

bool Diagram::find_near(const DVec3& here, NearSites& near) const {
    tree_.descend([&](const BoxTree::Node& node) {
        if (near.full() || distance_squared(node.box, here) >= near.range()) return false;
        for (std::uint32_t rank = node.first; node.is_leaf() && !near.full() && rank < node.first + node.count;
             ++rank) {
            near.add_if_in_range(rank, length_squared(point_at(rank) - here));
        }
        return true;
    });
    return !near.full();
}

bool Diagram::build(std::uint32_t site, std::uint32_t attempt, ConvexCell& cell) const {
    const DVec3& here = points_[site];
    cell.reset(-reach_, reach_);

    NearSites near;
    near.start(near_ranges_[site]);
    for (int tries = 1; !find_near(here, near); ++tries) near.start(tries < 8 ? near.range() / 2 : 0);
    if (!clip_by(near.sorted(), site, attempt, cell)) return false;

    // The nearer child first: near sites shrink the cell most, and then far boxes cannot reach it.
    std::array<std::uint32_t, BoxTree::most_depth + 1> waiting;
    std::size_t depth = 0;
    waiting[depth++] = 0;
    while (depth > 0 && !cell.empty()) {
        const std::uint32_t index = waiting[--depth];
        const BoxTree::Node& node = tree_.nodes[index];
        const bool is_near = distance_squared(node.box, here) < near.range();
        if (!is_near && !kernels_.any_nearer_to_box(cell.corners(), here, node.box)) continue;
        if (node.is_leaf()) {
            if (!clip_by_leaf(node, near.range(), site, attempt, cell)) return false;
            continue;
        }
        const bool first_is_nearer = distance_squared(tree_.nodes[index + 1].box, here) <=
                                     distance_squared(tree_.nodes[node.second_child].box, here);
        waiting[depth++] = first_is_nearer ? node.second_child : index + 1;
        waiting[depth++] = first_is_nearer ? index + 1 : node.second_child;
    }
    cell.finish();
    if (stretched_) cell.stretch(unsquash_, squash_);
    return true;
}

bool Diagram::clip_by_leaf(const BoxTree::Node& leaf, double near_range, std::uint32_t site, std::uint32_t attempt,
                           ConvexCell& cell) const {
    const DVec3& here = points_[site];
    const PointLanes others{&sorted_[0][leaf.first], &sorted_[1][leaf.first], &sorted_[2][leaf.first], leaf.count};
    std::array<std::uint32_t, sites_in_leaf> ranks;
    std::uint32_t count = 0;
    for (std::uint32_t bits = kernels_.nearer_sites(cell.corners(), here, others); bits != 0; bits &= bits - 1) {
        ranks[count] = leaf.first + std::countr_zero(bits);
        count += length_squared(point_at(ranks[count]) - here) < near_range ? 0 : 1;
    }
    return count == 0 || clip_by(std::span(ranks).first(count), site, attempt, cell);
}

/// All the planes come first: their roots and divisions then overlap, where a clip's branches would part them.
bool Diagram::clip_by(std::span<const std::uint32_t> ranks, std::uint32_t site, std::uint32_t attempt,
                      ConvexCell& cell) const {
    const DVec3& here = points_[site];
    std::array<DVec3, NearSites::capacity> normals;
    std::array<double, NearSites::capacity> offsets;
    std::array<std::uint32_t, NearSites::capacity> others;
    std::size_t count = 0;
    for (const std::uint32_t rank : ranks) {
        const std::uint32_t other = tree_.order[rank];
        const DVec3 apart = point_at(rank) - here;
        const double squared = length_squared(apart);
        if (squared < std::numeric_limits<double>::min()) {
            if (other < site) cell.clear();
            continue;
        }
        // No face is left exactly on the bisector, where it could meet a corner of the cell or of the mesh. It moves
        // out by an amount that grows faster than the distance, so on a lattice only the nearest sites leave faces.
        const double chance = static_cast<double>(scramble(std::uint64_t{other} << 8 | attempt) >> 40) * 0x1p-24;
        const double nudge = nudge_ * (std::min(squared / spacing_squared_, 32.0) + 0.01 * (1 + attempt) * chance);
        normals[count] = apart * (1 / std::sqrt(squared));
        offsets[count] = glm::dot(normals[count], 0.5 * (here + point_at(rank))) + nudge;
        others[count++] = other;
    }
    for (std::size_t i = 0; i < count && !cell.empty(); ++i) {
        if (!cell.clip({normals[i], offsets[i]}, others[i])) return false;
    }
    return true;
}

}  // namespace sunder
