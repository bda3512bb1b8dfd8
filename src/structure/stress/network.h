#pragma once

#include "structure/stress/level.h"
#include "sunder/structure/stress.h"

#include <array>
#include <span>

namespace sunder::stress {

/// The surface through which a bond passes its load.
struct Face {
    Vec3 normal{0};
    float area = 0;
    Symmetric<float> spread;  ///< The mean of r rᵀ over it, with r from its centre.
    float modulus = 1;        ///< Young's, as a share of the greatest in the network.
    BondStrength strength;

    /// Its area as seen along a direction, from in front. Never quite zero.
    double area_across(const DVec3& direction) const {
        return area * std::max(glm::dot(DVec3(normal), direction), 0.01);
    }

    /// How far above its mean a stress of this gradient rises. It is exact for a rectangle, whose half-width squared
    /// is three times its mean square.
    double rise(const DVec3& gradient) const {
        return std::sqrt(3 * std::max(glm::dot(gradient, spread * gradient), 0.0));
    }
};

/// The stress on a face, in pascals.
struct Traction {
    float opening = 0;  ///< The mean along the normal. Tension is positive.
    float bending = 0;  ///< How far above and below that its edges are.
    float shear = 0;
};

/// The bed of springs over `face`. `place` brings the arms and the length.
Link spring_over(const Face& face, const Link& place);
Traction traction_on(const Face& face, const Link& link, const PreciseSix& stretch);

/// All about a structure that never changes.
struct Network {
    struct Neighbor {
        std::uint32_t bond;
        std::uint32_t node;
    };

    /// With the checks that a user's input needs.
    static Result<Network> create(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                                  std::span<const BondStrength> strengths, const StressDef& def);
    /// Or else: fill in `nodes` and `greatest_stiffness`, add the bonds, and list the neighbours.
    void add_bond(const Bond& bond, const BondStrength& strength);
    void list_neighbors();

    std::span<const Neighbor> neighbors_of(std::uint32_t node) const {
        return {neighbors.data() + starts[node], neighbors.data() + starts[node + 1]};
    }
    DVec3 center_of(std::uint32_t bond) const { return DVec3(nodes[ends[bond][0]].center) + DVec3(links[bond].arm); }

    StressDef def;
    std::vector<StressNode> nodes;
    float greatest_stiffness = 0;
    std::vector<std::uint32_t> starts{0};
    std::vector<Neighbor> neighbors;

    // For each bond. A link's row is the first of its ends.
    std::vector<std::array<std::uint32_t, 2>> ends;
    std::vector<Link> links;
    std::vector<Face> faces;
};

/// A bond only ever goes down this list.
enum class BondState : std::uint8_t { intact, cracked, gone };

/// All that can change.
struct Conditions {
    std::vector<BondState> bonds;
    std::vector<std::uint8_t> anchored;  ///< For each node.
    Vec3 gravity{0};
    std::vector<PointLoad> loads;

    bool is_intact(std::uint32_t bond) const { return bonds[bond] == BondState::intact; }
};

Status validate_gravity(const Vec3& gravity);
Status validate_loads(std::span<const PointLoad> loads, std::size_t node_count);

}  // namespace sunder::stress
