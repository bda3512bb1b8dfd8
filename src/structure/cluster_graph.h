// A bond graph seen at one level of its clusters. Work on it does not grow with the number of pieces in them.
#pragma once

#include "structure/plane_section.h"
#include "sunder/core/id.h"

#include <array>
#include <vector>

namespace sunder {

struct ClusterGraph {
    struct Cluster {
        DVec3 center{0};
        double mass = 0;
        double volume = 0;
        std::uint32_t piece = 0;  ///< The nearest to its centre. The cluster is taken to be wherever that is.
        std::uint32_t first_link = 0;
        std::uint32_t link_count = 0;
    };

    /// All the bonds to a cluster with a higher number.
    struct Link {
        std::uint32_t cluster = 0;
        std::uint32_t bond = 0;  ///< The largest. The link is taken to hold if that does.
        std::array<PlaneSection, 3> sections;
    };

    /// Clusters part at the seams from `grain` up.
    ClusterGraph(const BondGraph& graph, std::uint8_t grain);

    /// Cluster::piece of the one that a piece is in. no_index for a subpiece.
    std::uint32_t middle_of(std::uint32_t piece) const {
        return piece < labels.size() ? clusters[labels[piece]].piece : no_index;
    }

    std::vector<std::uint32_t> labels;  ///< The cluster of each piece.
    std::vector<Cluster> clusters;
    std::vector<Link> links;
};

}  // namespace sunder
