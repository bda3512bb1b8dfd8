// How much damage a collision does.
#include "asset/blast_bonds.h"
#include "core/errors.h"
#include "core/hasher.h"
#include "sunder/asset/wreck.h"

#include <algorithm>
#include <limits>

namespace sunder {
namespace {

constexpr float greatest = std::numeric_limits<float>::max();

float speed_after(const Impact& impact, float energy_lost) {
    return std::sqrt(std::max(impact.speed * impact.speed - 2 * energy_lost / impact.mass, 0.0F));
}

std::uint32_t seed_for(const Blow& blow) {
    Hasher hasher;
    hasher.add(blow.piece, blow.point);
    return static_cast<std::uint32_t>(hasher.value());
}

Status check(const Impact& impact) {
    if (!is_finite(impact.point)) return invalid("the point of an impact is not finite");
    SUNDER_TRY(require_not_negative("the speed of an impact", impact.speed));
    SUNDER_TRY(require_not_negative("the force of an impact", impact.force));
    SUNDER_TRY(require_not_negative("the width of an impact", impact.width));
    return require_positive("the mass of an impact", impact.mass);
}

}  // namespace

/// Only a blow that could free a subpiece is worth the cut.
bool Wreck::shatters(const Blow& blow) const {
    if (!structure_.has_piece(blow.piece) || structure_.is_anchor(blow.piece) || blow.grain > 0) return false;
    if (depth_of(blow.piece) >= refracture_.depth) return false;
    const float damage = structure_.damage(blow.piece) + blow.energy / structure_.toughness(blow.piece);
    return damage * static_cast<float>(refracture_.pieces) >= 1 &&
           size_of_volume(piece(blow.piece).volume) >= refracture_.least_size;
}

Result<BlowOutcome> Wreck::strike(Blow blow, Executor* executor) {
    return take(blow, true, executor);
}

Result<BlowOutcome> Wreck::take(Blow blow, bool may_shatter, Executor* executor) {
    SUNDER_TRY(validate(blow));
    const float hardness = solidity_ * solidity_;
    blow.energy = std::min(blow.energy / hardness, greatest);
    while (may_shatter && shatters(blow)) {
        // What the piece has suffered so far goes into the blow. If it cannot be cut, it takes the blow whole.
        const float suffered = structure_.damage(blow.piece) * structure_.toughness(blow.piece);
        const auto parts = cut({blow.piece, blow.point, Vec3(0), refracture_.pieces, seed_for(blow)}, executor);
        if (!parts || *parts == 0) break;
        blow.piece = heir_of(blow.piece, blow.point);
        blow.energy = std::max(blow.energy, std::min(suffered, 2 * structure_.toughness(blow.piece)));
    }
    auto outcome = structure_.strike(blow);
    if (outcome) outcome->energy_spent *= hardness;
    return outcome;
}

Status Wreck::blast(std::uint32_t island, const Vec3& center, float radius, Executor* executor,
                    const std::function<bool(std::uint32_t)>& reaches) {
    SUNDER_TRY(validate(Blow{0, center, 0, radius}));
    std::vector<std::pair<double, std::uint32_t>> largest;
    const auto blow_at = [&](std::uint32_t number) {
        return Blow{number, glm::clamp(center, bounds_of(number).min, bounds_of(number).max), greatest};
    };
    for (const std::uint32_t number : structure_.pieces_of(island)) {
        const Blow blow = blow_at(number);
        if (glm::distance(blow.point, center) < radius && shatters(blow) && (!reaches || reaches(number)))
            largest.emplace_back(-piece(number).volume, number);
    }
    std::ranges::sort(largest);
    largest.resize(std::min<std::size_t>(largest.size(), settings_.most_cuts_by_a_blast));
    for (const auto& [volume, number] : largest) {
        const Blow blow = blow_at(number);
        // A piece that cannot be cut stays whole.
        (void)cut({number, blow.point, Vec3(0), refracture_.pieces, seed_for(blow)}, executor);
    }
    SUNDER_TRY(break_bonds_in(structure_, island, {center, radius}, reaches));
    return {};
}

float Wreck::solidity_of(std::uint32_t piece) const {
    return solidity_ * structure_.graph().material_of(piece).solidity;
}

bool Wreck::crushes(const Impact& impact) const {
    const float bearing = structure_.bearing(impact.piece) * solidity_;
    return bearing > 0 && impact.force > bearing;
}

bool Wreck::is_damaged_by(const Impact& impact) const {
    return structure_.has_piece(impact.piece) && (impact.speed > solidity_of(impact.piece) || crushes(impact));
}

float Wreck::reach_of(const Impact& impact, float energy) const {
    const float solidity = solidity_of(impact.piece);
    const float energy_density = structure_.graph().material_of(impact.piece).density * solidity * solidity / 2;
    const float run =
        impact.grain == 0 ? std::clamp(impact.speed / (settings_.ringing * solidity), 1.0F, settings_.longest_run) : 1;
    const float share = structure_.is_held(structure_.island_of(impact.piece)) ? settings_.crater_share
                                                                               : settings_.loose_crater_share * run;
    return impact.width / 2 + share * size_of_volume(energy / energy_density);
}

Result<ImpactOutcome> Wreck::collide(const Impact& impact, Executor* executor) {
    SUNDER_TRY(check(impact));
    if (impact.piece >= piece_count()) return invalid("there is no piece ", impact.piece);
    if (!is_damaged_by(impact)) return ImpactOutcome{};
    const bool anchor = structure_.is_anchor(impact.piece);
    const bool crushed = crushes(impact);
    const float bearing = structure_.bearing(impact.piece) * solidity_;

    const float excess = std::max(impact.speed - solidity_of(impact.piece), 0.0F);
    const float energy = std::min(impact.mass * impact.speed * excess / 2, greatest);
    const float reach = reach_of(impact, energy);
    const auto blow = take({impact.piece, impact.point, energy, reach, impact.grain}, refracture_by_contact_, executor);
    SUNDER_TRY(blow);
    ImpactOutcome outcome{*blow, crushed, reach};
    float exit_speed = speed_after(impact, blow->energy_spent);

    if (crushed && blow->bonds_broken == 0) {
        const std::uint32_t heir = heir_of(impact.piece, impact.point);
        outcome.blow = *structure_.strike({heir, impact.point, greatest, 0, impact.grain});
        exit_speed = impact.speed * (1 - bearing / impact.force);
    }
    if (outcome.blow.bonds_broken > 0 && !anchor) outcome.exit_speed = exit_speed;
    return outcome;
}

Result<ImpactOutcome> Wreck::pierce(const Impact& impact, Executor* executor, float damage) {
    SUNDER_TRY(check(impact));
    SUNDER_TRY(require_not_negative("the damage of a shot", damage));
    if (impact.piece >= piece_count()) return invalid("there is no piece ", impact.piece);
    const float solidity = solidity_of(impact.piece);
    const float momentum = impact.mass * (impact.speed - solidity);
    const float budget = std::min(damage * momentum * solidity / 2, greatest);
    if (!structure_.has_piece(impact.piece) || !(budget > 0)) return ImpactOutcome{};
    const bool anchor = structure_.is_anchor(impact.piece);

    // A piece that is too large for one cut to help is cut ahead, if the last cut would give subpieces that it can
    // free.
    std::uint32_t struck = impact.piece;
    const auto needed = [&] {
        return (1 - structure_.damage(struck)) * structure_.toughness(struck) * solidity_ * solidity_;
    };
    const auto parts = static_cast<float>(refracture_.pieces);
    while (needed() > budget * parts && shatters({struck, impact.point, greatest})) {
        float finest = needed();
        for (std::uint32_t depth = depth_of(struck); depth < refracture_.depth; ++depth) finest /= parts;
        if (finest > 2 * budget || depth_of(struck) + 1 == refracture_.depth) break;
        const auto made =
            cut({struck, impact.point, Vec3(0), refracture_.pieces, seed_for({struck, impact.point})}, executor);
        if (!made || *made == 0) break;
        struck = heir_of(struck, impact.point);
    }

    // Some is kept for what lies behind, unless the piece that it strikes needs it.
    const float energy = std::clamp(1.001F * needed(), 0.6F * budget, budget);
    const float reach = reach_of({struck, impact.point, impact.speed, impact.mass, 0, impact.width, impact.grain},
                                 std::min(std::max(momentum * impact.speed / 2, budget), greatest));
    const auto blow = strike({struck, impact.point, energy, reach, impact.grain}, executor);
    SUNDER_TRY(blow);
    const float kept = std::max(1 - settings_.boring_cost * blow->energy_spent / budget, 0.0F);
    return ImpactOutcome{*blow, false, reach, blow->bonds_broken > 0 && !anchor ? impact.speed * kept : 0};
}

}  // namespace sunder
