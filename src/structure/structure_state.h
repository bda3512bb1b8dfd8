#pragma once

#include "structure/footings.h"
#include "structure/islands.h"
#include "sunder/structure/structure.h"

#include <optional>

namespace sunder {

struct ClusterGraph;

/// A mixed bond is as strong as its weaker side.
BondStrength strength_of(const BondGraph& graph, std::uint32_t bond);

/// A collapse that is under way.
struct Collapse {
    std::vector<std::uint32_t> victims;  ///< In order.
    bool of_bonds = false;               ///< Or else of pieces.
    float duration = 0;
    float elapsed = 0;
    std::uint32_t taken = 0;
};

struct Structure::State {
    std::shared_ptr<const BondGraph> shared_graph;
    std::optional<BondGraph> grown_graph;  ///< Its own copy, once a piece has been replaced.
    std::vector<std::uint8_t> holds;       ///< For each bond.
    std::vector<float> damage;             ///< For each piece.
    Islands islands;                       ///< To these a piece on a footing is an anchor.
    Footings footings;
    bool ever_anchored = false;
    std::uint32_t replaced = 0;

    std::optional<Collapse> collapse;
    bool has_weight = false;
    std::optional<StressSolver> stress;
    StressDef stress_def;  ///< With no gravity, unless it has weight.
    std::vector<PointLoad> loads;
    bool stress_outgrown = false;  ///< The solver must be made anew, as when it knows nothing of the newest pieces.

    std::vector<std::shared_ptr<const ClusterGraph>> cluster_graphs;  ///< From a grain of one up. Null until needed.

    StructureChanges pending;
    StructureChanges reported;

    // Scratch. `marked` is all zero between calls.
    std::vector<std::uint8_t> marked;
    std::vector<std::uint32_t> unit;

    const BondGraph& graph() const { return grown_graph ? *grown_graph : *shared_graph; }
    bool has_piece(std::uint32_t piece) const { return piece < damage.size() && islands.island_of(piece) != no_index; }
    /// An error for a number that was never a piece's.
    Status check_piece(std::uint32_t piece) const;
    bool can_break(std::uint32_t bond) const { return holds[bond] != 0 && graph().role(bond).grip == Grip::breakable; }

    void break_bond(std::uint32_t bond);
    /// Whether it had one that held.
    bool break_footing(std::uint32_t piece);
    bool is_anchor(std::uint32_t piece) const {
        return islands.is_anchor(piece) && footings.holding(piece) == no_index;
    }
    void take_out(std::uint32_t piece);

    /// Adds to `unit`, and marks, the piece and all that is bound to it unbreakably or by seams below `grain`.
    void gather_unit(std::uint32_t piece, std::uint8_t grain);
    /// Breaks the bonds by which gather_unit() could not pass from `pieces`.
    std::uint32_t cut_round(std::span<const std::uint32_t> pieces, std::uint8_t grain);
    void forget_units();

    const ClusterGraph& clusters_at(std::uint8_t grain);

    void advance_collapse(float seconds, std::uint8_t grain);
    Status build_stress();
    Status break_overloaded();
    Status advance_stress(float seconds, Executor* executor);
};

}  // namespace sunder
