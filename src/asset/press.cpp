#include "asset/press.h"

#include "asset/chord.h"
#include "core/errors.h"
#include "core/hasher.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace sunder {
namespace {

constexpr std::size_t pieces_round_a_press = 250;
/// Overloaded by this much, a wall has no time to crack elsewhere and lean away: what is pressed is punched out.
constexpr float punching_usage = 2;
/// Of the force that tears out the pieces that are pressed. Nothing is so slender that less would snap it.
constexpr float least_share_of_bearing = 2e-4F;
constexpr float shaken_radius = 1;  ///< Metres round a blow, within which a wall moves with it.

/// The pieces nearest to a press, as a structure of their own.
class LocalStructure {
public:
    LocalStructure(const Structure& whole, std::span<const PressedPiece> pressed) : whole_(whole) {
        def_.materials = whole.graph().def().materials;
        for (const PressedPiece& each : pressed) number_of(each.piece);
        const std::size_t most = 2 * pressed.size() + pieces_round_a_press;
        for (std::uint32_t own = 0; own < pieces_.size(); ++own) {
            if (own < most && !whole.is_anchor(pieces_[own])) {
                add_bonds_of(own);
            } else {
                structure_.anchors.push_back(own);
            }
        }
    }

    /// The pieces of the loads are numbered as they were pressed.
    Result<StressSolver> solve(std::span<const PointLoad> loads, Executor* executor) {
        Result<BondGraph> graph = BondGraph::create(std::move(def_));
        SUNDER_TRY(graph);
        structure_.graph = std::make_shared<const BondGraph>(*std::move(graph));
        Result<Structure> part = Structure::create(structure_);
        SUNDER_TRY(part);
        SUNDER_TRY(part->set_loads(loads));
        StressSolver solver = *part->stress();
        solver.settle(executor);
        return solver;
    }

    /// For a bond of the solver.
    Status break_in(Structure& whole, std::uint32_t bond) const {
        if (bond < bonds_.size()) return whole.break_bond(bonds_[bond]);
        return whole.break_footing(pieces_[structure_.footings[bond - bonds_.size()].piece]);
    }

private:
    std::uint32_t number_of(std::uint32_t piece) {
        const auto [entry, is_new] = numbers_.try_emplace(piece, static_cast<std::uint32_t>(pieces_.size()));
        if (is_new) {
            pieces_.push_back(piece);
            def_.pieces.push_back(whole_.graph().piece(piece));
        }
        return entry->second;
    }

    void add_bonds_of(std::uint32_t own) {
        const std::uint32_t piece = pieces_[own];
        if (const Footing* footing = whole_.footing(piece)) structure_.footings.emplace_back(*footing).piece = own;
        for (const Neighbour& next : whole_.graph().neighbours(piece)) {
            if (!whole_.holds(next.bond)) continue;
            const std::uint32_t other = number_of(next.piece);
            if (other < own && !whole_.is_anchor(next.piece)) continue;
            Bond bond = whole_.graph().bond(next.bond);
            if ((bond.a == piece) != (own < other)) bond.normal = -bond.normal;
            std::tie(bond.a, bond.b) = std::minmax({own, other});
            def_.bonds.push_back(bond);
            def_.roles.push_back(whole_.graph().role(next.bond));
            bonds_.push_back(next.bond);
        }
    }

    const Structure& whole_;
    std::map<std::uint32_t, std::uint32_t> numbers_;
    std::vector<std::uint32_t> pieces_;  ///< In the whole, for each of its own.
    std::vector<std::uint32_t> bonds_;
    BondGraphDef def_;
    StructureDef structure_;
};

/// The loads are rounded, so that those of a body that leans on a wall stay the same.
PointLoad load_on(const WreckPress& press, std::uint32_t number) {
    int exponent = 0;
    const float digits = std::frexp(press.force / static_cast<float>(press.pieces.size()), &exponent);
    const Vec3 way = glm::normalize(glm::round(press.way * 16.0F) + Vec3(0));
    return {number, glm::round(press.pieces[number].point * 32.0F) / 32.0F + Vec3(0),
            way * std::ldexp(std::round(digits * 32) / 32, exponent)};
}

Status punch_out(Wreck& wreck, const WreckPress& press, PressOutcome& outcome, HitEffects& effects) {
    Aabb hole;
    for (const auto& [piece, point] : press.pieces) {
        SUNDER_TRY(wreck.structure().loosen(piece));
        hole.include(wreck.bounds_of(piece));
        outcome.mass_freed += wreck.structure().graph().piece(piece).mass;
    }
    const float speed = std::max(wreck.settings().lead * press.speed, wreck.settings().least_burst);
    effects.pushes.emplace_back(ImpactPush{.piece = press.pieces.front().piece,
                                           .point = hole.center(),
                                           .reach = glm::length(hole.size()) / 2,
                                           .spray = press.way * speed});
    return {};
}

}  // namespace

float mass_in_the_way(const Wreck& wreck, std::uint32_t piece, const Vec3& way) {
    const float density = wreck.structure().graph().material_of(piece).density;
    const Vec3 size = glm::min(wreck.asset()->bounds().size(), Vec3(2 * shaken_radius));
    const float face = glm::dot(way * way, Vec3(size.y * size.z, size.z * size.x, size.x * size.y));
    return face * chord_through(wreck, piece, way, density * shaken_radius).areal_mass;
}

Result<PressOutcome> take_press(Wreck& wreck, const WreckPress& press, std::uint64_t history, WithstoodPresses& borne,
                                HitEffects& effects, Executor* executor) {
    Structure& structure = wreck.structure();
    const auto count = static_cast<std::uint32_t>(press.pieces.size());
    float weakest = infinity;
    Hasher key;
    key.add(history);
    for (std::uint32_t i = 0; i < count; ++i) {
        weakest = std::min(weakest, structure.bearing(press.pieces[i].piece));
        key.add(press.pieces[i].piece, load_on(press, i));
    }
    if (press.force <= least_share_of_bearing * weakest || std::ranges::count(borne.keys, key.value()) > 0) {
        return PressOutcome{};
    }

    PressOutcome outcome{.usage = infinity};
    if (structure.is_held(structure.island_of(press.pieces.front().piece))) {
        std::vector<PointLoad> loads(count);
        for (std::uint32_t i = 0; i < count; ++i) loads[i] = load_on(press, i);
        LocalStructure surround(structure, press.pieces);
        const Result<StressSolver> solver = surround.solve(loads, executor);
        SUNDER_TRY(solver);
        if (solver->overloaded().empty()) {
            borne.keys[borne.next++ % borne.keys.size()] = key.value();
            return PressOutcome{};
        }
        outcome.usage = std::max(solver->peak_usage(), 1.0F);
        for (const std::uint32_t bond : solver->overloaded()) SUNDER_TRY(surround.break_in(structure, bond));
    }
    if (outcome.usage > punching_usage) SUNDER_TRY(punch_out(wreck, press, outcome, effects));
    for (const PressedPiece& each : press.pieces) effects.struck.push_back(each.piece);
    return outcome;
}

}  // namespace sunder
