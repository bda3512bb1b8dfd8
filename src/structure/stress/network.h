#pragma once

#include "structure/stress/level.h"
#include "sunder/structure/stress.h"

#include <span>

namespace sunder::stress {

/// The part of a bond that turns its stretch into stress.
struct Section {
    Vec3 normal{0};
    float area = 0;
    Symmetric<float> reach;  ///< For a gradient g over the face, the peak is the root of g · reach g.
    BondStrength strength;
    float weight = 1;  ///< Below 1 for a sliver, whose stress counts for less.
};

/// All about a structure that never changes. Young's modulus is taken as 1, as the forces do not depend on it.
struct Network {
    struct Neighbor {
        std::uint32_t bond;
        std::uint32_t node;
    };

    static Result<Network> create(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                                  std::span<const BondStrength> strengths, const StressDef& def);

    std::span<const Neighbor> neighbors_of(std::uint32_t node) const {
        return {neighbors.data() + starts[node], neighbors.data() + starts[node + 1]};
    }

    /// `motions` has an entry for each node.
    BondStress stress(std::uint32_t bond, std::span<const PreciseSix> motions) const;

    StressDef def;
    std::vector<StressNode> nodes;
    std::vector<std::uint32_t> starts{0};
    std::vector<Neighbor> neighbors;

    // For each bond. A link's row is the first of its ends.
    std::vector<std::array<std::uint32_t, 2>> ends;
    std::vector<Link> links;
    std::vector<Section> sections;
};

/// All that can change.
struct Conditions {
    std::vector<std::uint8_t> intact;    ///< For each bond.
    std::vector<std::uint8_t> anchored;  ///< For each node.
    Vec3 gravity{0};
    std::vector<PointLoad> loads;
};

Status validate_gravity(const Vec3& gravity);
Status validate_loads(std::span<const PointLoad> loads, std::size_t node_count);

}  // namespace sunder::stress
