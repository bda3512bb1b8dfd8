#include "glass/support.h"

#include "core/sort_unique.h"
#include "glass/curved/surface.h"

#include <utility>

namespace sunder {
namespace {

/// Under a half, or one lost shard would unzip the row beside it.
constexpr double least_support = 0.35;
/// How much better a frame grips than the edge of another shard.
constexpr double frame_grip = 10;

bool has_little_support(const GlassSheet& sheet, std::uint32_t shard) {
    const CrackMap& map = sheet.map;
    double perimeter = 0;
    double support = 0;
    map.for_border_of(sheet.first_cells[shard], [&](std::uint32_t edge) {
        if (map.edges[edge].kind == EdgeKind::rim) return;
        const double length = map.length(edge);
        perimeter += length;
        if (map.edges[edge].kind == EdgeKind::frame) support += frame_grip * length;
        if (sheet.is_held(map.shard_at(CrackMap::twin(edge)))) support += length;
    });
    return support < least_support * perimeter && !sheet.stands(shard);
}

}  // namespace

bool GlassSheet::stands(std::uint32_t shard) const {
    if (!surface || !surface->islands[island_of(shard)].is_vessel) return false;
    const double foot = surface->islands[island_of(shard)].foot;
    bool is_low = false;
    for (std::uint32_t cell = first_cells[shard]; cell != no_index && !is_low; cell = map.cells[cell].sibling) {
        map.for_edges_of(cell, [&](std::uint32_t edge) { is_low = is_low || map.start(edge).y <= foot; });
    }
    return is_low;
}

bool GlassSheet::is_gripped(std::uint32_t shard) const {
    bool touches = false;
    map.for_border_of(first_cells[shard],
                      [&](std::uint32_t edge) { touches = touches || map.edges[edge].kind == EdgeKind::frame; });
    return touches || stands(shard);
}

bool GlassSupport::is_weakly_held(const GlassSheet& sheet, std::uint32_t shard) {
    const std::uint32_t revision = sheet.revisions[shard].surroundings;
    return std::exchange(nodes_[shard].firm_at, revision) != revision && has_little_support(sheet, shard);
}

void GlassSupport::link(const GlassSheet& sheet, std::uint32_t shard) {
    Node& node = nodes_[shard];
    const std::uint32_t revision = sheet.revisions[shard].surroundings;
    if (std::exchange(node.linked_at, revision) == revision) return;
    const CrackMap& map = sheet.map;
    node.neighbours.clear();
    node.is_gripped = sheet.stands(shard);
    map.for_border_of(sheet.first_cells[shard], [&](std::uint32_t edge) {
        const std::uint32_t other = map.shard_at(CrackMap::twin(edge));
        if (sheet.is_held(other)) node.neighbours.push_back(other);
        node.is_gripped = node.is_gripped || map.edges[edge].kind == EdgeKind::frame;
    });
    sort_unique(node.neighbours);
}

std::vector<bool> GlassSupport::joined_to_frame(const GlassSheet& sheet) {
    std::vector<bool> joined(sheet.shards.size());
    std::vector<std::uint32_t> front;
    const auto reach = [&](std::uint32_t shard) {
        if (joined[shard]) return;
        joined[shard] = true;
        front.push_back(shard);
    };
    for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
        if (!sheet.is_held(shard)) continue;
        link(sheet, shard);
        if (nodes_[shard].is_gripped) reach(shard);
    }
    while (!front.empty()) {
        const std::uint32_t shard = front.back();
        front.pop_back();
        for (const std::uint32_t other : nodes_[shard].neighbours) reach(other);
    }
    return joined;
}

std::vector<std::uint32_t> GlassSupport::release_unsupported(GlassSheet& sheet, bool shed_weak) {
    nodes_.resize(sheet.shard_count());
    std::vector<std::uint32_t> released;
    const auto release_if = [&](auto test) {
        const std::size_t before = released.size();
        for (std::uint32_t shard = 0; shard < sheet.shard_count(); ++shard) {
            if (!sheet.is_held(shard) || !test(shard)) continue;
            sheet.set_loose(shard);
            released.push_back(shard);
        }
        return released.size() > before;
    };
    while (shed_weak) shed_weak = release_if([&](std::uint32_t shard) { return is_weakly_held(sheet, shard); });
    const std::vector<bool> joined = joined_to_frame(sheet);
    release_if([&](std::uint32_t shard) { return !joined[shard]; });
    return released;
}

}  // namespace sunder
