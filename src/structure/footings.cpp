#include "structure/footings.h"

#include "core/archive.h"
#include "core/errors.h"
#include "core/in_range.h"
#include "core/portable_math.h"

#include <algorithm>

namespace sunder {

Result<Footings> Footings::create(const BondGraph& graph, std::vector<Footing> footings) {
    std::ranges::stable_sort(footings, {}, &Footing::piece);
    for (std::size_t i = 0; i < footings.size(); ++i) {
        Footing& footing = footings[i];
        if (footing.piece >= graph.piece_count())
            return invalid("a footing is on piece ", footing.piece, ", but there are ", graph.piece_count());
        if (i > 0 && footings[i - 1].piece == footing.piece)
            return invalid("piece ", footing.piece, " has two footings; give it one");
        if (!(footing.area >= 0 && footing.area < infinity) || !in_range(footing.center) || !is_finite(footing.normal))
            return invalid("the footing of piece ", footing.piece, " needs a finite area, centre and normal");
        footing.normal = normalize_or(footing.normal, Vec3(0, -1, 0));
        if (footing.area > 0) continue;
        const GraphPiece& piece = graph.piece(footing.piece);
        const auto side = static_cast<float>(portable::cbrt(double{piece.volume}));
        footing = {footing.piece, side * side, piece.center + side / 2 * footing.normal, footing.normal};
    }
    Footings made;
    made.holds_.assign(footings.size(), 1);
    made.footings_ = std::move(footings);
    return made;
}

std::uint32_t Footings::find(std::uint32_t piece) const {
    const auto found = std::ranges::lower_bound(footings_, piece, {}, &Footing::piece);
    if (found == footings_.end() || found->piece != piece) return no_index;
    return static_cast<std::uint32_t>(found - footings_.begin());
}

std::uint32_t Footings::holding(std::uint32_t piece) const {
    const std::uint32_t footing = find(piece);
    return footing != no_index && holds(footing) ? footing : no_index;
}

// A footing that has let go is handed down too, so that the numbers follow from the calls of replace() alone.
void Footings::share_among_subpieces(const BondGraph& graph, std::uint32_t piece, std::uint32_t first_subpiece) {
    const std::uint32_t number = find(piece);
    if (number == no_index) return;
    const Footing whole = footings_[number];
    const std::uint8_t held = holds_[number];
    const auto height = [&](std::uint32_t of) { return glm::dot(whole.center - graph.piece(of).center, whole.normal); };

    float lowest = infinity;
    for (std::uint32_t subpiece = first_subpiece; subpiece < graph.piece_count(); ++subpiece)
        lowest = std::min(lowest, height(subpiece));
    const float highest = std::max(lowest, height(piece));
    float volume = 0;
    for (std::uint32_t subpiece = first_subpiece; subpiece < graph.piece_count(); ++subpiece) {
        if (height(subpiece) <= highest) volume += graph.piece(subpiece).volume;
    }
    for (std::uint32_t subpiece = first_subpiece; subpiece < graph.piece_count(); ++subpiece) {
        if (height(subpiece) > highest) continue;
        const Vec3 under = graph.piece(subpiece).center + height(subpiece) * whole.normal;
        footings_.push_back({subpiece, whole.area * graph.piece(subpiece).volume / volume, under, whole.normal});
        holds_.push_back(held);
    }
}

void transfer(Archive& archive, Footings& footings) {
    archive.raw(footings.holds_.data(), footings.holds_.size());
}

}  // namespace sunder
