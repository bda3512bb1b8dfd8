#include "structure/stress/hierarchy.h"

#include "sunder/core/id.h"

namespace sunder::stress {

bool HierarchyBuilder::advance(const Network& network, const Conditions& conditions,
                               std::span<const PreciseSix> motions, Budget& budget) {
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
        hierarchy_.held_rows = body_.end = cursor_;
        stage_ = Stage::flood_loose;
    }
    if (stage_ == Stage::flood_loose) {
        if (!flood_loose(network, conditions, budget)) return false;
        cursor_ = 0;
        stage_ = Stage::link;
    }
    if (stage_ == Stage::link) {
        const auto link = [&](std::uint32_t row) { return add_row(network, conditions, motions, row); };
        if (!budget.run_each(cursor_, hierarchy_.nodes.size(), link)) return false;
        std::ranges::sort(hierarchy_.contacts, {}, &Contact::bond);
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
        if (hierarchy_.rows[other] != no_index || !conditions.is_intact(bond) || conditions.anchored[other] != 0)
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
    return true;
}

bool HierarchyBuilder::flood_loose(const Network& network, const Conditions& conditions, Budget& budget) {
    for (; flood(network, conditions, budget); ++next_load_) {
        if (!hierarchy_.loose_bodies.empty()) hierarchy_.loose_bodies.back().end = cursor_;
        if (next_load_ == conditions.loads.size()) return true;
        const std::uint32_t node = conditions.loads[next_load_].node;
        const auto is_intact = [&](const Network::Neighbor& next) { return conditions.is_intact(next.bond); };
        if (hierarchy_.rows[node] != no_index || conditions.anchored[node] != 0 ||
            std::ranges::none_of(network.neighbors_of(node), is_intact))
            continue;
        hierarchy_.loose_bodies.push_back({cursor_, cursor_});
        hierarchy_.rows[node] = cursor_;
        hierarchy_.nodes.push_back(node);
    }
    return false;
}

std::uint64_t HierarchyBuilder::add_row(const Network& network, const Conditions& conditions,
                                        std::span<const PreciseSix> motions, std::uint32_t row) {
    Level& level = hierarchy_.levels.front();
    const std::uint32_t node = hierarchy_.nodes[row];
    const auto ground = static_cast<std::uint32_t>(hierarchy_.nodes.size());
    const bool pinned = row == body_.end;
    if (pinned) body_ = hierarchy_.loose_bodies[next_body_++];
    std::uint64_t cost = 4 + 4 * network.neighbors_of(node).size();

    for (const auto [bond, other] : network.neighbors_of(node)) {
        const std::uint32_t other_row = hierarchy_.rows[other];
        if (other_row < row || conditions.bonds[bond] == BondState::gone) continue;
        Link link = network.links[bond];
        if (!conditions.is_intact(bond)) {
            // What is no longer joined has moved away.
            if (conditions.anchored[other] != 0 ? row >= hierarchy_.held_rows : other_row >= body_.end) continue;
            const Contact& contact =
                hierarchy_.contacts.emplace_back(contact_under(network, conditions, bond, motions));
            cost += 20;
            if (contact.share == 0) continue;
            link = carrier_of(network, contact, {}).link;
        }
        if (network.ends[bond][0] != node) std::swap(link.arm, link.other_arm);
        level.add_link(link, std::min(other_row, ground));
    }
    if (pinned) {
        const Link stiffest = std::ranges::max(std::span(level.links).subspan(level.starts[row]), {}, &Link::stiffness);
        level.add_link(stiffest, ground);
    }
    level.end_row();
    centers_.emplace_back(network.nodes[node].center);
    return cost;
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
