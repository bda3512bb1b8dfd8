#include "structure/stress/blocks.h"

#include "core/sort_unique.h"
#include "sunder/core/id.h"

#include <numeric>
#include <tuple>

namespace sunder::stress {
namespace {

/// A network with no more nodes than this is solved promptly as it is.
constexpr std::size_t most_nodes = 4000;
/// Blocks grow until they have this share of the nodes, so there are somewhat fewer than its inverse.
constexpr std::size_t blocks_wanted = 2000;

/// Heavy-edge matching: round by round, each block joins the one that it shares most area with for its size. So
/// blocks part where a member is thinnest.
class Matching {
public:
    explicit Matching(const Network& network)
        : network_(network),
          blocks_(network.nodes.size()),
          next_(blocks_.size(), no_index),
          sizes_(blocks_.size(), 1),
          areas_(blocks_.size()) {
        std::iota(blocks_.begin(), blocks_.end(), 0U);
    }

    void grow_to(std::size_t size) {
        for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
            if (sizes_[block] > 0 && sizes_[block] < size) join(block, best_partner(block));
        }
    }

    /// A block has the number of one of its nodes.
    std::vector<std::uint32_t> take() { return std::move(blocks_); }

private:
    std::uint32_t best_partner(std::uint32_t block) {
        touched_.clear();
        for (std::uint32_t node = block; node != no_index; node = next_[node]) {
            for (const Network::Neighbor& next : network_.neighbors_of(node)) {
                const std::uint32_t other = blocks_[next.node];
                if (other == block) continue;
                if (areas_[other] == 0) touched_.push_back(other);
                areas_[other] += network_.faces[next.bond].area;
            }
        }
        std::pair best(0.0F, no_index);
        for (const std::uint32_t other : touched_) {
            const auto size = static_cast<float>(sizes_[other]);
            const float pull = std::exchange(areas_[other], 0.0F) / (size * size);
            if (pull > best.first) best = {pull, other};
        }
        return best.second;
    }

    void join(std::uint32_t block, std::uint32_t partner) {
        if (partner == no_index) return;
        std::uint32_t last = block;
        for (std::uint32_t node = block; node != no_index; node = next_[node]) blocks_[last = node] = partner;
        next_[last] = std::exchange(next_[partner], block);
        sizes_[partner] += std::exchange(sizes_[block], 0);
    }

    const Network& network_;
    std::vector<std::uint32_t> blocks_;
    std::vector<std::uint32_t> next_;  ///< The next node of the same block.
    std::vector<std::uint32_t> sizes_;
    std::vector<float> areas_;  ///< All zero between calls.
    std::vector<std::uint32_t> touched_;
};

}  // namespace

std::vector<std::uint32_t> choose_blocks(const Network& network) {
    if (network.nodes.size() <= most_nodes) return {};
    const std::size_t size = network.nodes.size() / blocks_wanted;
    Matching matching(network);
    for (std::size_t reached = 2; reached < size; reached *= 2) matching.grow_to(reached);
    matching.grow_to(size);
    return matching.take();
}

bool BlockModel::advance(const Network& fine, std::span<const std::uint32_t> blocks, const Conditions& conditions,
                         Budget& budget) {
    if (done_) return true;
    if (!grounded_) {
        const std::size_t count = fine.nodes.size();
        const auto ground = [&](std::uint32_t node) {
            return conditions.anchored[node] != 0 ? add_ground(fine, blocks, conditions, node) : 0;
        };
        if (!budget.grow(parents_, count, no_index) || !budget.grow(grounds_, count, no_index) ||
            !budget.run_each(cursor_, count, ground))
            return false;
        for (const PointLoad& load : conditions.loads) seeds_.push_back(load.node);
        network_.greatest_stiffness = fine.greatest_stiffness;
        grounded_ = true;
    }
    for (; cursor_ < seeds_.size(); ++cursor_) {
        if (budget.used_up()) return false;
        if (parents_[seeds_[cursor_]] == no_index) budget.charge(add_node(fine, blocks, conditions, seeds_[cursor_]));
    }
    network_.list_neighbors();
    conditions_.gravity = conditions.gravity;
    for (const StressNode& node : network_.nodes) conditions_.anchored.push_back(node.anchored ? 1 : 0);
    for (const PointLoad& load : conditions.loads)
        conditions_.loads.push_back({parents_[load.node], load.point, load.force});
    done_ = true;
    return true;
}

std::uint64_t BlockModel::add_ground(const Network& fine, std::span<const std::uint32_t> blocks,
                                     const Conditions& conditions, std::uint32_t node) {
    std::uint32_t& ground = grounds_[blocks[node]];
    if (ground == no_index) {
        ground = static_cast<std::uint32_t>(network_.nodes.size());
        network_.nodes.push_back({0, fine.nodes[node].center, true, fine.nodes[node].stiffness});
    }
    parents_[node] = ground;
    for (const Network::Neighbor& next : fine.neighbors_of(node)) {
        if (conditions.is_intact(next.bond) && conditions.anchored[next.node] == 0) seeds_.push_back(next.node);
    }
    return fine.neighbors_of(node).size();
}

