#include "core/compact.h"
#include "structure/structure_state.h"

#include <algorithm>

namespace sunder {

template <>
inline constexpr bool is_plain<PointLoad> = true;

static void transfer(Archive& archive, Collapse& collapse) {
    archive(collapse.victims, collapse.of_bonds, collapse.duration, collapse.elapsed, collapse.taken);
    archive.require(collapse.taken <= collapse.victims.size() && collapse.elapsed >= 0 && collapse.duration >= 0);
}

static bool fits(const std::optional<Collapse>& collapse, const BondGraph& graph) {
    if (!collapse) return true;
    const std::uint32_t end = collapse->of_bonds ? graph.bond_count() : graph.piece_count();
    return std::ranges::all_of(collapse->victims, [&](std::uint32_t victim) { return victim < end; });
}

void transfer_pieces(Archive& archive, Structure& structure) {
    Structure::State& state = *structure.state_;
    const BondGraph& graph = state.graph();
    std::uint8_t unused = 0;
    archive(state.holds, state.damage, state.islands, state.ever_anchored, state.collapse, state.loads,
            state.stress_def.gravity, state.stress_outgrown, unused, state.pending.broken_bonds,
            state.pending.removed_pieces);
    if (state.footings.count() > 0) archive(state.footings, state.pending.broken_footings);

    if (archive.reading()) {
        if (!state.has_weight) state.stress_def.gravity = Vec3(0);
        const auto all_below = [](std::span<const std::uint32_t> numbers, std::uint32_t limit) {
            return std::ranges::all_of(numbers, [&](std::uint32_t number) { return number < limit; });
        };
        archive.require(state.holds.size() == graph.bond_count() && state.damage.size() == graph.piece_count() &&
                        all_below(state.pending.broken_bonds, graph.bond_count()) &&
                        all_below(state.pending.removed_pieces, graph.piece_count()));
        archive.require(fits(state.collapse, graph));
        for (std::uint32_t footing = 0; footing < state.footings.count() && archive.ok(); ++footing) {
            archive.require(!state.footings.holds(footing) || state.islands.is_anchor(state.footings[footing].piece));
        }
        for (std::uint32_t bond = 0; bond < graph.bond_count() && archive.ok(); ++bond) {
            const std::uint32_t island = structure.island_of(graph.bond(bond).a);
            archive.require(state.holds[bond] == 0 ||
                            (island != no_index && island == structure.island_of(graph.bond(bond).b)));
        }
    }
}

// Version 1 has the solver's workings in a layout of its own. They are passed over, and it is solved anew.
void transfer_solver(Archive& archive, Structure& structure) {
    Structure::State& state = *structure.state_;
    if (!state.stress || state.stress_outgrown || !archive.ok()) return;
    bool undamaged = true;
    archive(undamaged);
    state.stress_outgrown = !undamaged || state.replaced > 0;
    if (undamaged) return;

    bool has_hierarchy = false;
    archive(has_hierarchy);
    for (int conditions = 0; conditions < 2; ++conditions) {
        std::vector<std::uint8_t> flags;
        std::vector<PointLoad> loads;
        Vec3 gravity;
        archive(flags, flags, gravity, loads);
    }
    std::array<std::uint8_t, 19> progress{};
    std::vector<std::array<double, 6>> motions;
    std::vector<std::uint32_t> overloaded;
    float peak_usage = 0;
    archive(progress, motions, overloaded, peak_usage);
}

void transfer(Archive& archive, Structure& structure) {
    constexpr std::uint64_t solver_layout = 3;
    Structure::State& state = *structure.state_;
    transfer_pieces(archive, structure);
    const auto with_solver = [&](Archive& chunk) {
        bool present = state.stress.has_value();
        chunk(present);
        if (chunk.reading() && !state.has_weight) {
            state.stress = present ? std::optional(StressSolver()) : std::nullopt;
        }
        if (!state.stress || state.stress_outgrown) return;
        const bool as_created = state.has_weight && state.replaced == 0;
        if (chunk.reading() && !as_created && !chunk.require(static_cast<bool>(state.build_stress()))) return;
        chunk(*state.stress);
    };
    if (archive.chunk(solver_layout, with_solver)) return;
    if (!state.stress && !state.loads.empty()) state.stress.emplace();
    state.stress_outgrown = state.stress.has_value();
}

void transfer_damage(Archive& archive, Structure& structure) {
    Structure::State& state = *structure.state_;
    const BondGraph& graph = state.graph();
    const auto transfer_those = [&](std::uint32_t count, auto test) {
        std::vector<std::uint32_t> numbers;
        for (std::uint32_t i = 0; i < count && !archive.reading(); ++i) {
            if (test(i)) numbers.push_back(i);
        }
        transfer_ascending(archive, numbers, count);
        return numbers;
    };
    const std::uint32_t pieces = graph.piece_count();
    const auto broken = transfer_those(graph.bond_count(), [&](std::uint32_t bond) {
        return state.holds[bond] == 0 && graph.role(bond).grip != Grip::none && state.has_piece(graph.bond(bond).a) &&
               state.has_piece(graph.bond(bond).b);
    });
    const auto gone = transfer_those(pieces, [&](std::uint32_t piece) { return !state.has_piece(piece); });
    const auto anchors = transfer_those(pieces, [&](std::uint32_t piece) { return structure.is_anchor(piece); });
    for (const std::uint32_t piece : transfer_those(pieces, [&](std::uint32_t i) { return structure.damage(i) > 0; })) {
        archive(state.damage[piece]);
        archive.require(state.damage[piece] >= 0 && state.damage[piece] <= 2);
    }
    std::vector<std::uint32_t> uprooted;
    if (state.footings.count() > 0) {
        uprooted = transfer_those(state.footings.count(), [&](std::uint32_t i) { return !state.footings.holds(i); });
    }
    archive(state.collapse);
    if (!archive.reading() || !archive.require(fits(state.collapse, graph))) return;

    for (const std::uint32_t bond : broken) archive.require(static_cast<bool>(structure.break_bond(bond)));
    for (const std::uint32_t footing : uprooted) state.break_footing(state.footings[footing].piece);
    for (const std::uint32_t piece : gone) archive.require(static_cast<bool>(structure.remove_piece(piece)));
    for (std::uint32_t piece = 0; piece < pieces; ++piece) {
        const bool anchor = std::ranges::binary_search(anchors, piece);
        if (anchor != structure.is_anchor(piece))
            archive.require(static_cast<bool>(structure.set_anchor(piece, anchor)));
    }
    structure.update();
}

}  // namespace sunder
