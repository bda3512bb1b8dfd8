#include "asset/chord.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr int most_pieces_each_way = 64;
constexpr std::uint32_t most_cells = 1250;
/// A chord serves its cell if it is this many times as long, and other ways that are within 18°.
constexpr float least_shared_length = 2;
constexpr float least_cosine = 0.95F;

/// Where a line runs through one piece, by distance along it.
struct Crossing {
    float enter = infinity;
    float leave = -infinity;
    float length = 0;
    Vec3 exit_normal{0};
};

Crossing cross_piece(const Piece& piece, const Vec3& from, const Vec3& way) {
    const Vec3 local = DVec3(from) - piece.center;
    Crossing crossing;
    for (const Hull& hull : piece.hulls) {
        float enter = -infinity;
        float leave = infinity;
        Vec3 exit_normal = way;
        for (const HullFace& face : hull.faces) {
            const float room = face.offset - glm::dot(face.normal, local);
            const float slope = glm::dot(face.normal, way);
            if (slope > 0 && room / slope < leave) std::tie(leave, exit_normal) = std::pair(room / slope, face.normal);
            if (slope < 0) enter = std::max(enter, room / slope);
            if (slope == 0 && room < 0) leave = -infinity;
        }
        if (!(enter < leave && leave - enter < infinity)) continue;
        crossing = {std::min(crossing.enter, enter), std::max(crossing.leave, leave), crossing.length + leave - enter,
                    leave > crossing.leave ? exit_normal : crossing.exit_normal};
    }
    return crossing;
}

/// Goes on from neighbour to neighbour, beyond the point at which the line leaves `piece`. Gives the last crossing.
Crossing follow_solid(const Wreck& wreck, std::uint32_t piece, const Vec3& way, float enough, float& areal_mass) {
    const Structure& structure = wreck.structure();
    const Vec3& from = structure.graph().piece(piece).center;
    const float gap = 0.02F * size_of_volume(wreck.piece(piece).volume);
    Crossing last = cross_piece(wreck.piece(piece), from, way);
    for (int step = 0; step < most_pieces_each_way && areal_mass < enough; ++step) {
        Crossing furthest = last;
        std::uint32_t entered = no_index;
        const Vec3 exit = from + way * last.leave;
        for (const Neighbour& next : structure.graph().neighbours(piece)) {
            if (!wreck.bounds_of(next.piece).grown(4 * gap).contains(exit)) continue;
            if (structure.island_of(next.piece) != structure.island_of(piece)) continue;
            const Crossing crossing = cross_piece(wreck.piece(next.piece), from, way);
            if (crossing.enter > last.leave + gap || crossing.leave <= furthest.leave) continue;
            furthest = crossing;
            entered = next.piece;
        }
        if (entered == no_index) break;
        areal_mass +=
            std::min(furthest.length, furthest.leave - last.leave) * structure.graph().material_of(entered).density;
        last = furthest;
        piece = entered;
    }
    return last;
}

}  // namespace

Chord chord_through(const Wreck& wreck, std::uint32_t piece, const Vec3& way, float enough) {
    const GraphPiece& own = wreck.structure().graph().piece(piece);
    const Crossing crossing = cross_piece(wreck.piece(piece), own.center, way);
    // The centre of a curved piece may lie outside it, and a hull is fuller than a thin piece.
    const Vec3 size = wreck.bounds_of(piece).size();
    const float spread = own.mass / glm::dot(glm::abs(way), Vec3(size.y * size.z, size.z * size.x, size.x * size.y));
    if (crossing.length == 0) return {0, spread, way};
    Chord chord{0, std::max(crossing.length * wreck.structure().graph().material_of(piece).density, spread)};
    const Crossing front = follow_solid(wreck, piece, -way, enough, chord.areal_mass);
    chord.front = front.leave;
    chord.inward = -front.exit_normal;
    follow_solid(wreck, piece, way, enough, chord.areal_mass);
    return chord;
}

Chords::Chords(const Wreck& wreck) : wreck_(wreck) {
    if (wreck.asset()->piece_count() > 2 * most_cells)
        cell_size_ = size_of_volume(wreck.asset()->volume() / most_cells);
}

Chord Chords::through(std::uint32_t piece, const Vec3& way, float enough) {
    const auto is_cut = [](std::uint16_t group) { return group == cut_group; };
    const std::vector<std::uint16_t>& groups = wreck_.piece(piece).mesh.groups;
    if (cell_size_ == 0 || groups.empty() || !std::ranges::all_of(groups, is_cut))
        return chord_through(wreck_, piece, way, enough);
    const BondGraph& graph = wreck_.structure().graph();
    const Vec3& center = graph.piece(piece).center;
    const Vec3 place = glm::floor(center / cell_size_);
    const Cell cell{wreck_.structure().island_of(piece), place.x, place.y, place.z};
    for (auto [entry, end] = known_.equal_range(cell); entry != end; ++entry) {
        const Known& known = entry->second;
        if (glm::dot(known.way, way) < least_cosine || !(known.complete || known.chord.areal_mass >= enough)) continue;
        Chord chord = known.chord;
        chord.front = std::max(chord.front + glm::dot(center - known.center, way), 0.0F);
        return chord;
    }
    const Chord chord = chord_through(wreck_, piece, way, enough);
    if (chord.areal_mass > least_shared_length * cell_size_ * graph.material_of(piece).density)
        known_.emplace(cell, Known{chord, center, way, chord.areal_mass < enough});
    return chord;
}

}  // namespace sunder
