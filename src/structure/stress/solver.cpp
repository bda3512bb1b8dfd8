#include "core/errors.h"
#include "core/float_mode.h"
#include "core/initial_capacity.h"
#include "structure/stress/solver_state.h"

namespace sunder {

using stress::BondState;
using stress::Change;

namespace {

Status require_index(std::string_view kind, std::uint32_t index, std::size_t count) {
    return index < count ? Status() : invalid("there is no ", kind, " ", index, ": the structure has ", count);
}

}  // namespace

StressSolver::StressSolver() : state_(std::make_shared<State>(std::make_shared<const stress::Model>())) {}

Result<StressSolver> StressSolver::create(std::span<const StressNode> nodes, std::span<const Bond> bonds,
                                          std::span<const BondStrength> strengths, const StressDef& def) {
    Result<stress::Network> network = stress::Network::create(nodes, bonds, strengths, def);
    SUNDER_TRY(network);
    StressSolver solver;
    std::vector<std::uint32_t> blocks = stress::choose_blocks(*network);
    solver.state_ = std::make_shared<State>(
        std::make_shared<const stress::Model>(stress::Model{*std::move(network), std::move(blocks)}));
    return solver;
}

StressSolver::State& StressSolver::edit() {
    if (state_.use_count() > 1) state_ = std::make_shared<State>(*state_);
    return *state_;
}

Status StressSolver::remove_bond(std::uint32_t bond) {
    SUNDER_TRY(require_index("bond", bond, state_->wanted.bonds.size()));
    if (state_->wanted.bonds[bond] != BondState::gone) edit().weaken(bond, BondState::gone);
    return {};
}

Status StressSolver::crack_bond(std::uint32_t bond) {
    SUNDER_TRY(require_index("bond", bond, state_->wanted.bonds.size()));
    if (std::ranges::binary_search(state_->verdict.crushed, bond)) return remove_bond(bond);
    if (state_->wanted.is_intact(bond)) edit().weaken(bond, BondState::cracked);
    return {};
}

Status StressSolver::remove_node(std::uint32_t node) {
    SUNDER_TRY(require_index("node", node, state_->wanted.anchored.size()));
    for (const stress::Network::Neighbor& neighbor : state_->network().neighbors_of(node)) {
        SUNDER_TRY(remove_bond(neighbor.bond));
    }
    return {};
}

Status StressSolver::set_anchored(std::uint32_t node, bool anchored) {
    SUNDER_TRY(require_index("node", node, state_->wanted.anchored.size()));
    if ((state_->wanted.anchored[node] != 0) == anchored) return {};
    edit().wanted.anchored[node] = anchored ? 1 : 0;
    state_->note(Change::supports);
    state_->wake_all();
    return {};
}

Status StressSolver::set_gravity(const Vec3& gravity) {
    SUNDER_TRY(stress::validate_gravity(gravity));
    if (gravity == state_->wanted.gravity) return {};
    if (std::exchange(edit().wanted.gravity, gravity) == Vec3(0)) state_->wake_all();
    state_->note(Change::loads);
    return {};
}

Status StressSolver::set_loads(std::span<const PointLoad> loads) {
    SUNDER_TRY(stress::validate_loads(loads, state_->wanted.anchored.size()));
    if (std::ranges::equal(loads, state_->wanted.loads)) return {};
    State& state = edit();
    assign_with_headroom(state.wanted.loads, loads);
    state.note(Change::loads);
    if (state.loads_idle_node(state.wanted)) state.wake_all();
    return {};
}

bool StressSolver::step(Executor* executor) {
    if (settled()) return false;
    const KeepSubnormals exact;
    return edit().step(executor);
}

void StressSolver::settle(Executor* executor) {
    while (!settled()) step(executor);
}

bool StressSolver::settled() const {
    return !state_->fine.busy() && !state_->coarse.busy();
}

std::span<const std::uint32_t> StressSolver::overloaded() const {
    return state_->verdict.overloaded;
}

BondStress StressSolver::stress(std::uint32_t bond) const {
    const State& state = *state_;
    const stress::Balance& balance = state.solution->balance;
    if (balance.motions.empty() || bond >= state.wanted.bonds.size() || !balance.carries(state.wanted, bond)) return {};
    const stress::Carrier carrier = balance.carrier(state.network(), state.wanted, bond);
    const stress::PreciseSix load = carrier.load();
    const stress::Traction traction = carrier.traction();
    const DVec3 shift(carrier.link.arm - state.network().links[bond].arm);
    return {.force = Vec3(load.linear),
            .moment = Vec3(load.angular + glm::cross(shift, load.linear)),
            .tension = std::max(traction.bending + traction.opening, 0.0F),
            .compression = std::max(traction.bending - traction.opening, 0.0F),
            .shear = traction.shear,
            .usage = state.solution->usages[bond]};
}

float StressSolver::peak_usage() const {
    return state_->verdict.peak_usage;
}

std::uint64_t StressSolver::work_done() const {
    return state_->total_work;
}

}  // namespace sunder
