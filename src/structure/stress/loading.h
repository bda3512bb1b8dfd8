#pragma once

#include "structure/stress/hierarchy.h"

namespace sunder::stress {

/// Finds the load on each row of a hierarchy, a little at a time: its weight and its share of the point loads or, in
/// a loose body, that share and its inertia.
class Loading {
public:
    /// True when it is done.
    bool advance(const Network& network, const Conditions& conditions, const Hierarchy& hierarchy, Budget& budget);

    /// For each row, about its centre.
    std::span<const PreciseSix> loads() const { return loads_; }
    /// The sum of the sizes of the weights and the point loads.
    double whole_load() const { return whole_load_; }

private:
    enum class Stage : std::uint8_t { weigh, spread, relieve, done };

    /// Loads that press on one place together.
    struct Resultant {
        DVec3 point;
        DVec3 force;
        DVec3 moment;  ///< About the point.
    };

    std::uint64_t gather_bearers(const Network& network, const Conditions& conditions, const Hierarchy& hierarchy,
                                 std::uint32_t load);
    Resultant merge_loads(const Conditions& conditions, std::uint32_t first);
    void spread(const Network& network, const Hierarchy& hierarchy, const Resultant& load);
    std::uint64_t relieve(const Network& network, const Hierarchy& hierarchy, Rows body);

    Stage stage_ = Stage::weigh;
    std::uint32_t cursor_ = 0;
    std::vector<PreciseSix> loads_;

    std::vector<std::uint8_t> merged_;  ///< For each point load, whether it has gone with an earlier one.
    double whole_load_ = 0;
    std::size_t bearers_used_ = 0;

    // Scratch.
    std::vector<std::uint32_t> stamps_;  ///< For each node, the last load that reached it.
    std::vector<std::uint32_t> bearers_;
    float depth_ = 0;  ///< How far the bearers reach along their load.
    std::vector<double> weights_;
};

}  // namespace sunder::stress
