// Groups of pieces that come away together.
#pragma once

#include "sunder/core/result.h"
#include "sunder/structure/bond_graph.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

enum class ClusterBy : std::uint8_t {
    shared_area,  ///< Clusters part where their bonds are thinnest.
    proximity,    ///< Clusters are as round as they can be.
};

struct ClusterLevel {
    std::uint32_t count = 8;   ///< How many clusters there are. Parts that share no bond are never grouped.
    bool demolishable = true;  ///< If not, nothing inside these clusters ever breaks.
};

struct ClusterDef {
    ClusterBy by = ClusterBy::shared_area;
    /// The finest first, and at most 32. If left out, each level has about an eighth of the count before it.
    std::optional<std::vector<ClusterLevel>> levels;
};

/// For each level, the finest first, the number of the cluster that each piece is in.
using Clusters = std::vector<std::vector<std::uint32_t>>;

/// Every cluster is connected, and is made of whole clusters of the level below. Writes the outcome into the roles
/// of `graph`.
Result<Clusters> add_clusters(BondGraphDef& graph, const ClusterDef& def = {});

}  // namespace sunder
