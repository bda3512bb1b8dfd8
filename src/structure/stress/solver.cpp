#include "core/errors.h"
#include "core/float_mode.h"
#include "structure/stress/solver_state.h"
#include "sunder/core/id.h"

namespace sunder {

using stress::Change;

namespace {

Status require_index(std::string_view kind, std::uint32_t index, std::size_t count) {
    return index < count ? Status() : invalid("there is no ", kind, " ", index, ": the structure has ", count);
}

}  // namespace

StressSolver::StressSolver() : state_(std::make_shared<State>(std::make_shared<const stress::Network>())) {}

Result<StressSolver> StressSolver::create(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                                          std::span<const BondStrength> strengths, const StressDef& def) {
    Result<stress::Network> network = stress::Network::create(nodes, bonds, strengths, def);
    SUNDER_TRY(network);
    StressSolver solver;
    solver.state_ = std::make_shared<State>(std::make_shared<const stress::Network>(std::move(*network)));
    return solver;
}

StressSolver::State& StressSolver::edit() {
    if (state_.use_count() > 1) {
        const bool needs_workspace = state_->solving != Change::none;
        state_ = needs_workspace ? std::make_shared<State>(*state_) : std::make_shared<State>(stress::Record(*state_));
    }
    return *state_;
}

Status StressSolver::remove_bond(std::uint32_t bond) {
    SUNDER_TRY(require_index("bond", bond, state_->wanted.intact.size()));
    if (state_->wanted.intact[bond] == 0) return {};
    State& state = edit();
    state.wanted.intact[bond] = 0;
    // A bond in a lump that has fallen carries nothing, and is not missed.
    const auto [a, b] = state.network->ends[bond];
    const stress::Hierarchy* known = state.hierarchy.get();
    const bool idle = known != nullptr && known->rows[a] == no_index && known->rows[b] == no_index;
    state.untouched = false;
    if (!idle) state.note(Change::supports);
    return {};
}

Status StressSolver::crack_bond(std::uint32_t bond) {
    return remove_bond(bond);
}

Status StressSolver::remove_node(std::uint32_t node) {
    SUNDER_TRY(require_index("node", node, state_->wanted.anchored.size()));
    for (const stress::Network::Neighbor& neighbor : state_->network->neighbors_of(node)) {
        SUNDER_TRY(remove_bond(neighbor.bond));
    }
    return {};
}

Status StressSolver::set_anchored(std::uint32_t node, bool anchored) {
    SUNDER_TRY(require_index("node", node, state_->wanted.anchored.size()));
    if ((state_->wanted.anchored[node] != 0) == anchored) return {};
    edit().wanted.anchored[node] = anchored ? 1 : 0;
    state_->note(Change::supports);
    return {};
}

Status StressSolver::set_gravity(const Vec3& gravity) {
    SUNDER_TRY(stress::validate_gravity(gravity));
    if (gravity == state_->wanted.gravity) return {};
    edit().wanted.gravity = gravity;
    state_->note(Change::loads);
    return {};
}

Status StressSolver::set_loads(std::span<const PointLoad> loads) {
    SUNDER_TRY(stress::validate_loads(loads, state_->wanted.anchored.size()));
    if (std::ranges::equal(loads, state_->wanted.loads)) return {};
    edit().wanted.loads.assign(loads.begin(), loads.end());
    state_->note(Change::loads);
    return {};
}

bool StressSolver::step(Executor* executor) {
    if (settled()) return false;
    const KeepSubnormals exact;
    State& state = edit();
    state.overloaded.clear();
    if (state.solving == Change::none) state.begin_solve();
    stress::Budget budget(state.network->def.work_per_step);
    const bool solved = state.advance(budget, executor);
    state.solve_work += budget.spent();
    state.total_work += budget.spent();
    return solved;
}

void StressSolver::settle(Executor* executor) {
    while (!settled()) step(executor);
}

bool StressSolver::settled() const {
    return state_->waiting == Change::none && state_->solving == Change::none;
}

std::span<const std::uint32_t> StressSolver::overloaded() const {
    return state_->overloaded;
}

BondStress StressSolver::stress(std::uint32_t bond) const {
    const State& state = *state_;
    const bool known = !state.solution.empty() && bond < state.wanted.intact.size() && state.wanted.intact[bond] != 0;
    return known ? state.network->stress(bond, state.solution) : BondStress{};
}

float StressSolver::peak_usage() const {
    return state_->peak_usage;
}

std::uint64_t StressSolver::work_done() const {
    return state_->total_work;
}

}  // namespace sunder
