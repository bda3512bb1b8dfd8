#include "core/archive.h"
#include "structure/stress/solver_state.h"

namespace sunder {

template <>
inline constexpr bool is_plain<stress::PreciseSix> = true;
template <>
inline constexpr bool is_plain<stress::Contact> = true;

namespace {

using stress::BondState;
using stress::Change;

void transfer_conditions(Archive& archive, stress::Conditions& conditions, const stress::Network& network) {
    archive(conditions.bonds, conditions.anchored, conditions.gravity);
    conditions.loads.resize(archive.count(conditions.loads.size(), sizeof(PointLoad)));
    for (PointLoad& load : conditions.loads) archive(load.node, load.point, load.force);

    archive.require(
        conditions.bonds.size() == network.links.size() && conditions.anchored.size() == network.nodes.size() &&
        stress::validate_gravity(conditions.gravity) && stress::validate_loads(conditions.loads, network.nodes.size()));
    for (std::size_t bond = 0; archive.ok() && bond < network.links.size(); ++bond) {
        const BondState state = conditions.bonds[bond];
        archive.require(state == BondState::gone || (state < BondState::gone && network.links[bond].stiffness > 0));
    }
}

void transfer_track(Archive& archive, stress::Track& track, const stress::Network& network) {
    archive(track.waiting, track.solving, track.work);
    archive.require(track.waiting <= Change::supports && track.solving <= Change::supports);
    if (track.solving != Change::none) transfer_conditions(archive, track.taken, network);
}

void transfer_solution(Archive& archive, std::shared_ptr<const stress::Solution>& shared,
                       const stress::Network& network) {
    stress::Solution solution = *shared;
    stress::Balance& balance = solution.balance;
    archive(balance.motions, balance.contacts, solution.usages);
    archive.require(balance.motions.empty() ||
                    (balance.motions.size() == network.nodes.size() && solution.usages.size() == network.links.size()));
    for (const stress::PreciseSix& motion : balance.motions)
        archive.require(is_finite(motion.linear) && is_finite(motion.angular));
    if (archive.reading()) shared = std::make_shared<stress::Solution>(std::move(solution));
}

}  // namespace

void transfer(Archive& archive, StressSolver& solver) {
    // An undamaged instance is one byte, and goes on sharing its solution.
    const bool was_undamaged = solver.state_->untouched && solver.settled();
    bool undamaged = was_undamaged;
    archive(undamaged);
    if (undamaged && was_undamaged) return;

    const auto shared = archive.reading() ? std::make_shared<StressSolver::State>(solver.state_->model) : solver.state_;
    StressSolver::State& state = *shared;
    const stress::Network& network = state.network();
    bool has_hierarchy = state.hierarchy != nullptr;
    if (!undamaged) {
        transfer_conditions(archive, state.wanted, network);
        for (stress::Track* track : {&state.fine, &state.coarse}) transfer_track(archive, *track, network);
        transfer_solution(archive, state.solution, network);
        stress::Overloads& verdict = state.verdict;
        archive(state.untouched, state.turn, state.total_work, state.may_carry, verdict.peak_usage, verdict.overloaded,
                verdict.crushed, has_hierarchy);
        archive.require(state.may_carry.size() == network.nodes.size() && std::isfinite(verdict.peak_usage) &&
                        (!state.coarse.busy() || !state.model->blocks.empty()));
        for (const std::uint32_t bond : verdict.overloaded) archive.require(bond < network.links.size());
    }
    if (!archive.reading() || !archive.ok()) return;
    solver.state_ = shared;
    if (undamaged) return solver.settle();

    const stress::Conditions& taken = state.fine.solving != Change::none ? state.fine.taken : state.wanted;
    if (has_hierarchy) {
        stress::HierarchyBuilder builder;
        stress::Budget unlimited;
        builder.advance(network, taken, {}, unlimited);
        state.hierarchy = std::make_shared<stress::Hierarchy>(builder.take());
    }
    stress::Budget fine_work(state.fine.work);
    stress::Budget coarse_work(state.coarse.work);
    if (state.fine.solving != Change::none) state.advance_fine(fine_work, nullptr);
    if (state.coarse.solving != Change::none) state.advance_coarse(coarse_work, nullptr);
}

}  // namespace sunder
