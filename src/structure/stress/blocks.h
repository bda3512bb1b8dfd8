// A large structure as a small one: the same solve then takes the same time however finely it was cut.
#pragma once

#include "structure/stress/failures.h"

namespace sunder::stress {

/// The block that each node is in. Empty for a network that is small enough as it is.
std::vector<std::uint32_t> choose_blocks(const Network& network);

/// Glues the nodes of each block into one, as far as intact bonds join them, a little at a time. It leaves out what
/// is neither held nor loaded.
class BlockModel {
public:
    /// True when it is done. Every call must be given the same.
    bool advance(const Network& fine, std::span<const std::uint32_t> blocks, const Conditions& conditions,
                 Budget& budget);

    const Network& network() const { return network_; }
    const Conditions& conditions() const { return conditions_; }
    /// The same verdict, on the bonds of the fine network.
    Overloads refined(const Overloads& verdict) const;

private:
    /// A fine bond from the node that is being made to an earlier one.
    struct Seam {
        std::uint32_t node;
        BondState state;
        std::uint32_t bond;
        float sign;  ///< 1 if its normal points into the new node.
    };

    std::uint64_t add_ground(const Network& fine, std::span<const std::uint32_t> blocks, const Conditions& conditions,
                             std::uint32_t node);
    std::uint64_t add_node(const Network& fine, std::span<const std::uint32_t> blocks, const Conditions& conditions,
                           std::uint32_t seed);
    void add_bond(const Network& fine, std::span<const Seam> seams);

    Network network_;
    Conditions conditions_;
    std::vector<std::uint32_t> fine_bonds_;
    std::vector<std::uint32_t> fine_starts_{0};  ///< Of each bond's run in those, and the end of the last.

    bool grounded_ = false;
    bool done_ = false;
    std::uint32_t cursor_ = 0;
    std::vector<std::uint32_t> parents_;  ///< For each fine node.
    std::vector<std::uint32_t> grounds_;  ///< For each block, the node that its anchors are in.
    std::vector<std::uint32_t> seeds_;
    std::vector<std::uint32_t> members_;
    std::vector<Seam> seams_;
};

}  // namespace sunder::stress
