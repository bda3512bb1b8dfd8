#include "sunder/structure/structure.h"

#include "core/errors.h"
#include "structure/structure_state.h"

#include <algorithm>

namespace sunder {

Result<Structure> Structure::create(const StructureDef& def) {
    if (!def.graph) return invalid("a structure needs a bond graph");
    const BondGraph& graph = *def.graph;
    auto state = std::make_unique<State>();
    state->shared_graph = def.graph;
    state->damage.resize(graph.piece_count());
    state->islands = Islands(graph.piece_count());
    state->ever_anchored = !def.anchors.empty() || !def.footings.empty();
    state->has_weight = def.stress;
    state->stress_def = def.stress_def;
    if (!def.stress) state->stress_def.gravity = Vec3(0);
    for (const BondRole role : graph.def().roles) state->holds.push_back(role.grip != Grip::none ? 1 : 0);
    for (const std::uint32_t piece : def.anchors) {
        SUNDER_TRY(state->check_piece(piece));
        state->islands.set_anchor(piece, true);
    }
    Result<Footings> footings = Footings::create(graph, def.footings);
    SUNDER_TRY(footings);
    state->footings = *std::move(footings);
    for (std::uint32_t footing = 0; footing < state->footings.count(); ++footing) {
        const std::uint32_t piece = state->footings[footing].piece;
        if (state->islands.is_anchor(piece)) state->footings.let_go(footing);
        state->islands.set_anchor(piece, true);
    }
    StructureChanges first_islands;
    state->islands.update(graph, state->holds, first_islands);
    if (def.stress) {
        SUNDER_TRY(state->build_stress());
        state->stress->settle();
    }
    return Structure(std::move(state));
}

Structure::Structure(std::unique_ptr<State> state) : state_(std::move(state)) {}
Structure::Structure(const Structure& other) : state_(std::make_unique<State>(*other.state_)) {}
Structure::Structure(Structure&& other) noexcept = default;
Structure::~Structure() = default;

Structure& Structure::operator=(Structure other) noexcept {
    state_.swap(other.state_);
    return *this;
}

const BondGraph& Structure::graph() const {
    return state_->graph();
}

bool Structure::has_piece(std::uint32_t piece) const {
    return state_->has_piece(piece);
}

bool Structure::is_anchor(std::uint32_t piece) const {
    return has_piece(piece) && state_->is_anchor(piece);
}

bool Structure::is_footed(std::uint32_t piece) const {
    return state_->footings.holding(piece) != no_index;
}

const Footing* Structure::footing(std::uint32_t piece) const {
    return is_footed(piece) ? &state_->footings[state_->footings.holding(piece)] : nullptr;
}

bool Structure::holds(std::uint32_t bond) const {
    return bond < state_->holds.size() && state_->holds[bond] != 0;
}

std::uint32_t Structure::island_count() const {
    return state_->islands.count();
}

std::uint32_t Structure::island_of(std::uint32_t piece) const {
    return has_piece(piece) ? state_->islands.island_of(piece) : no_index;
}

std::span<const std::uint32_t> Structure::pieces_of(std::uint32_t island) const {
    return island < island_count() ? state_->islands.pieces_of(island) : std::span<const std::uint32_t>();
}

bool Structure::is_held(std::uint32_t island) const {
    return island < island_count() && state_->islands.is_held(island);
}

bool Structure::is_exposed(std::uint32_t piece) const {
    return has_piece(piece) && std::ranges::any_of(graph().neighbours(piece), [&](const Neighbour& next) {
               return island_of(next.piece) != island_of(piece);
           });
}

float Structure::integrity() const {
    double attached = 0;
    for (std::uint32_t island = 0; island < island_count(); ++island) {
        if (state_->ever_anchored && !is_held(island)) continue;
        double volume = 0;
        for (const std::uint32_t piece : pieces_of(island)) volume += graph().piece(piece).volume;
        attached = state_->ever_anchored ? attached + volume : std::max(attached, volume);
    }
    double whole = 0;
    for (const GraphPiece& piece : state_->shared_graph->def().pieces) whole += piece.volume;
    return static_cast<float>(std::min(100 * attached / whole, 100.0));
}

Status Structure::State::check_piece(std::uint32_t piece) const {
    if (piece < graph().piece_count()) return {};
    return invalid("there is no piece ", piece, ": they are numbered from 0 to ", graph().piece_count() - 1);
}

void Structure::State::break_bond(std::uint32_t bond) {
    holds[bond] = 0;
    islands.doubt(graph().bond(bond).a);
    islands.doubt(graph().bond(bond).b);
    pending.broken_bonds.push_back(bond);
    // A solver that refuses is made anew, which reports the fault if there is one.
    if (stress && !stress_outgrown) stress_outgrown = !stress->crack_bond(bond);
}

bool Structure::State::break_footing(std::uint32_t piece) {
    const std::uint32_t footing = footings.holding(piece);
    if (footing == no_index) return false;
    footings.let_go(footing);
    islands.set_anchor(piece, false);
    pending.broken_footings.push_back(piece);
    if (stress && !stress_outgrown) stress_outgrown = !stress->crack_bond(graph().bond_count() + footing);
    return true;
}

void Structure::State::take_out(std::uint32_t piece) {
    for (const Neighbour& next : graph().neighbours(piece)) {
        if (holds[next.bond] != 0) islands.doubt(next.piece);
        holds[next.bond] = 0;
    }
    if (const std::uint32_t footing = footings.holding(piece); footing != no_index) footings.let_go(footing);
    islands.remove(piece);
    if (stress && !stress_outgrown) stress_outgrown = !stress->remove_node(piece);
}

Status Structure::break_bond(std::uint32_t bond) {
    if (bond >= graph().bond_count()) return invalid("there is no bond ", bond, ": there are ", graph().bond_count());
    if (holds(bond)) state_->break_bond(bond);
    return {};
}

Status Structure::break_footing(std::uint32_t piece) {
    SUNDER_TRY(state_->check_piece(piece));
    state_->break_footing(piece);
    return {};
}

Status Structure::remove_piece(std::uint32_t piece) {
    SUNDER_TRY(state_->check_piece(piece));
    if (!has_piece(piece)) return {};
    state_->take_out(piece);
    state_->pending.removed_pieces.push_back(piece);
    return {};
}

Status Structure::set_anchor(std::uint32_t piece, bool anchor) {
    SUNDER_TRY(state_->check_piece(piece));
    if (!has_piece(piece)) return fail(ErrorCode::stale_id, "piece ", piece, " is gone");
    state_->break_footing(piece);
    state_->islands.set_anchor(piece, anchor);
    state_->ever_anchored |= anchor;
    return state_->stress && !state_->stress_outgrown ? state_->stress->set_anchored(piece, anchor) : Status();
}

Status Structure::replace(std::uint32_t piece, std::span<const GraphPiece> subpieces, std::span<const Bond> bonds) {
    SUNDER_TRY(state_->check_piece(piece));
    if (!has_piece(piece)) return fail(ErrorCode::stale_id, "piece ", piece, " is gone");
    if (subpieces.empty()) return invalid("piece ", piece, " cannot be replaced by nothing; remove it");
    State& state = *state_;

    std::vector<BondRole> roles(bonds.size());
    std::vector<std::uint8_t> holding(bonds.size(), 1);
    const std::span<const Neighbour> around = graph().neighbours(piece);
    for (std::size_t i = 0; i < bonds.size(); ++i) {
        const std::uint32_t other = std::min(bonds[i].a, bonds[i].b);
        if (other >= graph().piece_count()) continue;
        const auto old = std::ranges::find(around, other, &Neighbour::piece);
        if (old == around.end()) return invalid("piece ", other, " is no neighbour of piece ", piece);
        roles[i] = graph().role(old->bond);
        holding[i] = state.holds[old->bond];
    }
    const std::uint32_t first_subpiece = graph().piece_count();
    if (!state.grown_graph) state.grown_graph = *state.shared_graph;
    SUNDER_TRY(state.grown_graph->grow(subpieces, bonds, roles));

    state.stress_outgrown = state.stress.has_value();
    for (const std::uint8_t held : holding) {
        if (held == 0) state.pending.broken_bonds.push_back(static_cast<std::uint32_t>(state.holds.size()));
        state.holds.push_back(held);
    }
    state.damage.resize(graph().piece_count());
    state.footings.share_among_subpieces(graph(), piece, first_subpiece);
    for (std::uint32_t subpiece = first_subpiece; subpiece < graph().piece_count(); ++subpiece) {
        state.islands.add(state.islands.island_of(piece));
        state.islands.set_anchor(subpiece, is_footed(subpiece));
    }
    state.take_out(piece);
    ++state.replaced;
    return {};
}

Status Structure::advance(float seconds, Executor* executor, std::uint8_t grain) {
    SUNDER_TRY(require_not_negative("a structure's time step", seconds));
    if (state_->collapse) state_->advance_collapse(seconds, std::min(grain, graph().highest_seam()));
    return state_->stress ? state_->advance_stress(seconds, executor) : Status();
}

bool Structure::at_rest() const {
    const State& state = *state_;
    const bool calm =
        !state.stress || (!state.stress_outgrown && state.stress->settled() && state.stress->overloaded().empty());
    return calm && !state.collapse && state.islands.settled();
}

const StructureChanges& Structure::update() {
    State& state = *state_;
    std::swap(state.pending, state.reported);
    state.pending.broken_bonds.clear();
    state.pending.removed_pieces.clear();
    state.pending.broken_footings.clear();
    state.pending.splits.clear();
    std::erase_if(state.reported.broken_footings, [&](std::uint32_t piece) { return !has_piece(piece); });
    state.islands.update(graph(), state.holds, state.reported);
    return state.reported;
}

}  // namespace sunder
