// A charge's wave is over long before a wall has moved, so only its impulse counts: the whole thickness that lies along
// a ray takes it, and breaks if it would be thrown too fast. Near the charge, the pressure crushes even a thick one.
#include "asset/blasts.h"

#include "asset/blast_bonds.h"
#include "asset/chord.h"
#include "core/errors.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

/// The velocity that a blast gives to a piece.
Vec3 thrown_by(const Wreck& wreck, std::uint32_t piece, const BlastDef& blast, Chords& chords) {
    const Vec3& center = wreck.structure().graph().piece(piece).center;
    if (blast.charge == 0) return blast_velocity(blast, center);
    const Vec3 way = normalize_or(center - blast.center, Vec3(0, 1, 0));
    const Chord chord = chords.through(piece, way);
    const float distance = std::max(glm::distance(center, blast.center) - chord.front, 1e-3F);
    return blast_velocity(blast, blast.center + way * distance, chord.areal_mass);
}

Vec3 nearest_point(const Wreck& wreck, std::uint32_t piece, const Vec3& point) {
    return glm::clamp(point, wreck.bounds_of(piece).min, wreck.bounds_of(piece).max);
}

bool gives_way(const Wreck& wreck, std::uint32_t piece, const BlastDef& blast, Chords& chords) {
    if (wreck.structure().is_anchor(piece)) return false;
    if (blast.charge == 0) return true;
    const BondGraph& graph = wreck.structure().graph();
    const Vec3 outward = graph.piece(piece).center - blast.center;
    const float distance = glm::length(outward);
    if (blast_wave(blast.charge, distance).pressure > graph.material_of(piece).compression * wreck.solidity())
        return true;

    const float fastest = wreck.settings().charge_speed_share * wreck.solidity_of(piece);
    const auto heaviest_broken = [&](float at) { return blast_wave(blast.charge, at).impulse / fastest; };
    const float enough = 2 * heaviest_broken(glm::distance(nearest_point(wreck, piece, blast.center), blast.center));
    const Chord along = chords.through(piece, normalize_or(outward, {0, 1, 0}), enough);
    const float heaviest = std::min(heaviest_broken(std::max(distance - along.front, 0.0F)), enough);
    // A ray that only cuts across an edge finds little of a thick wall.
    return along.areal_mass < heaviest && chords.through(piece, along.inward, heaviest).areal_mass < heaviest;
}

bool is_bound_for_good(const Structure& structure, std::uint32_t piece) {
    return std::ranges::any_of(structure.graph().neighbours(piece), [&](const Neighbour& next) {
        return structure.graph().role(next.bond).grip == Grip::unbreakable && structure.is_anchor(next.piece);
    });
}

/// Works out each answer once. Pieces may be added as it goes.
class ExposureCache {
public:
    explicit ExposureCache(std::function<bool(std::uint32_t)> judge) : judge_(std::move(judge)) {}

    bool operator()(std::uint32_t piece) {
        if (piece >= known_.size()) known_.resize(piece + 1);
        if (known_[piece] == 0) known_[piece] = judge_(piece) ? 1 : -1;
        return known_[piece] > 0;
    }

private:
    std::function<bool(std::uint32_t)> judge_;
    std::vector<std::int8_t> known_;
};

/// How many lumps each island may be broken into. They share the budget by how many pieces each would lose.
std::vector<std::uint32_t> share_lumps(const Structure& structure, std::span<const std::uint32_t> islands,
                                       const Ball& ball, ExposureCache& broken, BlastBudget& budget) {
    std::vector<std::uint32_t> rooms;
    std::uint64_t total = 0;
    for (const std::uint32_t island : islands) {
        total += rooms.emplace_back(std::ranges::count_if(structure.pieces_of(island), [&](std::uint32_t piece) {
            return ball.contains(structure.graph().piece(piece).center) && broken(piece);
        }));
    }
    for (std::uint32_t& room : rooms) {
        const std::uint64_t share = total <= budget.lumps ? room : std::uint64_t{room} * budget.lumps / total;
        const std::uint32_t allowed = std::max(static_cast<std::uint32_t>(share), budget.least_lumps);
        room = allowed < room ? allowed : no_index;
    }
    budget.lumps -= static_cast<std::uint32_t>(std::min<std::uint64_t>(total, budget.lumps));
    return rooms;
}

