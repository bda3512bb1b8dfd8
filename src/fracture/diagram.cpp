#include "fracture/diagram.h"

#include "core/portable_math.h"
#include "core/random.h"

#include <algorithm>
#include <bit>
#include <numeric>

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

/// The first sites that a search meets. Clipping by them nearest first makes few faces that are later cut away.
class NearSites {
public:
    static constexpr std::uint32_t capacity = 32;

    bool closed = false;

    bool has_room() const { return count_ + sites_in_leaf <= capacity; }

    void add(std::uint32_t rank, double squared) {
        // The bits of a float that is not negative sort as it does. The lowest ones make each key differ.
        const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(squared));
        keys_[count_] = (bits & -std::int32_t{capacity}) | static_cast<std::int32_t>(count_);
        ranks_[count_++] = rank;
    }

    /// Sorts by counting, which has no branch.
    std::span<const std::uint32_t> close() {
        closed = true;
        std::fill(keys_.begin() + count_, keys_.end(), std::numeric_limits<std::int32_t>::max());
        for (std::uint32_t i = 0; i < count_; ++i) {
            std::uint32_t nearer = 0;
            for (const std::int32_t key : keys_) nearer += key < keys_[i] ? 1 : 0;
            sorted_[nearer] = ranks_[i];
        }
        return {sorted_.data(), count_};
    }

private:
    std::array<std::int32_t, capacity> keys_;
    std::array<std::uint32_t, capacity> ranks_;
    std::array<std::uint32_t, capacity> sorted_;
    std::uint32_t count_ = 0;
};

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
    NearSites near;
    while (depth > 0 && !cell.empty()) {
        const std::uint32_t index = waiting[--depth];
        const BoxTree::Node& node = tree_.nodes[index];
        if (near.closed && !kernels_.any_nearer_to_box(cell.corners(), here, node.box)) continue;
        if (node.is_leaf()) {
            if (near.closed) {
                std::array<std::uint32_t, sites_in_leaf> ranks;
                std::iota(ranks.begin(), ranks.end(), node.first);
                if (!clip_by(std::span(ranks).first(node.count), site, attempt, cell)) return false;
                continue;
            }
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i)
                near.add(i, length_squared(sorted_points_[i] - here));
            if ((!near.has_room() || depth == 0) && !clip_by(near.close(), site, attempt, cell)) return false;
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

/// All the planes come first: their roots and divisions then overlap, where a clip's branches would part them.
bool Diagram::clip_by(std::span<const std::uint32_t> ranks, std::uint32_t site, std::uint32_t attempt,
                      ConvexCell& cell) const {
    const DVec3& here = points_[site];
    std::array<HalfSpace, NearSites::capacity> planes;
    std::array<std::uint32_t, NearSites::capacity> others;
    std::size_t count = 0;
    for (const std::uint32_t rank : ranks) {
        const std::uint32_t other = tree_.order[rank];
        const DVec3 apart = sorted_points_[rank] - here;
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
        planes[count] = {normal, glm::dot(normal, 0.5 * (here + sorted_points_[rank])) + nudge};
        others[count++] = other;
    }
    for (std::size_t i = 0; i < count && !cell.empty(); ++i) {
        if (!cell.clip(planes[i], others[i])) return false;
    }
    return true;
}

}  // namespace sunder