std::uint64_t BlockModel::add_node(const Network& fine, std::span<const std::uint32_t> blocks,
                                   const Conditions& conditions, std::uint32_t seed) {
    const auto number = static_cast<std::uint32_t>(network_.nodes.size());
    std::uint64_t visits = 0;
    double mass = 0;
    double stiffness = 0;
    DVec3 moment(0);
    members_.assign(1, seed);
    parents_[seed] = number;
    seams_.clear();
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const std::uint32_t node = members_[i];
        mass += fine.nodes[node].mass;
        stiffness += fine.nodes[node].stiffness;
        moment += double{fine.nodes[node].mass} * DVec3(fine.nodes[node].center);
        visits += fine.neighbors_of(node).size();
        for (const auto [bond, other] : fine.neighbors_of(node)) {
            if (parents_[other] == number || conditions.bonds[bond] == BondState::gone) continue;
            if (parents_[other] != no_index) {
                seams_.push_back(
                    {parents_[other], conditions.bonds[bond], bond, fine.ends[bond][1] == node ? 1.0F : -1.0F});
            } else if (conditions.is_intact(bond) && blocks[other] == blocks[seed]) {
                parents_[other] = number;
                members_.push_back(other);
            } else if (conditions.is_intact(bond)) {
                seeds_.push_back(other);
            }
        }
    }
    network_.nodes.push_back({static_cast<float>(mass), mass > 0 ? Vec3(moment / mass) : fine.nodes[seed].center, false,
                              static_cast<float>(stiffness / static_cast<double>(members_.size()))});

    std::ranges::sort(seams_, {}, [](const Seam& seam) { return std::tuple(seam.node, seam.state, seam.bond); });
    for (auto first = seams_.begin(); first != seams_.end();) {
        const auto last = std::find_if(first, seams_.end(), [&](const Seam& seam) {
            return seam.node != first->node || seam.state != first->state;
        });
        add_bond(fine, {first, last});
        first = last;
    }
    return 20 + visits / 2 + 8 * seams_.size();
}

// The jagged surface between two blocks, flattened onto its mean plane.
void BlockModel::add_bond(const Network& fine, std::span<const Seam> seams) {
    DVec3 normal(0);
    for (const Seam& seam : seams)
        normal += double{seam.sign * fine.faces[seam.bond].area} * DVec3(fine.faces[seam.bond].normal);
    normal = normalize_or(normal, DVec3(fine.faces[seams.front().bond].normal));

    const DVec3 origin = fine.center_of(seams.front().bond);
    double area = 0;
    DVec3 first(0);
    DMat3 second(0);
    glm::dvec4 strength(0);
    for (const Seam& seam : seams) {
        const Face& face = fine.faces[seam.bond];
        const double own = face.area_across(double{seam.sign} * normal);
        const DVec3 arm = fine.center_of(seam.bond) - origin;
        area += own;
        first += own * arm;
        second += own * (face.spread.matrix() + glm::outerProduct(arm, arm));
        strength += own * glm::dvec4(face.strength.tension, face.strength.compression, face.strength.shear,
                                     face.strength.friction);
        fine_bonds_.push_back(seam.bond);
    }
    const DMat3 flatten = DMat3(1) - glm::outerProduct(normal, normal);
    const Vec4 mean(strength / area);
    network_.add_bond({seams.front().node, static_cast<std::uint32_t>(network_.nodes.size() - 1),
                       static_cast<float>(area), Vec3(origin + first / area), Vec3(normal),
                       Mat3(flatten * (second - glm::outerProduct(first, first / area)) * flatten)},
                      {mean.x, mean.y, mean.z, mean.w});
    conditions_.bonds.push_back(network_.links.back().stiffness > 0 ? seams.front().state : BondState::gone);
    fine_starts_.push_back(static_cast<std::uint32_t>(fine_bonds_.size()));
}

Overloads BlockModel::refined(const Overloads& verdict) const {
    const auto refine = [&](std::span<const std::uint32_t> bonds) {
        std::vector<std::uint32_t> fine;
        for (const std::uint32_t bond : bonds)
            fine.insert(fine.end(), fine_bonds_.begin() + fine_starts_[bond],
                        fine_bonds_.begin() + fine_starts_[bond + 1]);
        return fine;
    };
    Overloads result{verdict.peak_usage, refine(verdict.overloaded), refine(verdict.crushed)};
    sort_unique(result.crushed);
    return result;
}

}  // namespace sunder::stress
