#pragma once

#include "structure/stress/budget.h"
#include "structure/stress/level.h"

namespace sunder::stress {

/// Glues the bodies of a level into small rigid aggregates, and merges the links between those.
class Coarsener {
public:
    /// `centers` has an entry for each row of the level that will be coarsened.
    explicit Coarsener(std::vector<DVec3> centers = {});

    /// Fills in `fine`'s compliances, parents and offsets, and makes `coarse`. True when it is done.
    bool advance(Level& fine, Level& coarse, Budget& budget);

    std::vector<DVec3> take_coarse_centers() { return std::move(coarse_centers_); }

private:
    enum class Stage : std::uint8_t { start, weigh, group, place, sort_links, merge_links, done };

    struct Strongest {
        float stiffness = 0;
        std::uint32_t row = 0;
    };
    struct Crossing {
        std::uint32_t row;
        std::uint32_t link;
        std::uint32_t next;  ///< Of the same aggregate.
    };
    struct Merged {
        std::uint32_t other;
        SpringSum springs;
        double weighted_length = 0;
    };

    std::uint64_t weigh(Level& fine, std::uint32_t row);
    std::uint64_t group(Level& fine, std::uint32_t row);
    std::uint64_t place(Level& fine, std::uint32_t row);
    std::uint64_t sort_links(const Level& fine, std::uint32_t row);
    std::uint64_t merge_links(const Level& fine, Level& coarse, std::uint32_t aggregate);
    void join(Level& fine, std::uint32_t row, std::uint32_t aggregate);
    Link coarse_link(const Merged& merged, std::uint32_t aggregate) const;
    std::uint32_t aggregate_count() const { return static_cast<std::uint32_t>(sizes_.size()); }

    Stage stage_ = Stage::start;
    std::uint32_t cursor_ = 0;

    // For each fine row.
    std::vector<DVec3> centers_;
    std::vector<SpringSum> sums_;
    std::vector<Strongest> strongest_;
    std::vector<std::uint32_t> touched_by_;  ///< The last aggregate that had a link to it.

    // For each aggregate.
    std::vector<DVec3> coarse_centers_;
    std::vector<std::uint32_t> sizes_;
    std::vector<std::uint32_t> first_crossing_;
    std::vector<std::uint32_t> slots_;  ///< Its place in `merged_`, if it is there.

    std::vector<Crossing> crossings_;
    std::vector<std::uint32_t> members_;
    std::vector<Merged> merged_;
};

}  // namespace sunder::stress
