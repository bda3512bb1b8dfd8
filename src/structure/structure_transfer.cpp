#include "core/archive.h"
#include "structure/structure_state.h"

#include <algorithm>

namespace sunder {

template <>
inline constexpr bool is_plain<PointLoad> = true;

static void transfer(Archive& archive, Collapse& collapse) {
    archive(collapse.victims, collapse.of_bonds, collapse.duration, collapse.elapsed, collapse.taken);
    archive.require(collapse.taken <= collapse.victims.size() && collapse.elapsed >= 0 && collapse.duration >= 0);
}

void transfer(Archive& archive, Structure& structure) {
    Structure::State& state = *structure.state_;
    const BondGraph& graph = state.graph();
    const bool solver_is_stale = state.stress_outgrown;
    archive(state.holds, state.damage, state.islands, state.ever_anchored, state.collapse, state.loads,
            state.stress_def.gravity, state.stress_outgrown, state.failures, state.pending.broken_bonds,
            state.pending.removed_pieces);

    if (archive.reading()) {
        const auto all_below = [](std::span<const std::uint32_t> numbers, std::uint32_t limit) {
            return std::ranges::all_of(numbers, [&](std::uint32_t number) { return number < limit; });
        };
        archive.require(state.holds.size() == graph.bond_count() && state.damage.size() == graph.piece_count() &&
                        all_below(state.pending.broken_bonds, graph.bond_count()) &&
                        all_below(state.pending.removed_pieces, graph.piece_count()));
        if (state.collapse) {
            const std::uint32_t limit = state.collapse->of_bonds ? graph.bond_count() : graph.piece_count();
            archive.require(all_below(state.collapse->victims, limit));
        }
        for (std::uint32_t bond = 0; bond < graph.bond_count() && archive.ok(); ++bond) {
            const std::uint32_t island = structure.island_of(graph.bond(bond).a);
            archive.require(state.holds[bond] == 0 ||
                            (island != no_index && island == structure.island_of(graph.bond(bond).b)));
        }
    }

    if (!state.stress || state.stress_outgrown || !archive.ok()) return;
    if (solver_is_stale && !archive.require(static_cast<bool>(state.build_stress()))) return;
    archive(*state.stress);
}

}  // namespace sunder
