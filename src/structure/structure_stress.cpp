// Keeps a structure's stress solver in step with it, and breaks what the solver finds overloaded.
#include "core/errors.h"
#include "core/initial_capacity.h"
#include "structure/structure_state.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

/// The solver keeps its own time, so that a structure stands as long, and breaks in the same order, at any rate.
constexpr float slices_per_second = 240;
constexpr float most_slices = 16;
/// A very large structure gets more slices, or it would take many seconds to find that it is only just too weak.
constexpr std::uint32_t bonds_per_haste = 150'000;
constexpr std::uint32_t most_haste = 3;

}  // namespace

BondStrength strength_of(const BondGraph& graph, std::uint32_t bond) {
    if (graph.role(bond).grip == Grip::unbreakable) return {infinity, infinity, infinity};
    const Material& a = graph.material_of(graph.bond(bond).a);
    const Material& b = graph.material_of(graph.bond(bond).b);
    return {std::min(a.tension, b.tension), std::min(a.compression, b.compression), std::min(a.shear, b.shear),
            std::min(a.friction, b.friction)};
}

Status Structure::State::build_stress() {
    std::vector<float> stiffnesses;
    for (const Material& material : graph().def().materials) stiffnesses.push_back(stiffness_of(material));
    std::vector<StressNode> nodes;
    std::vector<BondStrength> strengths;
    nodes.reserve(graph().piece_count() + footings.count());
    strengths.reserve(graph().bond_count() + footings.count());
    for (std::uint32_t number = 0; number < graph().piece_count(); ++number) {
        const GraphPiece& piece = graph().piece(number);
        nodes.push_back({piece.mass, piece.center, is_anchor(number), stiffnesses[piece.material]});
    }
    for (std::uint32_t bond = 0; bond < graph().bond_count(); ++bond) strengths.push_back(strength_of(graph(), bond));

    // Under each footing lies an anchor of its own.
    std::vector<Bond> with_footings = footings.count() > 0 ? graph().def().bonds : std::vector<Bond>();
    for (std::uint32_t number = 0; number < footings.count(); ++number) {
        const Footing& footing = footings[number];
        const Material& material = graph().material_of(footing.piece);
        const auto ground = static_cast<std::uint32_t>(nodes.size());
        with_footings.push_back({footing.piece, ground, footing.area, footing.center, footing.normal, footing.section});
        strengths.push_back({material.tension, material.compression, material.shear, material.friction});
        nodes.push_back({0, footing.center, true, nodes[footing.piece].stiffness});
    }

    const std::vector<Bond>& bonds = footings.count() > 0 ? with_footings : graph().def().bonds;
    auto solver = StressSolver::create(nodes, bonds, strengths, stress_def);
    SUNDER_TRY(solver);
    for (std::uint32_t bond = 0; bond < bonds.size(); ++bond) {
        const bool held = bond < holds.size() ? holds[bond] != 0 : footings.holds(bond - graph().bond_count());
        if (!held) SUNDER_TRY(solver->crack_bond(bond));
    }
    for (std::uint32_t piece = 0; piece < graph().piece_count(); ++piece) {
        if (!has_piece(piece)) SUNDER_TRY(solver->remove_node(piece));
    }
    SUNDER_TRY(solver->set_loads(loads));
    stress = *std::move(solver);
    stress_outgrown = false;
    return {};
}

Status Structure::State::break_overloaded() {
    const std::vector<std::uint32_t> failing(stress->overloaded().begin(), stress->overloaded().end());
    for (const std::uint32_t bond : failing) {
        if (bond < graph().bond_count() && holds[bond] != 0) {
            break_bond(bond);
        } else if (bond < graph().bond_count() || !break_footing(footings[bond - graph().bond_count()].piece)) {
            SUNDER_TRY(stress->remove_bond(bond));  // Faces that had cracked before are crushed.
        }
    }
    return {};
}

Status Structure::State::advance_stress(float seconds, Executor* executor) {
    if (stress_outgrown) SUNDER_TRY(build_stress());
    SUNDER_TRY(break_overloaded());
    const auto haste = static_cast<int>(std::clamp(graph().bond_count() / bonds_per_haste, 1U, most_haste));
    const int slices = haste * static_cast<int>(std::clamp(std::round(seconds * slices_per_second), 1.0F, most_slices));
    for (int i = 0; i < slices && !stress->settled(); ++i) {
        if (stress->step(executor)) SUNDER_TRY(break_overloaded());
    }
    return {};
}

bool Structure::has_weight() const {
    return state_->has_weight;
}

const StressSolver* Structure::stress() const {
    return state_->stress ? &*state_->stress : nullptr;
}

Status Structure::set_loads(std::span<const PointLoad> loads) {
    State& state = *state_;
    if (!state.stress && loads.empty()) return {};
    for (const PointLoad& load : loads) SUNDER_TRY(state.check_piece(load.node));
    if (!state.stress || state.stress_outgrown) SUNDER_TRY(state.build_stress());
    SUNDER_TRY(state.stress->set_loads(loads));
    assign_with_headroom(state.loads, loads);
    return {};
}

Status Structure::set_gravity(const Vec3& gravity) {
    if (!has_weight()) return {};
    SUNDER_TRY(state_->stress->set_gravity(gravity));
    state_->stress_def.gravity = gravity;
    return {};
}

Status Structure::check_strength() const {
    if (stress() == nullptr || stress()->overloaded().empty()) return {};
    const std::uint32_t worst = stress()->overloaded().front();
    const bool footed = worst >= graph().bond_count();
    const Footing footing = footed ? state_->footings[worst - graph().bond_count()] : Footing{};
    const Vec3 place = footed ? footing.center : graph().bond(worst).center;
    const std::string bond =
        footed ? text("the footing of piece ", footing.piece)
               : text("the bond between pieces ", graph().bond(worst).a, " and ", graph().bond(worst).b);
    // Adding zero turns -0 into 0.
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    return invalid("it cannot bear its own weight: ", bond, ", at (", rounded(place.x), ", ", rounded(place.y), ", ",
                   rounded(place.z), "), carries ", rounded(stress()->stress(worst).usage),
                   " times its strength; use a stronger material, a thicker section or more anchors");
}

}  // namespace sunder
