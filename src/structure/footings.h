#pragma once

#include "sunder/structure/structure.h"

namespace sunder {

/// A structure's bonds to the ground, in the order of their pieces. They keep their numbers for good.
class Footings {
public:
    /// The error names the footing that is at fault.
    static Result<Footings> create(const BondGraph& graph, std::vector<Footing> footings);

    std::uint32_t count() const { return static_cast<std::uint32_t>(footings_.size()); }
    const Footing& operator[](std::uint32_t footing) const { return footings_[footing]; }
    bool holds(std::uint32_t footing) const { return holds_[footing] != 0; }
    /// The piece's footing, or no_index if it has none that holds.
    std::uint32_t holding(std::uint32_t piece) const;

    void let_go(std::uint32_t footing) { holds_[footing] = 0; }
    /// Shares the footing of `piece` among its subpieces, which are the graph's pieces from `first_subpiece` on.
    void share_among_subpieces(const BondGraph& graph, std::uint32_t piece, std::uint32_t first_subpiece);

    /// Which of them hold. It takes no bytes if there are none.
    friend void transfer(Archive& archive, Footings& footings);

private:
    std::uint32_t find(std::uint32_t piece) const;

    std::vector<Footing> footings_;
    std::vector<std::uint8_t> holds_;
};

}  // namespace sunder
