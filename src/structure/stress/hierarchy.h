#pragma once

#include "structure/stress/coarsener.h"
#include "structure/stress/contacts.h"
#include "structure/stress/direct_solver.h"

namespace sunder::stress {

/// The free nodes that have a path to an anchor or to a point load, at ever coarser levels.
struct Hierarchy {
    std::vector<std::uint32_t> nodes;  ///< For each row of the first level.
    std::vector<std::uint32_t> rows;   ///< For each node; no_index if it is anchored or falling.
    std::uint32_t held_rows = 0;       ///< Those with a path to an anchor come first.
    std::vector<Rows> loose_bodies;    ///< The rest. A spring that carries nothing keeps each in place.
    std::vector<Contact> contacts;     ///< All the cracked bonds that could close, in order.
    std::vector<Level> levels;
    DirectSolver last_level;

    /// Whether it holds for any loads on its nodes.
    bool is_for_any_loads() const { return loose_bodies.empty() && contacts.empty(); }
};

/// Builds a hierarchy a little at a time.
class HierarchyBuilder {
public:
    /// True when it is done. Every call must be given the same. The cracked bonds are as `motions` leave them.
    bool advance(const Network& network, const Conditions& conditions, std::span<const PreciseSix> motions,
                 Budget& budget);
    Hierarchy take() { return std::move(hierarchy_); }

private:
    enum class Stage : std::uint8_t { start, seed, flood, flood_loose, link, coarsen, factor };

    std::uint64_t reach_from(const Network& network, const Conditions& conditions, std::uint32_t node);
    std::uint64_t add_row(const Network& network, const Conditions& conditions, std::span<const PreciseSix> motions,
                          std::uint32_t row);
    bool flood(const Network& network, const Conditions& conditions, Budget& budget);
    bool flood_loose(const Network& network, const Conditions& conditions, Budget& budget);
    void choose_next_level();

    Stage stage_ = Stage::start;
    std::uint32_t cursor_ = 0;
    std::uint32_t next_load_ = 0;
    std::uint32_t next_body_ = 0;
    Rows body_{};  ///< The loose body, or all that is held, whose rows are being linked.
    Hierarchy hierarchy_;
    std::vector<DVec3> centers_;  ///< Of the rows of the newest level.
    Coarsener coarsener_;
};

}  // namespace sunder::stress
