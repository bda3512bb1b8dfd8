#pragma once

#include "sunder/structure/structure.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// The connected parts of a graph that only ever loses bonds, or trades a piece for its subpieces.
class Islands {
public:
    /// Every piece is in island 0, and in doubt.
    explicit Islands(std::uint32_t pieces = 0);

    std::uint32_t count() const { return static_cast<std::uint32_t>(islands_.size()); }
    /// no_index for a piece that is gone.
    std::uint32_t island_of(std::uint32_t piece) const { return places_[piece].island; }
    std::span<const std::uint32_t> pieces_of(std::uint32_t island) const { return islands_[island].pieces; }
    bool is_held(std::uint32_t island) const { return islands_[island].anchors > 0; }
    bool is_anchor(std::uint32_t piece) const { return places_[piece].anchor; }
    bool settled() const { return doubted_.empty() && changed_.empty(); }

    /// Adds the next piece.
    void add(std::uint32_t island);
    void remove(std::uint32_t piece);
    void set_anchor(std::uint32_t piece, bool anchor);
    /// To be called for both ends of a bond that stops holding.
    void doubt(std::uint32_t piece) { doubted_.push_back(piece); }

    /// Settles all doubts, and fills in the splits and islands of `changes`.
    void update(const BondGraph& graph, std::span<const std::uint8_t> holds, StructureChanges& changes);

    friend void transfer(Archive& archive, Islands& islands);

private:
    struct Island {
        std::vector<std::uint32_t> pieces;
        std::uint32_t anchors = 0;
    };
    struct Place {
        std::uint32_t island = no_index;
        std::uint32_t slot = 0;  ///< In the island's list.
        bool anchor = false;
    };
    /// Pieces, linked through Visit::next.
    struct Chain {
        std::uint32_t first = no_index;
        std::uint32_t last = no_index;
    };
    struct Search {
        std::uint32_t leader = 0;  ///< Itself, until it runs into another search.
        Chain waiting;
        Chain done;
    };
    struct Visit {
        std::uint32_t search = no_index;
        std::uint32_t next = no_index;
    };

    void enter(std::uint32_t piece, std::uint32_t island);
    void leave(std::uint32_t piece);
    void split(const BondGraph& graph, std::span<const std::uint8_t> holds, std::span<const std::uint32_t> seeds,
               StructureChanges& changes);
    std::uint32_t expand(const BondGraph& graph, std::span<const std::uint8_t> holds, std::uint32_t search);
    void break_off(const Chain& pieces, StructureChanges& changes);
    std::uint32_t leader_of(std::uint32_t search);
    void append(Chain& chain, Chain tail);

    std::vector<Island> islands_;
    std::vector<Place> places_;
    std::vector<std::uint32_t> doubted_;
    std::vector<std::uint32_t> changed_;

    // Scratch.
    std::vector<Visit> visits_;
    std::vector<Search> searches_;
    std::vector<std::uint32_t> running_;
};

}  // namespace sunder
