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

/// The lumps into which the pieces that a blast has reached are to part.
class Partition {
public:
    Partition(const Structure& structure, const Ball& ball, std::vector<std::uint32_t> reached,
              std::uint32_t most_lumps)
        : structure_(structure) {
        if (reached.size() <= most_lumps) return;
        const BondGraph& graph = structure.graph();
        lumps_.resize(graph.piece_count(), no_index);
        const auto room = static_cast<std::size_t>(share_with_clusters * static_cast<float>(most_lumps));
        std::size_t clusters = reached.size();
        for (; clusters > room / 2 && grain_ < graph.highest_seam(); ++grain_) clusters /= pieces_of_a_cluster;
        for (const std::uint32_t piece : reached) lumps_[piece] = in_its_cluster;
        if (grain_ == 0 || clusters > most_lumps) {
            grow_lumps(reached, std::max<std::size_t>(room, 1));
            return;
        }
        keep_most_seen(structure, ball, room - std::min(clusters, room), reached);
        for (const std::uint32_t piece : reached) lumps_[piece] = piece;
    }

    bool parts(std::uint32_t piece, const Neighbour& next) const {
        if (lumps_.empty() || lumps_[piece] != lumps_[next.piece]) return true;
        return structure_.graph().role(next.bond).seam >= grain_ || structure_.is_anchor(piece) ||
               structure_.is_anchor(next.piece);
    }

private:
    static constexpr std::uint32_t in_its_cluster = no_index - 1;

    /// Where there are no clusters to keep to, lumps spread from some pieces until they meet.
    void grow_lumps(std::span<const std::uint32_t> reached, std::size_t count) {
        grain_ = UINT8_MAX;
        std::vector<std::uint32_t> front;
        front.reserve(reached.size());
        for (std::size_t i = 0; i < count; ++i) front.push_back(reached[i * reached.size() / count]);
        for (const std::uint32_t seed : front) lumps_[seed] = seed;
        for (std::size_t i = 0; i < front.size(); ++i) {
            for (const Neighbour& next : structure_.graph().neighbours(front[i])) {
                if (!structure_.holds(next.bond) || lumps_[next.piece] != in_its_cluster) continue;
                lumps_[next.piece] = lumps_[front[i]];
                front.push_back(next.piece);
            }
        }
    }

    const Structure& structure_;
    std::uint8_t grain_ = 0;            ///< As in Blow.
    std::vector<std::uint32_t> lumps_;  ///< For each piece; no_index if it is not reached. Empty if all part.
};

}  // namespace

Status break_bonds_in(Structure& structure, std::uint32_t island, const Ball& ball,
                      const std::function<bool(std::uint32_t)>& reaches, std::uint32_t most_lumps) {
    const BondGraph& graph = structure.graph();
    const auto is_reached = [&](std::uint32_t piece) { return !reaches || reaches(piece); };
    std::vector<std::uint32_t> reached;
    for (const std::uint32_t piece : structure.pieces_of(island)) {
        if (ball.contains(graph.piece(piece).center) && is_reached(piece)) reached.push_back(piece);
    }
    const Partition partition(structure, ball, std::move(reached), most_lumps);
    const auto parts = [&](std::uint32_t piece, const Neighbour& next) {
        return graph.role(next.bond).grip == Grip::breakable && partition.parts(piece, next);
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
    return {};
}

}  // namespace sunder