/// `room` is no_index if every piece may come loose.
Status break_island(Wreck& wreck, std::uint32_t island, const Ball& ball, ExposureCache& broken, std::uint32_t room,
                    BlastBudget& budget, Executor* executor) {
    if (budget.cuts == 0 || room != no_index)
        return break_bonds_in(wreck.structure(), island, ball, std::ref(broken), room);
    const std::size_t cuts_before = wreck.cuts().size();
    SUNDER_TRY(wreck.blast(island, ball.center, ball.radius, executor, std::ref(broken)));
    budget.cuts -= std::min(static_cast<std::uint32_t>(wreck.cuts().size() - cuts_before), budget.cuts);
    return {};
}

}  // namespace

std::vector<std::uint32_t> pieces_that_withstand(const Wreck& wreck, std::span<const std::uint32_t> islands,
                                                 const BlastDef& blast) {
    const float reach = blast_reach(blast);
    Chords chords(wreck);
    std::vector<std::uint32_t> pieces;
    for (const std::uint32_t island : islands) {
        for (const std::uint32_t piece : wreck.structure().pieces_of(island)) {
            if (glm::distance(nearest_point(wreck, piece, blast.center), blast.center) >= reach) continue;
            if (!gives_way(wreck, piece, blast, chords) || is_bound_for_good(wreck.structure(), piece))
                pieces.push_back(piece);
        }
    }
    return pieces;
}

Status take_shielded_blast(Wreck& wreck, std::span<const std::uint32_t> islands, const ShieldedBlast& shielded,
                           BlastBudget& budget, HitEffects& effects, Executor* executor) {
    const BlastDef& blast = shielded.blast;
    SUNDER_TRY(validate(blast));
    const Structure& structure = wreck.structure();
    const float reach = blast_reach(blast);
    ExposureCache exposed([&](std::uint32_t piece) {
        return !shielded.exposes || shielded.exposes(structure.graph().piece(piece).center) ||
               shielded.exposes(nearest_point(wreck, piece, blast.center));
    });
    Chords chords(wreck);
    ExposureCache broken([&](std::uint32_t piece) { return gives_way(wreck, piece, blast, chords) && exposed(piece); });

    BlastPush shove;
    const Ball ball{blast.center, reach};
    const auto rooms = share_lumps(structure, shielded.breaks ? islands : islands.first(0), ball, broken, budget);
    for (std::size_t i = 0; i < islands.size(); ++i) {
        const std::uint32_t island = islands[i];
        if (shielded.breaks) SUNDER_TRY(break_island(wreck, island, ball, broken, rooms[i], budget, executor));
        const bool stands = structure.is_held(island);
        for (const std::uint32_t piece : structure.pieces_of(island)) {
            if (glm::distance(structure.graph().piece(piece).center, blast.center) >= reach) continue;
            if (shielded.breaks && broken(piece)) effects.struck.push_back(piece);
            if (stands ? shielded.breaks && broken(piece) : exposed(piece)) {
                shove.pieces.push_back({piece, thrown_by(wreck, piece, blast, chords)});
            }
        }
    }
    std::ranges::sort(shove.pieces, {}, &PieceVelocity::piece);
    if (!shove.pieces.empty()) effects.pushes.emplace_back(std::move(shove));
    return {};
}

Status take_blast(Wreck& wreck, std::span<const std::uint32_t> islands, const BlastDef& blast, HitEffects& effects,
                  Executor* executor) {
    BlastBudget unlimited;
    SUNDER_TRY(take_shielded_blast(wreck, islands, {blast}, unlimited, effects, executor));
    if (islands.empty()) effects.pushes.emplace_back(blast);
    return {};
}

}  // namespace sunder
