#include "sunder/asset/bonds.h"

#include "asset/shared_face.h"
#include "core/errors.h"
#include "core/parallel.h"
#include "core/random.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sunder {
namespace {

using Pair = std::pair<std::uint32_t, std::uint32_t>;

/// Sweeps along the axis on which the boxes are most spread out.
std::vector<Pair> overlapping_pairs(std::span<const Aabb> boxes) {
    Aabb all;
    for (const Aabb& box : boxes) all.include(box);
    const Vec3 size = all.size();
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);

    std::vector<std::uint32_t> order(boxes.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(boxes[i].min[axis], i); });
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Aabb& box = boxes[order[i]];
        for (std::size_t j = i + 1; j < order.size() && boxes[order[j]].min[axis] <= box.max[axis]; ++j) {
            if (box.overlaps(boxes[order[j]])) pairs.emplace_back(std::minmax(order[i], order[j]));
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

/// A rectangle across the thinnest side of what two boxes have in common.
std::optional<Bond> shared_box(const Aabb& a, const Aabb& b, float gap) {
    const Aabb common{glm::max(a.min, b.min), glm::min(a.max, b.max)};
    const Vec3 size = common.size();
    const int across = size.x <= size.y && size.x <= size.z ? 0 : (size.y <= size.z ? 1 : 2);
    const int u = (across + 1) % 3;
    const int v = (across + 2) % 3;
    if (size[across] < -gap || size[u] <= gap || size[v] <= gap) return {};
    Bond bond{.area = size[u] * size[v], .center = common.center()};
    bond.normal[across] = b.center()[across] >= a.center()[across] ? 1 : -1;
    bond.section[u][u] = bond.area * size[u] * size[u] / 12;
    bond.section[v][v] = bond.area * size[v] * size[v] / 12;
    return bond;
}

}  // namespace

Result<std::vector<Bond>> find_bonds(std::span<const Piece> pieces, const BondSearch& search, Executor* executor) {
    SUNDER_TRY(require_not_negative("the gap that bonds bridge", search.gap));
    std::vector<float> gaps;
    std::vector<Aabb> boxes;
    std::vector<Aabb> reaches;
    for (const Piece& piece : pieces) {
        const std::string name = text("piece ", gaps.size());
        if (const Status sound = validate(piece.mesh); !sound) return within(name, sound.error());
        if (!is_finite(piece.center)) return invalid("the centre of ", name, " is not finite");
        SUNDER_TRY(require_positive("the volume of " + name, piece.volume));
        gaps.push_back(search.gap > 0 ? search.gap : size_of_volume(piece.volume) / 50);
        boxes.push_back(bounds_in_source(piece));
        reaches.push_back(boxes.back().grown(gaps.back() / 2));
    }

    const std::vector<Pair> pairs = overlapping_pairs(reaches);
    std::vector<std::optional<Bond>> found(pairs.size());
    parallel_for(executor, static_cast<std::uint32_t>(pairs.size()), [&](std::uint32_t i, std::uint32_t) {
        const auto [a, b] = pairs[i];
        const float gap = std::min(gaps[a], gaps[b]);
        found[i] = search.by == BondsBy::bounding_box ? shared_box(boxes[a], boxes[b], gap)
                                                      : shared_face(pieces[a], pieces[b], gap);
    });

    std::vector<Bond> bonds;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (!found[i]) continue;
        std::tie(found[i]->a, found[i]->b) = pairs[i];
        bonds.push_back(*found[i]);
    }
    return bonds;
}

Status filter_bonds(BondGraphDef& graph, const BondFilter& filter) {
    SUNDER_TRY(require_not_negative("the least area of a bond", filter.least_area));
    SUNDER_TRY(require_not_negative("the least size of a bonded piece", filter.least_size));
    SUNDER_TRY(require_between("the percentage of bonds to keep", filter.keep_percent, 0, 100));
    SUNDER_TRY(BondGraph::create(graph));

    graph.roles.resize(graph.bonds.size());
    const float least_volume = filter.least_size * filter.least_size * filter.least_size;
    Random random(filter.seed);
    for (std::size_t i = 0; i < graph.bonds.size(); ++i) {
        const Bond& bond = graph.bonds[i];
        const bool chosen = random.unit() * 100 < filter.keep_percent;
        const float volume = std::min(graph.pieces[bond.a].volume, graph.pieces[bond.b].volume);
        if (!chosen || bond.area < filter.least_area || volume < least_volume) graph.roles[i].grip = Grip::none;
    }
    return {};
}

}  // namespace sunder
