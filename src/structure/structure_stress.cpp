// Keeps a structure's stress solver in step with it, and breaks what the solver finds overloaded.
#include "core/errors.h"
#include "structure/structure_state.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

/// The solver's slices in one step. With fewer, a tall building hangs in the air for a second after its columns go.
constexpr int slices_per_step = 4;
constexpr std::uint8_t most_failures = 3;

}  // namespace

BondStrength strength_of(const BondGraph& graph, std::uint32_t bond) {
    if (graph.role(bond).grip == Grip::unbreakable) return {infinity, infinity, infinity};
    const Material& a = graph.material_of(graph.bond(bond).a);
    const Material& b = graph.material_of(graph.bond(bond).b);
    return {std::min(a.tension, b.tension), std::min(a.compression, b.compression), std::min(a.shear, b.shear)};
}

Status Structure::State::build_stress() {
    std::vector<StressNode> nodes;
    std::vector<BondStrength> strengths;
    nodes.reserve(graph().piece_count());
    strengths.reserve(graph().bond_count());
    for (std::uint32_t piece = 0; piece < graph().piece_count(); ++piece) {
        nodes.push_back({graph().piece(piece).mass, graph().piece(piece).center, islands.is_anchor(piece)});
    }
    for (std::uint32_t bond = 0; bond < graph().bond_count(); ++bond) strengths.push_back(strength_of(graph(), bond));
    auto solver = StressSolver::create(nodes, graph().def().bonds, strengths, stress_def);
    SUNDER_TRY(solver);
    for (std::uint32_t bond = 0; bond < graph().bond_count(); ++bond) {
        if (holds[bond] == 0) SUNDER_TRY(solver->remove_bond(bond));
    }
    for (std::uint32_t piece = 0; piece < graph().piece_count(); ++piece) {
        if (!has_piece(piece)) SUNDER_TRY(solver->remove_node(piece));
    }
    SUNDER_TRY(solver->set_loads(loads));
    stress = *std::move(solver);
    stress_outgrown = false;
    return {};
}

Status Structure::State::advance_stress(Executor* executor) {
    if (stress_outgrown) SUNDER_TRY(build_stress());
    for (int i = 0; i < slices_per_step && !stress->settled(); ++i) {
        if (stress->step(executor)) break;
    }
    if (stress->overloaded().empty()) {
        if (stress->settled()) failures = 0;
        return {};
    }

    // The solver spares the bonds that the loss of worse ones may relieve. With each solution that brings no relief,
    // more of those go too.
    std::vector<std::uint32_t> failing(stress->overloaded().begin(), stress->overloaded().end());
    const float limit = std::max(std::ldexp(stress->peak_usage(), -failures), 1.0F);
    for (std::uint32_t bond = 0; failures > 0 && bond < graph().bond_count(); ++bond) {
        if (holds[bond] != 0 && stress->stress(bond).usage > limit) failing.push_back(bond);
    }
    for (const std::uint32_t bond : failing) {
        if (holds[bond] != 0) break_bond(bond);
    }
    failures = std::min<std::uint8_t>(failures + 1, most_failures);
    return {};
}

const StressSolver* Structure::stress() const {
    return state_->stress ? &*state_->stress : nullptr;
}

Status Structure::set_loads(std::span<const PointLoad> loads) {
    State& state = *state_;
    if (!state.stress) return {};
    if (state.stress_outgrown) SUNDER_TRY(state.build_stress());
    SUNDER_TRY(state.stress->set_loads(loads));
    state.loads.assign(loads.begin(), loads.end());
    return {};
}

Status Structure::set_gravity(const Vec3& gravity) {
    if (!state_->stress) return {};
    SUNDER_TRY(state_->stress->set_gravity(gravity));
    state_->stress_def.gravity = gravity;
    return {};
}

Status Structure::check_strength() const {
    if (stress() == nullptr || stress()->overloaded().empty()) return {};
    const std::uint32_t worst = stress()->overloaded().front();
    const Bond& bond = graph().bond(worst);
    // Adding zero turns -0 into 0.
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    return invalid("it cannot bear its own weight: the bond between pieces ", bond.a, " and ", bond.b, ", at (",
                   rounded(bond.center.x), ", ", rounded(bond.center.y), ", ", rounded(bond.center.z), "), carries ",
                   rounded(stress()->stress(worst).usage),
                   " times its strength; use a stronger material, a thicker section or more anchors");
}

}  // namespace sunder
