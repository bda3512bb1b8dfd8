// Blows and blasts.
#include "core/errors.h"
#include "core/stack_vector.h"
#include "structure/structure_state.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace sunder {
namespace {

/// How many pieces or clusters of one level a blow frees before it turns to the next level.
constexpr std::uint32_t units_per_level = 24;

bool separates_at(BondRole role, std::uint8_t grain) {
    return role.grip == Grip::breakable && role.seam >= grain;
}

}  // namespace

Status validate(const Blow& blow) {
    if (!is_finite(blow.point)) return invalid("the point of a blow is not finite");
    if (!(blow.reach >= 0)) return invalid("the reach of a blow cannot be ", blow.reach);
    return require_not_negative("the energy of a blow", blow.energy);
}

float Structure::damage(std::uint32_t piece) const {
    return has_piece(piece) ? state_->damage[piece] : 0;
}

float Structure::toughness(std::uint32_t piece) const {
    if (!has_piece(piece)) return 0;
    const float solidity = graph().material_of(piece).solidity;
    return 0.5F * graph().piece(piece).mass * solidity * solidity;
}

// A piece is pressed from its open side. What lies behind it bears that in compression, and all its bonds in shear.
float Structure::bearing(std::uint32_t piece) const {
    if (!has_piece(piece)) return 0;
    float area = is_footed(piece) ? footing(piece)->area : 0;
    Vec3 backing = is_footed(piece) ? area * footing(piece)->normal : Vec3(0);
    for (const Neighbour& next : graph().neighbours(piece)) {
        if (!holds(next.bond)) continue;
        const Bond& bond = graph().bond(next.bond);
        area += bond.area;
        backing += (bond.a == piece ? bond.area : -bond.area) * bond.normal;
    }
    const Material& material = graph().material_of(piece);
    return area * std::min(material.compression, material.shear) + glm::length(backing) * material.compression;
}

void Structure::State::gather_unit(std::uint32_t piece, std::uint8_t grain) {
    marked.resize(graph().piece_count());
    marked[piece] = 1;
    unit.push_back(piece);
    for (std::size_t i = unit.size() - 1; i < unit.size(); ++i) {
        for (const Neighbour& next : graph().neighbours(unit[i])) {
            if (holds[next.bond] == 0 || marked[next.piece] != 0 || separates_at(graph().role(next.bond), grain))
                continue;
            marked[next.piece] = 1;
            unit.push_back(next.piece);
        }
    }
}

std::uint32_t Structure::State::cut_round(std::span<const std::uint32_t> pieces, std::uint8_t grain) {
    std::uint32_t broken = 0;
    for (const std::uint32_t piece : pieces) {
        broken += break_footing(piece) ? 1 : 0;
        for (const Neighbour& next : graph().neighbours(piece)) {
            if (holds[next.bond] == 0 || !separates_at(graph().role(next.bond), grain)) continue;
            break_bond(next.bond);
            ++broken;
        }
    }
    return broken;
}

void Structure::State::forget_units() {
    for (const std::uint32_t piece : unit) marked[piece] = 0;
    unit.clear();
}

Status Structure::loosen(std::uint32_t piece) {
    SUNDER_TRY(state_->check_piece(piece));
    if (!has_piece(piece)) return {};
    state_->gather_unit(piece, 0);
    state_->cut_round(state_->unit, 0);
    state_->forget_units();
    return {};
}

Result<BlowOutcome> Structure::strike(const Blow& blow) {
    SUNDER_TRY(state_->check_piece(blow.piece));
    SUNDER_TRY(validate(blow));
    BlowOutcome outcome;
    if (!has_piece(blow.piece)) return outcome;
    State& state = *state_;
    state.marked.resize(graph().piece_count());

    using Candidate = std::pair<float, std::uint32_t>;  // Its squared distance, and the piece.
    std::priority_queue<Candidate, StackVector<Candidate, 64>, std::greater<>> nearest;
    nearest.emplace(0.0F, blow.piece);
    std::uint8_t grain = std::min(blow.grain, graph().highest_seam());
    for (std::uint32_t freed = 0; !nearest.empty() && outcome.energy_spent < blow.energy;) {
        const std::uint32_t first = nearest.top().second;
        nearest.pop();
        if (state.marked[first] != 0) continue;
        const std::size_t before = state.unit.size();
        state.gather_unit(first, grain);
        const auto unit = std::span<const std::uint32_t>(state.unit).subspan(before);

        // A cluster has about half the surface, for its mass, of those a level below it.
        float needed = 0;
        for (const std::uint32_t piece : unit) needed += (1 - state.damage[piece]) * toughness(piece);
        needed = std::ldexp(needed, -grain);
        const float left = blow.energy - outcome.energy_spent;
        const float share = left >= needed ? 1 : left / needed;
        outcome.energy_spent = share < 1 ? blow.energy : outcome.energy_spent + needed;
        if (share < 1 || grain == 0) {
            for (const std::uint32_t piece : unit) {
                if (!is_anchor(piece)) state.damage[piece] += (1 - state.damage[piece]) * share;
            }
        }
        if (share < 1) break;

        for (const std::uint32_t piece : unit) {
            for (const Neighbour& next : graph().neighbours(piece)) {
                if (!holds(next.bond) || state.marked[next.piece] != 0) continue;
                const float squared = length_squared(graph().piece(next.piece).center - blow.point);
                if (squared <= blow.reach * blow.reach) nearest.emplace(squared, next.piece);
            }
        }
        if (unit.size() > 1 || !is_anchor(first)) {
            outcome.bonds_broken += state.cut_round(unit, grain);
            for (const std::uint32_t piece : unit) outcome.mass_freed += graph().piece(piece).mass;
        }
        if (++freed % units_per_level == 0 && grain < graph().highest_seam()) ++grain;
    }
    state.forget_units();
    return outcome;
}

Result<std::uint32_t> Structure::break_within(std::uint32_t island, const Vec3& center, float radius) {
    if (!is_finite(center)) return invalid("the centre of a blast is not finite");
    SUNDER_TRY(require_not_negative("the radius of a blast", radius));
    std::uint32_t broken = 0;
    for (const std::uint32_t piece : pieces_of(island)) {
        if (const std::uint32_t footing = state_->footings.holding(piece);
            footing != no_index && length_squared(state_->footings[footing].center - center) <= radius * radius) {
            state_->break_footing(piece);
            ++broken;
        }
        for (const Neighbour& next : graph().neighbours(piece)) {
            if (next.piece < piece || !state_->can_break(next.bond)) continue;
            if (length_squared(graph().bond(next.bond).center - center) > radius * radius) continue;
            state_->break_bond(next.bond);
            ++broken;
        }
    }
    return broken;
}

}  // namespace sunder
