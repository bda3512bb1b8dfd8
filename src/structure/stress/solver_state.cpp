// A large structure is solved twice over. Each change is first tried on its blocks, which takes a few steps, and what
// is far past its strength there gives way at once. The solve of all its nodes goes on behind that, and finds the rest.
#include "structure/stress/solver_state.h"

#include <utility>

namespace sunder {

using stress::BondState;
using stress::Change;

namespace {

constexpr float block_tolerance = 0.01F;
/// While both have work, the solve of all nodes gets one step in this many.
constexpr std::uint8_t turns = 8;
/// A larger structure keeps no hierarchy until something happens to it. That takes 700 bytes a node.
constexpr std::size_t most_nodes_kept_unchanged = 20'000;

void begin_solve(stress::Track& track, const stress::Conditions& wanted) {
    track.taken = wanted;
    track.solving = std::exchange(track.waiting, Change::none);
    track.work = 0;
}

bool is_loaded(const stress::Conditions& conditions) {
    return conditions.gravity != Vec3(0) || !conditions.loads.empty();
}

}  // namespace

StressSolver::State::State(std::shared_ptr<const stress::Model> of)
    : model(std::move(of)), solution(std::make_shared<stress::Solution>()) {
    for (const stress::Link& link : network().links)
        wanted.bonds.push_back(link.stiffness > 0 ? BondState::intact : BondState::gone);
    for (const StressNode& node : network().nodes) wanted.anchored.push_back(node.anchored ? 1 : 0);
    wanted.gravity = network().def.gravity;
    wake_all();
    if (network().links.empty()) fine.waiting = Change::none;
}

void StressSolver::State::note(Change change) {
    fine.waiting = std::max(fine.waiting, change);
    if (!model->blocks.empty()) coarse.waiting = change;
    untouched = false;
    verdict.overloaded.clear();
}

void StressSolver::State::wake_all() {
    may_carry.assign(network().nodes.size(), 1);
    fine.waiting = Change::supports;
}

bool StressSolver::State::loads_idle_node(const stress::Conditions& conditions) const {
    return std::ranges::any_of(conditions.loads, [&](const PointLoad& load) {
        return may_carry[load.node] == 0 && conditions.anchored[load.node] == 0;
    });
}

void StressSolver::State::weaken(std::uint32_t bond, BondState to) {
    wanted.bonds[bond] = to;
    untouched = false;
    // A bond in a lump that has fallen carries nothing, and is not missed.
    const auto [a, b] = network().ends[bond];
    if (may_carry[a] != 0 || may_carry[b] != 0) note(Change::supports);
}

bool StressSolver::State::step(Executor* executor) {
    verdict.overloaded.clear();
    const bool coarse_turn = coarse.busy() && (fine.solving == Change::none || ++turn % turns != 0);
    stress::Track& track = coarse_turn ? coarse : fine;
    if (track.solving == Change::none) begin_solve(track, wanted);
    stress::Budget budget(network().def.work_per_step);
    const bool answered = coarse_turn ? advance_coarse(budget, executor) : advance_fine(budget, executor);
    track.work += budget.spent();
    total_work += budget.spent();
    return answered;
}

bool StressSolver::State::advance_fine(stress::Budget& budget, Executor* executor) {
    if (fine.solving == Change::supports || !is_loaded(fine.taken)) hierarchy = nullptr;
    if (is_loaded(fine.taken)) {
        if (!fine_analysis) fine_analysis.emplace(hierarchy, network().def.tolerance, stress::Detail::pieces);
        if (!fine_analysis->advance(network(), fine.taken, solution->balance.motions, budget, executor)) return false;
        hierarchy = fine_analysis->take_hierarchy();
    }
    publish(fine_analysis ? fine_analysis->take_overloads() : stress::Overloads());
    solution = std::make_shared<stress::Solution>(fine_analysis ? fine_analysis->take_solution() : stress::Solution());
    fine_analysis.reset();
    fine.solving = Change::none;

    may_carry.assign(network().nodes.size(), 0);
    if (hierarchy != nullptr) {
        for (const std::uint32_t node : hierarchy->nodes) may_carry[node] = 1;
        const bool dear = untouched && hierarchy->nodes.size() > most_nodes_kept_unchanged;
        if (dear || !hierarchy->is_for_any_loads()) hierarchy = nullptr;
    }
    if (wanted.anchored != fine.taken.anchored || (is_loaded(wanted) && !is_loaded(fine.taken)) ||
        (wanted.loads != fine.taken.loads && loads_idle_node(wanted))) {
        wake_all();
    }
    return true;
}

bool StressSolver::State::advance_coarse(stress::Budget& budget, Executor* executor) {
    stress::Overloads found;
    if (is_loaded(coarse.taken)) {
        if (!block_model.advance(network(), model->blocks, coarse.taken, budget)) return false;
        if (!coarse_analysis) coarse_analysis.emplace(nullptr, block_tolerance, stress::Detail::blocks);
        if (!coarse_analysis->advance(block_model.network(), block_model.conditions(), {}, budget, executor))
            return false;
        found = block_model.refined(coarse_analysis->take_overloads());
        coarse_analysis.reset();
        block_model = {};
    }
    coarse.solving = Change::none;
    if (found.overloaded.empty()) return false;

    // The solve of all nodes would only tell the same, when it is long out of date.
    fine.waiting = std::max(fine.waiting, std::exchange(fine.solving, Change::none));
    fine_analysis.reset();
    publish(std::move(found));
    return true;
}

void StressSolver::State::publish(stress::Overloads found) {
    verdict = std::move(found);
    std::erase_if(verdict.overloaded, [&](std::uint32_t bond) {
        return wanted.bonds[bond] == BondState::gone ||
               (!wanted.is_intact(bond) && !std::ranges::binary_search(verdict.crushed, bond));
    });
}

}  // namespace sunder
