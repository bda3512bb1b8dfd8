#pragma once

#include "structure/stress/budget.h"
#include "structure/stress/contacts.h"

namespace sunder::stress {

/// A structure in balance.
struct Loaded {
    const Network& network;
    const Conditions& conditions;
    const Balance& balance;

    bool carries(std::uint32_t bond) const { return balance.carries(conditions, bond); }
    Carrier carrier(std::uint32_t bond) const { return balance.carrier(network, conditions, bond); }
};

/// The bonds that one plane parts, as far as they form one surface: the cross-section of a member. In a slab or a
/// wall it ends a few thicknesses from where it began. A root is a cut too: the bonds of a member to its anchors.
struct Cut {
    struct Crossing {
        std::uint32_t bond;
        float sign;  ///< 1 if the bond's second node lies above the plane, and -1 if below.
    };

    std::vector<Crossing> crossings;
    bool whole = true;  ///< It reaches the outside all round.
    bool at_root = false;
    bool near_root = false;  ///< It parts a node that is bonded to an anchor.
    /// The middles of what lies just below it and just above it. A side that is all anchors has none.
    std::array<std::optional<DVec3>, 2> middles;
};

class Cutter {
public:
    /// True once cut() may be called.
    bool make_room(const Network& network, Budget& budget) { return budget.grow(visits_, network.nodes.size()); }

    /// Cuts through the bond `seed`, whose second node must lie further along `normal` than its first. The cut is
    /// valid until the next. It is empty if much of it would lie in anchors, where the root stands for it.
    const Cut& cut(const Loaded& loaded, std::uint32_t seed, const Vec3& normal, Budget& budget);

private:
    /// Each is the number of the last cut in which it happened to the node.
    struct Visit {
        std::uint32_t reached = 0;
        std::uint32_t searched = 0;
        std::uint32_t parted = 0;
    };

    void flood(const Loaded& loaded);
    bool is_above(const Loaded& loaded, std::uint32_t node) const;
    void reach(std::uint32_t node);
    void search(const Loaded& loaded, std::uint32_t node);
    void search_root(const Loaded& loaded, std::uint32_t node);
    void cross(const Loaded& loaded, std::uint32_t bond, float sign);
    void cut_at(const Loaded& loaded, std::uint32_t node);
    void find_middles(const Loaded& loaded);

    std::vector<Visit> visits_;
    std::vector<std::uint32_t> reached_;
    std::vector<std::uint32_t> too_far_;  ///< Reached, but not to be searched unless the cut grows.
    std::uint32_t number_ = 0;
    std::uint64_t cost_ = 0;

    Cut cut_;
    std::array<std::uint32_t, 2> seed_ends_{};
    Vec3 point_{0};
    Vec3 normal_{0};
    float area_ = 0;
    float blocked_area_ = 0;  ///< Of the bonds to anchors that the plane parts.
};

}  // namespace sunder::stress
