// Shots, blows and blades.
#include "sunder/asset/hits.h"

#include "core/errors.h"
#include "sunder/asset/cut_job.h"

#include <algorithm>

namespace sunder {
namespace {

void note_blow(const ImpactPush& kick, const BlowOutcome& outcome, HitEffects& effects) {
    if (kick.impulse != Vec3(0) || kick.spray != Vec3(0)) effects.pushes.emplace_back(kick);
    if (outcome.energy_spent == 0) return;
    effects.struck.push_back(kick.piece);
    effects.energy += outcome.energy_spent;
}

/// It has been knocked loose since the islands were last found.
bool is_on_its_way_out(const Structure& structure, std::uint32_t piece) {
    return structure.damage(piece) >= 1 && structure.pieces_of(structure.island_of(piece)).size() > 1 &&
           structure.bearing(piece) == 0;
}

}  // namespace

Result<float> take_shot(Wreck& wreck, const WreckShot& shot, HitEffects& effects, Executor* executor) {
    if (shot.piece >= wreck.piece_count()) return invalid("there is no piece ", shot.piece);
    if (!is_finite(shot.point) || !is_finite(shot.direction) || !is_finite(shot.normal)) {
        return invalid("a shot's point, direction and normal must be finite");
    }
    SUNDER_TRY(require_positive("a shot's speed", shot.speed));
    SUNDER_TRY(require_positive("a shot's mass", shot.mass));
    const std::uint32_t piece = wreck.heir_of(shot.piece, shot.point);
    if (piece == no_index || is_on_its_way_out(wreck.structure(), piece)) return shot.speed;

    const Result<ImpactOutcome> outcome =
        shot.breaks ? wreck.pierce({piece, shot.point, shot.speed, shot.mass}, executor, shot.damage) : ImpactOutcome{};
    SUNDER_TRY(outcome);
    ImpactPush kick{.piece = wreck.heir_of(piece, shot.point),
                    .point = shot.point,
                    .reach = outcome->reach,
                    .impulse = shot.direction * (shot.mass * (shot.speed - outcome->exit_speed)),
                    .most_speed = shot.speed};
    if (outcome->blow.bonds_broken > 0) {
        // Chips leave at the speed that the shot has paid for.
        kick.spray = (outcome->exit_speed > 0 ? shot.direction : shot.normal) * wreck.solidity_of(piece);
    }
    note_blow(kick, outcome->blow, effects);
    return outcome->exit_speed;
}

Status take_blow(Wreck& wreck, const Blow& blow, const Vec3& impulse, HitEffects& effects, Executor* executor) {
    if (!is_finite(impulse)) return invalid("the impulse of a blow must be finite");
    const Result<BlowOutcome> outcome = wreck.strike(blow, executor);
    SUNDER_TRY(outcome);
    const float density = wreck.structure().graph().material_of(blow.piece).density;
    const ImpactPush kick{.piece = wreck.heir_of(blow.piece, blow.point),
                          .point = blow.point,
                          .reach = std::min(blow.reach, size_of_volume(outcome->mass_freed / density)),
                          .impulse = impulse,
                          .most_speed = wreck.settings().most_kicked_speed};
    note_blow(kick, *outcome, effects);
    return {};
}

Status take_slice(Wreck& wreck, std::span<const std::uint32_t> islands, const Blade& blade, float speed,
                  HitEffects& effects) {
    SUNDER_TRY(require_between("the speed at which the sides of a cut part", speed, 0, 1000));
    const auto severed = wreck.slice(islands, blade);
    SUNDER_TRY(severed);
    if (severed->empty()) return {};
    effects.struck.insert(effects.struck.end(), severed->begin(), severed->end());
    effects.pushes.emplace_back(SlicePush{blade.point, glm::normalize(blade.normal) * (speed / 2)});
    return {};
}

Result<std::uint32_t> take_cut(Wreck& wreck, const CutJob& job, float speed, HitEffects& effects, Executor* executor) {
    SUNDER_TRY(require_between("the speed at which the parts of a cut fly apart", speed, 0, 1000));
    Result<std::uint32_t> count = wreck.apply(job, executor);
    if (!count || *count == 0) return count;
    Structure& structure = wreck.structure();
    for (std::uint32_t subpiece = wreck.piece_count() - *count; subpiece < wreck.piece_count(); ++subpiece) {
        effects.struck.push_back(subpiece);
        for (const Neighbour& next : structure.graph().neighbours(subpiece)) {
            if (next.piece > subpiece) SUNDER_TRY(structure.break_bond(next.bond));
        }
    }
    const PieceCut& cut = job.cut();
    if (cut.normal != Vec3(0)) {
        effects.pushes.emplace_back(SlicePush{cut.point, cut.normal * (speed / 2)});
    } else if (speed > 0) {
        effects.pushes.emplace_back(BlastDef{cut.point, glm::length(wreck.bounds_of(cut.piece).size()), speed});
    }
    return count;
}

}  // namespace sunder
