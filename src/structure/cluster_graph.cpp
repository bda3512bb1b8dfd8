#include "structure/cluster_graph.h"

#include "core/disjoint_sets.h"

#include <algorithm>
#include <tuple>

namespace sunder {

ClusterGraph::ClusterGraph(const BondGraph& graph, std::uint8_t grain) : labels(graph.piece_count()) {
    DisjointSets sets(graph.piece_count());
    for (std::uint32_t bond = 0; bond < graph.bond_count(); ++bond) {
        const BondRole role = graph.role(bond);
        if (role.grip == Grip::unbreakable || (role.grip == Grip::breakable && role.seam < grain))
            sets.join(graph.bond(bond).a, graph.bond(bond).b);
    }
    for (std::uint32_t number = 0; number < graph.piece_count(); ++number) {
        const bool first = sets.find(number) == number;
        labels[number] = first ? static_cast<std::uint32_t>(clusters.size()) : labels[sets.find(number)];
        if (first) clusters.push_back({.piece = number});
        Cluster& cluster = clusters[labels[number]];
        const GraphPiece& piece = graph.piece(number);
        cluster.mass += piece.mass;
        cluster.volume += piece.volume;
        cluster.center += (DVec3(piece.center) - cluster.center) * (piece.mass / cluster.mass);
    }
    for (std::uint32_t number = 0; number < graph.piece_count(); ++number) {
        Cluster& cluster = clusters[labels[number]];
        const auto distance = [&](std::uint32_t i) {
            return length_squared(DVec3(graph.piece(i).center) - cluster.center);
        };
        if (distance(number) < distance(cluster.piece)) cluster.piece = number;
    }

    std::vector<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> seams;
    for (std::uint32_t bond = 0; bond < graph.bond_count(); ++bond) {
        const auto [low, high] = std::minmax(labels[graph.bond(bond).a], labels[graph.bond(bond).b]);
        if (low != high && graph.role(bond).grip != Grip::none) seams.emplace_back(low, high, bond);
    }
    std::ranges::sort(seams);
    for (const auto& [low, high, bond] : seams) {
        Cluster& cluster = clusters[low];
        if (cluster.link_count == 0) cluster.first_link = static_cast<std::uint32_t>(links.size());
        if (cluster.link_count == 0 || links.back().cluster != high) {
            links.push_back({high, bond});
            ++cluster.link_count;
        }
        Link& link = links.back();
        if (graph.bond(bond).area > graph.bond(link.bond).area) link.bond = bond;
        for (int axis = 0; axis < 3; ++axis) link.sections[axis].add(section_across(graph, bond, axis));
    }
}

}  // namespace sunder
