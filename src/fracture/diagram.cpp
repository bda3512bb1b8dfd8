#include "fracture/diagram.h"

#include "core/portable_math.h"
#include "core/random.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::uint32_t sites_in_leaf = 8;

DMat3 scaling_along(const DVec3& axis, double factor) {
    return DMat3(1) + (factor - 1) * DMat3(axis * axis.x, axis * axis.y, axis * axis.z);
}

/// A box in single precision that is sure to hold the point.
Aabb box_round(const DVec3& point) {
    const DVec3 slack = 1e-6 * glm::abs(point);
    return {Vec3(point - slack), Vec3(point + slack)};
}

}  // namespace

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
    sorted_points_.reserve(points_.size());
    for (const std::uint32_t site : tree_.order) sorted_points_.push_back(points_[site]);
}

bool Diagram::build(std::uint32_t site, std::uint32_t attempt, ConvexCell& cell) const {
    const DVec3& here = points_[site];
    cell.reset(-reach_, reach_);

    // The nearer child first: near sites shrink the cell most, and then far boxes cannot reach it.
    std::array<std::uint32_t, BoxTree::most_depth + 1> waiting;
    std::size_t depth = 0;
    waiting[depth++] = 0;
    while (depth > 0 && !cell.empty()) {
        const std::uint32_t index = waiting[--depth];
        const BoxTree::Node& node = tree_.nodes[index];
        if (!kernels_.any_nearer_to_box(cell.corners(), here, node.box)) continue;
        if (node.is_leaf()) {
            if (!clip_by_leaf(node, site, attempt, cell)) return false;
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

bool Diagram::clip_by_leaf(const BoxTree::Node& leaf, std::uint32_t site, std::uint32_t attempt,
                           ConvexCell& cell) const {
    const DVec3& here = points_[site];
    for (std::uint32_t i = leaf.first; i < leaf.first + leaf.count && !cell.empty(); ++i) {
        const std::uint32_t other = tree_.order[i];
        const DVec3 apart = sorted_points_[i] - here;
        const double squared = length_squared(apart);
        if (squared < std::numeric_limits<double>::min()) {
            if (other < site) cell.clear();
            continue;
        }
        // No face is left exactly on the bisector, where it could meet a corner of the cell or of the mesh. It moves
        // out by an amount that grows faster than the distance, so on a lattice only the nearest sites leave faces.
        const double chance = static_cast<double>(scramble(std::uint64_t{other} << 8 | attempt) >> 40) * 0x1p-24;
        const double nudge = nudge_ * (std::min(squared / spacing_squared_, 32.0) + 0.01 * (1 + attempt) * chance);
        const DVec3 normal = apart * (1 / std::sqrt(squared));
        if (!cell.clip({normal, glm::dot(normal, 0.5 * (here + sorted_points_[i])) + nudge}, other)) return false;
    }
    return true;
}

}  // namespace sunder
