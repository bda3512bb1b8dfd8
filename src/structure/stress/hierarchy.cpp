#include "structure/stress/hierarchy.h"

#include "sunder/core/id.h"

namespace sunder::stress {

bool HierarchyBuilder::advance(const Network& network, const Conditions& conditions, Budget& budget) {
    std::vector<Level>& levels = hierarchy_.levels;
    if (stage_ == Stage::start) {
        if (!budget.grow(hierarchy_.rows, network.nodes.size(), no_index)) return false;
        Level& first = levels.emplace_back();
        first.links.reserve(network.links.size());
        first.others.reserve(network.links.size());
        first.starts.reserve(network.nodes.size() + 1);
        hierarchy_.nodes.reserve(network.nodes.size());
        centers_.reserve(network.nodes.size());
        stage_ = Stage::seed;
    }
    if (stage_ == Stage::seed) {
        const auto seed = [&](std::uint32_t node) {
            return conditions.anchored[node] != 0 ? reach_from(network, conditions, node) : 0;
        };
        if (!budget.run_each(cursor_, network.nodes.size(), seed)) return false;
        stage_ = Stage::flood;
    }
    if (stage_ == Stage::flood) {
        if (!flood(network, conditions, budget)) return false;
        stage_ = Stage::link;
    }
    if (stage_ == Stage::link) {
        const auto link = [&](std::uint32_t row) { return add_row(network, conditions, row); };
        if (!budget.run_each(cursor_, hierarchy_.nodes.size(), link)) return false;
        choose_next_level();
    }
    while (stage_ == Stage::coarsen) {
        if (!coarsener_.advance(levels[levels.size() - 2], levels.back(), budget)) return false;
        centers_ = coarsener_.take_coarse_centers();
        choose_next_level();
    }
    return hierarchy_.last_level.factor(levels.back(), budget);
}

std::uint64_t HierarchyBuilder::reach_from(const Network& network, const Conditions& conditions, std::uint32_t node) {
    for (const auto [bond, other] : network.neighbors_of(node)) {
        if (hierarchy_.rows[other] != no_index || conditions.intact[bond] == 0 || conditions.anchored[other] != 0)
            continue;
        hierarchy_.rows[other] = static_cast<std::uint32_t>(hierarchy_.nodes.size());
        hierarchy_.nodes.push_back(other);
    }
    return 4 + network.neighbors_of(node).size() / 2;
}

bool HierarchyBuilder::flood(const Network& network, const Conditions& conditions, Budget& budget) {
    for (; cursor_ < hierarchy_.nodes.size(); ++cursor_) {
        if (budget.used_up()) return false;
        budget.charge(reach_from(network, conditions, hierarchy_.nodes[cursor_]));
    }
    cursor_ = 0;
    return true;
}

std::uint64_t HierarchyBuilder::add_row(const Network& network, const Conditions& conditions, std::uint32_t row) {
    Level& level = hierarchy_.levels.front();
    const std::uint32_t node = hierarchy_.nodes[row];
    const auto ground = static_cast<std::uint32_t>(hierarchy_.nodes.size());
    for (const auto [bond, other] : network.neighbors_of(node)) {
        if (hierarchy_.rows[other] < row || conditions.intact[bond] == 0) continue;
        level.add_link(network.links[bond], std::min(hierarchy_.rows[other], ground));
        if (network.ends[bond][0] != node) std::swap(level.links.back().arm, level.links.back().other_arm);
    }
    level.end_row();
    centers_.emplace_back(network.nodes[node].center);
    return 4 + 4 * network.neighbors_of(node).size();
}

// A level is solved directly as soon as that costs no more than a few iterations.
void HierarchyBuilder::choose_next_level() {
    std::vector<Level>& levels = hierarchy_.levels;
    const Level& newest = levels.back();
    const bool stalled = levels.size() > 1 && newest.size() == levels[levels.size() - 2].size();
    if (stalled || DirectSolver::costs_at_most(newest, 20'000 + 15 * levels.front().links.size())) {
        coarsener_ = Coarsener();
        stage_ = Stage::factor;
    } else {
        coarsener_ = Coarsener(std::move(centers_));
        levels.emplace_back();
        stage_ = Stage::coarsen;
    }
}

}  // namespace sunder::stress
