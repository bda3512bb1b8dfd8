#include "structure/stress/solver_state.h"

#include <utility>

namespace sunder {

using stress::Change;
using Stage = stress::Workspace::Stage;

StressSolver::State::State(std::shared_ptr<const stress::Network> of) : Record{.network = std::move(of)} {
    for (const stress::Link& link : network->links) wanted.intact.push_back(link.stiffness > 0 ? 1 : 0);
    for (const StressNode& node : network->nodes) wanted.anchored.push_back(node.anchored ? 1 : 0);
    wanted.gravity = network->def.gravity;
    taken = wanted;
    waiting = network->links.empty() ? Change::none : Change::supports;
}

void StressSolver::State::note(Change change) {
    waiting = std::max(waiting, change);
    untouched = false;
    overloaded.clear();
}

void StressSolver::State::begin_solve() {
    taken = wanted;
    solving = hierarchy == nullptr ? Change::supports : waiting;
    waiting = Change::none;
    solve_work = 0;
    if (solving == Change::supports) hierarchy = nullptr;
    work.stage = Stage::build;
}

bool StressSolver::State::advance(stress::Budget& budget, Executor* executor) {
    if (work.stage == Stage::build) {
        if (hierarchy == nullptr) {
            if (!work.builder.advance(*network, taken, budget)) return false;
            hierarchy = std::make_shared<stress::Hierarchy>(std::exchange(work.builder, {}).take());
        }
        work.equilibrium.reset(*hierarchy);
        work.stage = Stage::start;
    }
    if (work.stage == Stage::start) {
        if (!work.equilibrium.start(*network, taken, *hierarchy, solution, budget)) return false;
        work.stage = Stage::balance;
    }
    if (work.stage == Stage::balance) {
        if (!work.equilibrium.advance(*hierarchy, network->def.tolerance, budget)) return false;
        if (!work.equilibrium.converged()) {
            solving = Change::none;
            return false;
        }
        work.solution.clear();
        work.cursor = 0;
        work.stage = Stage::collect;
    }
    if (work.stage == Stage::collect) {
        const auto collect = [&](std::uint32_t row) {
            work.solution[hierarchy->nodes[row]] = work.equilibrium.motions()[row];
            return 2;
        };
        if (!budget.grow(work.solution, network->nodes.size())) return false;
        if (!budget.run_each(work.cursor, hierarchy->nodes.size(), collect)) return false;
        work.search.start();
        work.stage = Stage::search;
    }
    if (!work.search.advance(*network, taken, work.solution, budget, executor)) return false;
    publish();
    return true;
}

void StressSolver::State::publish() {
    solution.swap(work.solution);
    peak_usage = work.search.peak_usage();
    for (const std::uint32_t bond : work.search.found()) {
        if (wanted.intact[bond] != 0) overloaded.push_back(bond);
    }
    solving = Change::none;
}

}  // namespace sunder
