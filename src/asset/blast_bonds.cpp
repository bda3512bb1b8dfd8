#include "asset/blast_bonds.h"

#include "core/errors.h"
#include "core/random.h"

#include <algorithm>

namespace sunder {
namespace {

/// Clusters cost more than single pieces, so they fill only this share of the room.
constexpr float share_with_clusters = 0.65F;
constexpr std::uint32_t pieces_of_a_cluster = 8;

/// The faces of a buried piece close round it, so their areas cancel as vectors.
bool lies_open(const Structure& structure, std::uint32_t piece) {
    float area = 0;
    Vec3 open(0);
    for (const Neighbour& next : structure.graph().neighbours(piece)) {
        if (!structure.holds(next.bond)) continue;
        const Bond& bond = structure.graph().bond(next.bond);
        area += bond.area;
        open += (bond.a == piece ? bond.area : -bond.area) * bond.normal;
    }
    return glm::length(open) > 0.1F * area;
}

/// Keeps `count` of the pieces: those that can be seen, all over the surface but more near the blast.
void keep_most_seen(const Structure& structure, const Ball& ball, std::size_t count,
                    std::vector<std::uint32_t>& pieces) {
    std::vector<std::pair<float, std::uint32_t>> ranked;
    for (const std::uint32_t piece : pieces) {
        const float distance = glm::distance(structure.graph().piece(piece).center, ball.center);
        const auto chance = static_cast<float>(Random(piece, 3).between(0.0, 1.0));
        ranked.emplace_back((lies_open(structure, piece) ? chance : 1 + chance) * distance, piece);
    }
    count = std::min(count, ranked.size());
    std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count));
    pieces.resize(count);
    for (std::size_t i = 0; i < count; ++i) pieces[i] = ranked[i].second;
}

}  // namespace

Result<std::uint32_t> break_bonds_in(Structure& structure, std::uint32_t island, const Ball& ball,
                                     const std::function<bool(std::uint32_t)>& reaches, std::uint32_t most_lumps) {
    const BondGraph& graph = structure.graph();
    const auto is_reached = [&](std::uint32_t piece) { return !reaches || reaches(piece); };
    std::vector<std::uint32_t> alone;
    for (const std::uint32_t piece : structure.pieces_of(island)) {
        if (ball.contains(graph.piece(piece).center) && is_reached(piece)) alone.push_back(piece);
    }
    std::uint8_t grain = 0;
    std::size_t clusters = 0;
    if (alone.size() > most_lumps && graph.highest_seam() > 0) {
        const auto room = static_cast<std::size_t>(share_with_clusters * static_cast<float>(most_lumps));
        for (clusters = alone.size(); clusters > room / 2 && grain < graph.highest_seam(); ++grain) {
            clusters /= pieces_of_a_cluster;
        }
        keep_most_seen(structure, ball, room - std::min(clusters, room), alone);
    }

    std::vector<bool> parts_alone(grain > 0 ? graph.piece_count() : 0);
    for (const std::uint32_t piece : alone) {
        if (grain > 0) parts_alone[piece] = true;
    }
    const auto parts = [&](std::uint32_t piece, const Neighbour& next) {
        const BondRole role = graph.role(next.bond);
        return role.grip == Grip::breakable && (role.seam >= grain || parts_alone[piece] || parts_alone[next.piece] ||
                                                structure.is_anchor(piece) || structure.is_anchor(next.piece));
    };
    for (const std::uint32_t piece : structure.pieces_of(island)) {
        for (const Neighbour& next : graph.neighbours(piece)) {
            if (next.piece < piece || !structure.holds(next.bond) || !parts(piece, next)) continue;
            if (ball.contains(graph.bond(next.bond).center) && (is_reached(piece) || is_reached(next.piece))) {
                SUNDER_TRY(structure.break_bond(next.bond));
            }
        }
        const Footing* footing = structure.footing(piece);
        if (footing != nullptr && ball.contains(footing->center) && is_reached(piece)) {
            SUNDER_TRY(structure.break_footing(piece));
        }
    }
    return static_cast<std::uint32_t>(alone.size() + clusters);
}

}  // namespace sunder
