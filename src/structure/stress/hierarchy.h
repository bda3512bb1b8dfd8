#pragma once

#include "structure/stress/coarsener.h"
#include "structure/stress/direct_solver.h"
#include "structure/stress/network.h"

namespace sunder::stress {

/// The free nodes that have a path to an anchor, at ever coarser levels. It holds for any loads.
struct Hierarchy {
    std::vector<std::uint32_t> nodes;  ///< For each row of the first level.
    std::vector<std::uint32_t> rows;   ///< For each node; no_index if it is anchored or falling.
    std::vector<Level> levels;
    DirectSolver last_level;
};

/// Builds a hierarchy a little at a time.
class HierarchyBuilder {
public:
    /// True when it is done. Every call must be given the same network and conditions.
    bool advance(const Network& network, const Conditions& conditions, Budget& budget);
    Hierarchy take() { return std::move(hierarchy_); }

private:
    enum class Stage : std::uint8_t { start, seed, flood, link, coarsen, factor };

    std::uint64_t reach_from(const Network& network, const Conditions& conditions, std::uint32_t node);
    std::uint64_t add_row(const Network& network, const Conditions& conditions, std::uint32_t row);
    bool flood(const Network& network, const Conditions& conditions, Budget& budget);
    void choose_next_level();

    Stage stage_ = Stage::start;
    std::uint32_t cursor_ = 0;
    Hierarchy hierarchy_;
    std::vector<DVec3> centers_;  ///< Of the rows of the newest level.
    Coarsener coarsener_;
};

}  // namespace sunder::stress
