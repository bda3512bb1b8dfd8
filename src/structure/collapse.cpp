// A collapse ranks what it will take when it starts, and then takes it at a steady rate.
#include "core/errors.h"
#include "core/random.h"
#include "structure/cluster_graph.h"
#include "structure/structure_state.h"

#include <algorithm>
#include <tuple>

namespace sunder {

Status validate(const CollapseDef& def) {
    if (def.order > CollapseOrder::random) return invalid("a collapse has an unknown order");
    SUNDER_TRY(require_not_negative("the duration of a collapse", def.duration));
    return require_between("the share of a collapse", def.share, 0, 1);
}

Status Structure::collapse(const CollapseDef& def) {
    SUNDER_TRY(validate(def));
    Collapse collapse{.of_bonds = def.order == CollapseOrder::by_bond_area, .duration = def.duration};

    // The random number breaks ties, so that a grid of equal pieces does not go row by row.
    std::vector<std::tuple<float, std::uint64_t, std::uint32_t>> ranked;
    Random random(def.seed);
    if (collapse.of_bonds) {
        for (std::uint32_t bond = 0; bond < graph().bond_count(); ++bond) {
            if (state_->can_break(bond)) ranked.emplace_back(graph().bond(bond).area, random.bits(), bond);
        }
    } else {
        for (std::uint32_t piece = 0; piece < graph().piece_count(); ++piece) {
            const float size = def.order == CollapseOrder::by_size ? graph().piece(piece).volume : 0;
            if (has_piece(piece) && !is_anchor(piece)) ranked.emplace_back(size, random.bits(), piece);
        }
    }
    std::ranges::sort(ranked);
    ranked.resize(static_cast<std::size_t>(std::round(double{def.share} * static_cast<double>(ranked.size()))));
    for (const auto& entry : ranked) collapse.victims.push_back(std::get<2>(entry));
    state_->collapse = std::move(collapse);
    return {};
}

bool Structure::collapsing() const {
    return state_->collapse.has_value();
}

void Structure::State::advance_collapse(float seconds, std::uint8_t grain) {
    collapse->elapsed += seconds;
    const double progress = collapse->elapsed < collapse->duration ? collapse->elapsed / collapse->duration : 1;
    const auto due = static_cast<std::size_t>(progress * static_cast<double>(collapse->victims.size()));
    for (; collapse->taken < due; ++collapse->taken) {
        const std::uint32_t victim = collapse->victims[collapse->taken];
        if (collapse->of_bonds) {
            if (can_break(victim) && graph().role(victim).seam >= grain) break_bond(victim);
            for (const std::uint32_t end : {graph().bond(victim).a, graph().bond(victim).b}) break_footing(end);
        } else if (has_piece(victim)) {
            // A cluster goes when the piece in its middle does, which keeps the share and the pace.
            const std::uint32_t middle = grain > 0 ? clusters_at(grain).middle_of(victim) : no_index;
            const bool whole = middle != no_index && has_piece(middle) && !is_anchor(middle);
            if (whole && middle != victim) continue;
            gather_unit(victim, whole ? grain : 0);
            cut_round(unit, whole ? grain : 0);
            forget_units();
        }
    }
    if (collapse->taken == collapse->victims.size()) collapse.reset();
}

}  // namespace sunder
