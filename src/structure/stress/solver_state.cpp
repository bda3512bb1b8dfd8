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
        work.stage = Stage::start;
    }
    if (work.stage == Stage::start) {
        const std::uint64_t cost = 14 * hierarchy->nodes.size();
        if (!budget.admits(cost)) return false;
        work.equilibrium.start(*network, taken, *hierarchy, solution);
        budget.charge(cost);
        work.stage = Stage::balance;
    }
    if (work.stage == Stage::balance) {
        if (!work.equilibrium.advance(*hierarchy, network->def.tolerance, budget)) return false;
        if (!work.equilibrium.converged()) {
            solving = Change::none;
            return false;
        }
        work.solution.assign(network->nodes.size(), {});
        const std::span<const stress::PreciseSix> motions = work.equilibrium.motions();
        for (std::size_t row = 0; row < hierarchy->nodes.size(); ++row)
            work.solution[hierarchy->nodes[row]] = motions[row];
        work.search.start(network->links.size());
        budget.charge(2 * network->nodes.size());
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
